package author

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// faultsShown bounds the failures of one kind that a model is told of.
const faultsShown = 3

// writeScript asks for a rule's script until one passes, and returns it stamped.
// lists stand in for reference lists whose files are not written yet.
func (p *Author) writeScript(ctx context.Context, r *rule.Rule, lists asset.Value, options CompileOptions) (source string, tries int, err error) {
	surroundings, err := p.surroundings(ctx, r.AssetTypes, r.Field)
	if err != nil {
		return "", 0, err
	}
	answer, tries, err := ask(ctx, p, question[string]{
		request:   llm.Request{Label: "script for " + r.ID, System: systemPrompt("script") + "\n" + rule.ScriptGuide, MaxTokens: 1500},
		essential: describeRule(r) + p.describeExamples(r.Examples), optional: surroundings,
		tries: options.Tries, anew: options.Force,
		verify: func(answer string) ([]string, error) {
			candidate := *r
			candidate.Script = codeIn(answer)
			return p.scriptFaults(ctx, &candidate, lists)
		},
	})
	return stamped(r, codeIn(answer)), tries, err
}

// codeIn returns the last code block that defines check, or else the whole answer.
func codeIn(answer string) string {
	code, block, inside := answer, "", false
	for line := range strings.Lines(answer + "\n```") {
		if !strings.HasPrefix(line, "```") {
			block += line
			continue
		}
		if inside && strings.Contains(block, "def check") {
			code = block
		}
		block, inside = "", !inside
	}
	return strings.TrimSpace(code) + "\n"
}

// scriptFaults says why a rule's script may not be written: it must parse, pass
// the examples, fill the message, and run over the whole catalog.
func (p *Author) scriptFaults(ctx context.Context, r *rule.Rule, lists asset.Value) ([]string, error) {
	if err := rule.CheckSyntax(r.Script); err != nil {
		return []string{"it does not parse: " + err.Error()}, nil
	}
	p.checkerLock.Lock()
	defer p.checkerLock.Unlock()
	tree, err := p.Tree()
	if err != nil {
		return nil, err
	}
	results, err := p.Checker.RunExamples(ctx, r, tree, p.CheckOptions())
	if err != nil {
		return nil, err
	}
	var faults []string
	for _, result := range results {
		problem := exampleProblem(result)
		if problem == "" && len(result.Unfilled) > 0 {
			problem = unfilledProblem(result.Unfilled)
		}
		if problem != "" && len(faults) < faultsShown {
			faults = append(faults, fmt.Sprintf("the example %q: %s", result.Example.Name, problem))
		}
	}
	if len(faults) > 0 {
		return faults, nil
	}
	changes, err := p.everyChange(ctx, r)
	if err != nil {
		return nil, err
	}
	_, failures, err := p.Checker.Rehearse(ctx, r, check.Rehearsal{Changes: changes, Head: p.Checker.Reader().At(ctx, tree), Lists: lists, Today: p.Today})
	return catalogFaults(failures, changes, p.privateFiles()), err
}

func unfilledProblem(tokens []string) string {
	return fmt.Sprintf("nothing fills {%s} in the message; return it in each finding's dict", strings.Join(tokens, "} and {"))
}

// exampleProblem says why an example failed, or is "".
func exampleProblem(result check.ExampleResult) string {
	if len(result.NotEvaluated) > 0 {
		return result.NotEvaluated[0].Reason
	}
	if result.Passed() {
		return ""
	}
	problem := fmt.Sprintf("expected %s, got %d", text.Count(result.Example.Findings, "finding"), len(result.Findings))
	for _, finding := range result.Findings[:min(len(result.Findings), 5)] {
		problem += "\n  " + finding.Message
	}
	return problem
}

// everyChange puts each asset of the rule's types through each kind of change
// that gives a script another before and after.
func (p *Author) everyChange(ctx context.Context, r *rule.Rule) ([]bundle.Change, error) {
	var changes []bundle.Change
	kept := slices.IndexFunc(r.On, func(kind bundle.ChangeKind) bool { return kind != bundle.Added && kind != bundle.Removed })
	for _, assetType := range r.AssetTypes {
		assets, err := p.Assets(ctx, assetType)
		if err != nil {
			return nil, err
		}
		for _, a := range assets {
			if slices.Contains(r.On, bundle.Added) || len(r.Watch) > 0 {
				changes = append(changes, bundle.NewChange(assetType, nil, a))
			}
			if slices.Contains(r.On, bundle.Removed) {
				changes = append(changes, bundle.NewChange(assetType, a, nil))
			}
			if kept >= 0 {
				change := bundle.NewChange(assetType, a, a)
				change.Kind = r.On[kept]
				changes = append(changes, change)
			}
		}
	}
	return changes, nil
}

// catalogFaults shows each distinct failure once, with an asset that causes it.
func catalogFaults(failures []check.NotEvaluated, changes []bundle.Change, private *config.PrivateFiles) []string {
	var faults []string
	seen := map[string]bool{}
	for _, failure := range failures {
		if seen[failure.Reason] || len(faults) == faultsShown {
			continue
		}
		seen[failure.Reason] = true
		fault := "on the whole catalog: " + failure.Reason
		if i := slices.IndexFunc(changes, func(c bundle.Change) bool { return c.Type == failure.AssetType && c.Name == failure.Asset }); i >= 0 {
			fault = fmt.Sprintf("on the real %s %q: %s", failure.AssetType, failure.Asset, failure.Reason)
			if isWithheld(private, changes[i].Path) {
				// The name and the reason may both quote the asset.
				fault = fmt.Sprintf("it fails on a real %s that is private, so not shown", failure.AssetType)
			} else {
				fault += "\n  its definition: " + shown(definitionOf(changes[i].Masked()))
			}
		}
		faults = append(faults, fault)
	}
	return faults
}

func definitionOf(change bundle.Change) asset.Value {
	if change.After.Exists() {
		return change.After
	}
	return change.Before
}
