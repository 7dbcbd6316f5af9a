package narrate

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/report"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/text"
)

// promptContext is what a prompt holds before any hunk. Each part has a share of
// the room, so that none can crowd out the files.
type promptContext struct {
	// shared goes into both requests, and comments only into the summary's.
	shared, comments string
	// passages holds the same text, for the checker.
	passages  []claim.Passage
	omissions []report.Omission
}

func newPromptContext(in *Input, room int) promptContext {
	var intro promptContext
	// A section gets room/divisor bytes.
	section := func(kind claim.Kind, name, content string, divisor int) string {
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
		intro.passages = append(intro.passages, claim.Passage{Kind: kind, Text: content})
		return llm.Data(name, content)
	}
	intro.shared = section(claim.Messages, "title", in.Title, 12) +
		section(claim.Messages, "description", in.Description, 10) +
		section(claim.Messages, "commits", commitList(in.Commits, room/8), 8) +
		section(claim.Messages, "changelog", strings.Join(in.Changelog, "\n"), 10) +
		section(claim.Facts, "needs attention", attentionList(in.Attention), 10) +
		section(claim.Facts, "facts", in.Facts(room/5), 5)
	intro.comments = section(claim.Messages, "reviewer comments", in.Comments, 8)
	return intro
}

func attentionList(items []attention.Item) string {
	items = slices.Clone(items)
	attention.Sort(items)
	var out strings.Builder
	for _, item := range items {
		fmt.Fprintf(&out, "%s, by %s: %s\n", item.Kind, item.By, item.Text)
	}
	return out.String()
}

// commitList gives subjects, and as much of each body as fits beside them.
func commitList(commits []Commit, room int) string {
	const minBodyBytes, maxBodyBytes = 20, 1200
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
