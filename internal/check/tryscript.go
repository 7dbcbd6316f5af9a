package check

import (
	"context"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// ScriptInput is changes to try a script on, which need not have happened.
type ScriptInput struct {
	Changes []change.Change
	// Head gives the other assets, and the lists that the map Lists lacks.
	Head  *catalog.Snapshot
	Lists asset.Value
	Today string
}

// RunScript runs a deterministic rule on those of the changes that it applies
// to. It returns every finding, old or new.
func (c *Checker) RunScript(
	ctx context.Context, rl *rule.Rule, input ScriptInput,
) ([]Finding, []NotEvaluated, error) {
	r := c.newRun(ctx, git.Range{}, Options{Today: input.Today})
	indexes := applicableIndexes(rl, input.Changes)
	view := newSnapshotView(input.Head, nil)
	for name, entries := range input.Lists.Fields() {
		view.lists[name] = entries
	}
	findings, err := r.evaluate(rl, view, &script.Batch{Changes: input.Changes}, indexes)
	if err == nil && view.brokenList != nil {
		err = view.brokenList
	}
	return findings, r.report.NotEvaluated, err
}
