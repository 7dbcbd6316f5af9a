package publish

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check"
	"example.com/recount/internal/text"
)

// These keep one finding from taking the room of all the others.
const (
	maxMessageRunes = 1000
	maxNameRunes    = 300
	// maxSlackFindings is what people will read in a channel.
	maxSlackFindings = 15
)

func loadCheck(data []byte) (*Post, error) {
	r, err := decode[check.Report](data)
	if err != nil {
		return nil, err
	}
	post := &Post{Command: "check", Head: r.Head, Base: r.Base, judged: judgedRules(r)}
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Message, f.Waiver = text.Shorten(f.Message, maxMessageRunes), text.Shorten(f.Waiver, maxMessageRunes)
		f.Asset, f.Rule = text.Shorten(f.Asset, maxNameRunes), text.Shorten(f.Rule, maxNameRunes)
		if f.Status != check.StatusNew {
			continue
		}
		n := note{key: keyOf(f.Fingerprint), ruleKey: keyOf(f.Rule), path: f.Path, line: f.Line, rank: f.Severity.Rank(),
			fieldKey: keyOf(strings.Join([]string{f.Rule, f.AssetType, f.Scope, f.Asset, f.Field}, "\x00")),
			markdown: inert(check.FindingMarkdown(*f))}
		if f.Removed {
			n.line = 0 // that line is now some other asset's
		}
		post.notes = append(post.notes, n)
	}
	post.markdown = func(limit int) string { return checkComment(r, limit) }
	post.slack, post.annotations = checkForSlack(r), check.Annotations(r)
	return post, nil
}

func judgedRules(r *check.Report) func(ruleKey string) bool {
	skipped := map[string]bool{}
	for _, entry := range r.NotEvaluated {
		skipped[keyOf(entry.Rule)] = true
	}
	// A file that does not parse hides its findings from every rule.
	blind := !r.Complete && len(skipped) == 0 ||
		slices.ContainsFunc(r.Findings, func(f check.Finding) bool { return f.Rule == string(bundle.ParseError) })
	return func(ruleKey string) bool { return !blind && !skipped[ruleKey] }
}

func checkComment(r *check.Report, limit int) string {
	end := footer("check", r.Head)
	limit -= len(end)
	// Making the text inert lengthens it, by an amount known only afterwards.
	for room := limit; room > limit/8; {
		body := inert(check.MarkdownWithin(r, room))
		if len(body) <= limit {
			return body + end
		}
		room = min(room*limit/len(body), room*19/20)
	}
	return "## " + plain(r.Verdict(), maxNameRunes) + "\n" + cutNotice + end
}

func checkForSlack(r *check.Report) []string {
	sections := []string{r.Verdict()}
	for _, f := range r.Findings {
		if f.Status == check.StatusNew && len(sections) <= maxSlackFindings {
			sections = append(sections, fmt.Sprintf("%s: %s\n%s:%d, %s, rule %s", f.Severity, text.OneLine(f.Message), f.Path, f.Line, f.Asset, f.Rule))
		}
	}
	if hidden := r.Count(check.StatusNew) - (len(sections) - 1); hidden > 0 {
		sections = append(sections, "Left out for lack of room: "+text.Count(hidden, "finding")+", the least severe.")
	}
	if len(r.RuleEdits) > 0 {
		sections = append(sections, "This change edits its own gate: "+text.ListSome(r.RuleEdits, 5)+".")
	}
	return sections
}
