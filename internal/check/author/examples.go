package author

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/source/asset"
)

// proposedExample is an example as a model writes it. Providers enforce only
// closed schemas, so free-form values come as JSON text.
type proposedExample struct {
	Name      string `json:"name"`
	Before    string `json:"before"`
	After     string `json:"after"`
	Source    string `json:"source"`
	Reference string `json:"reference"`
	Assets    string `json:"assets"`
	Findings  int    `json:"findings"`
}

// examplesSchema asks for source text only if withSource, since a catalog's rules read fields.
func examplesSchema(withSource bool) *llm.Schema {
	fields := []llm.Field{
		stringField("name", "The asset's name"),
		stringField("before", "Its definition before the change, as JSON text; empty for an added asset"),
		stringField("after", "Its definition after the change, as JSON text; empty for a removed asset"),
		stringField("reference", `Lists that the rule reads, as JSON text: {"LIST": [entries]}; or empty`),
		stringField("assets",
			`Other assets that the rule reads, as JSON text: {"TYPE": {"NAME": definition}}; or empty`),
		{Name: "findings", Schema: llm.Integer("How many findings the rule must report")},
	}
	if withSource {
		fields = append(fields, stringField("source", "Its source text after the change, if the rule reads that"))
	}
	return llm.Array(llm.Object(fields...))
}

func stringField(name, description string) llm.Field {
	return llm.Field{Name: name, Schema: llm.String(description)}
}

// readProposed turns a model's examples into the catalog's.
func readProposed(proposed []proposedExample) (examples []rule.Example, problems []string) {
	for _, p := range proposed {
		read := func(key, source string) asset.Value {
			document, err := asset.Parse([]byte(source), asset.JSON)
			if err != nil && strings.TrimSpace(source) != "" {
				problems = append(problems, fmt.Sprintf("%s of the example %q is not JSON: %v", key, p.Name, err))
			}
			if err != nil || !config.IsSet(document.Root()) {
				return asset.Value{}
			}
			return document.Root()
		}
		examples = append(examples, rule.Example{
			Name:          p.Name,
			Before:        read("before", p.Before),
			After:         read("after", p.After),
			Source:        p.Source,
			Reference:     read("reference", p.Reference),
			Assets:        read("assets", p.Assets),
			Findings:      p.Findings,
			ModelLabelled: true,
		})
	}
	return examples, problems
}

func hasBreakingExample(r *rule.Rule) bool {
	return slices.ContainsFunc(r.Examples, func(e rule.Example) bool { return e.Findings > 0 })
}

// exampleProblems says why a rule's examples would not test it.
func exampleProblems(r *rule.Rule) []string {
	var problems []string
	if !hasBreakingExample(r) {
		problems = append(problems, "no example breaks the rule")
	}
	if !slices.ContainsFunc(r.Examples, func(e rule.Example) bool { return e.Findings == 0 }) {
		problems = append(problems, "no example is a near miss, with 0 findings")
	}
	return append(problems, unreachableExamples(r)...)
}

// exampleWarnings says how a rule could pass its examples without working.
func exampleWarnings(r *rule.Rule) []string {
	var warnings []string
	if !hasBreakingExample(r) {
		warnings = append(warnings,
			"no example has a finding, so a rule that reports nothing would pass; add one that breaks it")
	}
	for _, example := range r.Examples {
		if !reaches(r, example) {
			warnings = append(warnings, unreachableMessage(r, example))
		}
	}
	return warnings
}

// reaches reports whether the rule runs on the example's kind of change.
func reaches(r *rule.Rule, example rule.Example) bool {
	change := example.AsChange()
	return slices.ContainsFunc(r.On, change.Is)
}

func unreachableMessage(r *rule.Rule, example rule.Example) string {
	return fmt.Sprintf("the example %q is %s, but the rule runs only on: %s",
		example.Name, example.Change, strings.Join(kindNames(r.On), ", "))
}

