package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/text"
)

// verdictCacheKind names the cache's folder. Its number is the version of verdict.
const verdictCacheKind = "verdicts-3"

const askAgainNotice = "An earlier answer had a finding whose asset, rule, quote or match was not copied exactly. " +
	"Give every finding that holds, and copy each of these character for character."

// verdict is what a model found in one asset, once checked against the asset.
type verdict struct {
	Claims []claim `json:"claims"`
	// Dropped are the claims that the asset does not support.
	Dropped []claim `json:"dropped"`
	// Unmatched has the rule of each claim that named no asset of the request,
	// under an id for that claim.
	Unmatched map[string]string `json:"strays"`
}

// claim is a finding as a model gives it.
type claim struct {
	Rule   string            `json:"rule"`
	Asset  string            `json:"asset"`
	Quote  string            `json:"quote"`
	Values map[string]string `json:"values"`
}

func (v *verdict) hasClaim(ruleID string) bool {
	return slices.ContainsFunc(v.Claims, func(c claim) bool { return c.Rule == ruleID })
}

// loadCachedVerdict sets a review's cache key, and reports whether it found a
// verdict there. The key leaves out the other assets of the request, so that a
// second push does not ask again about those of the first.
func (j *Judge) loadCachedVerdict(group *Group, rev *review) bool {
	if j.Model == nil {
		return false
	}
	settings := j.Model.Settings()
	tokens := strings.Join(tokensToAsk(rev), " ")
	parts := []string{settings.Provider, settings.Model, group.instructions, rev.prompt, tokens}
	for _, name := range listNames(rev) {
		parts = append(parts, name, group.lists[name].version)
	}
	rev.cacheKey = cache.Key(parts...)
	var cached verdict
	data, found := j.Cache.Get(verdictCacheKind, rev.cacheKey)
	if !found || json.Unmarshal(data, &cached) != nil {
		return false
	}
	// A list entry that a claim names may have come or gone since.
	isSupported := func(c claim) bool { return group.dropReason(rev, c) == "" }
	isUnsupported := func(c claim) bool { return !isSupported(c) }
	if slices.ContainsFunc(cached.Claims, isUnsupported) || slices.ContainsFunc(cached.Dropped, isSupported) {
		return false
	}
	rev.verdict = &cached
	return true
}

// ask gets a batch's verdicts. If a claim is dropped, it asks once more.
func (j *Judge) ask(ctx context.Context, b *batch) {
	b.request.Fresh = j.Cache == nil
	if err := j.askOnce(ctx, b, b.request); err != nil {
		for _, rev := range b.reviews {
			rev.failure = err
		}
		return
	}
	if slices.ContainsFunc(b.reviews, j.isUndecided) {
		again := b.request
		again.System += "\n\n" + askAgainNotice
		if j.askOnce(ctx, b, again) != nil {
			// The first answer stands for this run, and is not kept for the next.
			return
		}
	}
	for _, rev := range b.reviews {
		data, err := json.Marshal(rev.verdict, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
		if err == nil {
			j.Cache.Put(verdictCacheKind, rev.cacheKey, data)
		}
	}
}

// askOnce adds the supported claims to the reviews' verdicts, and replaces
// their dropped ones.
func (j *Judge) askOnce(ctx context.Context, b *batch, request llm.Request) error {
	var answer struct {
		Findings []claim `json:"findings"`
	}
	if err := j.Model.AskJSON(ctx, request, &answer); err != nil {
		return err
	}
	unmatched := map[string]string{}
	byName := map[string]*review{}
	for _, rev := range b.reviews {
		if rev.verdict == nil {
			rev.verdict = &verdict{}
		}
		rev.verdict.Dropped = nil
		rev.verdict.Unmatched = unmatched
		byName[text.OneLine(rev.name)] = rev
	}
	for i, c := range answer.Findings {
		c.Rule = strings.TrimSpace(c.Rule)
		c.Quote = strings.Trim(text.OneLine(c.Quote), `"`)
		rev := byName[text.OneLine(c.Asset)]
		switch {
		case rev == nil:
			id := fmt.Sprintf("%.16s %d", b.reviews[0].cacheKey, i)
			unmatched[id] = c.Rule
		case b.group.dropReason(rev, c) != "":
			rev.verdict.Dropped = append(rev.verdict.Dropped, c)
		case !rev.verdict.hasClaim(c.Rule):
			rev.verdict.Claims = append(rev.verdict.Claims, c)
		}
	}
	return nil
}

func (j *Judge) isUndecided(rev *review) bool {
	return slices.ContainsFunc(rev.rules, func(r *rule.Rule) bool { return j.droppedClaim(rev, r) != nil })
}

// droppedClaim returns a dropped claim that may have been the rule's finding on
// the review's asset, or nil. The claim is empty if it named an unknown asset.
func (j *Judge) droppedClaim(rev *review, r *rule.Rule) *claim {
	if rev.verdict.hasClaim(r.ID) {
		return nil
	}
	// An id that no rule has may be a misspelling of any.
	mayMeanRule := func(id string) bool {
		isUnknown := rev.findRule(id) == nil && j.Catalog.Find(id) == nil
		return id == r.ID || isUnknown
	}
	for _, c := range rev.verdict.Dropped {
		if mayMeanRule(c.Rule) {
			return &c
		}
	}
	for _, id := range rev.verdict.Unmatched {
		if mayMeanRule(id) {
			return &claim{}
		}
	}
	return nil
}
