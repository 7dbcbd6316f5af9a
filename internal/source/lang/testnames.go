package lang

// TestNames is a convention for naming test files. A stem is a file's name
// without its extension. All is compared in lower case, except where noted.
type TestNames struct {
	// Files are whole names. Stems, Prefixes and Suffixes are compared with the stem.
	Files, Stems, Prefixes, Suffixes []string
	// CasedSuffixes keep their case, which tells ConTest from Contest.
	CasedSuffixes []string
	// ClassNames accepts TestCart, CartTest, CartTests, CartTestCase and CartIT.
	ClassNames bool

	// NotUnder lists folders where no name makes a test.
	NotUnder []string
	// NoPrefixUnder lists folders where Prefixes do not apply.
	NoPrefixUnder []string
	// NotInMain is true where src/main holds no tests.
	NotInMain bool
}

// TestNames returns the language's convention, or nil if it has no tests.
func (l *Language) TestNames() *TestNames {
	switch {
	case !l.Programming:
		return nil
	case l.Tests == nil:
		return usualTests
	}
	return l.Tests
}

// The conventions that several languages share.
var (
	snakeStems    = []string{"test", "tests"}
	snakePrefixes = []string{"test_", "test-"}
	snakeSuffixes = []string{"_test", "_tests", "_unittest", ".test", ".tests", "-test"}

	usualTests = &TestNames{
		Files: []string{"conftest.py"},
		Stems: snakeStems, Prefixes: snakePrefixes, Suffixes: snakeSuffixes,
		CasedSuffixes: []string{"_SUITE"},
	}
	cTests = &TestNames{
		Stems: snakeStems, Prefixes: snakePrefixes, Suffixes: snakeSuffixes,
		CasedSuffixes: []string{"Test", "Tests"},
	}
	scriptTests = &TestNames{
		Files: []string{"test.js", "test.mjs", "test.cjs", "test.ts"},
		Stems: []string{"setuptests", "jest.setup", "vitest.setup"},
		Suffixes: []string{
			".test", ".tests", ".spec", ".cy", ".e2e", ".e2e-spec", ".test-d", ".tst",
			"_test", "_spec", "-test", "-spec",
		},
	}
	rubyTests = &TestNames{
		Prefixes:      []string{"test_"},
		Suffixes:      []string{"_spec", "_test"},
		NotUnder:      []string{"app"},
		NoPrefixUnder: []string{"lib"},
	}
	classTests  = &TestNames{ClassNames: true, NotInMain: true, NotUnder: []string{"models", "entities"}}
	specTests   = &TestNames{ClassNames: true, NotInMain: true, CasedSuffixes: []string{"Spec"}}
	suffixTests = &TestNames{Suffixes: []string{"_test"}}
)
