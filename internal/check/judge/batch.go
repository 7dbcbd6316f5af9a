package judge

import (
	"cmp"
	"slices"

	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/llm"
)

const (
	// maxAssetTokens is the most that one request holds of assets.
	maxAssetTokens = 10_000
	// maxBatchAssets keeps an answer short enough to finish, and leaves each asset
	// several names of a shortlist.
	maxBatchAssets = 40
)

// batch is the reviews that go to the model in one request.
type batch struct {
	group   *Group
	reviews []*review
	request llm.Request
}

// plan splits the reviews that need the model into batches, and counts those
// whose verdict was in the cache.
func (j *Judge) plan(group *Group) (batches []*batch, cached int) {
	if group.IsEmpty() {
		return nil, 0
	}
	listBytes, assetBytes := j.budget(group)
	var pending []*review
	pendingBytes := 0
	flush := func() {
		if len(pending) > 0 {
			request := j.request(group, pending, listBytes)
			batches = append(batches, &batch{group: group, reviews: pending, request: request})
		}
		pending = nil
		pendingBytes = 0
	}
	for _, rev := range group.reviews {
		rev.failure = j.prepare(group, rev, assetBytes)
		if rev.failure != nil {
			continue
		}
		if j.loadCachedVerdict(group, rev) {
			cached++
			continue
		}
		size := len(rev.prompt) + 1
		// An answer names assets, so two of one name go in different requests.
		sameName := slices.ContainsFunc(pending, func(other *review) bool { return other.name == rev.name })
		if sameName || len(pending) == maxBatchAssets || pendingBytes+size > assetBytes {
			flush()
		}
		pending = append(pending, rev)
		pendingBytes += size
	}
	flush()
	return batches, cached
}

// prepare readies a review to be sent, or returns the first reason why it cannot be.
func (j *Judge) prepare(group *Group, rev *review, assetBytes int) error {
	privateErr := j.checkAssetMayBeSent(rev)
	var diffErr error
	if privateErr == nil && rev.withCode {
		rev.diff, diffErr = j.diffOf(rev.change)
	}
	listErr := j.loadLists(group, rev)
	sizeErr := j.writePrompt(rev, assetBytes)
	return cmp.Or(privateErr, diffErr, listErr, sizeErr)
}

// budget returns how many bytes of lists and of assets fit in one request.
func (j *Judge) budget(group *Group) (listBytes, assetBytes int) {
	// This leaves room for the tags around the data, and for askAgainNotice.
	const framingTokens = 200
	limit := 16_000
	if j.Model != nil {
		limit = j.Model.RequestTokens()
	}
	fixed := llm.Request{System: group.systemPrompt(), Schema: answerSchema(group.reviews)}
	free := limit - framingTokens - fixed.Tokens()
	listTokens := 0
	if len(listNames(group.reviews...)) > 0 {
		listTokens = max(0, min(reflist.ModelTokens, free/3))
	}
	assetTokens := min(maxAssetTokens, free-listTokens)
	return listTokens * llm.BytesPerToken, assetTokens * llm.BytesPerToken
}
