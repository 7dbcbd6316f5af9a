package walkthrough

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

// maxNamesInNote is how many routes or cells a note lists, before "and N more".
const maxNamesInNote = 4

// entry is a changed file, with what places it in the walkthrough.
type entry struct {
	File
	file        *code.File
	changes     []code.SymbolChange
	role        role
	isMigration bool
	withheld    bool
	// weight is about how much there is to read.
	weight int
	// uses are the changed files whose names its changed lines mention, the most mentioned first.
	uses []*entry
}

func readEntries(changes *code.Diff, withheld func(*code.File) bool) []*entry {
	var entries []*entry
	byPath := map[string]*entry{}
	for _, file := range changes.Files {
		e := &entry{File: File{Path: file.Path}, file: file, withheld: withheld(file)}
		// A removed line takes less reading than one that was written.
		e.weight = file.Added + (file.Removed+1)/2
		entries = append(entries, e)
		byPath[file.Path] = e
		if file.Status == diff.Renamed && byPath[file.OldPath] == nil {
			byPath[file.OldPath] = e
		}
	}
	isAdded := map[string]bool{}
	for _, symbol := range changes.Symbols {
		if symbol.Kind == change.Added {
			isAdded[symbol.After.Name] = true
		}
	}
	for _, symbol := range changes.Symbols {
		e := byPath[symbol.Path]
		if e == nil || e.withheld {
			continue
		}
		// A symbol that is rewritten as it moves shows as removed here and added there.
		symbol.MayRemain = symbol.MayRemain || isAdded[symbol.Symbol().Name]
		movedWithFile := symbol.Kind == change.Moved && symbol.OldPath == e.file.OldPath
		if !movedWithFile {
			e.changes = append(e.changes, symbol)
		}
	}
	for _, migration := range changes.Surfaces.Migrations {
		if e := byPath[migration.Latest().Where().File]; e != nil {
			e.isMigration = true
		}
	}
	routes := map[*entry][]string{}
	for _, route := range changes.Surfaces.Routes {
		e := byPath[route.Latest().File]
		routes[e] = append(routes[e], fact.Code(secret.Mask(route.Latest().Name())))
	}
	for _, e := range entries {
		e.noteStatus()
		if cells, isNotebook := changes.Cells(e.file); isNotebook {
			e.noteCells(cells)
			continue
		}
		e.findStart()
		if len(routes[e]) > 0 && !e.withheld {
			e.addNote("Routes: " + text.ListSome(routes[e], maxNamesInNote) + ".")
		}
	}
	return entries
}

func (e *entry) addNote(sentence string) {
	e.Note = strings.TrimSpace(e.Note + " " + sentence)
}

func (e *entry) noteStatus() {
	file := e.file
	switch {
	case file.Status == diff.Added:
		e.addNote("New.")
	case file.Status == diff.Removed:
		e.addNote("Deleted.")
	case file.Status == diff.Renamed:
		e.addNote("Moved from " + fact.Code(file.OldPath) + ".")
	case file.Status == diff.Copied:
		e.addNote("Copied from " + fact.Code(file.OldPath) + ".")
	case file.OldMode != file.NewMode:
		e.addNote("Its file mode changes.")
	}
}

// noteCells stands in for a line, which means nothing in a notebook.
func (e *entry) noteCells(cells []code.CellChange) {
	e.weight = 0
	numbers := map[change.Kind][]string{}
	for _, cell := range cells {
		e.weight += 1 + strings.Count(cell.After.Source, "\n")
		numbers[cell.Kind] = append(numbers[cell.Kind], strconv.Itoa(cell.Number))
	}
	switch {
	case e.file.Status == diff.Added || e.file.Status == diff.Removed:
		e.addNote(text.Count(len(cells), "cell") + ".")
		return
	case len(cells) == 0 && e.file.OldID != e.file.NewID:
		e.addNote("Only outputs or metadata change.")
	}
	verbs := map[change.Kind]string{change.Modified: "Changes", change.Added: "Adds", change.Removed: "Removes"}
	for _, kind := range []change.Kind{change.Modified, change.Added, change.Removed} {
		switch list := numbers[kind]; len(list) {
		case 0:
		case 1:
			e.addNote(verbs[kind] + " cell " + list[0] + ".")
		default:
			e.addNote(verbs[kind] + " cells " + text.ListSome(list, 2*maxNamesInNote) + ".")
		}
	}
}

