package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// Text is the report for people.
func (p *Plan) Text() string { return p.Proposal() + p.Outcome() }

// Proposal says what was found, for the user to agree to.
func (p *Plan) Proposal() string {
	var out document.Log
	if len(p.Types) == 0 {
		out.Linef("Found no catalog, so the rules are about code: routes, migrations, symbols and the like.")
	} else {
		out.Linef("Found %s:", text.Count(len(p.Types), "asset type"))
		writeTypes(&out, p.Types)
	}
	if len(p.Offered) > 0 {
		out.Sectionf("New since the config was written:")
		writeTypes(&out, p.Offered)
	}
	project.LogOmissions(&out, p.Omissions)
	out.Blank()
	ids := cmp.Or(strings.Join(p.Rules, ", "), "none yet")
	out.Block("", yamledit.WrapText("", fmt.Sprintf("%s: %s.", text.Count(len(p.Rules), "rule"), ids)))
	if p.Calibration != nil {
		p.Calibration.write(&out)
	}
	return out.String()
}

func writeTypes(out *document.Log, types []AssetType) {
	rows := [][]string{{"TYPE", "ASSETS", "FILES", "NAMED BY", "SUCH AS", "IN"}}
	for _, t := range types {
		label := t.Name
		if t.Pack != "" {
			label += " (" + t.Pack + ")"
		}
		rows = append(rows, []string{
			label, text.Number(t.Assets), text.Number(t.Files),
			strings.Join(t.Names, ", "), text.Shorten(t.Example, 40), text.ListSome(t.Globs, 3),
		})
	}
	out.Table("  ", rows)
}

func (c *Calibration) write(out *document.Log) {
	switch {
	case c.CutShort:
		out.Sectionf("The time budget cut the calibration short, at the newest %s of %s; --budget gives it more.",
			text.Number(c.Replayed), text.Count(c.Commits, "commit"))
	case c.Replayed > 0:
		out.Sectionf("Calibrated on the last %s to the catalog.", text.Count(c.Replayed, "commit"))
	default:
		out.Blank()
	}
	var others []string
	for _, advice := range c.Advice {
		if advice.Calibrated {
			out.Block("  ", yamledit.WrapText("", advice.Rule+": "+advice.Reason))
		} else {
			others = append(others, advice.Rule)
		}
	}
	if len(others) > 0 {
		line := "Advice from the start, which never blocks: " + strings.Join(others, ", ") + "."
		out.Block("", yamledit.WrapText("", line))
	}
}

// Outcome says what was written and what the audit found.
func (p *Plan) Outcome() string {
	var out document.Log
	out.Blank()
	if len(p.Written) > 0 {
		out.Linef("Wrote %s.", text.List(collapseFolder(p.Written)))
	}
	if len(p.Edited) > 0 {
		out.Linef("Added to %s.", text.List(p.Edited))
	}
	if len(p.Kept) > 0 {
		out.Linef("Left %s as it was: init overwrites nothing.", text.List(p.Kept))
	}
	p.writeAudit(&out)
	if len(p.Steps) > 0 {
		out.Sectionf("Next:")
	}
	for _, step := range p.Steps {
		out.Linef("  - %s", step)
	}
	return out.String()
}

// collapseFolder names config.Dir in place of the files in it.
func collapseFolder(paths []string) []string {
	paths = slices.Clone(paths)
	for i, name := range paths {
		if strings.HasPrefix(name, config.Dir+"/") {
			paths[i] = config.Dir + "/"
		}
	}
	return slices.Compact(paths)
}

// writeAudit gives each rule's count and first finding: an old catalog may have thousands.
func (p *Plan) writeAudit(out *document.Log) {
	if p.AuditCutShort && p.Audit.Stats.Assets == 0 {
		out.Sectionf("No audit: the code takes too long to read. `recount check --all` does it.")
		return
	}
	counts := map[string]int{}
	var firsts []check.Finding
	for _, finding := range p.Audit.Findings {
		if finding.Status == check.StatusWaived {
			continue
		}
		counts[finding.Rule]++
		if counts[finding.Rule] == 1 {
			firsts = append(firsts, finding)
		}
	}
	total := len(p.Audit.Findings) - p.Audit.Count(check.StatusWaived)
	out.Sectionf("Audit: %s in %s.", text.Count(total, "finding"), text.Count(p.Audit.Stats.Assets, "asset"))
	for _, first := range firsts {
		out.Linef("  %s %s: %s, such as", first.Severity, first.Rule, text.Count(counts[first.Rule], "finding"))
		out.Linef("    %s:%d: %s", first.Path, first.Line, first.Message)
	}
	if p.AuditCutShort {
		out.Linef("  The rules about code were not audited: the code takes too long to read.")
	}
	seen := map[string]bool{}
	for _, skipped := range p.Audit.NotEvaluated {
		reason, _, _ := strings.Cut(skipped.Reason, "\n")
		needsModel := func(info check.RuleInfo) bool { return info.ID == skipped.Rule && info.Handler == rule.AI }
		if slices.ContainsFunc(p.Audit.Rules, needsModel) {
			reason = "a judgement rule, which `recount check` runs when a model is set"
		}
		if !seen[skipped.Rule] {
			out.Linef("  Not evaluated: %s: %s", skipped.Rule, reason)
		}
		seen[skipped.Rule] = true
	}
	if total > len(firsts) || p.AuditCutShort {
		out.Linef("`recount check --all` lists them all.")
	}
}
