package author

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// confirmCoverage runs the rule that the model named on the offender. If it
// finds nothing, the offender becomes its example.
func (p *Author) confirmCoverage(
	ctx context.Context, d *Draft, covering *rule.Rule, offender *change.Change, options DraftOptions,
) error {
	d.Coverage = Covered
	d.Rule = covering.ID
	d.Handler = covering.Handler
	if offender == nil {
		d.addNote("No offending asset was found, so the rule was not run. Give the RANGE that has it.")
		return nil
	}
	if problem := project.ScriptProblem(covering); problem != "" {
		d.addNote("The rule was not run: " + problem + ".")
		return nil
	}
	findings, failures, err := p.runOn(ctx, covering, offender, options)
	if err != nil {
		return err
	}
	if len(failures) > 0 && covering.Handler == rule.AI {
		return &modelError{errors.New(failures[0].Reason)}
	}
	for _, finding := range findings {
		d.Findings = append(d.Findings, finding.Message)
	}
	if len(findings) == 0 {
		return p.recordMiss(d, covering, offender, failures, options.Note)
	}
	old, err := p.existedAtBase(ctx, covering, offender, findings, options)
	if err != nil {
		return err
	}
	if old {
		d.addNote("The asset had this before the range, so it may not be what you caught.")
	}
	if !covering.Gate || covering.Severity == rule.Minor {
		d.addNote("It does not block: that takes `gate: true` and a severity of IMPORTANT or CRITICAL.")
	}
	return nil
}

// recordMiss says why a rule did not report the offender, and adds it to the rule's examples.
func (p *Author) recordMiss(
	d *Draft, r *rule.Rule, offender *change.Change, failures []check.NotEvaluated, note string,
) error {
	d.Coverage = Missed
	if !r.Applies(offender) {
		d.addNote(fmt.Sprintf("The asset was %s, which is not in the rule's `on`; add it.", offender.Kind))
	}
	if len(failures) > 0 {
		d.addNote("Its script fails on the asset: " + text.OneLine(failures[0].Reason))
	}
	d.addNote("The example fails until the rule is fixed: sharpen its prose or params, " +
		"then run `recount rules compile --force " + r.ID + "`.")
	isOffender := func(e rule.Example) bool { return e.Name == offender.Name && e.After.Equal(offender.After) }
	if slices.ContainsFunc(r.Examples, isOffender) {
		return nil
	}
	folder := project.CopyFolder(p.Folder)
	err := p.addExamples(folder, r.ID, []rule.Example{regressionExample(offender, 1, note)})
	d.edits = project.EditsBetween(p.Folder, folder)
	return err
}

// existedAtBase reports whether the offender had each of the findings at the range's base.
func (p *Author) existedAtBase(
	ctx context.Context, r *rule.Rule, offender *change.Change, findings []check.Finding, options DraftOptions,
) (bool, error) {
	if r.Handler != rule.Deterministic || offender.Old == nil {
		return false, nil
	}
	old, _, err := p.Checker.RunScript(ctx, r, check.ScriptInput{
		Changes: []change.Change{change.New(offender.Type, nil, offender.Old)},
		Head:    p.Checker.Reader().At(ctx, options.Range.Base),
		Today:   p.Today,
	})
	isNew := func(f check.Finding) bool { return !slices.ContainsFunc(old, f.Repeats) }
	return !slices.ContainsFunc(findings, isNew), err
}

// runOn runs a rule on the offender, among the assets of the range's head.
func (p *Author) runOn(
	ctx context.Context, r *rule.Rule, offender *change.Change, options DraftOptions,
) ([]check.Finding, []check.NotEvaluated, error) {
	if r.Handler == rule.Deterministic {
		return p.Checker.RunScript(ctx, r, check.ScriptInput{
			Changes: []change.Change{*offender},
			Head:    p.Checker.Reader().At(ctx, options.Range.Head),
			Today:   p.Today,
		})
	}
	tried := *r
	tried.Examples = []rule.Example{regressionExample(offender, 1, options.Note)}
	results, err := p.Checker.RunExamples(ctx, &tried, options.Range.Head, p.CheckOptions())
	if err != nil {
		return nil, nil, err
	}
	return results[0].Findings, results[0].NotEvaluated, nil
}

// regressionExample is the offending asset as an example for a rule.
func regressionExample(offender *change.Change, findings int, note string) rule.Example {
	example := rule.Example{
		Name:          offender.Name,
		OldName:       offender.OldName,
		Type:          offender.Type,
		Change:        offender.Kind,
		Before:        offender.Before,
		After:         offender.After,
		Findings:      max(1, findings),
		ModelLabelled: true,
		Note:          "Caught in review: " + text.Shorten(text.OneLine(secret.Mask(note)), 200),
	}
	if offender.IsBuiltIn() {
		example.Path = offender.Path
	}
	return example
}
