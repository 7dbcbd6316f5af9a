package code

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

type definitionPatterns struct {
	keyword, testCase, bare *regexp.Regexp
}

var definitions = sync.OnceValue(func() definitionPatterns {
	return definitionPatterns{
		keyword: regexp.MustCompile(`^(?:[a-z]+(?:\(crate\))? ){0,4}?(?i:(class|struct|defmodule|module|object|interface|trait|enum)|def|defp|defmacro|fn|fun|func|function|sub|proc|procedure|subroutine) ` +
			`(?:\(\w* ?\*?(\w+)[^)]*\) )?([A-Za-z_$][\w.:$?!-]*)`),
		testCase: regexp.MustCompile("^@?(?:it|test|testWidgets|test_that|specify)[ (]+['\"`](.+?)['\"`]"),
		// A name and its parameters, after any types: C, Java, shell and their kin.
		bare: regexp.MustCompile(`^(?:[\w<>\[\]*&?,:]+ +){0,6}\**([A-Za-z_][\w:]*) ?\([^;]*(?:\{|\) *$)`),
	}
})

// definition reads a line that opens a function, class or test. Only a hunk
// header is trusted to be one without a keyword or an opening brace.
func definition(line []byte, isHeader bool) (symbol syntax.Symbol, ok bool) {
	const longest = 300
	if line = bytes.TrimSpace(line); len(line) > longest || len(line) < 5 || !bytes.ContainsAny(line, " (") {
		return symbol, false
	}
	first := string(line[:bytes.IndexAny(line, " (")])
	if slices.Contains([]string{"if", "else", "elif", "for", "foreach", "while", "switch", "catch", "return", "new", "with", "until", "match", "when", "}", "//", "#", "--", "*"}, first) {
		return symbol, false
	}
	patterns := definitions()
	symbol.Kind = syntax.Function
	if m := patterns.testCase.FindSubmatch(line); m != nil {
		symbol.Name, symbol.Test = string(m[1]), true
	} else if m := patterns.keyword.FindSubmatch(line); m != nil {
		symbol.Name = strings.TrimRight(string(m[3]), ":.")
		if len(m[1]) > 0 {
			symbol.Kind = syntax.Class
		} else if len(m[2]) > 0 {
			symbol.Name, symbol.Kind = string(m[2])+"."+symbol.Name, syntax.Method
		}
	} else if !isHeader && (line[len(line)-1] != '{' || bytes.Contains(line, []byte("=>")) || bytes.Contains(line, []byte("func"))) {
		return symbol, false
	} else if m := patterns.bare.FindSubmatch(line); m != nil {
		symbol.Name = string(m[1])
	} else {
		return symbol, false
	}
	symbol.Name, symbol.Signature = text.OneLine(symbol.Name), text.OneLine(strings.TrimRight(string(line), " {:"))
	return symbol, true
}

// hunkSymbol is what the hunks show of one symbol.
type hunkSymbol struct {
	before, after *syntax.Symbol
	changed       bool
}

// symbolsFromHunks is the fallback for a file that cannot be parsed. A changed
// line belongs to the last definition above it, or else to the hunk's header.
func symbolsFromHunks(f *File) []SymbolChange {
	var order []*hunkSymbol
	byName := map[string]*hunkSymbol{}
	note := func(symbol syntax.Symbol, mark byte, line int, annotated bool) *hunkSymbol {
		named := f.Kind == classify.Test && strings.HasPrefix(strings.ToLower(ShortName(symbol.Name)), "test")
		symbol.Test = symbol.Kind.Callable() && (symbol.Test && f.Kind == classify.Test || annotated || named)
		symbol.StartLine, symbol.EndLine = line, line
		found := byName[symbol.Name]
		if found == nil {
			found = &hunkSymbol{}
			byName[symbol.Name], order = found, append(order, found)
		}
		if mark != '+' {
			found.before = cmp.Or(found.before, &symbol)
		}
		if mark != '-' {
			found.after = &symbol
		}
		return found
	}
	for _, hunk := range f.Hunks {
		// Each side has its own enclosing symbol.
		var inOld, inNew *hunkSymbol
		if symbol, ok := definition([]byte(hunk.Section), true); ok {
			inOld = note(symbol, ' ', max(hunk.NewStart, 1), false)
			inNew = inOld
		}
		number, annotated := hunk.NewStart, false
		for mark, line := range hunk.Lines() {
			line = bytes.TrimSpace(line)
			decorator := len(line) > 0 && (line[0] == '@' || line[0] == '[' || bytes.HasPrefix(line, []byte("#[")))
			if symbol, ok := definition(line, false); ok {
				found := note(symbol, mark, max(number, 1), annotated)
				if decorator, annotated = false, false; mark != '+' {
					inOld = found
				}
				if mark != '-' {
					inNew = found
				}
			} else if decorator {
				annotated = annotated || isTestAnnotation(line)
			}
			if owner := cmp.Or(pick(mark == '-', inOld), pick(mark == '+', inNew)); owner != nil && !decorator && len(line) > 0 {
				owner.changed = true
			}
			if mark != '-' {
				number++
			}
		}
	}
	var changes []SymbolChange
	for _, found := range order {
		ch := SymbolChange{Kind: change.Modified, Path: f.Path, Before: found.before, After: found.after, FromHunks: true}
		if found.before == nil {
			ch.Kind = change.Added
		} else if found.after == nil {
			ch.Kind = change.Removed
		}
		if found.changed {
			changes = append(changes, ch)
		}
	}
	return changes
}

func pick(condition bool, symbol *hunkSymbol) *hunkSymbol {
	if condition {
		return symbol
	}
	return nil
}

func isTestAnnotation(line []byte) bool {
	name, _, _ := strings.Cut(strings.Trim(string(line), "@#[] "), "(")
	return slices.Contains([]string{"Test", "ParameterizedTest", "Fact", "Theory", "TestMethod", "TestCase", "test"}, name) || strings.HasSuffix(name, "::test")
}
