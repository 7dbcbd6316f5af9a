package backtest

import (
	"cmp"
	"context"
	"slices"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// Recent returns the last commits that edit what the rules read, the newest first. A
// repository's first commit is none of them, since it was no change that anybody accepted.
func (b *Backtest) Recent(limit int) []git.Commit {
	irrelevant := b.irrelevantCommits()
	var commits []git.Commit
	for _, commit := range slices.Backward(b.commits) {
		if len(commits) < limit && len(commit.Parents) > 0 && !irrelevant[commit.ID] {
			commits = append(commits, commit)
		}
	}
	return commits
}

// RunNewestFirst replays commits until ctx ends, and reports on those that it finished. It
// calls done after each. Where Run follows a finding from commit to commit, this looks only at
// the tip, so it can stop anywhere; an asset that was renamed counts as removed.
func (b *Backtest) RunNewestFirst(ctx context.Context, commits []git.Commit, done func()) *Report {
	v := b.variants[0]
	b.project.Checker.SetCatalog(v.catalog)
	tip := &tipAssets{snapshot: b.project.Checker.Reader().At(ctx, b.report.Head), byKey: map[assetKey]*asset.Asset{}}
	for _, commit := range commits {
		finished := len(v.flagged)
		err := b.replayAgainstTip(ctx, commit, tip)
		if err != nil || ctx.Err() != nil {
			v.flagged = v.flagged[:finished]
		}
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			b.report.Omit(report.Omission{Subject: "replaying commit " + git.Short(commit.ID), Reason: err.Error()})
		}
		b.report.Commits++
		done()
	}
	slices.Reverse(v.flagged)
	b.report.Runs = []Run{v.summarise()}
	return b.report
}

func (b *Backtest) replayAgainstTip(ctx context.Context, commit git.Commit, tip *tipAssets) error {
	v := b.variants[0]
	span, options := b.at(commit)
	rep, err := b.project.Checker.Run(ctx, span, options)
	if err != nil {
		return err
	}
	v.tracker = tracker{}
	b.record(v, commit, options.Today, rep.Findings)
	for _, group := range v.tracker.open {
		last := cmp.Or(group.original.New, group.original.Old)
		if group.current, err = tip.find(keyOf(group.original.Type, last)); err != nil {
			return err
		}
	}
	atTip := rechecker{checker: b.project.Checker, head: tip.snapshot, headID: b.report.Head, today: options.Today}
	return atTip.recheck(ctx, v.tracker.open, "")
}

// tipAssets looks up the assets of the newest commit.
type tipAssets struct {
	snapshot *catalog.Snapshot
	indexed  []string
	byKey    map[assetKey]*asset.Asset
}

// find returns nil for an asset that is gone.
func (t *tipAssets) find(key assetKey) (*asset.Asset, error) {
	if !slices.Contains(t.indexed, key.assetType) {
		set, err := t.snapshot.Assets(key.assetType)
		if err != nil {
			return nil, err
		}
		for _, a := range set.Assets {
			t.byKey[keyOf(key.assetType, a)] = a
		}
		t.indexed = append(t.indexed, key.assetType)
	}
	return t.byKey[key], nil
}
