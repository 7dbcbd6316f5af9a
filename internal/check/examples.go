package check

import (
	"context"
	"slices"

	"example.com/recount/internal/bundle"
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
func (c *Checker) RunExamples(ctx context.Context, each *rule.Rule, treeish string, opts Options) ([]ExampleResult, error) {
	defer c.runner.Trim()
	snapshot := c.reader.At(ctx, treeish)
	var results []ExampleResult
	for _, example := range each.Examples {
		r := c.newRun(ctx, git.Range{Head: treeish}, opts)
		if err := r.runExample(each.WithParams(example.Params), example, snapshot); err != nil {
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

func (r *run) runExample(each *rule.Rule, example rule.Example, snapshot *bundle.Snapshot) (err error) {
	r.changes = &script.Batch{Changes: []bundle.Change{example.AsChange()}}
	change := &r.changes.Changes[0]
	if !each.Applies(change) {
		return nil
	}
	r.head = r.exampleWorld(example, change, snapshot)
	switch {
	case each.Handler == rule.Deterministic:
		r.report.Findings, err = r.evaluate(each, r.head, r.changes, []int{0})
	case r.opts.Model == nil:
		r.skip(each, []*bundle.Change{change}, noModel, true)
	default:
		p := r.newPanel(change.Type, []*rule.Rule{each})
		p.instructions = rule.Instructions([]*rule.Rule{each}, change.Type)
		err = r.hear([]*panel{p})
	}
	return err
}

// exampleWorld is the snapshot, with what the example brings in place of its own.
func (r *run) exampleWorld(example rule.Example, change *bundle.Change, snapshot *bundle.Snapshot) *world {
	w := newWorld(snapshot, nil)
	w.own = change
	for assetType, definitions := range example.Assets.Fields() {
		var assets []*asset.Asset
		for name, definition := range definitions.Fields() {
			if definition.Kind() == asset.Null {
				definition = asset.NewMap()
			}
			assets = append(assets, &asset.Asset{Name: name, Definition: definition})
		}
		assets = w.withOwn(assetType, assets)
		w.batches[assetType] = addedBatch(assetType, assets)
		for _, list := range r.catalog.Config.Lists {
			if list.Assets == assetType {
				w.lists[list.Name] = bundle.ListOfAssets(assets, list.Fields)
			}
		}
	}
	for name, entries := range example.Reference.Fields() {
		if w.lists[name] = entries; entries.Kind() != asset.List {
			w.lists[name] = asset.NewList()
		}
	}
	return w
}
