package author

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
)

// TestStatus is how a rule did on its examples.
type TestStatus string

// The statuses.
const (
	TestPassed TestStatus = "passed"
	TestFailed TestStatus = "failed"
	// TestUntested is a rule with no examples.
	TestUntested TestStatus = "untested"
	// TestSkipped is a judgement rule on which no model answered.
	TestSkipped TestStatus = "skipped"
)

// TestReport is the result of running rules' examples.
type TestReport struct {
	report.Header
	Rules []RuleTest `json:"rules"`
	Model *llm.Usage `json:"model"`
}

// RuleTest is one rule's result.
type RuleTest struct {
	Rule    string       `json:"rule"`
	Handler rule.Handler `json:"handler"`
	Status  TestStatus   `json:"status"`
	Reason  string       `json:"reason"`
	// Warnings are weaknesses of the examples, which fail nothing.
	Warnings []string `json:"warnings"`
	// Pack is set when the examples are those of the pack that the rule uses.
	Pack string `json:"pack"`
	// UntestedParams are those that the rule changes and the pack's examples do not use.
	UntestedParams []string      `json:"untested_params"`
	Examples       []ExampleTest `json:"examples"`
	// Runs is how often each example ran.
	Runs int `json:"runs"`
	// Accuracy is the share of verdicts that were right, and FlipRate the share
	// that differed from the run before on the same example.
	Accuracy float64 `json:"accuracy"`
	FlipRate float64 `json:"flip_rate"`
}

// ExampleTest is one example's result.
type ExampleTest struct {
	Name          string `json:"name"`
	Line          int    `json:"line"`
	ModelLabelled bool   `json:"model_labelled"`
	Expected      int    `json:"expected"`
	// Found has the number of findings in each run.
	Found  []int `json:"found"`
	Passed bool  `json:"passed"`
	Flips  int   `json:"flips"`
	// Problem is that of the first run that failed.
	Problem string `json:"problem"`
	// Unfilled lists the tokens of the message that had no value.
	Unfilled []string `json:"unfilled"`
}

// Count returns how many rules have this status.
func (r *TestReport) Count(status TestStatus) int {
	count := 0
	for _, test := range r.Rules {
		if test.Status == status {
			count++
		}
	}
	return count
}

// Test runs the examples of the named rules, or of all. With repeat above zero,
// each example of a judgement rule is put to the model that many times, uncached.
func (p *Author) Test(ctx context.Context, ids []string, repeat int) (*TestReport, error) {
	selected, err := p.Catalog.Only(ids...)
	if err != nil {
		return nil, err
	}
	judgement := slices.ContainsFunc(selected.Rules, func(r *rule.Rule) bool { return r.Handler == rule.AI })
	if p.Model == nil && judgement && (len(ids) > 0 || repeat > 0) {
		return nil, &project.NoModelError{
			Work: "testing a judgement rule",
			Instead: "`recount rules test` tests the deterministic rules, " +
				"and --dry-run shows what a model would be asked",
		}
	}
	rep := &TestReport{Header: report.NewHeader("rules test")}
	for _, r := range selected.Rules {
		test, err := p.testRule(ctx, r, repeat)
		if err != nil {
			return nil, err
		}
		switch {
		case test.Status == TestSkipped && p.Model != nil:
			rep.Fail("rule "+r.ID, test.Reason)
		case test.Status == TestSkipped, test.Status == TestUntested:
			rep.Omit(report.Omission{Subject: "rule " + r.ID, Reason: test.Reason})
		}
		rep.Rules = append(rep.Rules, test)
	}
	slices.SortFunc(rep.Rules, func(a, b RuleTest) int { return strings.Compare(a.Rule, b.Rule) })
	if p.Model != nil {
		rep.Model = p.Model.Usage()
	}
	return rep, nil
}

// packRuleFor returns the pack rule whose examples test r, or nil. They do if r
// has none of its own, and has the pack's script or prose.
func packRuleFor(r *rule.Rule) (pack string, catalog *rule.Catalog, original *rule.Rule) {
	pack, id, _ := strings.Cut(r.Use, "/")
	if r.Use == "" || len(r.Examples) > 0 {
		return "", nil, nil
	}
	catalog, err := rule.LoadPack(pack)
	if err != nil || catalog.Find(id).Script != r.Script || catalog.Find(id).Trigger != r.Trigger {
		return "", nil, nil
	}
	return pack, catalog, catalog.Find(id)
}

