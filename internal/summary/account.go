package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// account tells the change's size, its parts and its consequences.
func (f *facts) account(limit int) string {
	sentences := []string{f.extent(limit)}
	if code := f.codeChanges(limit); code != "" {
		sentences = append(sentences, code)
	}
	if effects := f.consequences(limit); len(effects) > 0 {
		sentences = append(sentences, map[bool]string{false: "It ", true: "It also "}[len(sentences) > 1]+text.List(effects)+".")
	}
	return strings.Join(sentences, " ")
}

func (f *facts) extent(limit int) string {
	files := slices.SortedStableFunc(slices.Values(f.change.Files), func(a, b *bundle.File) int {
		return cmp.Compare(b.Added+b.Removed, a.Added+a.Removed)
	})
	written, renamed := 0, 0
	topics := map[string][]string{}
	seen := map[[2]string]bool{}
	for _, file := range files {
		if !file.ByNameOnly() {
			written += file.Added + file.Removed
		}
		if file.Status == diff.Renamed && file.Added+file.Removed == 0 {
			renamed++
		}
		if key := [2]string{part(file), topic(file.Path)}; !seen[key] {
			topics[key[0]], seen[key] = append(topics[key[0]], quoted(key[1])), true
		}
	}
	var parts []string
	for _, one := range partOrder {
		if names := topics[one]; len(names) > 0 {
			if one == codePart || len(topics) == 1 && slices.Contains([]string{testPart, docsPart, settingsPart, dataPart, mediaPart}, one) {
				one += " (" + text.ListSome(names, limit) + ")"
			}
			parts = append(parts, one)
		}
	}
	size := "very large"
	if i := slices.IndexFunc([]int{50, 300, 1500}, func(most int) bool { return written <= most }); i >= 0 {
		size = []string{"small", "medium-sized", "large"}[i]
	}
	sentence := fmt.Sprintf("This is a %s change to %s.", size, text.List(parts))
	if renamed == len(files) {
		sentence += " It only moves or renames " + text.Count(renamed, "file") + "."
	}
	return sentence
}

// The parts of a product, in a manager's words.
const (
	codePart       = "the code"
	commentPart    = "comments in the code"
	apiPart        = "the API description"
	databasePart   = "the database"
	testPart       = "the tests"
	docsPart       = "the documentation"
	libraryPart    = "the list of libraries"
	buildPart      = "the automated build"
	deploymentPart = "the deployment set-up"
	settingsPart   = "the settings"
	dataPart       = "data files"
	lockPart       = "the pinned library versions"
	generatedPart  = "generated files"
	vendoredPart   = "third-party code"
	mediaPart      = "images or other media"
)

var partOrder = []string{
	codePart, commentPart, apiPart, databasePart, testPart, docsPart, libraryPart, buildPart, deploymentPart,
	settingsPart, dataPart, lockPart, generatedPart, vendoredPart, mediaPart,
}

func part(file *bundle.File) string {
	switch file.Kind {
	case classify.Test:
		return testPart
	case classify.Docs:
		return docsPart
	case classify.Lock:
		return lockPart
	case classify.Generated:
		return generatedPart
	case classify.Vendored:
		return vendoredPart
	case classify.Media:
		return mediaPart
	}
	switch {
	case file.CommentsOnly:
		return commentPart
	case describesAPI(file.Path):
		return apiPart
	case classify.IsMigration(file.Path):
		return databasePart
	case file.Kind == classify.Source:
		return codePart
	case file.ChangesDependencies():
		return libraryPart
	case classify.IsCI(file.Path):
		return buildPart
	case classify.IsDeployment(file.Path):
		return deploymentPart
	case file.Kind == classify.Data:
		return dataPart
	}
	return settingsPart
}

