package format

import (
	"fmt"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// maxListItems is how many lines text and Markdown give to a list that does not block.
const maxListItems = 20

// plain puts users' text on one line that neither a terminal nor a CI log acts on.
func plain(s string) string {
	s = text.OneLine(s)
	// The text may be a path, which this prefix leaves valid.
	if strings.HasPrefix(s, "::") {
		s = "./" + s
	}
	return text.ForLog(s)
}

// fullMessage names the asset, if the rule's own message does not.
func fullMessage(f check.Finding) string {
	name := text.OneLine(f.Asset)
	shortName := strings.TrimPrefix(name[strings.LastIndex(name, "::")+1:], ":")
	if name == f.Path || strings.Contains(f.Message, shortName) || strings.Contains(f.Message, text.Shorten(name, 200)) {
		return f.Message
	}
	return name + ": " + f.Message
}

// caveats returns the remarks that follow a finding's rule id.
func caveats(f check.Finding) string {
	var remarks string
	if f.Handler == rule.AI {
		remarks += ", judged by a model"
	}
	if f.InTarget {
		remarks += ", line in the target branch"
	} else if f.Removed {
		remarks += ", line before the change"
	}
	return remarks
}

func location(path string, line int) string {
	return fmt.Sprintf("%s:%d", path, line)
}

// findingGroups holds findings under the headings of text and Markdown.
type findingGroups struct {
	blocking, notBlocking, existing, waived []check.Finding
}

func groupFindings(findings []check.Finding) findingGroups {
	var groups findingGroups
	for _, f := range findings {
		switch {
		case f.Blocking:
			groups.blocking = append(groups.blocking, f)
		case f.Status == check.StatusNew:
			groups.notBlocking = append(groups.notBlocking, f)
		case f.Status == check.StatusExisting:
			groups.existing = append(groups.existing, f)
		default:
			groups.waived = append(groups.waived, f)
		}
	}
	return groups
}

func escapeAll(texts []string, escape func(string) string) []string {
	escaped := make([]string, len(texts))
	for i, s := range texts {
		escaped[i] = escape(s)
	}
	return escaped
}

// ruleEditsNotice says that the change edits .recount/. It is "" if it does not.
func ruleEditsNotice(rep *check.Report, escape func(string) string) string {
	if len(rep.RuleEdits) == 0 {
		return ""
	}
	effect := "The edits take effect once it is merged."
	if rep.RulesFrom == rep.Head || rep.RulesFrom == git.HeadWorktree {
		effect = "It was checked by the edited rules."
	}
	paths := text.ListSome(escapeAll(rep.RuleEdits, escape), 5)
	return fmt.Sprintf("This change edits its own gate: %s. %s", paths, effect)
}

// skippedRule is the assets on which one rule was not evaluated for one reason.
type skippedRule struct {
	check.NotEvaluated
	assets []string
}

// label names the rule and its assets.
func (s skippedRule) label(escape func(string) string) string {
	if len(s.assets) == 0 {
		return escape(s.Rule)
	}
	return escape(s.Rule) + " on " + text.ListSome(escapeAll(s.assets, escape), 3)
}

func skippedRules(rep *check.Report) []skippedRule {
	type key struct{ rule, reason string }
	var groups []skippedRule
	indexes := map[key]int{}
	for _, entry := range rep.NotEvaluated {
		i, known := indexes[key{entry.Rule, entry.Reason}]
		if !known {
			i = len(groups)
			indexes[key{entry.Rule, entry.Reason}] = i
			groups = append(groups, skippedRule{NotEvaluated: entry})
		}
		if entry.Asset != "" {
			groups[i].assets = append(groups[i].assets, entry.Asset)
		}
	}
	return groups
}

// otherOmissions words the omissions that do not repeat an entry of NotEvaluated.
func otherOmissions(rep *check.Report) []string {
	skipped := map[string]bool{}
	for _, entry := range rep.NotEvaluated {
		skipped[check.RuleSubject(entry.Rule)] = true
	}
	var lines []string
	for _, omission := range rep.Omissions {
		if !skipped[omission.Subject] {
			lines = append(lines, omission.Subject+": "+omission.Reason)
		}
	}
	return lines
}
