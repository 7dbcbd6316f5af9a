package classify

import (
	"strings"
	"unicode"
)

// IsTestCode reports whether path is a Test that runs, as opposed to the
// fixtures, snapshots and settings that tests read.
func IsTestCode(path string) bool {
	loc := locate(path)
	if loc.kind() != Test {
		return false
	}
	return loc.testScript() || loc.isCode() && !loc.inFixtureFolder()
}

// IsFixture reports whether path is a Test that is not test code.
func IsFixture(path string) bool { return Path(path) == Test && !IsTestCode(path) }

func (l location) test() bool {
	if l.under("testdata", "test_data", "test-data", "__fixtures__", "__snapshots__", "__mocks__") ||
		l.testScript() || oneOf(l.ext, "snap", "golden") {
		return true
	}
	if l.inTestFolder() {
		if l.inFixtureFolder() {
			return true
		}
		return !l.projectNotice() && (l.isCode() || !l.under("docs", "doc"))
	}
	return l.testName()
}

// testScript recognises formats that hold nothing but tests.
func (l location) testScript() bool {
	return oneOf(l.ext, "feature", "bats", "phpt", "txtar", "vader") || strings.HasSuffix(l.name, ".tftest.hcl") ||
		l.ext == "t" && l.under("t")
}

func (l location) inFixtureFolder() bool {
	return l.under("testdata", "test_data", "test-data", "fixtures", "fixture", "__fixtures__", "snapshots",
		"__snapshots__", "golden", "cassettes")
}

func (l location) inTestFolder() bool {
	originals := strings.Split(l.original, "/")
	for i, dir := range l.dirs {
		switch dir {
		case "test", "tests", "__tests__", "__test__", "testes", "e2e", "cypress", "unittest", "unittests", "testsuite",
			"test_driver", "step_definitions":
			return !l.underPair("src", "main") || l.underPair("src", "test")
		case "testing":
			// Deeper down it is usually a library's support for its users' tests.
			if i == 0 {
				return true
			}
		case "spec", "specs":
			// Other files under spec/ are specifications, such as OpenAPI.
			if oneOf(l.ext, "rb", "js", "ts", "coffee", "lua", "cr", "php") || l.language() == "Template" || l.inFixtureFolder() {
				return true
			}
		}
		if hasSuffix(dir, ".tests", ".test", "_tests", "-tests") && !hasPrefix(dir, "ab_", "ab-") ||
			hasSuffix(dir, "_test", "-test") && hasPrefix(dir, "integration", "unit", "e2e", "smoke", "acceptance", "functional") {
			return true
		}
		// Xcode's AppTests, and Gradle's source sets such as src/androidTest.
		if strings.HasSuffix(originals[i], "Tests") && l.isCode() ||
			i > 0 && l.dirs[i-1] == "src" && hasSuffix(originals[i], "Test", "Fixtures") && unicode.IsLower(rune(originals[i][0])) {
			return true
		}
	}
	return false
}

// testName applies the naming convention of the file's own ecosystem.
func (l location) testName() bool {
	stem := l.originalStem()
	if l.stem == "test" && l.under("commands", "command", "cmd", "cli", "tasks") {
		return false // a tool's own "test" command
	}
	switch programmingLanguage(l.ext) {
	case "":
		return false
	case "Go":
		return strings.HasSuffix(l.stem, "_test")
	case "JavaScript", "TypeScript", "TSX", "CoffeeScript", "Vue", "Svelte":
		return l.stem == "test" && oneOf(l.ext, "js", "mjs", "cjs", "ts") ||
			oneOf(l.stem, "setuptests", "jest.setup", "vitest.setup") ||
			hasSuffix(l.stem, ".test", ".tests", ".spec", ".cy", ".e2e", ".e2e-spec", ".test-d", "_test", "_spec", "-test", "-spec")
	case "Java", "C#", "F#", "Visual Basic", "PHP":
		return !l.underPair("src", "main") && !l.under("models", "entities") && camelTestName(stem)
	case "Kotlin", "Scala", "Groovy", "Swift", "Objective-C", "Haskell":
		return !l.underPair("src", "main") && (camelTestName(stem) || strings.HasSuffix(stem, "Spec"))
	case "Ruby", "Lua", "Crystal":
		return !l.under("app") && (hasSuffix(l.stem, "_spec", "_test") || strings.HasPrefix(l.stem, "test_") && !l.under("lib"))
	case "Solidity":
		return strings.HasSuffix(l.stem, ".t")
	case "C", "C++":
		return snakeTestName(l.stem) || hasSuffix(stem, "Test", "Tests")
	case "SQL", "Jupyter Notebook":
		return strings.HasSuffix(l.stem, "_test")
	}
	return snakeTestName(l.stem) || l.name == "conftest.py" || strings.HasSuffix(stem, "_SUITE")
}

func snakeTestName(stem string) bool {
	return oneOf(stem, "test", "tests") || hasPrefix(stem, "test_", "test-") ||
		hasSuffix(stem, "_test", "_tests", "_unittest", ".test", ".tests", "-test")
}

func camelTestName(stem string) bool {
	if rest, ok := strings.CutPrefix(stem, "Test"); ok && rest != "" && unicode.IsUpper(rune(rest[0])) {
		// TestController is a page that somebody made to try the framework.
		return !hasSuffix(rest, "Controller", "Service", "Repository", "View")
	}
	if rest, ok := strings.CutSuffix(stem, "IT"); ok && rest != "" {
		return unicode.IsLower(rune(rest[len(rest)-1]))
	}
	return hasSuffix(stem, "Test", "Tests", "TestCase")
}
