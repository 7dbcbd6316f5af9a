package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// canBlock reports whether a rule's findings can fail the gate. Built-in
// findings have a nil rule.
func (r *run) canBlock(rl *rule.Rule) bool {
	if r.opts.FailOn == Never {
		return false
	}
	return rl == nil || rl.Gate && rl.Severity.Rank() >= rule.Severity(r.opts.FailOn).Rank()
}

// skip records that a rule has no verdict on some changes. With isFailure, that
// leaves the gate incomplete.
func (r *run) skip(rl *rule.Rule, changes []*change.Change, reason string, isFailure bool) {
	if len(changes) == 0 {
		return
	}
	for _, c := range changes {
		r.skipped[ruleOnFile{rl.ID, c.Path}] = true
	}
	entry := NotEvaluated{
		Rule:      rl.ID,
		AssetType: changes[0].Type,
		Asset:     changes[0].Name,
		Reason:    reason,
		Failure:   isFailure,
	}
	if len(changes) > 1 {
		first, traceback, hasTraceback := strings.Cut(reason, "\n")
		entry.Asset = ""
		entry.Reason = fmt.Sprintf("%s (%s)", first, text.Count(len(changes), "asset"))
		if hasTraceback {
			entry.Reason += "\n" + traceback
		}
		if slices.ContainsFunc(changes, func(c *change.Change) bool { return c.Type != entry.AssetType }) {
			entry.AssetType = ""
		}
	}
	r.report.NotEvaluated = append(r.report.NotEvaluated, entry)
}

// decideGate marks the blocking findings, puts the report in order, and sets the gate.
func (r *run) decideGate() {
	rep := r.report
	rules := map[string]*rule.Rule{}
	for _, rl := range r.catalog.Rules {
		rules[rl.ID] = rl
	}
	for i := range rep.Findings {
		f := &rep.Findings[i]
		f.Blocking = f.Status == StatusNew && r.canBlock(rules[f.Rule])
	}
	sortFindings(rep.Findings)
	r.noteNotEvaluated()
	rep.Rules = describeRules(rep, rules)
	rep.Stats.Watched = len(r.rechecked)
	if r.opts.Model != nil {
		rep.Model = r.opts.Model.Usage()
	}
	switch {
	case rep.Blocking() > 0:
		rep.Gate = Fail
	case !rep.Complete:
		rep.Gate = Incomplete
	default:
		rep.Gate = Pass
	}
}

// noteNotEvaluated sorts the rules without a verdict, and lists them as omissions.
func (r *run) noteNotEvaluated() {
	slices.SortFunc(r.report.NotEvaluated, func(a, b NotEvaluated) int {
		return cmp.Or(
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.AssetType, b.AssetType),
			cmp.Compare(a.Asset, b.Asset),
			cmp.Compare(a.Reason, b.Reason),
		)
	})
	var omissions []report.Omission
	for _, skipped := range r.report.NotEvaluated {
		reason, _, _ := strings.Cut(skipped.Reason, "\n")
		omissions = append(omissions, report.Omission{Subject: RuleSubject(skipped.Rule), Reason: reason})
		if skipped.Failure {
			r.report.Complete = false
		}
	}
	r.report.Omit(omissions...)
}

// describeRules describes the rules that the report mentions, sorted by id.
func describeRules(rep *Report, rules map[string]*rule.Rule) []RuleInfo {
	mentioned := map[string]bool{}
	for _, f := range rep.Findings {
		mentioned[f.Rule] = true
	}
	for _, skipped := range rep.NotEvaluated {
		mentioned[skipped.Rule] = true
	}
	var infos []RuleInfo
	for _, id := range slices.Sorted(maps.Keys(mentioned)) {
		info := RuleInfo{ID: id, Handler: rule.Deterministic, Severity: rule.Critical, Description: builtInDescription(id)}
		if rl := rules[id]; rl != nil {
			info.Handler = rl.Handler
			info.Severity = rl.Severity
			info.Description = cmp.Or(text.OneLine(rl.Prose()), id)
			info.Line = rl.Line
		}
		infos = append(infos, info)
	}
	return infos
}
