package check

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/cache"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// verdictKind names the cache's folder. Its number is the version of verdict.
const verdictKind = "verdicts-3"

// trial is one asset before the judgement rules that apply to it.
type trial struct {
	change *bundle.Change
	rules  []*rule.Rule
	// shown is the asset as the model is given it, with secrets masked. name and
	// definition are the parts of it that a finding may quote.
	shown, name string
	definition  asset.Value
	key         string
	// verdict is nil until there is one; failure then says why.
	verdict *verdict
	failure error
}

// verdict is what a model found in one asset, once checked against the facts.
type verdict struct {
	Claims []claim `json:"claims"`
	// Dropped are the claims on the asset that did not stand.
	Dropped []claim `json:"dropped"`
	// Strays maps an id for each claim that named no asset of the request to its rule.
	Strays map[string]string `json:"strays"`
}

// claim is a finding as a model gives it.
type claim struct {
	Rule   string            `json:"rule"`
	Asset  string            `json:"asset"`
	Quote  string            `json:"quote"`
	Values map[string]string `json:"values"`
}

// panel judges the assets of one type.
type panel struct {
	assetType    string
	instructions string
	trials       []*trial
	lists        map[string]*modelList
	// withheld says why a list may not be sent.
	withheld map[string]error
}

// judge runs the judgement rules. It only ever adds findings.
func (r *run) judge() error {
	var panels []*panel
	for _, assetType := range r.catalog.Config.TypeNames() {
		p := r.newPanel(assetType, r.catalog.Rules)
		if len(p.trials) == 0 {
			continue
		}
		if reason, fails := r.cannotJudge(p); reason != "" {
			r.skipTrials(p.trials, reason, fails)
			continue
		}
		panels = append(panels, p)
	}
	if err := r.hear(panels); err != nil {
		return err
	}
	return r.failOnOldBrokenList()
}

func (r *run) newPanel(assetType string, rules []*rule.Rule) *panel {
	rules = slices.DeleteFunc(slices.Clone(rules), func(each *rule.Rule) bool { return each.Handler != rule.AI })
	p := &panel{assetType: assetType, instructions: r.catalog.CompiledInstructions(assetType), lists: map[string]*modelList{}}
	p.withheld = map[string]error{}
	// Rules that are being tried out may differ from the committed file.
	if r.catalog.IsSelection() || r.opts.Replay || p.instructions == "" {
		p.instructions = rule.Instructions(rules, assetType)
	}
	for i := range r.changes.Changes {
		change := &r.changes.Changes[i]
		if change.Type != assetType || len(rules) == 0 {
			continue
		}
		if applicable := slices.DeleteFunc(slices.Clone(rules), func(each *rule.Rule) bool { return !each.Applies(change) }); len(applicable) > 0 {
			p.trials = append(p.trials, &trial{change: change, rules: applicable})
		}
	}
	return p
}

const noModel = "no model is set; set LLM_PROVIDER and LLM_MODEL to run judgement rules"

func always(*rule.Rule) bool { return true }

// cannotJudge says why a panel's rules cannot run, and which of them then leave
// the gate incomplete.
func (r *run) cannotJudge(p *panel) (reason string, fails func(*rule.Rule) bool) {
	state := r.catalog.InstructionState(p.assetType)
	if r.catalog.IsSelection() || r.opts.Replay {
		state = rule.Fresh
	}
	file := config.Dir + "/" + rule.InstructionsPath(p.assetType)
	switch {
	case state == rule.Stale:
		return file + " is older than the rules' prose; run `recount rules compile`", always
	case r.opts.Model == nil && r.opts.RequireModel:
		return noModel, always
	case r.opts.Model == nil && r.opts.NoModel:
		return "--no-model leaves out judgement rules", func(*rule.Rule) bool { return false }
	case r.opts.Model == nil:
		return noModel + ", or pass --no-model to go without them", r.canBlock
	case state == rule.Missing:
		return file + " is missing; run `recount rules compile`", always
	}
	return "", nil
}

