// Package judge asks a model whether changed assets break the judgement rules.
// It decides what may be sent, splits the assets into requests, checks each
// claim of the model against the asset, and caches the verdicts. What a verdict
// means for the gate is left to package check.
package judge

import (
	"context"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/change"
	"example.com/recount/internal/change/excerpt"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// Judge judges the assets of one change. Use it for one Run or Estimate.
type Judge struct {
	Repo    *git.Repo
	Range   git.Range
	Catalog *rule.Catalog
	// Model may be nil for Estimate only.
	Model *llm.Client
	// Cache holds verdicts. If it is nil, the model is asked afresh.
	Cache *cache.Store
	// Head gives the reference lists. Base gives them as they were before the
	// change, and is nil in an audit or an example.
	Head, Base script.Snapshot
	// Excerpts reads an asset's source, for the rules that are shown it.
	Excerpts func(*change.Change) (excerpt.Pair, error)

	// private is read when it is first needed.
	private   *config.PrivateFiles
	omissions []report.Omission
}

// Group is the changed assets of one type, which share a model's instructions.
type Group struct {
	assetType    string
	instructions string
	reviews      []*review
	lists        map[string]*referenceList
	// privateLists says why a list may not be sent.
	privateLists map[string]error
}

// review is the judgement of one asset by all the rules that apply to it.
type review struct {
	change *change.Change
	rules  []*rule.Rule
	// withCode is true if the rules are shown the diff. Others get a review of their own.
	withCode bool
	diff     string
	// prompt is the asset as the model is given it, with secrets masked. name and
	// definition are the parts of it that a finding may quote.
	prompt, name string
	definition   asset.Value
	cacheKey     string
	// verdict is nil until there is one; failure then says why.
	verdict *verdict
	failure error
}

// NewGroup pairs the changes of one type with the judgement rules, among those
// given, that apply to them.
func NewGroup(assetType, instructions string, rules []*rule.Rule, changes []change.Change) *Group {
	group := &Group{
		assetType:    assetType,
		instructions: instructions,
		lists:        map[string]*referenceList{},
		privateLists: map[string]error{},
	}
	group.addReviews(rules, changes, false)
	group.addReviews(rules, changes, true)
	return group
}

// addReviews adds a review of each change by the rules that are, or are not, shown code.
func (g *Group) addReviews(rules []*rule.Rule, changes []change.Change, withCode bool) {
	for i := range changes {
		c := &changes[i]
		if c.Type != g.assetType {
			continue
		}
		var applicable []*rule.Rule
		for _, r := range rules {
			if r.Handler == rule.AI && r.Code == withCode && r.Applies(c) {
				applicable = append(applicable, r)
			}
		}
		if len(applicable) > 0 {
			g.reviews = append(g.reviews, &review{change: c, rules: applicable, withCode: withCode})
		}
	}
}

// IsEmpty reports whether the group has nothing to judge.
func (g *Group) IsEmpty() bool { return len(g.reviews) == 0 }

// ChangesByRule returns the changes that each rule has to judge.
func (g *Group) ChangesByRule() map[*rule.Rule][]*change.Change {
	return changesByRule(g.reviews)
}

func changesByRule(reviews []*review) map[*rule.Rule][]*change.Change {
	changes := map[*rule.Rule][]*change.Change{}
	for _, rev := range reviews {
		for _, r := range rev.rules {
			changes[r] = append(changes[r], rev.change)
		}
	}
	return changes
}

// findRule returns the review's rule with this id, or nil.
func (rev *review) findRule(id string) *rule.Rule {
	for _, r := range rev.rules {
		if r.ID == id {
			return r
		}
	}
	return nil
}

// Run gets a verdict on every asset, from the cache or the model. A model that
// fails is in the result; the only error is the end of ctx.
func (j *Judge) Run(ctx context.Context, groups ...*Group) (*Result, error) {
	var batches []*batch
	for _, group := range groups {
		planned, cached := j.plan(group)
		batches = append(batches, planned...)
		if cached > 0 {
			j.Model.CountCached((cached + maxBatchAssets - 1) / maxBatchAssets)
		}
	}
	// The client bounds how many requests are in flight.
	var workers errgroup.Group
	workers.SetLimit(64)
	for _, b := range batches {
		workers.Go(func() error {
			j.ask(ctx, b)
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	result := j.collect(groups)
	j.checkWording(ctx, result.Findings)
	result.Omissions = j.omissions
	return result, ctx.Err()
}

// Estimate returns what Run would send, less the verdicts that are in the cache.
// It sends nothing.
func (j *Judge) Estimate(groups ...*Group) (tokens, requests int) {
	for _, group := range groups {
		batches, _ := j.plan(group)
		for _, b := range batches {
			tokens += b.request.Tokens()
			requests++
		}
	}
	return tokens, requests
}

func (j *Judge) omit(subject, reason string) {
	j.omissions = append(j.omissions, report.Omission{Subject: subject, Reason: reason})
}