// unreachableExamples names those that expect findings on a change which the
// rule never sees. No script could pass them.
func unreachableExamples(r *rule.Rule) []string {
	var problems []string
	for _, example := range r.Examples {
		if example.Findings > 0 && !reaches(r, example) {
			problems = append(problems, unreachableMessage(r, example))
		}
	}
	return problems
}

// exampleValue is an example as rules.yaml has it.
func exampleValue(e rule.Example) asset.Value {
	unlessEmpty := func(value asset.Value) asset.Value {
		if value.Len() == 0 {
			return asset.Value{}
		}
		return value
	}
	label := ""
	if e.ModelLabelled {
		label = "model"
	}
	return yamledit.Map(
		yamledit.TextField("name", e.Name),
		yamledit.TextField("old_name", e.OldName),
		yamledit.TextField("asset_type", e.Type),
		yamledit.TextField("path", e.Path),
		yamledit.TextField("change", string(e.Change)),
		yamledit.Field("before", e.Before),
		yamledit.Field("after", e.After),
		yamledit.TextField("old_source", e.OldSource),
		yamledit.TextField("source", e.Source),
		yamledit.Field("reference", unlessEmpty(e.Reference)),
		yamledit.Field("assets", unlessEmpty(e.Assets)),
		yamledit.Field("params", unlessEmpty(e.Params)),
		yamledit.Field("findings", asset.NewInt(e.Findings)),
		yamledit.TextField("labelled", label),
		yamledit.TextField("note", e.Note),
	)
}

func exampleList(examples []rule.Example) asset.Value {
	values := make([]asset.Value, len(examples))
	for i, example := range examples {
		values[i] = exampleValue(example)
	}
	return asset.NewList(values...)
}

// addExamples appends to a rule's examples in the folder.
func (p *Author) addExamples(folder config.Folder, id string, examples []rule.Example) error {
	index := strconv.Itoa(slices.Index(p.Catalog.IDs(), id))
	return project.AddYAML(folder, config.RulesFile, exampleList(examples), "checks", index, "examples")
}

// proposeExamples asks for examples of a rule that has none to break it. It
// returns them as they are to be written, and the rule as it would then be.
func (p *Author) proposeExamples(
	ctx context.Context, r *rule.Rule, options CompileOptions,
) (examples []rule.Example, tested *rule.Rule, err error) {
	type answer struct {
		Examples []proposedExample `json:"examples"`
	}
	catalogParts, err := p.describeCatalog(ctx, r.AssetTypes[:1], r.Field)
	if err != nil {
		return nil, nil, err
	}
	_, _, err = ask(ctx, p, question[answer]{
		request: llm.Request{
			Label: "examples for " + r.ID, System: systemPrompt("examples"), MaxTokens: 1500,
			Schema: llm.Object(llm.Field{Name: "examples", Schema: examplesSchema(p.isAboutCode(r))}),
		},
		required:  describeRule(r),
		optional:  catalogParts,
		tries:     options.Tries,
		skipCache: options.Force,
		verify: func(a answer) (problems []string, err error) {
			examples, problems = readProposed(a.Examples)
			if len(problems) > 0 {
				return problems, nil
			}
			if len(examples) == 0 {
				return exampleProblems(r), nil
			}
			folder := project.CopyFolder(p.Folder)
			if err := p.addExamples(folder, r.ID, examples); err != nil {
				return nil, err
			}
			catalog, err := rule.Load(folder, p.Catalog.Config)
			if err != nil {
				return errorReasons(err), nil
			}
			tested = catalog.Find(r.ID)
			return exampleProblems(tested), nil
		},
	})
	return examples, tested, err
}

// errorReasons lists the reasons of a folder's errors, without places in a file
// that was never written.
func errorReasons(err error) []string {
	all := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		all = joined.Unwrap()
	}
	reasons := make([]string, len(all))
	for i, one := range all {
		reasons[i] = one.Error()
		if strings.HasPrefix(reasons[i], config.Dir) {
			_, reasons[i], _ = strings.Cut(reasons[i], ": ")
		}
	}
	return reasons
}
