package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/judge"
	"example.com/recount/internal/check/mask"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/text"
)

const noModel = "no model is set; set LLM_PROVIDER and LLM_MODEL to run judgement rules"

// Estimate returns what the judgement rules would send for a change, less the
// verdicts that are in the cache. It sends nothing.
func (c *Checker) Estimate(ctx context.Context, span git.Range, opts Options) (tokens, requests int, err error) {
	r := c.newRun(ctx, span, opts)
	if err := r.compare(); err != nil {
		return 0, 0, fmt.Errorf("estimating tokens: %w", err)
	}
	var groups []*judge.Group
	for _, assetType := range c.catalog.Config.TypeNames() {
		groups = append(groups, r.newJudgeGroup(assetType))
	}
	tokens, requests = r.newJudge().Estimate(groups...)
	return tokens, requests, nil
}

// runJudgementRules only ever adds findings: a model cannot clear one.
func (r *run) runJudgementRules() error {
	var groups []*judge.Group
	for _, assetType := range r.catalog.Config.TypeNames() {
		group := r.newJudgeGroup(assetType)
		if group.IsEmpty() {
			continue
		}
		reason, isFailure := r.whyNotJudged(assetType)
		if reason == "" {
			groups = append(groups, group)
			continue
		}
		for rl, changes := range group.ChangesByRule() {
			r.skip(rl, changes, reason, isFailure(rl))
		}
	}
	if err := r.judge(groups...); err != nil {
		return err
	}
	return r.failOnOldBrokenList()
}

func (r *run) newJudge() *judge.Judge {
	j := &judge.Judge{
		Repo:     r.repo,
		Range:    r.span,
		Catalog:  r.catalog,
		Model:    r.opts.Model,
		Cache:    r.opts.Cache,
		Head:     r.head,
		Excerpts: r.head.Excerpts,
	}
	if r.base != nil && !r.opts.All {
		j.Base = r.base
	}
	return j
}

// isTryingRules reports whether the rules may differ from the committed files.
func (r *run) isTryingRules() bool {
	return r.catalog.IsSelection() || r.opts.Replay
}

func (r *run) newJudgeGroup(assetType string) *judge.Group {
	instructions := r.catalog.CompiledInstructions(assetType)
	if r.isTryingRules() || instructions == "" {
		instructions = rule.Instructions(r.catalog.Rules, assetType)
	}
	return judge.NewGroup(assetType, instructions, r.catalog.Rules, r.changes.Changes)
}

// whyNotJudged says why a type's judgement rules cannot run, and which of them
// then leave the gate incomplete. The reason is "" if they can run.
func (r *run) whyNotJudged(assetType string) (reason string, isFailure func(*rule.Rule) bool) {
	always := func(*rule.Rule) bool { return true }
	never := func(*rule.Rule) bool { return false }
	state := r.catalog.InstructionState(assetType)
	if r.isTryingRules() {
		state = rule.Fresh
	}
	file := config.Dir + "/" + rule.InstructionsPath(assetType)
	switch {
	case state == rule.Stale:
		return file + " is older than the rules' prose; run `recount rules compile`", always
	case r.opts.Model == nil && r.opts.RequireModel:
		return noModel, always
	case r.opts.Model == nil && r.opts.NoModel:
		return "--no-model leaves out judgement rules", never
	case r.opts.Model == nil:
		return noModel + ", or pass --no-model to go without them", r.canBlock
	case state == rule.Missing:
		return file + " is missing; run `recount rules compile`", always
	}
	return "", nil
}

// judge gets the groups' verdicts, and puts them in the report.
func (r *run) judge(groups ...*judge.Group) error {
	result, err := r.newJudge().Run(r.ctx, groups...)
	if err != nil {
		return err
	}
	r.report.Stats.Dropped += result.Dropped
	r.report.Omit(result.Omissions...)
	for _, found := range result.Findings {
		r.report.Findings = append(r.report.Findings, judgedFinding(found))
	}
	for _, decided := range result.Decided {
		r.judged[subject{decided.Rule.ID, decided.Change.Type, decided.Change.Name}] = true
	}
	for _, undecided := range result.Undecided {
		// A finding on an untouched field would have been an existing one.
		couldBlock := r.canBlock(undecided.Rule) && !isFieldUntouched(undecided.Rule, undecided.Change)
		r.skip(undecided.Rule, []*change.Change{undecided.Change}, undecided.Reason, couldBlock)
	}
	for _, failure := range result.Failures {
		for rl, changes := range failure.ChangesByRule {
			r.skip(rl, changes, failure.Err.Error(), r.leavesGateIncomplete(rl, failure.Err))
		}
	}
	return nil
}

// leavesGateIncomplete reports whether a rule that got no verdict counts as a failure.
func (r *run) leavesGateIncomplete(rl *rule.Rule, err error) bool {
	if errors.Is(err, judge.ErrPrivate) {
		return r.canBlock(rl)
	}
	return !errors.Is(err, llm.ErrDryRun)
}

func judgedFinding(found judge.Finding) Finding {
	f := maskedFinding(found.Rule, found.Change, found.Values, mask.New(found.Change, nil))
	f.Quote = text.Shorten(found.Quote, 200)
	// A model words things differently each time, which must not make another finding.
	f.identity = ""
	if isFieldUntouched(found.Rule, found.Change) && !f.isAboutNewName() {
		f.Status = StatusExisting
	}
	return f
}

// isFieldUntouched reports whether a change leaves alone what a judgement rule
// judges. A field is judged beside the name, so a new name touches it.
func isFieldUntouched(rl *rule.Rule, c *change.Change) bool {
	isRenamed := c.Kind == change.Renamed && slices.Contains(rl.On, change.Renamed)
	if isRenamed || rl.Code || rl.Field == "" || c.Old == nil || c.New == nil || isAboutChange(rl) {
		return false
	}
	return c.Before.Lookup(rl.Field).Equal(c.After.Lookup(rl.Field))
}
