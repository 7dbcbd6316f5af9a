package check

import (
	"fmt"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// markExisting marks the findings that their assets had before the change. It
// runs the rule on the old version of each, presented once as each kind of
// change. A finding is existing only if every run has it: a rule that compares
// before with after may flag an added asset, but not one modified in nothing.
func (r *run) markExisting(rl *rule.Rule, findings []Finding, kinds ...change.Kind) error {
	batch, firstIndex := oldVersions(findings, kinds)
	counts, err := r.countBaseFindings(rl, batch)
	for i := range findings {
		f := &findings[i]
		first, hasOldVersion := firstIndex[f.change.Old]
		if !hasOldVersion || f.isAboutNewName() {
			continue
		}
		// Each old finding accounts for only one of several that are the same.
		inEveryRun := true
		for offset := range kinds {
			key := baseFinding{first + offset, f.identity}
			counts[key]--
			if counts[key] < 0 {
				inEveryRun = false
			}
		}
		if inEveryRun {
			f.Status = StatusExisting
		}
	}
	return err
}

// oldVersions returns a batch with the old version of each finding's asset, once
// for each kind, and the index at which each asset's changes start.
func oldVersions(findings []Finding, kinds []change.Kind) (*script.Batch, map[*asset.Asset]int) {
	batch := &script.Batch{}
	firstIndex := map[*asset.Asset]int{}
	for i := range findings {
		old := findings[i].change.Old
		_, isQueued := firstIndex[old]
		if old == nil || isQueued || findings[i].Removed {
			continue
		}
		firstIndex[old] = len(batch.Changes)
		for _, kind := range kinds {
			before := old
			if kind == change.Added {
				before = nil
			}
			batch.Changes = append(batch.Changes, change.New(findings[i].AssetType, before, old))
		}
	}
	return batch, firstIndex
}

// baseFinding is a finding on the change at one index of a batch.
type baseFinding struct {
	index    int
	identity string
}

// countBaseFindings runs a rule on a whole batch at the base.
func (r *run) countBaseFindings(rl *rule.Rule, batch *script.Batch) (map[baseFinding]int, error) {
	indexes := make([]int, len(batch.Changes))
	for i := range indexes {
		indexes[i] = i
	}
	outcome, err := r.execute(rl, r.base, batch, indexes)
	counts := map[baseFinding]int{}
	failure := outcome.Stopped
	for _, result := range outcome.Results {
		c := &batch.Changes[result.Index]
		if result.Failure != "" {
			failure = r.base.maskerFor(rl, c).Text(result.Failure)
		}
		for _, values := range result.Findings {
			counts[baseFinding{result.Index, newFinding(rl, c, values).identity}]++
		}
	}
	if reason, _, _ := strings.Cut(failure, "\n"); reason != "" {
		r.report.Omit(report.Omission{
			Subject: "the base",
			Reason:  fmt.Sprintf("%s failed there (%s), so some old findings may count as new", rl.ID, reason),
		})
	}
	return counts, err
}
