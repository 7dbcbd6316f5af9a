package check

import (
	"cmp"
	"path"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
)

func isScriptRule(rl *rule.Rule) bool {
	return rl.Handler == rule.Deterministic
}

// isAboutChange reports whether a rule judges what happens to an asset, such as
// its removal, and not the asset's state. Such a rule's findings are never
// existing ones, and no two changes get the same finding from it.
func isAboutChange(rl *rule.Rule) bool {
	return !slices.Contains(rl.On, change.Added)
}

// applicableIndexes returns the indexes of the changes that a rule applies to.
func applicableIndexes(rl *rule.Rule, changes []change.Change) []int {
	var indexes []int
	for i := range changes {
		if rl.Applies(&changes[i]) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// runScriptRule runs a deterministic rule on the changed assets, and on the others
// if something that it watches has changed.
func (r *run) runScriptRule(rl *rule.Rule) error {
	indexes := applicableIndexes(rl, r.changes.Changes)
	watchChanged := !r.opts.All && slices.ContainsFunc(rl.Watch, func(name string) bool { return r.changed[name] })
	if reason := rl.WhyUnusable(); reason != "" {
		switch {
		case len(indexes) > 0:
			r.skip(rl, pick(r.changes, indexes), reason, true)
		case watchChanged:
			r.report.NotEvaluated = append(r.report.NotEvaluated, NotEvaluated{Rule: rl.ID, Reason: reason, Failure: true})
		default:
			r.report.Omit(report.Omission{Subject: RuleSubject(rl.ID), Reason: reason + "; this change has no asset for it"})
		}
		return nil
	}
	r.noteUnknownFields(rl)
	findings, err := r.evaluate(rl, r.head, r.changes, indexes)
	if err != nil {
		return err
	}
	if !isAboutChange(rl) {
		if err := r.markExisting(rl, findings, change.Added, change.Modified); err != nil {
			return err
		}
	}
	r.report.Findings = append(r.report.Findings, findings...)
	if watchChanged {
		for _, assetType := range rl.AssetTypes {
			if err := r.recheckUnchanged(rl, assetType); err != nil {
				return err
			}
		}
	}
	return r.failOnOldBrokenList()
}

// failOnOldBrokenList returns the error of a list that a rule could not read,
// unless a finding reports it. The change did not break it, so it is bad settings.
func (r *run) failOnOldBrokenList() error {
	broken := r.head.brokenList
	if broken == nil || r.opts.Replay {
		return nil
	}
	reportsIt := func(f Finding) bool { return f.Rule == string(change.ParseError) && f.Path == broken.List.File }
	if slices.ContainsFunc(r.report.Findings, reportsIt) {
		return nil
	}
	return broken
}

func pick(batch *script.Batch, indexes []int) []*change.Change {
	changes := make([]*change.Change, len(indexes))
	for i, index := range indexes {
		changes[i] = &batch.Changes[index]
	}
	return changes
}

// execute runs a rule's script on some changes of a batch, and reports nothing.
func (r *run) execute(rl *rule.Rule, view *snapshotView, batch *script.Batch, indexes []int) (script.Outcome, error) {
	name := path.Join(config.Dir, rule.ScriptPath(rl.ID))
	if rl.State() == rule.Packed {
		name = rl.Use + ".star"
	}
	return r.runner.Run(r.ctx, script.Job{
		Name:     name,
		Source:   rl.Script,
		Params:   rl.Params,
		Today:    r.opts.Today,
		Head:     view,
		Base:     cmp.Or(view.before, view),
		Excerpts: view.Excerpts,
		Types:    r.catalog.Config.TypeNames(),
		Lists:    r.catalog.Config.ListNames(),
		Batch:    batch,
		Indexes:  indexes,
	})
}

// evaluate returns a script's findings, and records where it has no verdict.
func (r *run) evaluate(rl *rule.Rule, view *snapshotView, batch *script.Batch, indexes []int) ([]Finding, error) {
	outcome, err := r.execute(rl, view, batch, indexes)
	var findings []Finding
	for _, result := range outcome.Results {
		c := &batch.Changes[result.Index]
		masker := view.maskerFor(rl, c)
		if result.Failure != "" {
			r.skip(rl, []*change.Change{c}, masker.Text(result.Failure), true)
		}
		for _, values := range result.Findings {
			findings = append(findings, maskedFinding(rl, c, values, masker))
		}
	}
	r.skip(rl, pick(batch, outcome.Skipped), secret.Mask(outcome.Stopped), true)
	return findings, err
}

// recheckUnchanged runs a rule on the assets of a type that it has not seen yet,
// since something that it watches has changed. It keeps only the new findings.
func (r *run) recheckUnchanged(rl *rule.Rule, assetType string) error {
	all, err := r.head.allAdded(assetType)
	if err != nil {
		return err
	}
	type assetKey struct {
		scope, name, path string
	}
	keyOf := func(c *change.Change) assetKey { return assetKey{c.Scope, c.Name, c.Path} }
	touched := map[assetKey]*change.Change{}
	for i := range r.changes.Changes {
		c := &r.changes.Changes[i]
		if c.Type == assetType && c.New != nil {
			touched[keyOf(c)] = c
		}
	}
	var indexes []int
	for i := range all.Changes {
		c := touched[keyOf(&all.Changes[i])]
		isUnseen := c == nil || (!rl.Applies(c) && c.Old != nil)
		if isUnseen && rl.CoversChange(&all.Changes[i]) {
			indexes = append(indexes, i)
			r.rechecked[&all.Changes[i]] = true
		}
	}
	findings, err := r.evaluate(rl, r.head, all, indexes)
	if err != nil {
		return err
	}
	// The script saw each asset as added, but markExisting needs its old version.
	for i := range findings {
		f := &findings[i]
		if c := touched[keyOf(f.change)]; c != nil {
			f.change = c
		} else {
			f.change = new(change.New(assetType, f.change.New, f.change.New))
		}
	}
	if err := r.markExisting(rl, findings, change.Added); err != nil {
		return err
	}
	// The existing findings of a whole catalog would bury those of one change.
	for _, f := range findings {
		if f.Status == StatusNew {
			r.report.Findings = append(r.report.Findings, f)
		}
	}
	return nil
}
