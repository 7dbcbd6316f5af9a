package history

import (
	"bytes"
	"hash/crc32"
	"slices"

	"example.com/recount/internal/diff"
)

// A commit renames an identifier if it swaps it for the same other on three
// lines, or on two and the old name is gone from their files. Fewer is an edit,
// and so is a word that changes only where it is no identifier.
const (
	swapPoints     = 2
	goneSwapPoints = 3
	renamingPoints = 6
)

// swap is one name changed for another, in a line that is otherwise the same.
// The swaps of a line stand together.
type swap struct {
	heir
	// names stands for the old and the new name.
	names  uint32
	points uint8
	// inCode is true where the old name stands as an identifier.
	inCode bool
}

// swapTally adds up the swaps of the same names in a commit.
type swapTally struct {
	points int
	inCode bool
}

// swappedName is a swap while its text is at hand.
type swappedName struct {
	old, changed []byte
	// end is where the old name ends in its line.
	end int
}

// nextToken returns the first name, number or sign of some code, without what formatters change.
func nextToken(code []byte) (token, rest []byte) {
	for i, c := range code {
		if byteRoles[c] == droppedByte || c == '"' || c == '\'' {
			continue
		}
		end := i + 1
		for isWordByte(c) && end < len(code) && isWordByte(code[end]) {
			end++
		}
		return code[i:end], code[end:]
	}
	return nil, nil
}

func isName(token []byte) bool {
	return len(token) > 0 && isWordByte(token[0]) && !isDigit(token[0])
}

// swappedNames appends the old and new names of two lines that differ in nothing else.
func swappedNames(names []swappedName, old, changed []byte) (_ []swappedName, alike bool) {
	const most = 16
	for length := len(old); ; {
		var a, b []byte
		a, old = nextToken(old)
		b, changed = nextToken(changed)
		switch {
		case a == nil && b == nil:
			return names, len(names) > 0
		case bytes.EqualFold(a, b):
		case !isName(a) || !isName(b) || len(names) == most:
			return names, false
		case !slices.ContainsFunc(names, func(name swappedName) bool { return bytes.Equal(name.old, a) && bytes.Equal(name.changed, b) }):
			names = append(names, swappedName{a, b, length - len(old)})
		}
	}
}

// findSwaps pairs the changed lines of code that differ only in names. Whether
// those are renamings shows only when the commit's other files are known too.
func findSwaps(before, after *input, edits []diff.Edit, heirs []heir, fates []Fate) (swaps []swap) {
	// reach is how many old lines are tried for a new one.
	const reach = 6
	var names []swappedName
	restated := make(map[int32]bool, len(heirs))
	for _, pair := range heirs {
		restated[pair.before] = true
	}
	left := leftNames{in: after}
	for _, edit := range edits {
		next, end := edit.OldStart, edit.OldStart+edit.OldLines
		for at := edit.NewStart; at < edit.NewStart+edit.NewLines && next < end; at++ {
			if fates[at] != Surviving || !after.scan[at].class.IsCode() {
				continue
			}
			for next < end && (restated[next] || !before.scan[next].class.IsCode()) {
				next++
			}
			code, best, fewest := after.code(at), int32(-1), 0
			for old := next; old < min(end, next+reach) && fewest != 1; old++ {
				if !before.scan[old].class.IsCode() {
					continue
				}
				var alike bool
				if names, alike = swappedNames(names[:0], before.code(old), code); alike && (best < 0 || len(names) < fewest) && !restated[old] {
					best, fewest = old, len(names)
				}
			}
			if best < 0 {
				continue
			}
			old := before.code(best)
			names, _ = swappedNames(names[:0], old, code)
			for _, name := range names {
				both := crc32.Update(crc32.ChecksumIEEE(name.old)+1, crc32.IEEETable, name.changed)
				swaps = append(swaps, swap{heir{best, at}, both, name.points(&left), name.isIdentifier(old, before.scan[best].class)})
			}
			next = best + 1
		}
	}
	return swaps
}

func (n swappedName) points(left *leftNames) uint8 {
	switch underscore := []byte("_"); {
	// From camelCase to snake_case is a renaming even once. From id to _id is not.
	case n.old[0] != '_' && n.changed[0] != '_' && bytes.EqualFold(bytes.ReplaceAll(n.old, underscore, nil), bytes.ReplaceAll(n.changed, underscore, nil)):
		return renamingPoints
	case left.has(n.old):
		return swapPoints
	}
	return goneSwapPoints
}

// leftNames says which names a file still holds.
type leftNames struct {
	in    *input
	known map[string]bool
}

func (n *leftNames) has(name []byte) bool {
	// Each search reads the file, so beyond this many a name is taken to be there.
	const mostSearches = 256
	if found, known := n.known[string(name)]; known || len(n.known) == mostSearches {
		return found || !known
	}
	content, found := n.in.lines.Content, false
	for at := 0; !found; at += len(name) {
		i := bytes.Index(content[at:], name)
		if i < 0 {
			break
		}
		at += i
		found = !isWordByte(byteAt(content, at-1)) && !isWordByte(byteAt(content, at+len(name)))
	}
	if n.known == nil {
		n.known = map[string]bool{}
	}
	n.known[string(name)] = found
	return found
}

// countSwaps adds up the points of a commit's swaps.
func (l *ledger) countSwaps(commit *Commit) {
	l.swapTallies = nil
	for i := range commit.changes {
		for _, found := range commit.changes[i].swaps {
			if l.swapTallies == nil {
				l.swapTallies = map[uint32]swapTally{}
			}
			sum := l.swapTallies[found.names]
			l.swapTallies[found.names] = swapTally{sum.points + int(found.points), sum.inCode || found.inCode}
		}
	}
}

// matchRenamed leaves the credit where it was for lines in which every swap is a renaming.
func (l *ledger) matchRenamed(file *change, before, after []lineID, fresh lineRange) {
	for rest := file.swaps; len(rest) > 0; {
		pair, renamed := rest[0].heir, true
		for ; len(rest) > 0 && rest[0].heir == pair; rest = rest[1:] {
			sum := l.swapTallies[rest[0].names]
			renamed = renamed && sum.inCode && sum.points >= renamingPoints
		}
		if id := after[pair.after]; renamed && id >= fresh.first && l.lines[id].fate == Surviving {
			l.passOn(before[pair.before], id)
			l.lines[id].fate = Moved
		}
	}
}
