package check_test

import (
	"slices"
	"testing"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/git/gittest"
)

func TestEveryPackRulePassesAHitAndANearMiss(t *testing.T) {
	repo := gittest.New(t).Open()
	for _, name := range rule.Packs() {
		catalog, err := rule.LoadPack(name)
		if err == nil {
			err = catalog.RequireScripts()
		}
		if err != nil {
			t.Fatal(err)
		}
		checker := check.New(repo, catalog)
		defer checker.Close()
		for _, each := range catalog.Rules {
			hit := func(e rule.Example) bool { return e.Findings > 0 }
			miss := func(e rule.Example) bool { return e.Findings == 0 }
			if !slices.ContainsFunc(each.Examples, hit) || !slices.ContainsFunc(each.Examples, miss) {
				t.Errorf("%s/%s needs an example with findings and one without", name, each.ID)
			}
			if each.Handler == rule.AI {
				continue
			}
			results, err := checker.RunExamples(t.Context(), each, repo.EmptyTree(), check.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, result := range results {
				if !result.Passed() || len(result.Unfilled) > 0 {
					t.Errorf("%s/%s, line %d: want %d findings, got %+v; not evaluated %v; unfilled %v",
						name, each.ID, result.Example.Line, result.Example.Findings,
						result.Findings, result.NotEvaluated, result.Unfilled)
				}
			}
		}
	}
}
