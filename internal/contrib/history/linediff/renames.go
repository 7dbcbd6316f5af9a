package linediff

import (
	"bytes"
	"hash/crc32"
	"slices"

	"example.com/recount/internal/diff"
)

// A commit renames an identifier if it replaces it with the same name on three
// lines, or on two and the old name is gone from their files. Fewer is an edit,
// and so is a word that changes only where it is no identifier.
const (
	pointsIfNameRemains = 2
	pointsIfNameIsGone  = 3
	pointsNeeded        = 6
)

// Rename is one name replaced with another, in a line that is otherwise the same.
// It is only a candidate: RenameScores decides, from all of a commit's files.
// The renames of one line are adjacent.
type Rename struct {
	LineMapping
	// Names is a hash of the old and the new name.
	Names  uint32
	Points uint8
	// IsIdentifier is true where the old name is an identifier, and not a value or prose.
	IsIdentifier bool
}

// RenameScores adds up the evidence for each pair of names in one commit.
type RenameScores map[uint32]renameScore

type renameScore struct {
	points       int
	isIdentifier bool
}

// ScoreRenames scores the renames in the files of a commit.
func ScoreRenames(files []*Result) RenameScores {
	var scores RenameScores
	for _, file := range files {
		for _, rename := range file.Renames {
			if scores == nil {
				scores = RenameScores{}
			}
			score := scores[rename.Names]
			score.points += int(rename.Points)
			score.isIdentifier = score.isIdentifier || rename.IsIdentifier
			scores[rename.Names] = score
		}
	}
	return scores
}

// Confirms reports whether the commit as a whole renames this identifier.
func (s RenameScores) Confirms(rename Rename) bool {
	score := s[rename.Names]
	return score.isIdentifier && score.points >= pointsNeeded
}

// findRenames pairs the changed lines of code that differ only in names.
func findRenames(before, after *Version, edits []diff.Edit, reformatted []LineMapping, kinds []Kind) []Rename {
	finder := renameFinder{before: before, after: after, reformatted: make(map[int32]bool, len(reformatted))}
	for _, mapping := range reformatted {
		finder.reformatted[mapping.Old] = true
	}
	for _, edit := range edits {
		next, end := edit.OldStart, edit.OldStart+edit.OldLines
		for at := edit.NewStart; at < edit.NewStart+edit.NewLines && next < end; at++ {
			if kinds[at] != Written || !after.class(at).IsCode() {
				continue
			}
			for next < end && (finder.reformatted[next] || !before.class(next).IsCode()) {
				next++
			}
			code := after.code(at)
			if old := finder.closestLine(code, next, end); old >= 0 {
				finder.record(LineMapping{old, at}, code)
				next = old + 1
			}
		}
	}
	return finder.renames
}

type renameFinder struct {
	before, after *Version
	// reformatted holds the old lines that are mapped already.
	reformatted        map[int32]bool
	oldNames, newNames nameSearches
	// names is scratch space.
	names   []namePair
	renames []Rename
}

// closestLine returns the old line, from start on, that differs from code in the fewest names and nothing else, or -1.
func (f *renameFinder) closestLine(code []byte, start, end int32) int32 {
	const lookAhead = 6
	best := int32(-1)
	fewest := 0
	for old := start; old < min(end, start+lookAhead) && fewest != 1; old++ {
		if !f.before.class(old).IsCode() {
			continue
		}
		var onlyNames bool
		f.names, onlyNames = appendChangedNames(f.names[:0], f.before.code(old), code)
		if onlyNames && (best < 0 || len(f.names) < fewest) && !f.reformatted[old] {
			best, fewest = old, len(f.names)
		}
	}
	return best
}

func (f *renameFinder) record(mapping LineMapping, code []byte) {
	old := f.before.code(mapping.Old)
	f.names, _ = appendChangedNames(f.names[:0], old, code)
	for _, pair := range f.names {
		f.renames = append(f.renames, Rename{
			LineMapping:  mapping,
			Names:        crc32.Update(crc32.ChecksumIEEE(pair.old)+1, crc32.IEEETable, pair.changed),
			Points:       f.points(pair),
			IsIdentifier: pair.isIdentifier(old, f.before.class(mapping.Old)),
		})
	}
}

func (f *renameFinder) points(pair namePair) uint8 {
	switch {
	// If the file had both spellings, the change may well fix a typing error.
	case pair.differsInStyleOnly() && !f.oldNames.has(f.before, pair.changed):
		return pointsNeeded
	case f.newNames.has(f.after, pair.old):
		return pointsIfNameRemains
	}
	return pointsIfNameIsGone
}

// nameSearches caches whether one version holds each of some names.
type nameSearches map[string]bool

func (s *nameSearches) has(version *Version, name []byte) bool {
	// Each search reads the file, so beyond this many a name is taken to be there.
	const maxSearches = 256
	if found, searched := (*s)[string(name)]; searched {
		return found
	}
	if len(*s) == maxSearches {
		return true
	}
	if *s == nil {
		*s = nameSearches{}
	}
	found := containsWord(version.lines.Content, name)
	(*s)[string(name)] = found
	return found
}

func containsWord(content, word []byte) bool {
	for at := 0; ; at += len(word) {
		i := bytes.Index(content[at:], word)
		if i < 0 {
			return false
		}
		at += i
		if !isWordByte(byteAt(content, at-1)) && !isWordByte(byteAt(content, at+len(word))) {
			return true
		}
	}
}

// namePair is a name and what replaced it.
type namePair struct {
	old, changed []byte
	// end is where the old name ends in its line.
	end int
}

// differsInStyleOnly is true from camelCase to snake_case, but not from id to _id.
func (p namePair) differsInStyleOnly() bool {
	if p.old[0] == '_' || p.changed[0] == '_' {
		return false
	}
	underscore := []byte("_")
	return bytes.EqualFold(bytes.ReplaceAll(p.old, underscore, nil), bytes.ReplaceAll(p.changed, underscore, nil))
}

// appendChangedNames appends the names in which two lines differ, and reports whether they differ in names only.
func appendChangedNames(pairs []namePair, old, changed []byte) ([]namePair, bool) {
	const maxPairs = 16
	length := len(old)
	for {
		var a, b []byte
		a, old = nextToken(old)
		b, changed = nextToken(changed)
		if a == nil && b == nil {
			return pairs, len(pairs) > 0
		}
		if bytes.EqualFold(a, b) {
			continue
		}
		if !isName(a) || !isName(b) || len(pairs) == maxPairs {
			return pairs, false
		}
		isSame := func(pair namePair) bool { return bytes.Equal(pair.old, a) && bytes.Equal(pair.changed, b) }
		if !slices.ContainsFunc(pairs, isSame) {
			pairs = append(pairs, namePair{a, b, length - len(old)})
		}
	}
}
