package summary

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
)

// fileSymbols is what happened to the symbols of one file.
type fileSymbols struct {
	writesTest, removesTest, writesAny bool
	// names are the changed symbols other than tests.
	names []string
}

// readTests counts the tests, and raises the flag if none is added or modified.
func readTests(change *bundle.Diff) (tests Tests, flag bool) {
	symbols := map[string]*fileSymbols{}
	for _, file := range change.Files {
		symbols[file.Path] = &fileSymbols{}
		symbols[file.PathBefore()] = symbols[file.Path]
	}
	for _, c := range change.Symbols {
		inFile, written := symbols[c.Path], c.Kind != bundle.Removed && c.Kind != bundle.Moved
		inFile.writesAny = inFile.writesAny || written && c.Symbol().Kind.Callable()
		if !c.Symbol().Test {
			inFile.names = append(inFile.names, bundle.ShortName(c.Symbol().Name))
			continue
		}
		inFile.writesTest = inFile.writesTest || written
		switch c.Kind {
		case bundle.Added:
			tests.Added++
		case bundle.Modified, bundle.Renamed:
			tests.Changed++
		case bundle.Removed:
			tests.Removed++
			inFile.removesTest = true
		}
	}
	var sources []*bundle.File
	evidence := testEvidence{words: map[string]bool{}, folders: map[string]bool{}, names: map[string]bool{}}
	for _, file := range change.Files {
		for _, name := range symbols[file.Path].names {
			evidence.names[name] = false
		}
	}
	flag = true
	for _, file := range change.Files {
		inFile := symbols[file.Path]
		switch {
		case file.Kind == classify.Test && writesTests(file, inFile):
			flag = false
			evidence.add(file)
		case file.Kind != classify.Source:
		case inFile.writesTest && file.Added > 0: // as in Rust, where tests sit in the source
			flag, tests.Expected = false, true
		case file.Status != diff.Removed && !file.CommentsOnly && file.Added+file.Removed > 0:
			tests.Expected = true
			if !strings.Contains(path.Base(file.Path), ".d.") { // declarations hold nothing that runs
				sources = append(sources, file)
			}
		}
	}
	tests.UntestedAreas = untestedAreas(sources, func(file *bundle.File) bool { return evidence.covers(file, symbols[file.Path].names) })
	return tests, flag
}

// writesTests reports whether a test file gains anything. Tidying the imports
// after deleting a test does not count.
func writesTests(file *bundle.File, symbols *fileSymbols) bool {
	base := path.Base(file.Path)
	housekeeping := strings.HasPrefix(base, ".") || strings.HasPrefix(base, "README") || manifest.Supported(file.Path) && path.Dir(path.Dir(file.Path)) == "."
	if file.Status == diff.Removed || housekeeping || symbols.removesTest && !symbols.writesAny {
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
	// folders hold a changed Go test, which tests its whole package.
	folders map[string]bool
	// names are the changed symbols, true for those that the tests' hunks mention.
	names map[string]bool
}

func (e testEvidence) add(test *bundle.File) {
	if path.Ext(test.Path) == ".go" {
		e.folders[path.Dir(test.Path)] = true
	}
	e.words[subject(test.Path)] = true
	for _, imported := range test.Imports() {
		parts := strings.FieldsFunc(strings.TrimSuffix(imported.Path, ".js"), func(r rune) bool { return strings.ContainsRune(`./\:`, r) })
		for _, word := range append(parts[max(len(parts)-1, 0):], imported.Names...) {
			e.words[subject(word)] = true
		}
	}
	if classify.IsTestCode(test.Path) {
		for _, hunk := range test.Hunks {
			for word := range identifiers(hunk.Body) {
				if mentioned, changed := e.names[string(word)]; changed && !mentioned {
					e.names[string(word)] = true
				}
			}
		}
	}
}

func (e testEvidence) covers(source *bundle.File, changedNames []string) bool {
	// A short name, such as get, turns up in any test.
	const distinctive = 5
	dir := path.Dir(source.Path)
	return e.folders[dir] || e.words[subject(source.Path)] || !isGenericFolder(path.Base(dir)) && e.words[subject(path.Base(dir))] ||
		slices.ContainsFunc(changedNames, func(name string) bool { return len(name) >= distinctive && e.names[name] })
}

// subject reduces test_login.py, LoginTest.java and login.spec.ts to "login".
func subject(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	words := slices.DeleteFunc(splitWords(stem), func(word string) bool {
		return slices.Contains([]string{"test", "tests", "spec", "specs", "unittest", "it"}, word)
	})
	return strings.TrimSuffix(strings.Join(words, ""), "s")
}

func isGenericFolder(name string) bool {
	return slices.Contains([]string{".", "src", "lib", "app", "pkg", "internal", "source", "main"}, name)
}

// untestedAreas lists a folder once if none of its several changed files is covered.
func untestedAreas(sources []*bundle.File, covered func(*bundle.File) bool) []string {
	untested, partly := map[string][]string{}, map[string]bool{}
	for _, file := range sources {
		if dir := path.Dir(file.Path); covered(file) {
			partly[dir] = true
		} else {
			untested[dir] = append(untested[dir], file.Path)
		}
	}
	var areas []string
	for dir := range maps.Keys(untested) {
		if files := untested[dir]; partly[dir] || len(files) <= 2 || dir == "." {
			areas = append(areas, files...)
		} else {
			areas = append(areas, dir+"/")
		}
	}
	slices.Sort(areas)
	return areas
}