// codeChanges says what happened to the functions and classes. Their names
// mean little to a manager, so they are given only when the author says nothing.
func (f *facts) codeChanges(limit int) string {
	isSource := map[string]bool{}
	for _, file := range f.change.Files {
		isSource[file.Path], isSource[file.PathBefore()] = file.Kind == classify.Source, file.Kind == classify.Source
	}
	named := f.author.title == "" && len(f.author.commits)+len(f.author.changelog) == 0
	changes := slices.Values(f.change.Symbols)
	if named {
		changes = outermost(f.change.Symbols)
	}
	byKind := map[bundle.ChangeKind][]*syntax.Symbol{}
	for c := range changes {
		if symbol := c.Symbol(); isSource[c.Path] && !symbol.Test && !c.Overload && (named || symbol.Kind.Callable()) {
			byKind[c.Kind] = append(byKind[c.Kind], symbol)
		}
	}
	var clauses []string
	for i, kind := range []bundle.ChangeKind{bundle.Added, bundle.Modified, bundle.Removed, bundle.Renamed} {
		verb, symbols := []string{"adds ", "changes ", "removes ", "renames code to "}[i], byKind[kind]
		switch {
		case len(symbols) == 0:
		case named:
			clauses = append(clauses, verb+largestTopics(symbols, limit))
		case len(clauses) == 0:
			clauses = append(clauses, strings.TrimSuffix(verb, "code to ")+text.Count(len(symbols), "function"))
		default:
			clauses = append(clauses, strings.TrimSuffix(verb, "code to ")+text.Number(len(symbols)))
		}
	}
	switch {
	case len(clauses) == 0:
		return ""
	case named:
		return "Going by the names in the code, it " + strings.Join(clauses, "; ") + "."
	}
	return "It " + text.List(clauses) + "."
}

func largestTopics(symbols []*syntax.Symbol, limit int) string {
	slices.SortStableFunc(symbols, func(a, b *syntax.Symbol) int { return cmp.Compare(b.EndLine-b.StartLine, a.EndLine-a.StartLine) })
	var names []string
	for i, symbol := range symbols {
		if len(names) == limit {
			return text.ListSome(append(names, make([]string, len(symbols)-i)...), limit)
		}
		if name := quoted(symbolTopic(symbol.Name)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return text.List(names)
}

// symbolTopic puts a symbol in plain words. A member's short name, such as
// init or get, needs its class's beside it.
func symbolTopic(symbol string) string {
	words := splitWords(bundle.ShortName(symbol))
	if len(words) > 1 {
		return strings.Join(words, " ")
	}
	return cmp.Or(plainWords(symbol), symbol)
}

// consequences are the facts that somebody outside the team would act on.
func (f *facts) consequences(limit int) []string {
	var effects []string
	if f.breaking > 0 {
		effects = append(effects, fmt.Sprintf("takes away %s that other code may rely on", text.Count(f.breaking, "public name")))
	}
	if f.deprecated > 0 {
		effects = append(effects, fmt.Sprintf("marks %s for later removal", text.Count(f.deprecated, "public name")))
	}
	for _, runtime := range netRuntimes(f.change) {
		if effect := "now needs " + runtime.Name + " " + runtime.After; runtime.Before != "" && runtime.After != "" && !slices.Contains(effects, effect) {
			effects = append(effects, effect)
		}
	}
	if slices.ContainsFunc(f.list, func(one fact) bool { return one.noun == "migration" }) {
		effects = append(effects, "needs a database migration")
	}
	libraries, seen := map[bundle.ChangeKind][]string{}, map[string]bool{}
	for _, change := range netDependencies(f.change) {
		if dependency := change.Dependency(); !dependency.Indirect && !dependency.Dev && !seen[dependency.Name] {
			libraries[change.Kind], seen[dependency.Name] = append(libraries[change.Kind], dependency.Name), true
		}
	}
	for i, kind := range []bundle.ChangeKind{bundle.Added, bundle.Removed, bundle.Modified} {
		if names := libraries[kind]; len(names) > 0 {
			effects = append(effects, fmt.Sprintf("%s %s (%s)", []string{"brings in", "drops", "updates"}[i],
				text.Count(len(names), "outside library"), text.ListSome(names, limit)))
		}
	}
	return effects
}
