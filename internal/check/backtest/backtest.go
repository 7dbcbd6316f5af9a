// Package backtest replays today's rules over past commits, and tracks each
// finding through the later ones to see whether it was fixed.
package backtest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Options say which rules and commits to replay.
type Options struct {
	// IDs names the rules; none means all.
	IDs []string
	// Last is how many commits to replay, and Branch their tip ("" is the default branch).
	Last   int
	Branch string
	// Params are written as NAME=VALUE,VALUE.
	Params []string
	// FailOn is the least severity that blocks.
	FailOn string
}

// Backtest is a replay of today's rules that is ready to run.
type Backtest struct {
	project *project.Project
	options check.Options
	// commits has the oldest first.
	commits  []git.Commit
	touched  map[string]touchedPaths
	variants []*variant
	// builtIn is true when findings that need no rule count too.
	builtIn bool
	report  *Report
}

// variant is the rules under one combination of params.
type variant struct {
	params  asset.Value
	catalog *rule.Catalog
	flagged []*FlaggedCommit
	tracker tracker
}

// New finds the commits and the rules to replay.
func New(ctx context.Context, p *project.Project, options Options) (*Backtest, error) {
	b := &Backtest{
		project: p,
		options: p.CheckOptions(),
		builtIn: len(options.IDs)+len(options.Params) == 0,
		report:  &Report{Header: report.NewHeader("rules backtest")},
	}
	b.options.Replay = true
	b.options.FailOn = options.FailOn
	rules, err := b.chooseRules(options.IDs)
	if err != nil {
		return nil, err
	}
	if b.options.Waivers, err = config.LoadWaivers(p.Folder); err != nil {
		return nil, err
	}
	if b.variants, err = variantsOf(p.Catalog.WithRules(rules...), options); err != nil {
		return nil, err
	}
	if err := b.findCommits(options.Branch, options.Last); err != nil {
		return nil, err
	}
	return b, b.locateCatalog(ctx)
}

// locateCatalog widens the variants' config to every place where the catalog has been.
func (b *Backtest) locateCatalog(ctx context.Context) error {
	snapshot, err := b.project.Snapshot(ctx)
	if err != nil {
		return err
	}
	// A mistyped glob would give a clean history.
	reader := b.project.Checker.Reader()
	if err := reader.CheckPaths(snapshot, reader.At(ctx, b.report.Head)); err != nil {
		return err
	}
	if err := b.readTouched(); err != nil {
		return err
	}
	widened, err := b.followMoves()
	if err == nil && len(b.report.Moves) > 0 {
		for _, v := range b.variants {
			v.catalog.Config = widened
		}
	}
	return err
}

func (b *Backtest) chooseRules(ids []string) ([]*rule.Rule, error) {
	selected, err := b.project.Catalog.Only(ids...)
	if err != nil {
		return nil, err
	}
	var rules []*rule.Rule
	for _, r := range selected.Rules {
		problem := project.ScriptProblem(r)
		switch {
		case problem != "" && len(ids) > 0:
			return nil, fmt.Errorf("%s cannot be replayed: %s", r.ID, problem)
		case problem != "":
			b.report.Fail("rule "+r.ID, problem)
		case r.Handler == rule.Deterministic || b.project.Model != nil:
			rules = append(rules, r)
		case len(ids) > 0:
			return nil, &project.NoModelError{
				Work:    "replaying the judgement rule " + r.ID,
				Instead: "name only deterministic rules, or see its cost with --dry-run",
			}
		default:
			b.report.Omit(report.Omission{
				Subject: "rule " + r.ID,
				Reason:  "a judgement rule needs a model; set LLM_PROVIDER and LLM_MODEL",
			})
		}
	}
	return rules, nil
}

// Commits counts the commits to replay.
func (b *Backtest) Commits() int { return len(b.commits) }

// at returns a commit's change, and the options that hold on its day.
func (b *Backtest) at(commit git.Commit) (git.Range, check.Options) {
	span := git.Range{Base: b.project.Repo.EmptyTree(), Head: commit.ID, HeadName: commit.ID, HeadCommit: commit.ID}
	if len(commit.Parents) > 0 {
		span.Base = commit.Parents[0]
	}
	options := b.options
	options.Today = commit.Date.Format(time.DateOnly)
	return span, options
}

// Estimate returns what the judgement rules would send. It sends nothing.
func (b *Backtest) Estimate(ctx context.Context) (tokens, requests int, err error) {
	checker := b.project.Checker
	for _, v := range b.variants {
		isScript := func(r *rule.Rule) bool { return r.Handler != rule.AI }
		judgement := slices.DeleteFunc(slices.Clone(v.catalog.Rules), isScript)
		if len(judgement) == 0 {
			continue
		}
		checker.SetCatalog(v.catalog.WithRules(judgement...))
		for _, commit := range b.commits {
			span, options := b.at(commit)
			moreTokens, moreRequests, err := checker.Estimate(ctx, span, options)
			if err != nil {
				return 0, 0, err
			}
			tokens += moreTokens
			requests += moreRequests
		}
	}
	b.report.EstimatedTokens = tokens
	return tokens, requests, nil
}

