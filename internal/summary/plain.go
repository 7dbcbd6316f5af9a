package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/classify"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/syntax"
	"example.com/recount/internal/text"
)

// plainArchitecture is the Architecture Impact section with no model. To fit
// its word limit, lists shrink, the least weighty first.
func (f *facts) plainArchitecture(words int) string {
	opening := f.modulesTouched(mostNamesInProse)
	switch {
	case f.leavesDesignAlone(), len(f.list)+len(f.modules) == 0:
		return NoArchitecturalChanges
	case len(f.list) > 0:
	case slices.ContainsFunc(f.change.Files, func(file *bundle.File) bool { return file.Kind == classify.Source && !file.Parsed }):
		opening += " Not every file could be parsed, so changes to the public interface may have been missed."
	default:
		opening += " No change was found to public names, defaults, dependencies or links between modules."
	}
	lines := append([]string{opening}, f.sentences(mostNamesInProse)...)
	fits := func() bool { return len(strings.Fields(strings.Join(lines, " "))) <= words }
	for _, names := range []int{3, 1, 0} {
		for i := len(f.list) - 1; i >= 0 && !fits(); i-- {
			lines[i+1] = f.list[i].tell(names)
		}
	}
	return limitWords(strings.Join(lines, "\n"), words)
}

// plainSummary is the Summary section with no model: the author's words, then
// ours, with as many items in each list as the word limit allows.
func (f *facts) plainSummary(words int) string {
	for names := mostNamesInProse; ; names-- {
		paragraphs := f.author.paragraphs(names)
		if len(f.assets) > 0 {
			paragraphs = append(paragraphs, listed("In the catalog", f.assets, names))
		}
		section := strings.Join(append(paragraphs, f.account(min(names, 3))), "\n\n")
		if names == 1 || len(strings.Fields(section)) <= words {
			return limitWords(section, words)
		}
	}
}

func quoted(s string) string {
	return "“" + s + "”"
}

func each(items []string, change func(string) string) []string {
	out := make([]string, len(items))
	for i, item := range items {
		out[i] = change(item)
	}
	return out
}

// listed writes one item after its lead, and several as a list under it.
func listed(lead string, items []string, limit int) string {
	if len(items) == 1 {
		if !strings.HasSuffix(items[0], "”") {
			return lead + ": " + items[0] + "."
		}
		return lead + ": " + items[0]
	}
	lines := append([]string{lead + ":"}, items[:min(len(items), limit)]...)
	if len(items) > limit {
		lines = append(lines, fmt.Sprintf("and %s more", text.Number(len(items)-limit)))
	}
	return strings.Join(lines, "\n")
}

func (a authorWords) paragraphs(limit int) []string {
	var paragraphs, subjects []string
	for _, commit := range a.commits {
		if gist(commit.Subject) != gist(a.title) {
			subjects = append(subjects, quoted(commit.Subject))
		}
	}
	lead := "In the author's words"
	if a.title != "" {
		paragraphs = append(paragraphs, lead+": "+quoted(a.title))
		lead = "From the commits"
	} else if len(subjects) > 1 {
		lead += ", from the commits"
	}
	if a.unread > 0 {
		lead += fmt.Sprintf(" (after %s earlier ones)", text.Number(a.unread))
	}
	if len(subjects) > 0 {
		paragraphs = append(paragraphs, listed(lead, subjects, limit))
	}
	if len(a.changelog) > 0 {
		entries := each(a.changelog, func(entry string) string { return quoted(limitWords(llm.Redact(entry), 15+8*limit)) })
		paragraphs = append(paragraphs, listed("From the author's changelog", entries, limit))
	} else if len(a.commits) == 1 {
		if reason := explanation(a.commits[0].Body); reason != "" {
			paragraphs = append(paragraphs, "The author adds: "+quoted(limitWords(reason, 12*limit)))
		}
	}
	return paragraphs
}

// explanation is the first paragraph of a commit's body, if that is prose.
func explanation(body string) string {
	first, _, _ := strings.Cut(body, "\n\n")
	words := strings.Fields(first)
	if len(words) < 6 || markup().bullet.MatchString(first) || strings.Contains(first, "\n-") || strings.ContainsAny(first[:1], "#<`") {
		return ""
	}
	return plainEntry(llm.Redact(first))
}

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
			if one == partOrder[0] || len(topics) == 1 && one != lockPart {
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

const lockPart = "the pinned library versions"

var partOrder = []string{
	"the code", "comments in the code", "the tests", "the documentation", "the list of libraries", "the automated build", "the deployment set-up",
	"the settings", "data files", lockPart, "generated files", "third-party code", "images or other media",
}

// part says, in a manager's words, what a file belongs to.
func part(file *bundle.File) string {
	switch {
	case file.CommentsOnly && file.Kind == classify.Source:
		return partOrder[1]
	case file.Kind != classify.Config:
	case file.ChangesDependencies():
		return partOrder[4]
	case classify.IsCI(file.Path):
		return partOrder[5]
	case classify.IsDeployment(file.Path):
		return partOrder[6]
	}
	return partOrder[map[classify.Kind]int{
		classify.Source: 0, classify.Test: 2, classify.Docs: 3, classify.Config: 7, classify.Data: 8,
		classify.Lock: 9, classify.Generated: 10, classify.Vendored: 11, classify.Media: 12,
	}[file.Kind]]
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
		if symbol := c.Symbol(); isSource[c.Path] && !symbol.Test && (named || symbol.Kind.Callable()) {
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
	for _, runtime := range f.change.Runtimes {
		if effect := "now needs " + runtime.Name + " " + runtime.After; runtime.Before != "" && runtime.After != "" && !slices.Contains(effects, effect) {
			effects = append(effects, effect)
		}
	}
	if slices.ContainsFunc(f.list, func(one fact) bool { return one.noun == "migration" }) {
		effects = append(effects, "changes the structure of the database")
	}
	libraries, seen := map[bundle.ChangeKind][]string{}, map[string]bool{}
	for _, change := range netDependencies(f.change) {
		if dependency := change.Dependency(); !dependency.Indirect && !seen[dependency.Name] {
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
