package summary

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/summary/testmatch"
)

// fileSymbols is what happened to the symbols of one file.
type fileSymbols struct {
	writesTest, removesTest, writesFunction bool
	// names are the changed symbols other than tests.
	names []string
}

// readTests counts the tests, and raises the flag if none is added or modified.
func readTests(changes *code.Diff) (tests Tests, flag bool) {
	symbols := symbolsByFile(changes)
	tests = countTests(changes.Symbols)
	var changedNames []string
	for _, file := range changes.Files {
		changedNames = append(changedNames, symbols[file.Path].names...)
	}
	evidence := testmatch.NewEvidence(changes.Files, changedNames)
	var sources []*code.File
	flag = true
	for _, file := range changes.Files {
		inFile := symbols[file.Path]
		switch {
		case file.Kind == classify.Test && writesTests(file, inFile):
			flag = false
			evidence.Add(file)
		case file.Kind != classify.Source:
		case inFile.writesTest && file.Added > 0: // as in Rust, where tests sit in the source
			flag = false
			tests.Expected = true
		case file.Status != diff.Removed && !file.CommentsOnly && changedLines(file) > 0:
			tests.Expected = true
			if !strings.Contains(path.Base(file.Path), ".d.") { // declarations hold nothing that runs
				sources = append(sources, file)
			}
		}
	}
	tests.UntestedAreas = untestedAreas(sources, func(file *code.File) bool {
		return evidence.Covers(file, symbols[file.Path].names)
	})
	return tests, flag
}

func countTests(symbols []code.SymbolChange) Tests {
	var tests Tests
	for _, c := range symbols {
		if !c.Symbol().Test {
			continue
		}
		switch c.Kind {
		case change.Added:
			tests.Added++
		case change.Modified, change.Renamed:
			tests.Changed++
		case change.Removed:
			tests.Removed++
		}
	}
	return tests
}

// symbolsByFile has an entry for each file, under both its old and its new path.
func symbolsByFile(changes *code.Diff) map[string]*fileSymbols {
	symbols := map[string]*fileSymbols{}
	for _, file := range changes.Files {
		symbols[file.Path] = &fileSymbols{}
		symbols[file.PathBefore()] = symbols[file.Path]
	}
	for _, c := range changes.Symbols {
		inFile := symbols[c.Path]
		symbol := c.Symbol()
		written := c.Kind != change.Removed && c.Kind != change.Moved
		if written && symbol.Kind.Callable() {
			inFile.writesFunction = true
		}
		switch {
		case !symbol.Test:
			inFile.names = append(inFile.names, code.ShortName(symbol.Name))
		case written:
			inFile.writesTest = true
		case c.Kind == change.Removed:
			inFile.removesTest = true
		}
	}
	return symbols
}

// writesTests reports whether a test file gains anything. Tidying the imports
// after deleting a test does not count, nor does a file that only sets tests up.
func writesTests(file *code.File, symbols *fileSymbols) bool {
	isSetUp := !symbols.writesTest && testmatch.IsSetUp(file.Path)
	if file.Status == diff.Removed || isSetUp || symbols.removesTest && !symbols.writesFunction {
		return false
	}
	if file.Binary || file.Uncounted {
		return true
	}
	for mark, line := range file.Lines() {
		if mark == '+' && len(bytes.TrimSpace(line)) > 0 {
			return true
		}
	}
	return false
}

// untestedAreas lists a folder once if none of its several changed files is covered.
func untestedAreas(sources []*code.File, covered func(*code.File) bool) []string {
	untested := map[string][]string{}
	partlyTested := map[string]bool{}
	for _, file := range sources {
		dir := path.Dir(file.Path)
		if covered(file) {
			partlyTested[dir] = true
		} else {
			untested[dir] = append(untested[dir], file.Path)
		}
	}
	var areas []string
	for dir, files := range untested {
		if partlyTested[dir] || len(files) <= 2 || dir == "." {
			areas = append(areas, files...)
		} else {
			areas = append(areas, dir+"/")
		}
	}
	slices.Sort(areas)
	return areas
}
