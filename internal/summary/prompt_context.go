package summary

import (
	"fmt"
	"strings"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// promptContext is what a prompt holds before any hunk. Each part has a share of
// the room, so that none can crowd out the files.
type promptContext struct {
	// shared goes into both requests, and comments only into the summary's.
	shared, comments string
	omissions        []report.Omission
}

func newPromptContext(known *facts, r *Report, room int) promptContext {
	var intro promptContext
	// A section gets room/divisor bytes.
	section := func(name, content string, divisor int) string {
		if content == "" {
			return ""
		}
		content = text.Printable(content)
		if cut := truncate(content, room/divisor); cut != content {
			content = cut
			intro.omissions = append(intro.omissions, report.Omission{
				Subject: name,
				Reason:  "the model was given only the first part, to fit LLM_REQUEST_TOKENS",
			})
		}
		return llm.Data(name, content)
	}
	intro.shared = section("title", known.declared.Title, 12) +
		section("commits", known.commitList(room/8), 8) +
		section("changelog", known.changelogList(), 10) +
		section("facts", known.factList(r, room/5), 5)
	intro.comments = section("reviewer comments", r.ReviewerComments, 8)
	return intro
}

// changelogList gives the changelogs' new entries, one a line.
func (f *facts) changelogList() string {
	var entries []string
	for _, entry := range f.declared.Changelog() {
		entries = append(entries, entry.Labelled())
	}
	return strings.Join(entries, "\n")
}

// commitList gives subjects, and as much of each body as fits beside them.
func (f *facts) commitList(room int) string {
	const minBodyBytes, maxBodyBytes = 20, 1200
	commits := f.declared.Messages
	for _, commit := range commits {
		room -= len(commit.Subject) + 4
	}
	var out strings.Builder
	for _, commit := range commits {
		out.WriteString(commit.Subject + "\n")
		body := truncate(text.OneLine(commit.Body), min(room/len(commits), maxBodyBytes))
		if len(body) > minBodyBytes {
			out.WriteString("  " + strings.TrimSpace(body) + "\n")
		}
	}
	return out.String()
}

// factList gives the facts, with fewer names in each until they fit in room.
func (f *facts) factList(r *Report, room int) string {
	opening := fmt.Sprintf("%s\n%s changed, %s added, %s removed.\n", f.describeScope(3),
		text.Count(r.Stats.FilesChanged, "file"), text.Count(r.Stats.LinesAdded, "line"),
		text.Number(r.Stats.LinesRemoved))
	if f.binaryOnly() {
		opening += "Note: binary changes only, so there is no text to compare.\n"
	}
	if r.Tests.Added+r.Tests.Changed+r.Tests.Removed > 0 {
		opening += r.Tests.counts() + "\n"
	}
	for names := maxNamesInReport; ; names /= 2 {
		lines := append([]string{f.describeModules(max(names, 1))}, f.sentences(names)...)
		list := opening + strings.Join(lines, "\n")
		if len(list) <= room || names == 0 {
			return list
		}
	}
}