func (r *run) skipTrials(trials []*trial, reason string, fails func(*rule.Rule) bool) {
	changes := map[*rule.Rule][]*bundle.Change{}
	for _, t := range trials {
		for _, each := range t.rules {
			changes[each] = append(changes[each], t.change)
		}
	}
	for each := range changes {
		r.skip(each, changes[each], reason, fails(each))
	}
}

// hear gets a verdict on every trial, from the cache or the model.
func (r *run) hear(panels []*panel) error {
	var hearings []*hearing
	for _, p := range panels {
		hearings = append(hearings, r.plan(p)...)
	}
	// The client bounds how many are in flight.
	var group errgroup.Group
	group.SetLimit(64)
	for _, h := range hearings {
		group.Go(func() error {
			r.ask(h)
			return r.ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, p := range panels {
		r.collect(p)
	}
	if dropped := r.report.Stats.Dropped; dropped > 0 {
		r.report.Omit(report.Omission{
			Subject: text.Count(dropped, "finding") + " of the model",
			Reason:  "dropped for naming a rule, asset or list entry that was not in the request, or quoting text that is not in the asset",
		})
	}
	return nil
}

// recall looks for an earlier verdict. Its key leaves out the other assets that
// the change adds, so that a second push does not reopen the first one's.
func (r *run) recall(p *panel, t *trial) bool {
	if r.opts.Model == nil {
		return false
	}
	settings := r.opts.Model.Settings()
	parts := []string{settings.Provider, settings.Model, p.instructions, t.shown, strings.Join(tokensToAsk([]*trial{t}), " ")}
	for _, name := range listsOf([]*trial{t}) {
		parts = append(parts, name, p.lists[name].version)
	}
	t.key = cache.Key(parts...)
	var earlier verdict
	data, found := r.opts.Cache.Get(verdictKind, t.key)
	if !found || json.Unmarshal(data, &earlier) != nil ||
		slices.ContainsFunc(earlier.Claims, func(c claim) bool { return p.objection(t, c) != "" }) ||
		slices.ContainsFunc(earlier.Dropped, func(c claim) bool { return p.objection(t, c) == "" }) {
		return false
	}
	t.verdict = &earlier
	return true
}

func (t *trial) rule(id string) *rule.Rule {
	if i := slices.IndexFunc(t.rules, func(each *rule.Rule) bool { return each.ID == id }); i >= 0 {
		return t.rules[i]
	}
	return nil
}

func judgedFinding(t *trial, c claim) Finding {
	each := t.rule(c.Rule)
	values := map[string]string{quoteToken: c.Quote}
	for _, token := range tokensToAsk([]*trial{{change: t.change, rules: []*rule.Rule{each}}}) {
		if c.Values[token] != "" && token != "field" {
			values[token] = c.Values[token]
		}
	}
	f := maskedFinding(each, &masker{change: t.change}, values)
	// A model words things differently each time, which must not make another finding.
	f.Quote, f.essence = text.Shorten(c.Quote, 200), ""
	if isFieldUntouched(each, t.change) && !f.isAboutNewName() {
		f.Status = StatusExisting
	}
	return f
}

// isFieldUntouched reports whether a change leaves alone what a judgement rule
// judges. A field is judged beside the name, so a new name touches it.
func isFieldUntouched(each *rule.Rule, change *bundle.Change) bool {
	isRenamed := change.Kind == bundle.Renamed && slices.Contains(each.On, bundle.Renamed)
	if isRenamed || each.Field == "" || change.Old == nil || change.New == nil || isAboutChange(each) {
		return false
	}
	return change.Before.Lookup(each.Field).Equal(change.After.Lookup(each.Field))
}

// Estimate returns what the judgement rules would send for a change, less the
// verdicts that are in the cache. It sends nothing.
func (c *Checker) Estimate(ctx context.Context, span git.Range, opts Options) (tokens, requests int, err error) {
	r := c.newRun(ctx, span, opts)
	if err := r.compare(); err != nil {
		return 0, 0, fmt.Errorf("estimating tokens: %w", err)
	}
	r.estimating = true
	for _, assetType := range c.catalog.Config.TypeNames() {
		for _, h := range r.plan(r.newPanel(assetType, c.catalog.Rules)) {
			tokens, requests = tokens+h.request.Tokens(), requests+1
		}
	}
	return tokens, requests, nil
}
