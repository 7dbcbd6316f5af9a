package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// overview is a paragraph for a manager on the change's size, the parts that it
// touches and its consequences. Each list in it has at most limit names.
func (f *facts) overview(limit int) string {
	sentences := []string{f.describeScope(limit)}
	opening := "It "
	if sentence := f.describeSymbols(limit); sentence != "" {
		sentences = append(sentences, sentence)
		opening = "It also "
	}
	if effects := f.consequences(limit); len(effects) > 0 {
		sentences = append(sentences, opening+text.List(effects)+".")
	}
	return strings.Join(sentences, " ")
}

// describeScope says how large the change is, and which parts it touches.
func (f *facts) describeScope(limit int) string {
	var writtenLines, pureRenames int
	for _, file := range f.changes.Files {
		if !file.ByNameOnly() {
			writtenLines += changedLines(file)
		}
		if file.Status == diff.Renamed && changedLines(file) == 0 {
			pureRenames++
		}
	}
	parts := describeParts(f.changes.Files, limit)
	sentence := fmt.Sprintf("This is a %s change to %s.", describeSize(writtenLines), text.List(parts))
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
	case lines <= 50:
		return "small"
	case lines <= 300:
		return "medium-sized"
	case lines <= 1500:
		return "large"
	}
	return "very large"
}

// describeSymbols says what happened to the functions and classes. Their names
// mean little to a manager, so they are given only when the author says nothing.
func (f *facts) describeSymbols(limit int) string {
	withNames := f.author.title == "" && len(f.author.commits)+len(f.author.changelog) == 0
	byKind := f.sourceSymbols(withNames)
	var clauses []string
	for _, action := range []struct {
		kind change.Kind
		verb string
	}{
		{change.Added, "adds"}, {change.Modified, "changes"}, {change.Removed, "removes"}, {change.Renamed, "renames"},
	} {
		symbols := byKind[action.kind]
		switch {
		case len(symbols) == 0:
		case withNames && action.kind == change.Renamed:
			clauses = append(clauses, "renames code to "+largestTopics(symbols, limit))
		case withNames:
			clauses = append(clauses, action.verb+" "+largestTopics(symbols, limit))
		case len(clauses) == 0:
			clauses = append(clauses, action.verb+" "+text.Count(len(symbols), "function"))
		default:
			clauses = append(clauses, action.verb+" "+text.Number(len(symbols)))
		}
	}
	switch {
	case len(clauses) == 0:
		return ""
	case withNames:
		return "Going by the names in the code, it " + strings.Join(clauses, "; ") + "."
	}
	return "It " + text.List(clauses) + "."
}

// sourceSymbols groups the changed symbols of source files: the outermost ones
// if they are to be named, and every function if they are only to be counted.
func (f *facts) sourceSymbols(toName bool) map[change.Kind][]*syntax.Symbol {
	isSource := map[string]bool{}
	for _, file := range f.changes.Files {
		isSource[file.Path] = file.Kind == classify.Source
		isSource[file.PathBefore()] = file.Kind == classify.Source
	}
	candidates := slices.Values(f.changes.Symbols)
	if toName {
		candidates = outermost(f.changes.Symbols)
	}
	byKind := map[change.Kind][]*syntax.Symbol{}
	for c := range candidates {
		symbol := c.Symbol()
		if isSource[c.Path] && !symbol.Test && !c.Overload && (toName || symbol.Kind.Callable()) {
			byKind[c.Kind] = append(byKind[c.Kind], symbol)
		}
	}
	return byKind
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
		topic := quoted(symbolTopic(symbol.Name))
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

// consequences are the facts that somebody outside the team would act on.
func (f *facts) consequences(limit int) []string {
	var effects []string
	if len(f.migrations.DataLoss.Items) > 0 {
		effects = append(effects, "can delete stored data")
	}
	if gone := len(f.routes.Removed.Items) + len(f.routes.Moved.Items); gone > 0 {
		effects = append(effects, "removes or moves "+text.Count(gone, "web address"))
	}
	if f.breaking > 0 {
		effects = append(effects, "takes away "+text.Count(f.breaking, "public name")+" that other code may rely on")
	}
	if f.deprecated > 0 {
		effects = append(effects, "marks "+text.Count(f.deprecated, "public name")+" for later removal")
	}
	for _, runtime := range exposedRuntimes(f.changes) {
		effect := "now needs " + runtime.Name + " " + runtime.After
		if runtime.Before != "" && runtime.After != "" && !slices.Contains(effects, effect) {
			effects = append(effects, effect)
		}
	}
	if len(f.migrations.Added.Items) > 0 {
		effects = append(effects, "needs a database migration")
	}
	return append(effects, f.libraryEffects(limit)...)
}

// libraryEffects words the changes to the libraries that the product itself uses.
func (f *facts) libraryEffects(limit int) []string {
	libraries := map[change.Kind][]string{}
	seen := map[string]bool{}
	for _, c := range netDependencies(f.changes) {
		dependency := c.Dependency()
		if !dependency.Indirect && !dependency.Dev && !seen[dependency.Name] {
			libraries[c.Kind] = append(libraries[c.Kind], dependency.Name)
			seen[dependency.Name] = true
		}
	}
	var effects []string
	add := func(verb string, names []string) {
		if len(names) > 0 {
			count := text.Count(len(names), "outside library")
			effects = append(effects, fmt.Sprintf("%s %s (%s)", verb, count, text.ListSome(names, limit)))
		}
	}
	add("brings in", libraries[change.Added])
	add("drops", libraries[change.Removed])
	add("updates", libraries[change.Modified])
	return effects
}
