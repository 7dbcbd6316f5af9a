package check

import (
	"context"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/excerpt"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/check/judge"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// ExampleResult is what a rule made of one of its examples.
type ExampleResult struct {
	Example rule.Example
	// Findings are all that the rule reported, old or new.
	Findings     []Finding
	NotEvaluated []NotEvaluated
	// Unfilled lists the message's tokens that some finding had no value for.
	Unfilled []string
}

// Passed reports whether the rule ran, and found neither more nor less than it should.
func (e ExampleResult) Passed() bool {
	return len(e.NotEvaluated) == 0 && len(e.Findings) == e.Example.Findings
}

// RunExamples runs a rule, which need not be in the catalog or up to date, on
// its examples. What they do not bring comes from the commit or tree.
func (c *Checker) RunExamples(
	ctx context.Context, rl *rule.Rule, treeish string, opts Options,
) ([]ExampleResult, error) {
	defer c.runner.Trim()
	snapshot := c.reader.At(ctx, treeish)
	var results []ExampleResult
	for _, example := range rl.Examples {
		r := c.newRun(ctx, git.Range{Head: treeish}, opts)
		if err := r.runExample(rl.WithParams(example.Params), example, snapshot); err != nil {
			return nil, err
		}
		result := ExampleResult{Example: example, Findings: r.report.Findings, NotEvaluated: r.report.NotEvaluated}
		for _, f := range result.Findings {
			result.Unfilled = append(result.Unfilled, f.unfilled...)
		}
		slices.Sort(result.Unfilled)
		result.Unfilled = slices.Compact(result.Unfilled)
		results = append(results, result)
	}
	return results, nil
}

func (r *run) runExample(rl *rule.Rule, example rule.Example, snapshot *catalog.Snapshot) (err error) {
	r.changes = &script.Batch{Changes: []change.Change{example.AsChange()}}
	c := &r.changes.Changes[0]
	if c.Path == "" && !c.IsChangeset() {
		// An example that names no file is taken to be within the rule's paths.
		rl.Paths = nil
	}
	if !rl.Applies(c) {
		return nil
	}
	r.head = r.exampleView(example, c, snapshot)
	switch {
	case rl.Handler == rule.Deterministic:
		r.report.Findings, err = r.evaluate(rl, r.head, r.changes, []int{0})
	case r.opts.Model == nil:
		r.skip(rl, []*change.Change{c}, noModel, true)
	default:
		rules := []*rule.Rule{rl}
		err = r.judge(judge.NewGroup(c.Type, rule.Instructions(rules, c.Type), rules, r.changes.Changes))
	}
	return err
}

// exampleView is the snapshot, with what the example brings in place of its own.
func (r *run) exampleView(example rule.Example, c *change.Change, snapshot *catalog.Snapshot) *snapshotView {
	view := newSnapshotView(snapshot, nil)
	view.example = c
	view.exampleSource = excerpt.Pair{
		Before: excerpt.NewFile(r.ctx, c.Path, example.OldSource).Whole(),
		After:  excerpt.NewFile(r.ctx, c.Path, example.Source).Whole(),
	}
	for assetType, definitions := range example.Assets.Fields() {
		var assets []*asset.Asset
		for name, definition := range definitions.Fields() {
			if definition.Kind() == asset.Null {
				definition = asset.NewMap()
			}
			assets = append(assets, &asset.Asset{Name: name, Definition: definition})
		}
		assets = view.withExample(assetType, assets)
		view.sets[assetType] = &script.AssetSet{Assets: assets}
		for _, list := range r.catalog.Config.Lists {
			if list.Assets == assetType {
				view.lists[list.Name] = reflist.FromAssets(assets, list.Fields)
			}
		}
	}
	for name, entries := range example.Reference.Fields() {
		if entries.Kind() != asset.List {
			entries = asset.NewList()
		}
		view.lists[name] = entries
	}
	return view
}
