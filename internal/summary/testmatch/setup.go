package testmatch

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/summary/prose"
)

// setUpWords name code that tests lean on, as in conftest.py, spec_helper.rb and setupTests.ts.
var setUpWords = []string{
	"conftest", "setup", "teardown", "bootstrap", "init", "config", "conf", "settings", "env", "environment",
	"helper", "helpers", "util", "utils", "testutil", "testutils", "support", "common", "base", "runner", "runtests",
	"factory", "factories", "fixture", "fixtures", "mock", "mocks", "fake", "fakes", "stub", "stubs",
}

// setUpFiles configure, build or describe a test suite. They are in lower case, up to the first dot.
var setUpFiles = []string{
	"readme", "makefile", "cmakelists", "build", "meson", "dockerfile", "docker-compose", "compose",
	"tsconfig", "jsconfig", "pytest", "tox", "phpunit", "robolectric", "logback-test", "log4j2-test", "py",
}

// caseFolders hold what tests read and compare, whatever its name.
var caseFolders = []string{
	"testdata", "test_data", "test-data", "fixtures", "fixture", "__fixtures__", "snapshots", "__snapshots__",
	"golden", "cases", "data", "samples", "examples", "expected",
}

// IsSetUp reports whether a file among the tests only prepares or supports them, going by its
// path. A test case that is found inside the file outweighs this.
func IsSetUp(file string) bool {
	folders := strings.Split(strings.ToLower(path.Dir(file)), "/")
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
	if slices.ContainsFunc(folders, func(name string) bool { return slices.Contains(caseFolders, name) }) {
		return stem == "conftest" || stem == "__init__" || stem == "readme"
	}
	if stem == "" || slices.Contains(setUpFiles, stem) && !isNamedAsTest(file) || manifest.Supported(file) {
		return true
	}
	if !classify.IsTestCode(file) {
		return slices.Contains([]string{".ini", ".cfg", ".runsettings"}, path.Ext(file)) || endsInSetUpWord(file)
	}
	if isNamedAsTest(file) {
		// test_helper.rb supports tests, but test_date_helper.py and helper_test.go are tests.
		return slices.Contains([]string{"test_helper", "test_helpers", "test_setup"}, stem)
	}
	inSupportFolder := slices.ContainsFunc([]string{"support", "helpers", "__mocks__", "mocks", "factories"},
		func(name string) bool { return slices.Contains(folders, name) })
	return inSupportFolder || endsInSetUpWord(file)
}

// nameWords are the words of a file's name, without its extension.
func nameWords(file string) []string {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return prose.Words(strings.ReplaceAll(stem, ".", "_"))
}

func isTestWord(word string) bool {
	return word == "test" || word == "spec" || word == "cy" || word == "it"
}

// isNamedAsTest recognises test_x.py, x_test.go, x.spec.ts and XTests.cs, but not setupTests.js.
func isNamedAsTest(file string) bool {
	words := nameWords(file)
	if len(words) < 2 || !classify.IsTestCode(file) {
		return false
	}
	last := words[len(words)-1]
	return strings.HasPrefix(path.Base(file), "test_") || isTestWord(last) || last == "tests" && words[0] != "setup"
}

func endsInSetUpWord(file string) bool {
	words := slices.DeleteFunc(nameWords(file), func(word string) bool { return word == "tests" || isTestWord(word) })
	return len(words) > 0 && slices.Contains(setUpWords, words[len(words)-1])
}
