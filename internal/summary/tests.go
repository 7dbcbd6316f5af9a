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
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/summary/prose"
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
	evidence := newTestEvidence(changes.Files, symbols)
	var sources []*code.File
	flag = true
	for _, file := range changes.Files {
		inFile := symbols[file.Path]
		switch {
		case file.Kind == classify.Test && writesTests(file, inFile):
			flag = false
			evidence.add(file)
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
		return evidence.covers(file, symbols[file.Path].names)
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
// after deleting a test does not count.
func writesTests(file *code.File, symbols *fileSymbols) bool {
	base := path.Base(file.Path)
	// A manifest any deeper than tests/ is a fixture.
	isManifest := manifest.Supported(file.Path) && path.Dir(path.Dir(file.Path)) == "."
	housekeeping := strings.HasPrefix(base, ".") || strings.HasPrefix(base, "README") || isManifest
	if file.Status == diff.Removed || housekeeping || symbols.removesTest && !symbols.writesFunction {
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

// testEvidence is what ties changed tests to source files.
type testEvidence struct {
	// words are the subjects in the tests' paths and imports, in lower case.
	words map[string]bool
	// folders have a changed test that covers its whole folder, as a Go test does.
	folders map[string]bool
	// names are the changed symbols, true for those that the tests' hunks mention.
	names map[string]bool
}

func newTestEvidence(files []*code.File, symbols map[string]*fileSymbols) testEvidence {
	e := testEvidence{words: map[string]bool{}, folders: map[string]bool{}, names: map[string]bool{}}
	for _, file := range files {
		for _, name := range symbols[file.Path].names {
			e.names[name] = false
		}
	}
	return e
}

func (e testEvidence) add(test *code.File) {
	if lang.Of(test.Path).Modules.Unit == lang.FolderUnit {
		e.folders[path.Dir(test.Path)] = true
	}
	e.words[testSubject(test.Path)] = true
	for _, imported := range test.Imports() {
		parts := strings.FieldsFunc(strings.TrimSuffix(imported.Path, ".js"), func(r rune) bool {
			return strings.ContainsRune(`./\:`, r)
		})
		lastPart := parts[max(len(parts)-1, 0):]
		for _, word := range slices.Concat(lastPart, imported.Names) {
			e.words[testSubject(word)] = true
		}
	}
	if classify.IsTestCode(test.Path) {
		for _, hunk := range test.Hunks {
			for word := range prose.Identifiers(hunk.Body) {
				if mentioned, changed := e.names[string(word)]; changed && !mentioned {
					e.names[string(word)] = true
				}
			}
		}
	}
}

func (e testEvidence) covers(source *code.File, changedNames []string) bool {
	// A short name, such as get, turns up in any test.
	const minNameLength = 5
	dir := path.Dir(source.Path)
	if e.folders[dir] || e.words[testSubject(source.Path)] {
		return true
	}
	folder := path.Base(dir)
	if !prose.IsGenericFolder(folder) && e.words[testSubject(folder)] {
		return true
	}
	return slices.ContainsFunc(changedNames, func(name string) bool {
		return len(name) >= minNameLength && e.names[name]
	})
}

// testSubject reduces test_login.py, LoginTest.java and login.spec.ts to "login".
func testSubject(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	words := slices.DeleteFunc(prose.Words(stem), func(word string) bool {
		return slices.Contains([]string{"test", "tests", "spec", "specs", "unittest", "it"}, word)
	})
	return strings.TrimSuffix(strings.Join(words, ""), "s")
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
