package check

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// Formats lists what Render writes, the default first.
func Formats() []string {
	return []string{"text", "markdown", "json", "sarif", "rdjson", "github", "gitlab"}
}

// Render writes the report in one of the Formats. Only text is ever styled.
func Render(w io.Writer, rep *Report, format string, styled bool) error {
	var out string
	switch format {
	case "text":
		out = Text(rep, styled)
	case "markdown":
		out = Markdown(rep)
	case "github":
		out = Annotations(rep)
	case "json":
		return report.JSON(w, rep)
	case "sarif":
		return report.JSON(w, toSARIF(rep))
	case "rdjson":
		return report.JSON(w, toRDJSON(rep))
	case "gitlab":
		return report.JSON(w, toCodeQuality(rep))
	default:
		return fmt.Errorf("unknown format %q; use one of %s", format, strings.Join(Formats(), ", "))
	}
	_, err := io.WriteString(w, out)
	return err
}

// rulePrefix starts the subject of an omission that is about a rule.
const rulePrefix = "rule "

func cutLine(s string) (first, rest string, found bool) {
	return strings.Cut(s, "\n")
}

// editsNotice calls out edits to the rules. quote escapes a path.
func (r *Report) editsNotice(quote func(string) string) string {
	if len(r.RuleEdits) == 0 {
		return ""
	}
	paths := make([]string, len(r.RuleEdits))
	for i, path := range r.RuleEdits {
		paths[i] = quote(path)
	}
	effect := "The edits take effect once it is merged."
	if r.RulesFrom == r.Head || r.RulesFrom == git.HeadWorktree {
		effect = "It was checked by the edited rules."
	}
	return fmt.Sprintf("This change edits its own gate: %s. %s", text.ListSome(paths, 5), effect)
}

// skipGroup is the assets on which one rule went unevaluated for one reason.
type skipGroup struct {
	NotEvaluated
	assets []string
}

// label names the rule and its assets. quote escapes a name.
func (g skipGroup) label(quote func(string) string) string {
	if len(g.assets) == 0 {
		return quote(g.Rule)
	}
	assets := make([]string, len(g.assets))
	for i, name := range g.assets {
		assets[i] = quote(name)
	}
	return quote(g.Rule) + " on " + text.ListSome(assets, 3)
}

func (r *Report) skipGroups() []skipGroup {
	var groups []skipGroup
	places := map[[2]string]int{}
	for _, entry := range r.NotEvaluated {
		key := [2]string{entry.Rule, entry.Reason}
		if _, known := places[key]; !known {
			places[key] = len(groups)
			groups = append(groups, skipGroup{NotEvaluated: entry})
		}
		if entry.Asset != "" {
			groups[places[key]].assets = append(groups[places[key]].assets, entry.Asset)
		}
	}
	return groups
}

// otherOmissions are those that NotEvaluated does not already tell.
func (r *Report) otherOmissions() []report.Omission {
	told := map[string]bool{}
	for _, entry := range r.NotEvaluated {
		told[rulePrefix+entry.Rule] = true
	}
	return slices.DeleteFunc(slices.Clone(r.Omissions), func(o report.Omission) bool { return told[o.Subject] })
}

// fullMessage names the asset, if the rule's own message does not.
func (f Finding) fullMessage() string {
	name := text.OneLine(f.Asset)
	if short := name[strings.LastIndex(name, "::")+1:]; name == f.Path || strings.Contains(f.Message, strings.TrimPrefix(short, ":")) ||
		strings.Contains(f.Message, text.Shorten(name, 200)) {
		return f.Message
	}
	return name + ": " + f.Message
}

// caveats follow the rule's id.
func (f Finding) caveats() string {
	var caveats string
	if f.Handler == rule.AI {
		caveats += ", judged by a model"
	}
	if f.Removed {
		caveats += ", line before the change"
	}
	return caveats
}

func (f Finding) place() string {
	return fmt.Sprintf("%s:%d", f.Path, f.Line)
}

func (r *Report) withStatus(status Status) []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Status != status })
}
