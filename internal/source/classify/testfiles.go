package classify

import (
	"strings"
	"unicode"

	"example.com/recount/internal/source/lang"
)

// testSupportFiles belong to tests wherever they are.
var testSupportFiles = patterns{
	folders:    []string{"testdata", "test_data", "test-data", "__fixtures__", "__snapshots__", "__mocks__"},
	extensions: []string{"snap", "golden"},
}

// testScripts are in formats that hold nothing but tests.
var testScripts = patterns{
	nameSuffixes: []string{".tftest.hcl"},
	extensions:   []string{"feature", "bats", "phpt", "txtar", "vader"},
}

// fixtureFolders hold what tests read.
var fixtureFolders = patterns{
	folders: []string{
		"testdata", "test_data", "test-data", "fixtures", "fixture", "__fixtures__", "snapshots",
		"__snapshots__", "golden", "cassettes",
	},
}

var testFolders = []string{
	"test", "tests", "__tests__", "__test__", "testes", "e2e", "cypress", "unittest", "unittests",
	"testsuite", "test_driver", "step_definitions",
}

// IsTestCode reports whether path is a Test that runs, as opposed to the
// fixtures, snapshots and settings that tests read.
func IsTestCode(path string) bool {
	p := splitPath(path)
	if p.kind() != Test {
		return false
	}
	return p.isTestScript() || p.isCode() && !fixtureFolders.match(p)
}

func (p filePath) isTest() bool {
	switch {
	case testSupportFiles.match(p), p.isTestScript():
		return true
	case !p.inTestFolder():
		return p.hasTestName()
	case fixtureFolders.match(p):
		return true
	}
	return !p.isProjectNotice() && (p.isCode() || !p.under("docs", "doc"))
}

func (p filePath) isTestScript() bool {
	return testScripts.match(p) || p.ext == "t" && p.under("t")
}

func (p filePath) inTestFolder() bool {
	originals := strings.Split(p.original, "/")
	for i, dir := range p.dirs {
		switch {
		case oneOf(dir, testFolders...):
			return !p.underPair("src", "main") || p.underPair("src", "test")
		case dir == "testing" && i == 0: // deeper down, it is a library's support for its users' tests
			return true
		case dir == "playwright" && i == 0 && p.ext != "py": // in Python, it is that library itself
			return true
		case oneOf(dir, "spec", "specs") && p.mayBeSpec():
			return true
		case hasTestFolderSuffix(dir):
			return true
		case strings.HasSuffix(originals[i], "Tests") && p.isCode(): // Xcode's AppTests
			return true
		case i > 0 && p.dirs[i-1] == "src" && isGradleTestSet(originals[i]):
			return true
		}
	}
	return false
}

// mayBeSpec tells the tests under spec/ from specifications such as OpenAPI.
func (p filePath) mayBeSpec() bool {
	return oneOf(p.ext, "rb", "js", "ts", "coffee", "lua", "cr", "php") ||
		p.language().Name == "Template" || fixtureFolders.match(p)
}

func hasTestFolderSuffix(dir string) bool {
	if hasSuffix(dir, "_test", "-test") {
		return hasPrefix(dir, "integration", "unit", "e2e", "smoke", "acceptance", "functional")
	}
	// A/B tests are a feature of the product.
	return hasSuffix(dir, ".tests", ".test", "_tests", "-tests") && !hasPrefix(dir, "ab_", "ab-")
}

// isGradleTestSet recognises source sets such as androidTest and testFixtures.
func isGradleTestSet(dir string) bool {
	return hasSuffix(dir, "Test", "Fixtures") && unicode.IsLower(rune(dir[0]))
}

// hasTestName applies the naming convention of the file's own language.
func (p filePath) hasTestName() bool {
	names := lang.ByExtension(p.ext).TestNames()
	switch {
	case names == nil, p.under(names.NotUnder...), names.NotInMain && p.underPair("src", "main"):
		return false
	case p.stem == "test" && p.under("commands", "command", "cmd", "cli", "tasks"): // a tool's own "test" command
		return false
	case p.name == "test.py" && p.isInPublishedPackage(): // a library's support for its users' tests
		return false
	}
	cased := p.originalStem()
	return oneOf(p.name, names.Files...) ||
		oneOf(p.stem, names.Stems...) ||
		hasPrefix(p.stem, names.Prefixes...) && !p.under(names.NoPrefixUnder...) ||
		hasSuffix(p.stem, names.Suffixes...) ||
		hasSuffix(cased, names.CasedSuffixes...) ||
		names.ClassNames && isTestClassName(cased)
}

// isInPublishedPackage reports whether the file is in a package of Python's src layout, which
// keeps tests outside. No test runner collects a test.py there.
func (p filePath) isInPublishedPackage() bool {
	return len(p.dirs) >= 2 && p.dirs[len(p.dirs)-2] == "src"
}

func isTestClassName(stem string) bool {
	if rest, ok := strings.CutPrefix(stem, "Test"); ok && rest != "" && unicode.IsUpper(rune(rest[0])) {
		// TestController is a page that somebody made to try the framework.
		return !hasSuffix(rest, "Controller", "Service", "Repository", "View")
	}
	if rest, ok := strings.CutSuffix(stem, "IT"); ok && rest != "" {
		return unicode.IsLower(rune(rest[len(rest)-1]))
	}
	return hasSuffix(stem, "Test", "Tests", "TestCase")
}