// ruleFailures maps each failure of a rule to the commits at which it happened.
type ruleFailures map[report.Omission][]string

// Run replays the commits, oldest first, and calls done after each.
func (b *Backtest) Run(ctx context.Context, done func()) (*Report, error) {
	checker := b.project.Checker
	checker.SetCatalog(b.variants[0].catalog)
	irrelevant := b.irrelevantCommits()
	if err := b.noteUntrackedMove(ctx, irrelevant); err != nil {
		return nil, err
	}
	failures := ruleFailures{}
	for i, commit := range b.commits {
		isLast := i == len(b.commits)-1
		if irrelevant[commit.ID] && !isLast {
			done()
			continue
		}
		err := b.replay(ctx, commit, isLast, failures)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			b.report.Fail("commit "+git.Short(commit.ID), err.Error())
		}
		done()
	}
	for omission, commits := range failures {
		where := text.ListSome(slices.Compact(commits), 3)
		b.report.Fail(omission.Subject+" in "+where, omission.Reason)
	}
	b.report.Commits = len(b.commits)
	b.report.FilesParsed = checker.Parsed()
	for _, v := range b.variants {
		b.report.Runs = append(b.report.Runs, v.summarise())
	}
	if b.project.Model != nil {
		b.report.Model = b.project.Model.Usage()
	}
	return b.report, nil
}

func (b *Backtest) replay(ctx context.Context, commit git.Commit, isLast bool, failures ruleFailures) error {
	checker := b.project.Checker
	span, options := b.at(commit)
	if err := b.updateOutcomes(ctx, span, options.Today, isLast); err != nil {
		return err
	}
	for i, v := range b.variants {
		checker.SetCatalog(v.catalog)
		rep, err := checker.Run(ctx, span, options)
		if err != nil {
			return err
		}
		if i == 0 && rep.Stats.Assets+rep.Stats.Watched > 0 {
			b.report.Relevant++
		}
		for _, entry := range rep.NotEvaluated {
			if entry.Failure {
				reason, _, _ := strings.Cut(entry.Reason, "\n")
				omission := report.Omission{Subject: "rule " + entry.Rule, Reason: reason}
				failures[omission] = append(failures[omission], git.Short(commit.ID))
			}
		}
		b.record(v, commit, options.Today, rep.Findings)
	}
	return nil
}

// record keeps a commit's new findings, and starts to track them.
func (b *Backtest) record(v *variant, commit git.Commit, date string, findings []check.Finding) {
	flagged := &FlaggedCommit{Commit: commit.ID, Date: date, Subject: commit.Subject}
	for _, finding := range findings {
		if finding.Status == check.StatusNew && (b.builtIn || finding.Change() != nil) {
			flagged.Blocked = flagged.Blocked || finding.Blocking
			flagged.Findings = append(flagged.Findings, &PastFinding{Finding: finding, Outcome: Unknown})
		}
	}
	if len(flagged.Findings) > 0 {
		v.flagged = append(v.flagged, flagged)
		v.tracker.track(v.catalog, flagged.Findings, findings)
	}
}

// updateOutcomes looks for findings of earlier commits that this one fixes.
func (b *Backtest) updateOutcomes(ctx context.Context, span git.Range, today string, isLast bool) error {
	var types []string
	for _, v := range b.variants {
		types = append(types, v.tracker.types()...)
	}
	if len(types) == 0 {
		return nil
	}
	slices.Sort(types)
	changes, err := b.project.Checker.Reader().Compare(ctx, span, slices.Compact(types))
	if err != nil {
		return err
	}
	listEdited := slices.ContainsFunc(b.project.Catalog.Config.Lists, func(list config.List) bool {
		changed, _ := changes.ListChanged(list) // the replay itself reports a broken list
		return changed && list.File != ""
	})
	atHead := rechecker{checker: b.project.Checker, head: changes.Head, headID: span.Head, today: today}
	for _, v := range b.variants {
		touched := v.tracker.advance(changes.Changes)
		if err := atHead.recheck(ctx, touched, span.Head); err != nil {
			return err
		}
		// A finding can also be fixed elsewhere, as by an addition to a list.
		if isLast || listEdited {
			if err := atHead.recheck(ctx, v.tracker.open, ""); err != nil {
				return err
			}
		}
		v.tracker.dropResolved()
	}
	return nil
}
