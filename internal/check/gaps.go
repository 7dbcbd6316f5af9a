package check

import (
	"fmt"
	"slices"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
)

// noteGaps leaves a rule that can block undecided where the change edits something of its
// type that could not be read. Any other gap is only named in the report.
func (r *run) noteGaps() {
	for _, rl := range r.catalog.Rules {
		if !r.canBlock(rl) || rl.Handler == rule.AI && r.opts.NoModel {
			continue
		}
		for _, gap := range r.bundle.CodeGaps {
			if !canHideFinding(gap, rl) || r.isGapWaived(gap, rl) {
				continue
			}
			reason := fmt.Sprintf("%s: %s; review it, then waive it in %s/%s: "+
				"{rule: %s, asset_type: %s, asset: %s, reason: WHY}",
				gap.Omission().Subject, secret.Mask(gap.Reason), config.Dir, config.WaiversFile, rl.ID, gap.Type, gap.File)
			r.report.NotEvaluated = append(r.report.NotEvaluated, NotEvaluated{
				Rule: rl.ID, AssetType: gap.Type, Asset: gap.File, Reason: reason, Failure: true,
			})
		}
	}
}

func canHideFinding(gap code.Gap, rl *rule.Rule) bool {
	// A new file has nothing that the change could have removed or edited.
	if gap.InNewFile && isAboutChange(rl) {
		return false
	}
	return gap.Edited && !gap.OnlyPath && slices.Contains(rl.AssetTypes, gap.Type) && rl.Covers(gap.File)
}

// isGapWaived looks for a waiver whose asset is the gap's file.
func (r *run) isGapWaived(gap code.Gap, rl *rule.Rule) bool {
	for i, w := range slices.Concat(r.opts.Waivers, r.opts.NewWaivers) {
		isNew := i >= len(r.opts.Waivers)
		namesGap := w.Rule == rl.ID && w.AssetType == gap.Type && w.Asset == gap.File && !w.Expired(r.opts.Today)
		if namesGap && (!isNew || r.acceptsNewWaiver(rl.Severity)) {
			r.report.Omit(report.Omission{
				Subject: RuleSubject(rl.ID),
				Reason:  fmt.Sprintf("what was not read of %s is waived: %s", gap.File, w.Reason),
			})
			return true
		}
	}
	return false
}

// noteUnknownFields tells of a script that reads a field which its built-in types lack,
// since it would find nothing and seem to pass.
func (r *run) noteUnknownFields(rl *rule.Rule) {
	var known []string
	for _, assetType := range rl.AssetTypes {
		if !r.catalog.Config.IsBuiltIn(assetType) {
			return
		}
		known = append(known, code.Fields(assetType)...)
	}
	for _, warning := range rl.UnknownFields(known) {
		r.report.Omit(report.Omission{Subject: RuleSubject(rl.ID), Reason: warning})
	}
}
