package code

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/change"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

type definitionPatterns struct {
	keyword, testCase, bare *regexp.Regexp
}

var definitions = sync.OnceValue(func() definitionPatterns {
	return definitionPatterns{
		// Modifiers, a keyword, a Go receiver and the name. It captures the keyword of
		// a class, the receiver's type and the name.
		keyword: regexp.MustCompile(`^(?:[a-z]+(?:\(crate\))? ){0,4}?` +
			`(?i:(class|struct|defmodule|module|object|interface|trait|enum)` +
			`|def|defp|defmacro|fn|fun|func|function|sub|proc|procedure|subroutine) ` +
			`(?:\(\w* ?\*?(\w+)[^)]*\) )?([A-Za-z_$][\w.:$?!-]*)`),
		testCase: regexp.MustCompile("^@?(?:it|test|testWidgets|test_that|specify)[ (]+['\"`](.+?)['\"`]"),
		// A name and its parameters, after any types, as in C, Java and shell.
		bare: regexp.MustCompile(`^(?:[\w<>\[\]*&?,:]+ +){0,6}\**([A-Za-z_][\w:]*) ?\([^;]*(?:\{|\) *$)`),
	}
})

// statementStarts are first words that rule out a definition.
var statementStarts = []string{
	"if", "else", "elif", "for", "foreach", "while", "switch", "catch", "return", "new", "with", "until",
	"match", "when", "}", "//", "#", "--", "*",
}

// parseDefinition reads a line that opens a function, class or test. isHeader says
// that git chose the line as a hunk's header.
func parseDefinition(line []byte, isHeader bool) (syntax.Symbol, bool) {
	const minLength, maxLength = 5, 300
	line = bytes.TrimSpace(line)
	if len(line) < minLength || len(line) > maxLength {
		return syntax.Symbol{}, false
	}
	wordEnd := bytes.IndexAny(line, " (")
	if wordEnd < 0 || slices.Contains(statementStarts, string(line[:wordEnd])) {
		return syntax.Symbol{}, false
	}
	symbol, ok := matchDefinition(line, isHeader)
	if ok {
		symbol.Name = text.OneLine(symbol.Name)
		symbol.Signature = text.OneLine(strings.TrimRight(string(line), " {:"))
	}
	return symbol, ok
}

func matchDefinition(line []byte, isHeader bool) (syntax.Symbol, bool) {
	patterns := definitions()
	if match := patterns.testCase.FindSubmatch(line); match != nil {
		return syntax.Symbol{Kind: syntax.Function, Name: string(match[1]), Test: true}, true
	}
	if match := patterns.keyword.FindSubmatch(line); match != nil {
		name := strings.TrimRight(string(match[3]), ":.")
		switch {
		case len(match[1]) > 0:
			return syntax.Symbol{Kind: syntax.Class, Name: name}, true
		case len(match[2]) > 0:
			return syntax.Symbol{Kind: syntax.Method, Name: string(match[2]) + "." + name}, true
		}
		return syntax.Symbol{Kind: syntax.Function, Name: name}, true
	}
	// With no keyword, the line must open a body and not be a call with a callback.
	opensBody := line[len(line)-1] == '{' && !bytes.Contains(line, []byte("=>")) && !bytes.Contains(line, []byte("func"))
	if isHeader || opensBody {
		if match := patterns.bare.FindSubmatch(line); match != nil {
			return syntax.Symbol{Kind: syntax.Function, Name: string(match[1])}, true
		}
	}
	return syntax.Symbol{}, false
}

// hunkSymbol is what the hunks show of one symbol.
type hunkSymbol struct {
	before, after *syntax.Symbol
	changed       bool
}

// symbolsFromHunks is the fallback for a file that cannot be parsed. A changed
// line belongs to the last definition above it, or else to the hunk's header.
func symbolsFromHunks(f *File) []SymbolChange {
	scanner := hunkScanner{inTestFile: f.Kind == classify.Test, byName: map[string]*hunkSymbol{}}
	for _, hunk := range f.Hunks {
		scanner.scan(hunk)
	}
	var changes []SymbolChange
	for _, found := range scanner.symbols {
		if !found.changed {
			continue
		}
		c := SymbolChange{Kind: change.Modified, Path: f.Path, Before: found.before, After: found.after, FromHunks: true}
		if found.before == nil {
			c.Kind = change.Added
		} else if found.after == nil {
			c.Kind = change.Removed
		}
		changes = append(changes, c)
	}
	return changes
}

// hunkScanner collects the symbols that one file's hunks show.
type hunkScanner struct {
	inTestFile bool
	symbols    []*hunkSymbol
	byName     map[string]*hunkSymbol
}

func (s *hunkScanner) scan(hunk diff.Hunk) {
	// Each side has its own enclosing symbol.
	var inOld, inNew *hunkSymbol
	if symbol, ok := parseDefinition([]byte(hunk.Section), true); ok {
		inOld = s.record(symbol, ' ', hunk.NewStart, false)
		inNew = inOld
	}
	number := hunk.NewStart
	annotatedAsTest := false
	for mark, line := range hunk.Lines() {
		line = bytes.TrimSpace(line)
		symbol, isDefinition := parseDefinition(line, false)
		isAnnotation := !isDefinition && startsAnnotation(line)
		if isDefinition {
			found := s.record(symbol, mark, number, annotatedAsTest)
			annotatedAsTest = false
			if mark != '+' {
				inOld = found
			}
			if mark != '-' {
				inNew = found
			}
		}
		// An annotation belongs to the next symbol, so it does not change this one.
		switch {
		case isAnnotation:
			annotatedAsTest = annotatedAsTest || isTestAnnotation(line)
		case len(line) == 0:
		case mark == '-' && inOld != nil:
			inOld.changed = true
		case mark == '+' && inNew != nil:
			inNew.changed = true
		}
		if mark != '-' {
			number++
		}
	}
}

// record notes a definition on the sides that its line's mark puts it on.
func (s *hunkScanner) record(symbol syntax.Symbol, mark byte, line int, annotatedAsTest bool) *hunkSymbol {
	looksLikeTest := symbol.Test || strings.HasPrefix(strings.ToLower(ShortName(symbol.Name)), "test")
	symbol.Test = symbol.Kind.Callable() && (annotatedAsTest || s.inTestFile && looksLikeTest)
	symbol.StartLine = max(line, 1)
	symbol.EndLine = symbol.StartLine
	found := s.byName[symbol.Name]
	if found == nil {
		found = &hunkSymbol{}
		s.byName[symbol.Name] = found
		s.symbols = append(s.symbols, found)
	}
	if mark != '+' {
		found.before = cmp.Or(found.before, &symbol)
	}
	if mark != '-' {
		found.after = &symbol
	}
	return found
}

func startsAnnotation(line []byte) bool {
	return len(line) > 0 && (line[0] == '@' || line[0] == '[' || bytes.HasPrefix(line, []byte("#[")))
}

var testAnnotations = []string{"Test", "ParameterizedTest", "Fact", "Theory", "TestMethod", "TestCase", "test"}

func isTestAnnotation(line []byte) bool {
	name, _, _ := strings.Cut(strings.Trim(string(line), "@#[] "), "(")
	return slices.Contains(testAnnotations, name) || strings.HasSuffix(name, "::test")
}
