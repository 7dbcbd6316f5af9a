// Package check runs a catalog of rules over the assets that a change touches,
// and decides the gate. Only what the change introduces can fail it, and what
// could not be evaluated is never taken for a pass.
package check

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check/governing"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// Options shape one run. The zero value checks with no model and no waivers.
type Options struct {
	// All treats every asset at the head as added.
	All bool
	// FailOn is the least severity that blocks, or Never; "" is IMPORTANT.
	FailOn string
	// Model is nil for none. Cache holds its verdicts; with none, it is asked afresh.
	Model *llm.Client
	Cache *cache.Store
	// With no model, a judgement rule that can block leaves the gate incomplete.
	// NoModel excuses it, and RequireModel makes every judgement rule do so.
	NoModel, RequireModel bool
	// Today is a date as YYYY-MM-DD; "" is today's in UTC.
	Today string
	// PullRequest, which may be nil, is called if a rule needs the changeset. It returns
	// nil where there is no pull request.
	PullRequest func() (*change.Proposal, error)
	// Label, which may be nil, is called if a finding's waiver arrives with the change. Its
	// error is shown as it is, so it must hold no secret.
	Label func(name string) (Label, error)
	// AllowNewWaivers lets such waivers clear findings below CRITICAL, and ApproveWaivers
	// any, as the label does.
	AllowNewWaivers, ApproveWaivers bool
	// Replay runs today's rules on an old change, which may predate their files.
	Replay bool

	// RunRange sets these from the governing rules.
	Waivers, NewWaivers []config.Waiver
	WaiverLabel         string
	RulesFrom           string
	RuleEdits           []string
	editReview          governing.EditReview

	// It sets the rest too. merge is nil unless the target has moved on.
	merge *trialMerge
	// predatesRules is true for a commit that is older than the rules, as in a replay.
	predatesRules bool
	// seekUncommitted asks for a note on the working tree's edits that the range leaves out.
	seekUncommitted bool
}

// Checker checks changes to one repository, one at a time. It keeps parsed
// files and the process that runs scripts between them, and must be closed.
type Checker struct {
	repo    *git.Repo
	catalog *rule.Catalog
	reader  *catalog.Reader
	runner  *script.Runner
}

// New returns a checker.
func New(repo *git.Repo, rules *rule.Catalog) *Checker {
	return &Checker{
		repo:    repo,
		catalog: rules,
		reader:  catalog.NewReader(repo, rules.Config),
		runner:  script.NewRunner(),
	}
}

// SetCatalog changes the rules. Parsed files are kept if the config is the same.
func (c *Checker) SetCatalog(rules *rule.Catalog) {
	if rules.Config != c.catalog.Config {
		c.reader = catalog.NewReader(c.repo, rules.Config)
	}
	c.catalog = rules
}

// Reader shares the checker's parsed files.
func (c *Checker) Reader() *catalog.Reader { return c.reader }

// Parsed counts the files parsed so far.
func (c *Checker) Parsed() int { return c.reader.Parsed() }

// Close stops the process that runs scripts.
func (c *Checker) Close() { c.runner.Close() }

// run is the state of one check.
type run struct {
	*Checker
	ctx    context.Context
	span   git.Range
	opts   Options
	report *Report

	bundle     *catalog.Bundle
	changes    *script.Batch
	base, head *snapshotView
	// changed holds the watched lists and types that the change alters.
	changed map[string]bool
	// rechecked holds the unchanged assets that a rule ran on because of its watch.
	rechecked map[*change.Change]bool
	// judged holds each asset on which a model gave a rule's verdict.
	judged map[subject]bool
	// skipped holds the files on which a rule has no verdict.
	skipped map[ruleOnFile]bool
	// baseAssets holds, in an audit, the base's assets by type.
	baseAssets map[string]map[scopedName]*asset.Asset
	history    waiverHistory
	// uncommitted lists the paths that may have edits which the range leaves out.
	uncommitted func() ([]string, error)
}

// subject is one rule on one asset.
type subject struct {
	rule, assetType, asset string
}

func (c *Checker) newRun(ctx context.Context, span git.Range, opts Options) *run {
	opts.Today = cmp.Or(opts.Today, time.Now().UTC().Format(time.DateOnly))
	opts.FailOn = cmp.Or(opts.FailOn, string(rule.Important))
	return &run{
		Checker:    c,
		ctx:        ctx,
		span:       span,
		opts:       opts,
		changed:    map[string]bool{},
		rechecked:  map[*change.Change]bool{},
		judged:     map[subject]bool{},
		skipped:    map[ruleOnFile]bool{},
		baseAssets: map[string]map[scopedName]*asset.Asset{},
		history:    newWaiverHistory(),
		report: &Report{
			Header:      report.NewHeader("check"),
			Base:        span.Base,
			Head:        cmp.Or(span.HeadName, span.Head),
			Range:       span.Label,
			All:         opts.All,
			FailOn:      opts.FailOn,
			RulesFrom:   opts.RulesFrom,
			RuleEdits:   opts.RuleEdits,
			WaiverLabel: opts.WaiverLabel,
			Stats:       Stats{Rules: len(c.catalog.Rules)},
		},
	}
}

// Run checks a change. An error is bad settings, or a repository that cannot be
// read; a script or a model that fails is in the report.
func (c *Checker) Run(ctx context.Context, span git.Range, opts Options) (*Report, error) {
	defer c.runner.Trim()
	r := c.newRun(ctx, span, opts)
	// The worker starts up while the catalog is read.
	if slices.ContainsFunc(c.catalog.Rules, isScriptRule) {
		if err := c.runner.Start(); err != nil {
			return nil, err
		}
	}
	if err := r.compare(); err != nil {
		return nil, err
	}
	r.uncommitted = r.listUncommitted()
	// The search must not outlive the repository.
	defer func() { _, _ = r.uncommitted() }()
	for _, rl := range c.catalog.Rules {
		if isScriptRule(rl) {
			if err := r.runScriptRule(rl); err != nil {
				return nil, err
			}
		}
	}
	if err := r.runJudgementRules(); err != nil {
		return nil, err
	}
	r.noteUnreadable()
	r.noteGaps()
	r.noteUnusable()
	sortFindings(r.report.Findings)
	setFingerprints(r.report.Findings)
	steps := []func() error{r.applyWaivers, r.noteCoverage, r.noteEmptyRange, r.noteMerge, r.noteUncommitted}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.maskReport()
	r.decideGate()
	return r.report, nil
}
