package summary

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/source/classify"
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
		opening += " No public function or class was added or removed, and no changed signature, default, dependency or link between modules was found."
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
	// A few subjects out of many say little, and a changelog then says it better.
	const many = 10
	switch total := len(subjects) + a.unread; {
	case total > many && len(a.changelog) > 0, total == 0:
	case total > many:
		slices.Reverse(subjects)
		paragraphs = append(paragraphs, listed(fmt.Sprintf("In the authors' words, the latest of %s", text.Count(total, "commit")), subjects[:min(limit, len(subjects))], limit))
	default:
		paragraphs = append(paragraphs, listed(lead, subjects, limit))
	}
	if len(a.changelog) > 0 {
		entries := each(a.changelog, func(entry string) string { return quoted(limitWords(entry, 15+8*limit)) })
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
	return plainEntry(first)
}
