package check

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/cache"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/rule"
	"example.com/recount/internal/text"
)

// verdictKind names the cache's folder. Its number is the version of verdict.
const verdictKind = "verdicts-2"

// trial is one asset before the judgement rules that apply to it.
type trial struct {
	change *bundle.Change
	rules  []*rule.Rule
	// shown is the asset as the model is given it.
	shown string
	key   string
	// verdict is nil until there is one; failure then says why.
	verdict *verdict
	failure error
}

// verdict is what a model found in one asset, once checked against the facts.
type verdict struct {
	Claims []claim `json:"claims"`
	// Dropped are the claims on the asset that did not stand.
	Dropped []claim `json:"dropped"`
	// Strays identify the claims of its request that named none of its assets.
	Strays []string `json:"strays"`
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
}

// judge runs the judgement rules. It only ever adds findings.
func (r *run) judge() error {
	var panels []*panel
	for _, assetType := range r.catalog.Config.TypeNames() {
		p := r.newPanel(assetType, r.catalog.Rules)
		if len(p.trials) == 0 {
			continue
		}
		if reason, failure := r.cannotJudge(p); reason != "" {
			r.skipTrials(p.trials, reason, failure)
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

func (r *run) cannotJudge(p *panel) (reason string, failure bool) {
	state := r.catalog.InstructionState(p.assetType)
	if r.catalog.IsSelection() || r.opts.Replay {
		state = rule.Fresh
	}
	file := config.Dir + "/" + rule.InstructionsPath(p.assetType)
	switch {
	case state == rule.Stale:
		return file + " is older than the rules' prose; run `recount rules compile`", true
	case r.opts.Model == nil:
		return noModel, r.opts.RequireModel
	case state == rule.Missing:
		return file + " is missing; run `recount rules compile`", true
	}
	return "", false
}

func (r *run) skipTrials(trials []*trial, reason string, failure bool) {
	changes := map[*rule.Rule][]*bundle.Change{}
	for _, t := range trials {
		for _, each := range t.rules {
			changes[each] = append(changes[each], t.change)
		}
	}
	for each := range changes {
		r.skip(each, changes[each], reason, failure)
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

func (r *run) ask(h *hearing) {
	var answer struct {
		Findings []claim `json:"findings"`
	}
	h.request.Fresh = r.opts.Cache == nil
	if err := r.opts.Model.AskJSON(r.ctx, h.request, &answer); err != nil {
		for _, t := range h.trials {
			t.failure = err
		}
		return
	}
	for _, t := range h.trials {
		t.verdict = &verdict{}
	}
	var strays []string
	for place, c := range answer.Findings {
		c.Rule, c.Quote = strings.TrimSpace(c.Rule), strings.Trim(text.OneLine(c.Quote), `"`)
		i := slices.IndexFunc(h.trials, func(t *trial) bool { return text.OneLine(t.change.Name) == text.OneLine(c.Asset) })
		switch t := h.trials[max(i, 0)]; {
		case i < 0:
			strays = append(strays, fmt.Sprintf("%.16s %d", t.key, place))
		case h.panel.objection(t, c) != "":
			t.verdict.Dropped = append(t.verdict.Dropped, c)
		case !slices.ContainsFunc(t.verdict.Claims, func(other claim) bool { return other.Rule == c.Rule }):
			t.verdict.Claims = append(t.verdict.Claims, c)
		}
	}
	for _, t := range h.trials {
		t.verdict.Strays = strays
		if data, err := json.Marshal(t.verdict); err == nil {
			r.opts.Cache.Put(verdictKind, t.key, data)
		}
	}
}

func (t *trial) rule(id string) *rule.Rule {
	if i := slices.IndexFunc(t.rules, func(each *rule.Rule) bool { return each.ID == id }); i >= 0 {
		return t.rules[i]
	}
	return nil
}

func (r *run) collect(p *panel) {
	failed, strays := map[string][]*trial{}, map[string]bool{}
	for _, t := range p.trials {
		if t.verdict == nil {
			failed[t.failure.Error()] = append(failed[t.failure.Error()], t)
			continue
		}
		r.report.Stats.Dropped += len(t.verdict.Dropped)
		for _, stray := range t.verdict.Strays {
			strays[stray] = true
		}
		for _, each := range t.rules {
			isOfRule := func(c claim) bool { return c.Rule == each.ID }
			// The model saw something and could not show it, which is no all-clear.
			if i := slices.IndexFunc(t.verdict.Dropped, isOfRule); i >= 0 && !slices.ContainsFunc(t.verdict.Claims, isOfRule) {
				r.skip(each, []*bundle.Change{t.change}, "the model's finding was dropped, since it "+p.objection(t, t.verdict.Dropped[i])+"; --no-cache asks again", false)
			} else {
				r.judged[subject{each.ID, t.change.Type, t.change.Name}] = true
			}
		}
		for _, c := range t.verdict.Claims {
			r.report.Findings = append(r.report.Findings, judgedFinding(t, c))
		}
	}
	r.report.Stats.Dropped += len(strays)
	for reason, trials := range failed {
		r.skipTrials(trials, reason, !errors.Is(trials[0].failure, llm.ErrDryRun))
	}
}

func judgedFinding(t *trial, c claim) Finding {
	each := t.rule(c.Rule)
	values := map[string]string{quoteToken: c.Quote}
	for _, token := range tokensToAsk([]*trial{{change: t.change, rules: []*rule.Rule{each}}}) {
		if c.Values[token] != "" && token != "field" {
			values[token] = c.Values[token]
		}
	}
	f := newFinding(each, t.change, values)
	// A model words things differently each time, which must not make another finding.
	f.Quote, f.essence = text.Shorten(c.Quote, 200), ""
	// A field is judged beside the name, so a new name may be the cause.
	isRenamed := t.change.Kind == bundle.Renamed && slices.Contains(each.On, bundle.Renamed)
	if change := t.change; !isRenamed && each.Field != "" && change.Old != nil && change.New != nil && slices.Contains(each.On, bundle.Added) &&
		change.Before.Lookup(each.Field).Equal(change.After.Lookup(each.Field)) && !f.isAboutNewName() {
		f.Status = StatusExisting
	}
	return f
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
