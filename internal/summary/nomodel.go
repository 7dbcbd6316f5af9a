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
// its word limit, lists shrink and then facts go, the least important first.
func (f *facts) architectureFromFacts(words int) string {
	if f.cannotAffectDesign() || len(f.architecture)+len(f.modules) == 0 {
		return NoArchitecturalChanges
	}
	opening := f.describeModules(maxNamesInProse)
	if len(f.modules) == 0 {
		opening = "The change does the following:"
	}
	if len(f.architecture) == 0 {
		opening += " " + f.explainNoFacts()
	}
	lines := append([]string{opening}, f.sentences(maxNamesInProse)...)
	fits := func() bool { return countWords(strings.Join(lines, " ")) <= words }
	for _, names := range []int{3, 1, 0} {
		for i := len(f.architecture) - 1; i >= 0 && !fits(); i-- {
			lines[i+1] = f.architecture[i].Sentence(names)
		}
	}
	for kept := len(f.architecture) - 2; kept >= 0 && !fits(); kept-- {
		lines = append(lines[:kept+1], fmt.Sprintf("And %d more facts.", len(f.architecture)-kept))
	}
	return limitWords(strings.Join(lines, "\n"), words)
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
	const unread = "What the code does inside its functions was not compared."
	if len(f.attention) > 0 {
		return "See Needs attention. " + unread
	}
	if slices.ContainsFunc(f.changes.Files, isAboutRoutes) {
		return "A file of routes changes, in a way that recount could not name. " + unread
	}
	return "No change was found to the public names, routes, migrations, settings, permissions or dependencies " +
		"that recount can read. " + unread
}

var routesPath = text.LazyRegexp(`(?i)(?:^|/)(?:routes|router|urls)(?:\.\w+$|/)`)

func isAboutRoutes(file *code.File) bool {
	return file.Kind == classify.Source && routesPath().MatchString(file.Path)
}

// summaryFromFacts is the Summary section with no model: the author's words, then
// the overview, with as many items in each list as the word limit allows.
func (f *facts) summaryFromFacts(words int) string {
	const maxStatements = 14
	told := f.chooseStatements()
	overviews := map[int]string{}
	for count := maxStatements; ; count-- {
		// The overview gives way first, since the architecture impact has its details.
		names := min(max(count-max(len(told.statements), 4), 0), 3)
		if _, isKnown := overviews[names]; !isKnown {
			overviews[names] = f.overview(names)
		}
		paragraphs := told.paragraphs(count)
		if len(f.assets) > 0 {
			paragraphs = append(paragraphs, leadAndList("In the catalog", f.assets, min(count, maxNamesInProse)))
		}
		section := strings.TrimSpace(strings.Join(append(paragraphs, overviews[names]), "\n\n"))
		if count == 1 || countWords(section) <= words {
			return limitWords(section, words)
		}
	}
}

func countWords(s string) int {
	return len(strings.Fields(s))
}

// limitWords cuts a text to a number of words, and says by how much where there is room to.
func limitWords(s string, limit int) string {
	const noteWords = 3
	total := countWords(s)
	if total <= limit || limit < 4*noteWords {
		return prose.LimitWords(s, limit)
	}
	kept := limit - noteWords - 1
	return fmt.Sprintf("%s (%s more words)", prose.LimitWords(s, kept), text.Number(total-kept))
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
