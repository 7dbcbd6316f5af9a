// Package check runs a catalog of rules over the assets that a change touches,
// and decides the gate. Only what the change introduces can fail it, and what
// could not be evaluated is never taken for a pass.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/cache"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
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
	// Replay runs today's rules on an old change, which may predate their files.
	Replay bool

	// Rules.Apply sets the rest, apart from AllowNewWaivers.
	Waivers, NewWaivers []config.Waiver
	AllowNewWaivers     bool
	RulesFrom           string
	RuleEdits           []string
	review              review
}

// Checker checks changes to one repository, one at a time. It keeps parsed
// files and the process that runs scripts between them, and must be closed.
type Checker struct {
	repo    *git.Repo
	catalog *rule.Catalog
	reader  *bundle.Reader
	runner  *script.Runner
}

// New returns a checker.
func New(repo *git.Repo, catalog *rule.Catalog) *Checker {
	return &Checker{repo: repo, catalog: catalog, reader: bundle.NewReader(repo, catalog.Config), runner: script.NewRunner()}
}

// SetCatalog changes the rules. Parsed files are kept if the config is the same.
func (c *Checker) SetCatalog(catalog *rule.Catalog) {
	if catalog.Config != c.catalog.Config {
		c.reader = bundle.NewReader(c.repo, catalog.Config)
	}
	c.catalog = catalog
}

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

	bundle     *bundle.Bundle
	changes    *script.Batch
	base, head *world
	// changed holds the watched lists and types that the change alters.
	changed map[string]bool
	// watched holds the unchanged assets that were reopened.
	watched map[*bundle.Change]bool
	// judged holds each asset on which a model gave a rule's verdict.
	judged map[subject]bool
	// estimating is true when requests are only counted.
	estimating bool
	// former holds, in an audit, the base's assets by type, scope and name.
	former map[string]map[[2]string]*asset.Asset
	// private is read when a model is first to be asked.
	private *config.PrivateFiles
	// waiverCommits are those that edited waivers.yaml, newest first.
	waiverCommits []string
	pastWaivers   map[string][]config.Waiver
	// pastBundles is keyed by commit and asset type.
	pastBundles map[[2]string]*bundle.Bundle
}

// subject is one rule on one asset.
type subject struct {
	rule, assetType, asset string
}

func (c *Checker) newRun(ctx context.Context, span git.Range, opts Options) *run {
	opts.Today = cmp.Or(opts.Today, time.Now().UTC().Format(time.DateOnly))
	opts.FailOn = cmp.Or(opts.FailOn, string(rule.Important))
	return &run{
		Checker: c, ctx: ctx, span: span, opts: opts,
		changed: map[string]bool{}, watched: map[*bundle.Change]bool{}, judged: map[subject]bool{},
		former:      map[string]map[[2]string]*asset.Asset{},
		pastWaivers: map[string][]config.Waiver{}, pastBundles: map[[2]string]*bundle.Bundle{},
		report: &Report{
			Header: report.NewHeader("check"), Base: span.Base, Head: cmp.Or(span.HeadName, span.Head), Range: span.Label, All: opts.All,
			FailOn: opts.FailOn, RulesFrom: opts.RulesFrom, RuleEdits: opts.RuleEdits, Stats: Stats{Rules: len(c.catalog.Rules)},
		},
	}
}

// Run checks a change. An error is bad settings, or a repository that cannot be
// read; a script or a model that fails is in the report.
func (c *Checker) Run(ctx context.Context, span git.Range, opts Options) (*Report, error) {
	defer c.runner.Trim()
	r := c.newRun(ctx, span, opts)
	if slices.ContainsFunc(c.catalog.Rules, func(each *rule.Rule) bool { return each.Handler == rule.Deterministic }) {
		if err := c.runner.Start(); err != nil {
			return nil, err
		}
	}
	if err := r.compare(); err != nil {
		return nil, err
	}
	for _, each := range c.catalog.Rules {
		if each.Handler == rule.Deterministic {
			if err := r.runScript(each); err != nil {
				return nil, err
			}
		}
	}
	if err := r.judge(); err != nil {
		return nil, err
	}
	r.noteUnreadable()
	r.noteUnusable()
	sortFindings(r.report.Findings)
	setFingerprints(r.report.Findings)
	for _, step := range []func() error{r.applyWaivers, r.noteEmptyRange, r.noteUncommitted} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.maskReport()
	r.decide()
	return r.report, nil
}

