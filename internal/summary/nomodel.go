package summary

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// architectureFromFacts is the Architecture Impact section with no model. To fit
// its word limit, lists shrink, the least important first.
func (f *facts) architectureFromFacts(words int) string {
	if f.cannotAffectDesign() || len(f.architecture)+len(f.modules) == 0 {
		return NoArchitecturalChanges
	}
	opening := f.describeModules(maxNamesInProse)
	if len(f.architecture) == 0 {
		opening += " " + f.explainNoFacts()
	}
	lines := append([]string{opening}, f.sentences(maxNamesInProse)...)
	fits := func() bool { return len(strings.Fields(strings.Join(lines, " "))) <= words }
	for _, names := range []int{3, 1, 0} {
		for i := len(f.architecture) - 1; i >= 0 && !fits(); i-- {
			lines[i+1] = f.architecture[i].Sentence(names)
		}
	}
	return prose.LimitWords(strings.Join(lines, "\n"), words)
}

// explainNoFacts claims only what was read.
func (f *facts) explainNoFacts() string {
	isUnparsed := func(file *code.File) bool { return file.Kind == classify.Source && !file.Parsed }
	if slices.ContainsFunc(f.changes.Files, isUnparsed) {
		return "Not every file could be parsed, so changes to the public interface may have been missed."
	}
	if len(f.changes.Omissions) > 0 {
		return "Not everything could be read (see Omissions), so changes that others depend on may have been missed."
	}
	return "No change was found to the public names, routes, migrations, settings, permissions or dependencies " +
		"that recount can read. What the code does inside its functions was not compared."
}

// summaryFromFacts is the Summary section with no model: the author's words, then
// the overview, with as many items in each list as the word limit allows.
func (f *facts) summaryFromFacts(words int) string {
	for names := maxNamesInProse; ; names-- {
		paragraphs := f.author.paragraphs(names)
		if len(f.assets) > 0 {
			paragraphs = append(paragraphs, leadAndList("In the catalog", f.assets, names))
		}
		section := strings.Join(append(paragraphs, f.overview(min(names, 3))), "\n\n")
		if names == 1 || len(strings.Fields(section)) <= words {
			return prose.LimitWords(section, words)
		}
	}
}

func quoted(s string) string {
	return "“" + s + "”"
}

func mapStrings[T any](items []string, convert func(string) T) []T {
	out := make([]T, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

// leadAndList writes one item after its lead, and several as a list under it.
func leadAndList(lead string, items []string, limit int) string {
	if len(items) == 0 {
		return lead + "."
	}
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

// paragraphs quotes the title, the commits and the changelog.
func (a authorText) paragraphs(limit int) []string {
	var paragraphs, subjects []string
	for _, commit := range a.commits {
		if normalizeSubject(commit.Subject) != normalizeSubject(a.title) {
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
	const manyCommits = 10
	total := len(subjects) + a.unreadCommits
	switch {
	case total == 0:
	case total <= manyCommits:
		paragraphs = append(paragraphs, leadAndList(lead, subjects, limit))
	case len(a.changelog) == 0: // with many commits, a changelog says more than a few subjects
		slices.Reverse(subjects)
		lead = "In the authors' words, the latest of " + text.Count(total, "commit")
		paragraphs = append(paragraphs, leadAndList(lead, subjects[:min(limit, len(subjects))], limit))
	}
	if len(a.changelog) > 0 {
		entries := mapStrings(a.changelog, func(entry string) string {
			return quoted(prose.LimitWords(entry, 15+8*limit))
		})
		paragraphs = append(paragraphs, leadAndList("From the author's changelog", entries, limit))
	} else if len(a.commits) == 1 {
		if reason := bodyExplanation(a.commits[0].Body); reason != "" {
			paragraphs = append(paragraphs, "The author adds: "+quoted(prose.LimitWords(reason, 12*limit)))
		}
	}
	return paragraphs
}

// bodyExplanation is the first paragraph of a commit's body, if that is prose.
func bodyExplanation(body string) string {
	first, _, _ := strings.Cut(body, "\n\n")
	isList := prose.Bullet(first) != "" || strings.Contains(first, "\n-")
	if len(strings.Fields(first)) < 6 || isList || strings.ContainsAny(first[:1], "#<`") {
		return ""
	}
	return withoutMarkup(first)
}
