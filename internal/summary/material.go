package summary

import (
	"fmt"
	"strings"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// briefing is what a prompt holds before any hunk. Each part has a share of
// the room, so that none can crowd out the files.
type briefing struct {
	shared, comments string
	omissions        []report.Omission
}

func newBriefing(known *facts, r *Report, room int) briefing {
	var b briefing
	section := func(name, content string, share int) string {
		if content == "" {
			return ""
		}
		content = text.Printable(content)
		if cut := cutBytes(content, room/share); cut != content {
			content = cut
			b.omissions = append(b.omissions, report.Omission{Subject: name, Reason: "the model was given only the first part, to fit LLM_REQUEST_TOKENS"})
		}
		return llm.Data(name, content)
	}
	b.shared = section("title", known.author.title, 12) +
		section("commits", known.commitList(room/8), 8) +
		section("changelog", strings.Join(known.author.changelog, "\n"), 10) +
		section("facts", known.factList(r, room/5), 5)
	b.comments = section("reviewer comments", r.ReviewerComments, 8)
	return b
}

// commitList gives subjects, and as much of each body as fits beside them.
func (f *facts) commitList(room int) string {
	commits := f.author.commits
	for _, commit := range commits {
		room -= len(commit.Subject) + 4
	}
	var out strings.Builder
	for _, commit := range commits {
		out.WriteString(commit.Subject + "\n")
		if body := cutBytes(text.OneLine(commit.Body), min(room/len(commits), 1200)); len(body) > 20 {
			out.WriteString("  " + strings.TrimSpace(body) + "\n")
		}
	}
	return out.String()
}

func (f *facts) factList(r *Report, room int) string {
	opening := fmt.Sprintf("%s\n%s changed, %s added, %s removed.\n", f.extent(3),
		text.Count(r.Stats.FilesChanged, "file"), text.Count(r.Stats.LinesAdded, "line"), text.Number(r.Stats.LinesRemoved))
	if f.binaryOnly() {
		opening += "Note: binary changes only, so there is no text to compare.\n"
	}
	if r.Tests.Added+r.Tests.Changed+r.Tests.Removed > 0 {
		opening += r.Tests.counts() + "\n"
	}
	for names := mostNamesInReport; ; names /= 2 {
		list := opening + strings.Join(append([]string{f.modulesTouched(max(names, 1))}, f.sentences(names)...), "\n")
		if len(list) <= room || names == 0 {
			return list
		}
	}
}
