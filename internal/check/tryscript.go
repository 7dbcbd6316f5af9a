package check

import (
	"context"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// Reader shares the checker's parsed files.
func (c *Checker) Reader() *bundle.Reader { return c.reader }

// Change is what the finding is about, or nil for a built-in finding and for
// one that was read from JSON.
func (f Finding) Change() *bundle.Change { return f.change }

// Repeats reports whether two findings of one rule on one asset say the same.
func (f Finding) Repeats(other Finding) bool { return f.essence == other.essence }

// ScriptInput is a script's run on changes that need not have happened.
type ScriptInput struct {
	Changes []bundle.Change
	// Head gives the other assets, and the lists that the map Lists lacks.
	Head  *bundle.Snapshot
	Lists asset.Value
	Today string
}

// RunScript runs a deterministic rule on those of the changes that it applies
// to. It returns every finding, old or new.
func (c *Checker) RunScript(ctx context.Context, each *rule.Rule, input ScriptInput) ([]Finding, []NotEvaluated, error) {
	r := c.newRun(ctx, git.Range{}, Options{Today: input.Today})
	var indexes []int
	for i := range input.Changes {
		if each.Applies(&input.Changes[i]) {
			indexes = append(indexes, i)
		}
	}
	w := newWorld(input.Head, nil)
	for name, entries := range input.Lists.Fields() {
		w.lists[name] = entries
	}
	findings, err := r.evaluate(each, w, &script.Batch{Changes: input.Changes}, indexes)
	if err == nil && w.brokenList != nil {
		err = w.brokenList
	}
	return findings, r.report.NotEvaluated, err
}
