package setup

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/git/gittest"
)

func TestAConventionIsAdviceOnlyWhereItIsIgnored(t *testing.T) {
	for name, test := range map[string]struct {
		replayed, ignored, fixed, breaking int
		want                               string
	}{
		"never broken":               {replayed: 100},
		"one slip in a long history": {replayed: 100, ignored: 1},
		"one slip in a short one":    {replayed: 5, ignored: 1, want: "blocked 1 of the last 5"},
		"a habit":                    {replayed: 100, ignored: 2, fixed: 1, want: "fixed in 1, and still stand in 2"},
		"mostly fixed":               {replayed: 100, ignored: 2, fixed: 3, breaking: 20},
		"a few old assets":           {breaking: 10},
		"many old assets":            {breaking: 11, want: "11 of the 100 assets"},
	} {
		seen := &observations{
			records: map[ruleOnType]*record{}, assets: map[string]int{"event": 100}, replayed: test.replayed,
		}
		r := seen.of("rule", "event")
		for i := range test.ignored {
			r.ignored[fmt.Sprint("ignored", i)] = true
		}
		for i := range test.fixed {
			r.fixed[fmt.Sprint("fixed", i)] = true
		}
		for i := range test.breaking {
			r.breaking[scopedName{name: fmt.Sprint(i)}] = true
		}
		got := seen.reasonForAdvice(r, "event")
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAPropertyThatNobodyDescribesNeedsNoDescription(t *testing.T) {
	repo := gittest.New(t)
	for _, event := range []string{"sold", "hired", "moored"} {
		repo.Write("events/"+event+".yaml", "description: A boat\nproperties:\n"+
			"  eventName: {type: string}\n  crewSize: {type: int, description: People aboard}\n")
	}
	plan, err := Propose(t.Context(), repo.Open(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(plan.Audit.Findings) > 0 || !slices.Contains(plan.Rules, "missing_description_property") {
		t.Errorf("got the rules %v and the findings %v", plan.Rules, plan.Audit.Findings)
	}
}

func TestAFewDottedNamesDoNotMakeDotCase(t *testing.T) {
	for want, assetNames := range map[string][]string{
		"snake_case": {"crew_size", "hull_length", "mast", "sail_area", "boat.name"},
		"dot.case":   {"boat.crew_size", "boat.name", "mast", "sail_area"},
	} {
		if got := dominantCasing(assetNames); got != want {
			t.Errorf("%v: got %q, want %q", assetNames, got, want)
		}
	}
}

func TestARuleAboutChangesBlocksOnlyOnEnoughHistory(t *testing.T) {
	pack, err := rule.LoadPack("openapi")
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		id                   string
		replayed             int
		isCutShort, isAdvice bool
	}{
		{"response_widened", 3, true, true},
		{"response_widened", 3, false, false},
		{"response_widened", 30, true, false},
		{"path_parameter_mismatch", 3, true, false},
	} {
		seen := &observations{records: map[ruleOnType]*record{}, replayed: test.replayed, isCutShort: test.isCutShort}
		if got := seen.decide(choice{id: test.id, original: pack.Find(test.id)}); got[0].isAdvice != test.isAdvice {
			t.Errorf("%+v: got %q", test, got[0].evidence)
		}
	}
}
