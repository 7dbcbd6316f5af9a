package check

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/text"
)

const askAgainNotice = "An earlier answer had a finding whose asset, rule, quote or match was not copied exactly. " +
	"Give every finding that holds, and copy each of these character for character."

// ask gets a hearing's verdicts. If a finding is dropped, it asks once more.
func (r *run) ask(h *hearing) {
	h.request.Fresh = r.opts.Cache == nil
	if err := r.askOnce(h, h.request); err != nil {
		for _, t := range h.trials {
			t.failure = err
		}
		return
	}
	if slices.ContainsFunc(h.trials, r.hasDoubt) {
		again := h.request
		again.System += "\n\n" + askAgainNotice
		if r.askOnce(h, again) != nil {
			// The first answer stands for this run, and is not kept for the next.
			return
		}
	}
	for _, t := range h.trials {
		if data, err := json.Marshal(t.verdict); err == nil {
			r.opts.Cache.Put(verdictKind, t.key, data)
		}
	}
}

// askOnce adds the claims that stand to the trials' verdicts, and replaces those
// that were dropped.
func (r *run) askOnce(h *hearing, request llm.Request) error {
	var answer struct {
		Findings []claim `json:"findings"`
	}
	if err := r.opts.Model.AskJSON(r.ctx, request, &answer); err != nil {
		return err
	}
	strays := map[string]string{}
	byName := map[string]*trial{}
	for _, t := range h.trials {
		if t.verdict == nil {
			t.verdict = &verdict{}
		}
		t.verdict.Dropped, t.verdict.Strays = nil, strays
		byName[text.OneLine(t.name)] = t
	}
	for place, c := range answer.Findings {
		c.Rule, c.Quote = strings.TrimSpace(c.Rule), strings.Trim(text.OneLine(c.Quote), `"`)
		t := byName[text.OneLine(c.Asset)]
		switch {
		case t == nil:
			strays[fmt.Sprintf("%.16s %d", h.trials[0].key, place)] = c.Rule
		case h.panel.objection(t, c) != "":
			t.verdict.Dropped = append(t.verdict.Dropped, c)
		case !t.verdict.finds(c.Rule):
			t.verdict.Claims = append(t.verdict.Claims, c)
		}
	}
	return nil
}

func (v *verdict) finds(id string) bool {
	return slices.ContainsFunc(v.Claims, func(c claim) bool { return c.Rule == id })
}

func (r *run) hasDoubt(t *trial) bool {
	return slices.ContainsFunc(t.rules, func(each *rule.Rule) bool { return r.doubt(t, each) != nil })
}

// doubt returns a dropped claim that may have been a rule's finding on a trial's
// asset, or nil. The model saw something and could not show it, which is no all-clear.
func (r *run) doubt(t *trial, each *rule.Rule) *claim {
	if t.verdict.finds(each.ID) {
		return nil
	}
	mayMean := func(id string) bool { return id == each.ID || t.rule(id) == nil && r.catalog.Find(id) == nil }
	for _, c := range t.verdict.Dropped {
		if mayMean(c.Rule) {
			return &c
		}
	}
	for _, id := range t.verdict.Strays {
		if mayMean(id) {
			return &claim{}
		}
	}
	return nil
}

// collect puts a panel's verdicts in the report.
func (r *run) collect(p *panel) {
	failed, strays := map[string][]*trial{}, map[string]bool{}
	for _, t := range p.trials {
		if t.verdict == nil {
			failed[t.failure.Error()] = append(failed[t.failure.Error()], t)
			continue
		}
		r.report.Stats.Dropped += len(t.verdict.Dropped)
		for stray := range t.verdict.Strays {
			strays[stray] = true
		}
		for _, each := range t.rules {
			r.noteJudged(p, t, each)
		}
		for _, c := range t.verdict.Claims {
			r.report.Findings = append(r.report.Findings, judgedFinding(t, c))
		}
	}
	r.report.Stats.Dropped += len(strays)
	for reason, trials := range failed {
		r.skipTrials(trials, reason, func(each *rule.Rule) bool {
			if errors.Is(trials[0].failure, errWithheld) {
				return r.canBlock(each)
			}
			return !errors.Is(trials[0].failure, llm.ErrDryRun)
		})
	}
}

func (r *run) noteJudged(p *panel, t *trial, each *rule.Rule) {
	dropped := r.doubt(t, each)
	if dropped == nil {
		r.judged[subject{each.ID, t.change.Type, t.change.Name}] = true
		return
	}
	objection := "names an asset that was not in the request"
	if dropped.Asset != "" {
		objection = p.objection(t, *dropped)
	}
	// Had the finding stood, it might have been an old one.
	wouldBlock := r.canBlock(each) && !isFieldUntouched(each, t.change)
	reason := "the model's finding was dropped, since it " + objection + "; --no-cache asks again"
	r.skip(each, []*bundle.Change{t.change}, reason, wouldBlock)
}
