package author

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	mdtext "github.com/yuin/goldmark/text"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// problemsShown bounds the failures of one kind that a model is told of.
const problemsShown = 3

// writeScript asks for a rule's script until one passes, and returns it stamped.
// lists stand in for reference lists whose files are not written yet.
func (p *Author) writeScript(
	ctx context.Context, r *rule.Rule, lists asset.Value, options CompileOptions,
) (source string, tries int, err error) {
	catalogParts, err := p.describeCatalog(ctx, r.AssetTypes, r.Field)
	if err != nil {
		return "", 0, err
	}
	answer, tries, err := ask(ctx, p, question[string]{
		request: llm.Request{
			Label:     "script for " + r.ID,
			System:    systemPrompt("script") + "\n" + rule.ScriptGuide,
			MaxTokens: 1500,
		},
		required:  describeRule(r) + p.describeExamples(r.Examples),
		optional:  catalogParts,
		tries:     options.Tries,
		skipCache: options.Force,
		verify: func(answer string) ([]string, error) {
			candidate := *r
			candidate.Script = extractScript(answer)
			return p.verifyScript(ctx, &candidate, lists)
		},
	})
	return withStamps(r, extractScript(answer)), tries, err
}

// extractScript returns the last fenced block of a Markdown answer that defines
// check, or else the whole answer.
func extractScript(answer string) string {
	source := []byte(answer)
	code := answer
	root := goldmark.DefaultParser().Parse(mdtext.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor never fails
		if block, ok := node.(*ast.FencedCodeBlock); ok && entering {
			if content := string(block.Lines().Value(source)); strings.Contains(content, "def check") {
				code = content
			}
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(code) + "\n"
}

// verifyScript says why a rule's script may not be written: it must parse, pass
// the examples, fill the message, and run over the whole catalog.
func (p *Author) verifyScript(ctx context.Context, r *rule.Rule, lists asset.Value) ([]string, error) {
	if err := rule.CheckSyntax(r.Script); err != nil {
		return []string{"it does not parse: " + err.Error()}, nil
	}
	unknown, err := p.unknownFields(ctx, r)
	if err != nil {
		return nil, err
	}
	// A catalog's field may be optional and not yet in use, but a built-in type's are fixed.
	if len(unknown) > 0 && p.isAboutCode(r) {
		return unknown, nil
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
	var problems []string
	for _, result := range results {
		problem := exampleFailure(result)
		if problem == "" && len(result.Unfilled) > 0 {
			problem = unfilledProblem(result.Unfilled)
		}
		if problem != "" && len(problems) < problemsShown {
			problems = append(problems, fmt.Sprintf("the example %q: %s", result.Example.Name, problem))
		}
	}
	if len(problems) > 0 {
		return problems, nil
	}
	changes, err := p.simulatedChanges(ctx, r)
	if err != nil {
		return nil, err
	}
	head := p.Checker.Reader().At(ctx, tree)
	input := check.ScriptInput{Changes: changes, Head: head, Lists: lists, Today: p.Today}
	_, failures, err := p.Checker.RunScript(ctx, r, input)
	if script.ReadsSource(r.Script) {
		hideMessages(failures)
	}
	return catalogProblems(failures, changes, p.privateFiles()), err
}

// hideMessages keeps only the traceback of each failure, whose message may quote source text.
func hideMessages(failures []check.NotEvaluated) {
	for i := range failures {
		_, traceback, _ := strings.Cut(failures[i].Reason, "\n")
		failures[i].Reason = "an error that is not shown, since it may quote source text\n" + traceback
	}
}

func unfilledProblem(tokens []string) string {
	return unfilledWarning(tokens) + "; return it in each finding's dict"
}

func unfilledWarning(tokens []string) string {
	return "nothing fills {" + strings.Join(tokens, "} and {") + "} in the message"
}

// exampleFailure says why an example failed, or is "".
func exampleFailure(result check.ExampleResult) string {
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

// simulatedChanges makes up changes with which to try a script on every real
// asset of the rule's types: as added, as removed, and as present on both sides.
func (p *Author) simulatedChanges(ctx context.Context, r *rule.Rule) ([]change.Change, error) {
	var changes []change.Change
	keepsAsset := func(kind change.Kind) bool { return kind != change.Added && kind != change.Removed }
	kept := slices.IndexFunc(r.On, keepsAsset)
	for _, assetType := range r.AssetTypes {
		assets, err := p.Assets(ctx, assetType)
		if err != nil {
			return nil, err
		}
		for _, a := range assets {
			if slices.Contains(r.On, change.Added) || len(r.Watch) > 0 {
				changes = append(changes, change.New(assetType, nil, a))
			}
			if slices.Contains(r.On, change.Removed) {
				changes = append(changes, change.New(assetType, a, nil))
			}
			if kept >= 0 {
				c := change.New(assetType, a, a)
				c.Kind = r.On[kept]
				changes = append(changes, c)
			}
		}
	}
	return changes, nil
}

// catalogProblems shows each distinct failure once, with an asset that causes it.
func catalogProblems(failures []check.NotEvaluated, changes []change.Change, private *config.PrivateFiles) []string {
	var problems []string
	seen := map[string]bool{}
	for _, failure := range failures {
		if !seen[failure.Reason] && len(problems) < problemsShown {
			seen[failure.Reason] = true
			problems = append(problems, describeFailure(failure, changes, private))
		}
	}
	return problems
}

func describeFailure(failure check.NotEvaluated, changes []change.Change, private *config.PrivateFiles) string {
	i := slices.IndexFunc(changes, func(c change.Change) bool {
		return c.Type == failure.AssetType && c.Name == failure.Asset
	})
	if i < 0 {
		return "on the whole catalog: " + failure.Reason
	}
	if isWithheld(private, changes[i].Path) {
		// The name and the reason may both quote the asset.
		return fmt.Sprintf("it fails on a real %s that is private, so not shown", failure.AssetType)
	}
	return fmt.Sprintf("on the real %s %q: %s\n  its definition: %s",
		failure.AssetType, failure.Asset, failure.Reason, definitionText(definitionOf(changes[i].Masked())))
}

func definitionOf(c change.Change) asset.Value {
	if c.After.Exists() {
		return c.After
	}
	return c.Before
}
