package publish

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
	"example.com/recount/internal/text"
)

// These keep one finding from taking the room of all the others.
const (
	maxMessageRunes = 1000
	maxNameRunes    = 300
)

// maxSlackFindings is as many as people will read in a channel.
const maxSlackFindings = 15

func loadCheck(data []byte) (*Post, error) {
	r, err := decode[check.Report](data)
	if err != nil {
		return nil, err
	}
	post := &Post{Command: "check", Head: r.Head, Base: r.Base, ruleRanFully: rulesThatRanFully(r)}
	r.WaiverLabel = text.Shorten(r.WaiverLabel, maxNameRunes)
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Message = text.Shorten(f.Message, maxMessageRunes)
		f.Waiver = text.Shorten(f.Waiver, maxMessageRunes)
		f.Asset = text.Shorten(f.Asset, maxNameRunes)
		f.Rule = text.Shorten(f.Rule, maxNameRunes)
		if f.Status == check.StatusNew {
			post.findings = append(post.findings, newInlineFinding(*f))
		}
	}
	post.markdown = func(limit int) string { return checkComment(r, limit) }
	post.slackSections = checkForSlack(r)
	post.annotations = format.Annotations(r)
	return post, nil
}

func newInlineFinding(f check.Finding) inlineFinding {
	finding := inlineFinding{
		key:      markerKey(f.Fingerprint),
		ruleKey:  markerKey(f.Rule),
		fieldKey: markerKey(strings.Join([]string{f.Rule, f.AssetType, f.Scope, f.Asset, f.Field}, "\x00")),
		path:     f.Path,
		line:     f.Line,
		rank:     f.Severity.Rank(),
		markdown: disableAutolinks(format.FindingMarkdown(f)),
	}
	if f.Removed || f.InTarget {
		finding.line = 0 // that line belongs to some other asset after the change
	}
	return finding
}

func rulesThatRanFully(r *check.Report) func(ruleKey string) bool {
	skipped := map[string]bool{}
	for _, entry := range r.NotEvaluated {
		skipped[markerKey(entry.Rule)] = true
	}
	incompleteForAnyRule := !r.Complete && len(skipped) == 0
	// A file that does not parse hides its findings from every rule.
	hasParseError := slices.ContainsFunc(r.Findings, func(f check.Finding) bool {
		return f.Rule == string(change.ParseError)
	})
	return func(ruleKey string) bool { return !incompleteForAnyRule && !hasParseError && !skipped[ruleKey] }
}

func checkComment(r *check.Report, limit int) string {
	end := footer("check", r.Head)
	limit -= len(end)
	// Disabling links lengthens the text by an amount that is known only
	// afterwards, so try again with less room until it fits.
	for room := limit; room > limit/8; {
		body := disableAutolinks(format.MarkdownWithin(r, room))
		if len(body) <= limit {
			return body + end
		}
		room = min(room*limit/len(body), room*19/20)
	}
	return "## " + escapeLine(r.Verdict(), maxNameRunes) + "\n" + cutNotice + end
}

func checkForSlack(r *check.Report) []string {
	sections := []string{r.Verdict()}
	shown := 0
	for _, f := range r.Findings {
		if f.Status != check.StatusNew || shown == maxSlackFindings {
			continue
		}
		place := fmt.Sprintf("%s:%d, %s, rule %s", f.Path, f.Line, f.Asset, f.Rule)
		sections = append(sections, fmt.Sprintf("%s: %s\n%s", f.Severity, text.OneLine(f.Message), place))
		shown++
	}
	if hidden := r.Count(check.StatusNew) - shown; hidden > 0 {
		sections = append(sections, "Left out for lack of room: "+text.Count(hidden, "finding")+", the least severe.")
	}
	if len(r.RuleEdits) > 0 {
		sections = append(sections, "This change edits its own gate: "+text.ListSome(r.RuleEdits, 5)+".")
	}
	return sections
}
