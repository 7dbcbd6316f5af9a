package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// overview is a paragraph for a manager on the change's effects and the parts that it
// touches. Each list in it has at most limit names.
func (f *facts) overview(limit int) string {
	sentences := f.describeEffects(limit)
	if len(f.declared.Statements) <= maxBriefStatements && limit > 0 {
		sentences = append(sentences, f.describeNewWording(limit)...)
	}
	if limit > 0 {
		sentences = append(sentences, f.describeNewWarning()...)
	}
	if f.authorSaysLittle() && limit > 0 {
		sentences = append(sentences, f.describeSymbols(limit)...)
	}
	if len(f.declared.Statements) <= 1 && f.declared.Explanation == "" && limit > 0 {
		sentences = append(sentences, f.describeNewTests(limit)...)
	}
	// With no room for names, the effects say more than the parts do.
	if limit == 0 && len(sentences) > 0 {
		return "In all, it " + strings.TrimPrefix(strings.Join(sentences, " "), "It ")
	}
	return strings.Join(append([]string{f.describeScope(max(limit, 1))}, sentences...), " ")
}

// maxBriefStatements is the most that the author says of a single change.
const maxBriefStatements = 5

// authorSaysLittle is true of no words at all, and of a title such as "Fix bugs".
func (f *facts) authorSaysLittle() bool {
	const maxWords = 2
	said := f.declared.Statements
	return len(said) == 0 || len(said) == 1 && f.declared.Explanation == "" && countWords(said[0].Text) <= maxWords
}

// describeScope says which parts the change touches.
func (f *facts) describeScope(limit int) string {
	var writtenLines, pureRenames int
	for _, file := range f.changes.Files {
		if !file.ByNameOnly() && file.Kind != classify.Data {
			writtenLines += changedLines(file)
		}
		if file.Status == diff.Renamed && changedLines(file) == 0 && !file.Binary {
			pureRenames++
		}
	}
	parts := describeParts(f.changes, limit)
	sentence := fmt.Sprintf("%s touches %s.", describeSize(writtenLines), text.ListSome(parts, 2+limit))
	if pureRenames == len(f.changes.Files) {
		sentence += " It only moves or renames " + text.Count(pureRenames, "file") + "."
	}
	return sentence
}

func changedLines(file *code.File) int {
	return file.Added + file.Removed
}

func describeSize(lines int) string {
	switch {
	case lines <= 300:
		return "The change"
	case lines <= 1500:
		return "This large change"
	}
	return "This very large change"
}

// describeSymbols names the functions and classes in words, for when the author says nothing.
func (f *facts) describeSymbols(limit int) []string {
	isSource := map[string]bool{}
	for _, file := range f.changes.Files {
		isSource[file.Path] = file.Kind == classify.Source
		isSource[file.PathBefore()] = file.Kind == classify.Source
	}
	byKind := map[change.Kind][]*syntax.Symbol{}
	for c := range outermost(f.changes.Symbols) {
		if symbol := c.Symbol(); isSource[c.Path] && !symbol.Test && !c.Overload {
			byKind[c.Kind] = append(byKind[c.Kind], symbol)
		}
	}
	var clauses []string
	for _, action := range []struct {
		kind change.Kind
		verb string
	}{
		{change.Added, "adds "}, {change.Modified, "changes "}, {change.Removed, "removes "},
		{change.Renamed, "renames code to "},
	} {
		if symbols := byKind[action.kind]; len(symbols) > 0 {
			clauses = append(clauses, action.verb+largestTopics(symbols, limit))
		}
	}
	if len(clauses) == 0 {
		return nil
	}
	return []string{"Going by the names in the code, it " + strings.Join(clauses, "; ") + "."}
}

// describeNewTests gives the names of new tests that read as sentences, which often say more
// about the behaviour than a short title does.
func (f *facts) describeNewTests(limit int) []string {
	const minWords, maxWords = 4, 16
	var cases []string
	for _, c := range f.changes.Symbols {
		if c.Kind != change.Added || !c.After.Test || f.isWithheld(c.Path) {
			continue
		}
		name := secret.Mask(code.ShortName(c.After.Name))
		if !strings.Contains(name, " ") {
			name = strings.TrimPrefix(prose.Phrase(name), "test ")
		}
		if words := countWords(name); minWords <= words && words <= maxWords {
			cases = append(cases, fact.Quote(text.OneLine(name)))
		}
	}
	if len(cases) == 0 {
		return nil
	}
	cases = fact.Distinct(cases)
	return []string{"Its new tests include " + text.List(cases[:min(limit, len(cases))]) + "."}
}

// largestTopics names the longest symbols in words, and counts the rest.
func largestTopics(symbols []*syntax.Symbol, limit int) string {
	slices.SortStableFunc(symbols, func(a, b *syntax.Symbol) int {
		return cmp.Compare(b.EndLine-b.StartLine, a.EndLine-a.StartLine)
	})
	var topics []string
	for i, symbol := range symbols {
		if len(topics) == limit {
			return fmt.Sprintf("%s and %s more", strings.Join(topics, ", "), text.Number(len(symbols)-i))
		}
		topic := fact.Quote(symbolTopic(symbol.Name))
		if !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
	}
	return text.List(topics)
}

// symbolTopic puts a symbol into words. A member's one-word name, such as init
// or get, needs its class's name beside it.
func symbolTopic(symbol string) string {
	words := prose.Words(code.ShortName(symbol))
	if len(words) > 1 {
		return strings.Join(words, " ")
	}
	return cmp.Or(prose.Phrase(symbol), symbol)
}