// compare finds the changed assets, and what is broken in their files.
func (r *run) compare() error {
	span := r.span
	if r.opts.All {
		span.Base = r.repo.EmptyTree()
		r.report.Base = span.Base
	}
	ruled, watched := r.ruledAndWatched()
	b, err := r.reader.Compare(r.ctx, span, r.comparedTypes())
	if err != nil {
		return err
	}
	if !r.opts.Replay {
		if err := r.checkPaths(b); err != nil {
			return err
		}
		unread, omissions, err := b.Unread(r.editedConfig())
		if err != nil {
			return err
		}
		b.Problems = append(b.Problems, unread...)
		b.Omissions = append(b.Omissions, omissions...)
	}
	r.bundle, r.changes = b, &script.Batch{Changes: b.Changes}
	r.head = newWorld(b.Head, nil)
	r.base = newWorld(b.Base, r.head)
	r.head.before = r.base
	r.report.Omit(b.Omissions...)
	for _, change := range b.Changes {
		if ruled[change.Type] {
			r.report.Stats.Assets++
		}
		if change.Kind != bundle.Moved {
			r.changed[change.Type] = true
		}
	}
	for _, problem := range b.Problems {
		r.report.Findings = append(r.report.Findings, problemFinding(problem))
	}
	if err := r.noteEdits(b); err != nil {
		return err
	}
	return r.compareLists(b, watched)
}

// comparedTypes includes the configured types with no rule, which must still
// parse and have unique names.
func (r *run) comparedTypes() []string {
	ruled, watched := r.ruledAndWatched()
	return slices.DeleteFunc(r.catalog.Config.TypeNames(), func(assetType string) bool {
		return !ruled[assetType] && !watched[assetType] && (config.IsBuiltIn(assetType) || r.catalog.IsSelection())
	})
}

// editedConfig is the config as the change leaves it.
func (r *run) editedConfig() *config.Config {
	return cmp.Or(r.opts.review.edited, r.catalog.Config)
}

func (r *run) ruledAndWatched() (ruled, watched map[string]bool) {
	ruled, watched = map[string]bool{}, map[string]bool{}
	for _, each := range r.catalog.Rules {
		for _, assetType := range each.AssetTypes {
			ruled[assetType] = true
		}
		for _, name := range each.Watch {
			watched[name] = true
			if list, _ := r.catalog.Config.List(name); list.Assets != "" {
				watched[list.Assets] = true
			}
		}
	}
	return ruled, watched
}

// checkPaths also looks where the rules came from, since a branch may be older
// than a folder that they describe.
func (r *run) checkPaths(b *bundle.Bundle) error {
	snapshots := []*bundle.Snapshot{b.Head, b.Base}
	if r.span.Tip != "" {
		snapshots = append(snapshots, r.reader.At(r.ctx, r.span.Tip))
	}
	return r.reader.CheckPaths(snapshots...)
}

func (r *run) compareLists(b *bundle.Bundle, watched map[string]bool) error {
	for _, list := range r.catalog.Config.Lists {
		if list.File == "" && !watched[list.Name] {
			continue
		}
		changed, err := b.ListChanged(list)
		broken, isBroken := errors.AsType[*bundle.ListError](err)
		if err != nil && !isBroken {
			return err
		}
		r.changed[list.Name] = r.changed[list.Name] || changed
		if !isBroken {
			continue
		}
		// A change may remove a list's file if it tells the config.
		edited := r.editedConfig()
		if _, err := b.Head.List(list.Name); err != nil || slices.ContainsFunc(edited.Lists, func(kept config.List) bool { return kept.File == list.File }) {
			r.report.Findings = append(r.report.Findings, problemFinding(bundle.Problem{
				Kind: bundle.ParseError, Type: config.FileType, Name: list.File, Field: list.Name, Path: list.File, Line: broken.Line,
				Message: fmt.Sprintf("the list %s cannot be read: %s", list.Name, broken.Reason),
			}))
		}
	}
	return nil
}