// findStart lists the symbols, and picks the line: the first changed one of the most changed
// symbol, or else of the largest hunk.
func (e *entry) findStart() {
	var lines []int
	largest := 0
	for _, hunk := range e.file.Hunks {
		inHunk := changedLines(hunk)
		if len(inHunk) > largest {
			largest = len(inHunk)
			e.Line = inHunk[0]
		}
		lines = append(lines, inHunk...)
	}
	slices.Sort(lines) // the hunks of several commits are not in order
	symbols := weighSymbols(e.changes, lines)
	var removed []string
	listed := map[string]bool{}
	for _, symbol := range symbols {
		if listed[symbol.name] {
			continue
		}
		listed[symbol.name] = true
		e.Symbols = append(e.Symbols, symbol.name)
		if symbol.removed {
			removed = append(removed, fact.Code(symbol.name))
		}
	}
	if len(symbols) > 0 && symbols[0].start > 0 {
		e.Line = symbols[0].start
	}
	if e.file.Status == diff.Removed || e.file.ByNameOnly() {
		e.Line = 0
	} else if len(removed) > 0 {
		e.addNote("Removes " + text.ListSome(removed, maxNamesInNote) + ".")
	}
}

// changedLines gives the place in the new file of each changed line that is not blank.
func changedLines(hunk diff.Hunk) []int {
	var lines []int
	next := hunk.NewStart
	last := max(hunk.NewStart+hunk.NewLines-1, hunk.NewStart)
	for mark, line := range hunk.Lines() {
		if mark != ' ' && len(bytes.TrimSpace(line)) > 0 {
			lines = append(lines, min(next, last))
		}
		if mark != '-' {
			next++
		}
	}
	return lines
}

// ownerOf is the name of the symbol around a symbol, or "".
func ownerOf(name string) string {
	return strings.TrimRight(strings.TrimSuffix(name, code.ShortName(name)), ".> ")
}

type weighedSymbol struct {
	name          string
	weight, start int
	removed       bool
}

// weighSymbols sorts symbols by their changed lines, with the removed ones last. The
// members of an added or removed class go without saying, and so does the class around a
// listed member.
func weighSymbols(changes []code.SymbolChange, lines []int) []weighedSymbol {
	whole := map[string]bool{}
	hasChangedMember := map[string]bool{}
	for _, c := range changes {
		hasChangedMember[ownerOf(c.Symbol().Name)] = true
		if c.Kind == change.Added || c.Kind == change.Removed {
			whole[c.Symbol().Name] = true
		}
	}
	var symbols []weighedSymbol
	for _, c := range changes {
		symbol := c.Symbol()
		isImplied := c.Kind == change.Modified && !symbol.Kind.Callable() && hasChangedMember[symbol.Name]
		if isImplied || whole[ownerOf(symbol.Name)] && !symbol.Test {
			continue
		}
		name := symbol.Name
		if symbol.Test {
			name = code.ShortName(name)
		}
		weighed := weighedSymbol{name: text.OneLine(maskName(name, symbol.Test)), weight: -1}
		weighed.removed = c.After == nil && !c.MayRemain && !c.Overload
		if c.After != nil {
			first, _ := slices.BinarySearch(lines, symbol.StartLine)
			end, _ := slices.BinarySearch(lines, symbol.EndLine+1)
			weighed.weight = end - first
			if first < end {
				weighed.start = lines[first]
			}
		}
		symbols = append(symbols, weighed)
	}
	slices.SortStableFunc(symbols, func(a, b weighedSymbol) int { return cmp.Compare(b.weight, a.weight) })
	return symbols
}

// maskName keeps the sign that ends a Ruby method's name from passing for that of a password.
func maskName(name string, isTitle bool) string {
	if isTitle {
		return secret.Mask(name)
	}
	stem := strings.TrimRight(name, "=!?")
	return secret.Mask(stem) + name[len(stem):]
}