func (p *Author) testRule(ctx context.Context, r *rule.Rule, repeat int) (RuleTest, error) {
	test := RuleTest{Rule: r.ID, Handler: r.Handler, Runs: 1}
	if problem := project.ScriptProblem(r); problem != "" {
		return test.endedAs(TestFailed, problem), nil
	}
	pack, catalog, original := packRuleFor(r)
	if original == nil {
		var err error
		if test.Warnings, err = p.unknownFields(ctx, r); err != nil {
			return test, err
		}
		return p.runExamples(ctx, test, r, repeat, p.Checker, p.Tree)
	}
	problem, err := p.paramsProblem(ctx, r, original)
	if err != nil || problem != "" {
		return test.endedAs(TestFailed, problem), err
	}
	test.Pack = pack
	for name, value := range r.Params.Fields() {
		if !value.Equal(original.Params.Get(name)) {
			test.UntestedParams = append(test.UntestedParams, name)
		}
	}
	// A pack's examples are written for the pack's own config, and an empty repository.
	checker := check.New(p.Repo, catalog)
	defer checker.Close()
	emptyTree := func() (string, error) { return p.Repo.EmptyTree(), nil }
	return p.runExamples(ctx, test, original, repeat, checker, emptyTree)
}

// endedAs is the result of a test whose examples were not scored.
func (t RuleTest) endedAs(status TestStatus, reason string) RuleTest {
	t.Status = status
	t.Reason = reason
	return t
}

// runExamples completes a test by running r's examples among the assets of a tree.
func (p *Author) runExamples(
	ctx context.Context, test RuleTest, r *rule.Rule, repeat int, checker *check.Checker, tree func() (string, error),
) (RuleTest, error) {
	options := p.CheckOptions()
	switch {
	case len(r.Examples) == 0:
		return test.endedAs(TestUntested, "it has no examples; give it one that it must report and a near miss"), nil
	case r.Handler == rule.AI && p.Model == nil:
		return test.endedAs(TestSkipped, "a judgement rule needs a model; set LLM_PROVIDER and LLM_MODEL"), nil
	case r.Handler == rule.AI && repeat > 0:
		test.Runs = repeat
		options.Cache = nil
	}
	treeish, err := tree()
	if err != nil {
		return test, err
	}
	var runs [][]check.ExampleResult
	for i := range test.Runs {
		if test.Runs > 1 {
			p.Progress(fmt.Sprintf("%s: run %d of %d", test.Rule, i+1, test.Runs))
		}
		results, err := checker.RunExamples(ctx, r, treeish, options)
		if err != nil {
			return test, err
		}
		for _, result := range results {
			// A model that gives no verdict has not given a wrong one.
			if r.Handler == rule.AI && len(result.NotEvaluated) > 0 {
				return test.endedAs(TestSkipped, exampleFailure(result)), nil
			}
		}
		runs = append(runs, results)
	}
	test.score(runs)
	test.Warnings = append(test.Warnings, exampleWarnings(r)...)
	return test, nil
}

// paramsProblem runs a pack's script over the catalog when the rule gives it
// other params, which the pack's examples say nothing about.
func (p *Author) paramsProblem(ctx context.Context, r, original *rule.Rule) (string, error) {
	if r.Handler != rule.Deterministic || r.Params.Equal(original.Params) {
		return "", nil
	}
	snapshot, err := p.Snapshot(ctx)
	if err != nil {
		return "", err
	}
	changes, err := p.simulatedChanges(ctx, r)
	if err != nil {
		return "", err
	}
	input := check.ScriptInput{Changes: changes, Head: snapshot, Today: p.Today}
	_, failures, err := p.Checker.RunScript(ctx, r, input)
	if err != nil || len(failures) == 0 {
		return "", err
	}
	reason, _, _ := strings.Cut(failures[0].Reason, "\n")
	return fmt.Sprintf("with these params its script fails on the catalog (%s); "+
		"compare them with `recount rules explain %s`", reason, r.Use), nil
}

// score fills in the test from its runs, each of which has a result for every example.
func (t *RuleTest) score(runs [][]check.ExampleResult) {
	t.Status = TestPassed
	right, flips := 0, 0
	for i, first := range runs[0] {
		example := ExampleTest{
			Name: first.Example.Name, Line: first.Example.Line, ModelLabelled: first.Example.ModelLabelled,
			Expected: first.Example.Findings, Passed: true, Unfilled: first.Unfilled,
		}
		for run, results := range runs {
			example.Found = append(example.Found, len(results[i].Findings))
			if run > 0 && example.Found[run] != example.Found[run-1] {
				example.Flips++
			}
			if results[i].Passed() {
				right++
			} else if example.Passed {
				example.Passed = false
				example.Problem = exampleFailure(results[i])
				t.Status = TestFailed
			}
		}
		flips += example.Flips
		t.Examples = append(t.Examples, example)
	}
	t.Accuracy = float64(right) / float64(len(runs)*len(t.Examples))
	if len(runs) > 1 {
		t.FlipRate = float64(flips) / float64((len(runs)-1)*len(t.Examples))
	}
}