// noteUnreadable reports the broken files that the change did not touch, but a
// rule needed.
func (r *run) noteUnreadable() {
	r.report.Omit(r.head.snapshot.Omissions()...)
	for _, gap := range r.bundle.Gaps() {
		r.report.Fail(gap.Subject, gap.Reason)
	}
	reported := map[string]bool{}
	for _, f := range r.report.Findings {
		if f.Rule == string(bundle.ParseError) {
			reported[f.Path] = true
		}
	}
	for _, problem := range r.head.snapshot.Unreadable() {
		if problem.Existing = true; !reported[problem.Path] {
			r.report.Findings = append(r.report.Findings, problemFinding(problem))
			r.report.Omit(report.Omission{Subject: problem.Path, Reason: "it does not parse, so rules saw its last version that does, if there is one"})
		}
	}
}

// skip records that a rule has no verdict on some of a batch's changes.
func (r *run) skip(each *rule.Rule, changes []*bundle.Change, reason string, failure bool) {
	if len(changes) == 0 {
		return
	}
	entry := NotEvaluated{Rule: each.ID, AssetType: changes[0].Type, Asset: changes[0].Name, Reason: reason, Failure: failure}
	if len(changes) > 1 {
		first, rest, multiline := cutLine(reason)
		entry.Asset, entry.Reason = "", fmt.Sprintf("%s (%s)", first, text.Count(len(changes), "asset"))
		if multiline {
			entry.Reason += "\n" + rest
		}
		if slices.ContainsFunc(changes, func(c *bundle.Change) bool { return c.Type != entry.AssetType }) {
			entry.AssetType = ""
		}
	}
	r.report.NotEvaluated = append(r.report.NotEvaluated, entry)
}

// canBlock reports whether a rule's findings can fail the gate. Built-in
// findings have a nil rule.
func (r *run) canBlock(each *rule.Rule) bool {
	if r.opts.FailOn == Never {
		return false
	}
	return each == nil || each.Gate && each.Severity.Rank() >= rule.Severity(r.opts.FailOn).Rank()
}

// decide sets the gate, and puts the report in order.
func (r *run) decide() {
	rep := r.report
	rules, mentioned := map[string]*rule.Rule{}, map[string]bool{}
	for _, each := range r.catalog.Rules {
		rules[each.ID] = each
	}
	for i := range rep.Findings {
		f := &rep.Findings[i]
		f.Blocking = f.Status == StatusNew && r.canBlock(rules[f.Rule])
		mentioned[f.Rule] = true
	}
	sortFindings(rep.Findings)
	slices.SortFunc(rep.NotEvaluated, func(a, b NotEvaluated) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.AssetType, b.AssetType), cmp.Compare(a.Asset, b.Asset), cmp.Compare(a.Reason, b.Reason))
	})
	var omissions []report.Omission
	for _, skipped := range rep.NotEvaluated {
		reason, _, _ := cutLine(skipped.Reason)
		omissions = append(omissions, report.Omission{Subject: rulePrefix + skipped.Rule, Reason: reason})
		rep.Complete = rep.Complete && !skipped.Failure
		mentioned[skipped.Rule] = true
	}
	rep.Omit(omissions...)
	for id := range mentioned {
		info := RuleInfo{ID: id, Handler: rule.Deterministic, Severity: rule.Critical, Description: builtInDescription(id)}
		if each := rules[id]; each != nil {
			info = RuleInfo{id, each.Handler, each.Severity, cmp.Or(text.OneLine(each.Prose()), id), each.Line}
		}
		rep.Rules = append(rep.Rules, info)
	}
	slices.SortFunc(rep.Rules, func(a, b RuleInfo) int { return cmp.Compare(a.ID, b.ID) })
	rep.Stats.Watched = len(r.watched)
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
