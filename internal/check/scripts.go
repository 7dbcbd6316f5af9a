package check

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
)

// runScript runs a deterministic rule on the changed assets, and on the others
// if something that it watches has changed.
func (r *run) runScript(each *rule.Rule) error {
	var indexes []int
	for i := range r.changes.Changes {
		if each.Applies(&r.changes.Changes[i]) {
			indexes = append(indexes, i)
		}
	}
	reopens := !r.opts.All && slices.ContainsFunc(each.Watch, func(name string) bool { return r.changed[name] })
	if reason := unusableScript(each); reason != "" {
		r.skip(each, pick(r.changes, indexes), reason, true)
		if len(indexes) == 0 && reopens {
			r.report.NotEvaluated = append(r.report.NotEvaluated, NotEvaluated{Rule: each.ID, Reason: reason, Failure: true})
		} else if len(indexes) == 0 {
			r.report.Omit(report.Omission{Subject: rulePrefix + each.ID, Reason: reason + "; this change has no asset for it"})
		}
		return nil
	}
	findings, err := r.evaluate(each, r.head, r.changes, indexes)
	if err != nil {
		return err
	}
	// Only a rule that applies to an added asset can say what one "already had".
	// Any other is about the change itself.
	if slices.Contains(each.On, bundle.Added) {
		if err := r.markExisting(each, findings, bundle.Added, bundle.Modified); err != nil {
			return err
		}
	}
	r.report.Findings = append(r.report.Findings, findings...)
	if reopens {
		for _, assetType := range each.AssetTypes {
			if err := r.reopen(each, assetType); err != nil {
				return err
			}
		}
	}
	return r.failOnOldBrokenList()
}

func unusableScript(each *rule.Rule) string {
	switch each.State() {
	case rule.Stale:
		return fmt.Sprintf("its script is older than its prose; run `recount rules compile %s`", each.ID)
	case rule.Missing:
		return fmt.Sprintf("it has no script; run `recount rules compile %s`", each.ID)
	}
	return ""
}

// failOnOldBrokenList takes a list that no finding explains for bad settings.
func (r *run) failOnOldBrokenList() error {
	broken := r.head.brokenList
	if broken == nil || r.opts.Replay || slices.ContainsFunc(r.report.Findings, func(f Finding) bool {
		return f.Rule == string(bundle.ParseError) && f.Path == broken.List.File
	}) {
		return nil
	}
	return broken
}

func pick(batch *script.Batch, indexes []int) []*bundle.Change {
	changes := make([]*bundle.Change, len(indexes))
	for i, index := range indexes {
		changes[i] = &batch.Changes[index]
	}
	return changes
}

func (r *run) execute(each *rule.Rule, w *world, batch *script.Batch, indexes []int) (script.Outcome, error) {
	name := path.Join(config.Dir, rule.ScriptPath(each.ID))
	if each.State() == rule.Packed {
		name = each.Use + ".star"
	}
	return r.runner.Run(r.ctx, script.Job{
		Name: name, Source: each.Script, Params: each.Params, Today: r.opts.Today, World: w, Before: cmp.Or(w.before, w),
		Types: r.catalog.Config.TypeNames(), Lists: r.catalog.Config.ListNames(), Batch: batch, Indexes: indexes,
	})
}

// evaluate returns a script's findings, and records where it has no verdict.
func (r *run) evaluate(each *rule.Rule, w *world, batch *script.Batch, indexes []int) ([]Finding, error) {
	outcome, err := r.execute(each, w, batch, indexes)
	var findings []Finding
	for _, result := range outcome.Results {
		change := &batch.Changes[result.Index]
		mask := w.maskerFor(each, change)
		if result.Failure != "" {
			r.skip(each, []*bundle.Change{change}, mask.text(result.Failure), true)
		}
		for _, values := range result.Findings {
			findings = append(findings, maskedFinding(each, mask, values))
		}
	}
	r.skip(each, pick(batch, outcome.Skipped), secret.Mask(outcome.Stopped), true)
	return findings, err
}

// markExisting runs the rule at the base, on just the assets that have findings,
// once for each of the guises. A finding is old only if every run has it: a rule
// that compares before with after may flag an added asset, but not one that is
// modified in nothing.
func (r *run) markExisting(each *rule.Rule, findings []Finding, guises ...bundle.ChangeKind) error {
	batch, places := &script.Batch{}, map[*asset.Asset]int{}
	var indexes []int
	for i := range findings {
		old := findings[i].change.Old
		if _, queued := places[old]; old == nil || queued || findings[i].Removed {
			continue
		}
		places[old] = len(indexes)
		for _, guise := range guises {
			before := old
			if guise == bundle.Added {
				before = nil
			}
			indexes = append(indexes, len(indexes))
			batch.Changes = append(batch.Changes, bundle.NewChange(findings[i].AssetType, before, old))
		}
	}
	outcome, err := r.execute(each, r.base, batch, indexes)
	type occurrence struct {
		place   int
		essence string
	}
	had, failure := map[occurrence]int{}, outcome.Stopped
	for _, result := range outcome.Results {
		if result.Failure != "" {
			failure = r.base.maskerFor(each, &batch.Changes[result.Index]).text(result.Failure)
		}
		for _, values := range result.Findings {
			had[occurrence{result.Index, newFinding(each, &batch.Changes[result.Index], values).essence}]++
		}
	}
	if reason, _, _ := cutLine(failure); reason != "" {
		r.report.Omit(report.Omission{Subject: "the base", Reason: fmt.Sprintf("%s failed there (%s), so some old findings may count as new", each.ID, reason)})
	}
	for i := range findings {
		place, isOld := places[findings[i].change.Old]
		if !isOld || findings[i].isAboutNewName() {
			continue
		}
		for guise := range guises {
			key := occurrence{place + guise, findings[i].essence}
			had[key]--
			isOld = isOld && had[key] >= 0
		}
		if isOld {
			findings[i].Status = StatusExisting
		}
	}
	return err
}

// reopen runs a rule on the assets that the change did not bring before it, and
// keeps what the change has broken in them.
func (r *run) reopen(each *rule.Rule, assetType string) error {
	all, err := r.head.Assets(assetType)
	if err != nil {
		return err
	}
	type place struct {
		scope, name, path string
	}
	touched := map[place]*bundle.Change{}
	for i := range r.changes.Changes {
		if change := &r.changes.Changes[i]; change.Type == assetType && change.New != nil {
			touched[place{change.Scope, change.Name, change.Path}] = change
		}
	}
	own := func(c *bundle.Change) *bundle.Change { return touched[place{c.Scope, c.Name, c.Path}] }
	var indexes []int
	for i := range all.Changes {
		if change := own(&all.Changes[i]); change == nil || !each.Applies(change) && change.Old != nil {
			indexes, r.watched[&all.Changes[i]] = append(indexes, i), true
		}
	}
	findings, err := r.evaluate(each, r.head, all, indexes)
	if err != nil {
		return err
	}
	for i := range findings {
		f := &findings[i]
		if change := own(f.change); change != nil {
			f.change = change
		} else {
			unchanged := bundle.NewChange(assetType, f.change.New, f.change.New)
			f.change = &unchanged
		}
	}
	if err := r.markExisting(each, findings, bundle.Added); err != nil {
		return err
	}
	// The old debt of a whole catalog is no news to the author of one change.
	r.report.Findings = append(r.report.Findings, slices.DeleteFunc(findings, func(f Finding) bool { return f.Status != StatusNew })...)
	return nil
}
