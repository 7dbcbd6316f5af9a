package author

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// ListReport is the rules of a catalog or a pack.
type ListReport struct {
	report.Header
	Rules []ListedRule `json:"rules"`
}

// ListedRule is a rule at a glance.
type ListedRule struct {
	ID         string        `json:"id"`
	Use        string        `json:"use"`
	Handler    rule.Handler  `json:"handler"`
	AssetTypes []string      `json:"asset_types"`
	Severity   rule.Severity `json:"severity"`
	Gate       bool          `json:"gate"`
	// State is that of the script, or the worst of the instruction files.
	State rule.State `json:"state"`
	// Examples counts the rule's own, of which ModelLabelled are not confirmed.
	Examples      int    `json:"examples"`
	ModelLabelled int    `json:"model_labelled"`
	Prose         string `json:"prose"`
}

func listed(catalog *rule.Catalog, r *rule.Rule) ListedRule {
	entry := ListedRule{
		ID: r.ID, Use: r.Use, Handler: r.Handler, AssetTypes: r.AssetTypes, Severity: r.Severity, Gate: r.Gate,
		State: r.State(), Examples: len(r.Examples), Prose: r.Prose(),
	}
	if r.Handler == rule.AI {
		worstFirst := []rule.State{rule.Missing, rule.Stale, rule.HandWritten, rule.Fresh}
		worst := len(worstFirst) - 1
		for _, assetType := range r.AssetTypes {
			worst = min(worst, slices.Index(worstFirst, catalog.InstructionState(assetType)))
		}
		entry.State = worstFirst[worst]
	}
	for _, example := range r.Examples {
		if example.ModelLabelled {
			entry.ModelLabelled++
		}
	}
	return entry
}

// listedInPack is listed for a rule under the name by which it can be used.
func listedInPack(pack string, catalog *rule.Catalog, r *rule.Rule) ListedRule {
	entry := listed(catalog, r)
	entry.ID, entry.State = pack+"/"+r.ID, rule.Packed
	return entry
}

// List describes the project's rules.
func (p *Author) List() *ListReport {
	rep := &ListReport{Header: report.NewHeader("rules list")}
	for _, r := range p.Catalog.Rules {
		rep.Rules = append(rep.Rules, listed(p.Catalog, r))
	}
	return rep.sorted()
}

// ListPacks describes the rules that ship with recount.
func ListPacks() (*ListReport, error) {
	rep := &ListReport{Header: report.NewHeader("rules list")}
	for _, pack := range rule.Packs() {
		catalog, err := rule.LoadPack(pack)
		if err != nil {
			return nil, err
		}
		for _, r := range catalog.Rules {
			rep.Rules = append(rep.Rules, listedInPack(pack, catalog, r))
		}
	}
	return rep.sorted(), nil
}

func (r *ListReport) sorted() *ListReport {
	slices.SortFunc(r.Rules, func(a, b ListedRule) int { return strings.Compare(a.ID, b.ID) })
	return r
}

// Text is the report for people.
func (r *ListReport) Text() string {
	var out project.Lines
	if len(r.Rules) == 0 {
		out.Add("There are no rules yet. `recount rules list --packs` shows those that ship with recount.")
		return out.String()
	}
	rows := [][]string{{"ID", "HANDLER", "TYPES", "SEVERITY", "STATE", "EXAMPLES"}}
	for _, entry := range r.Rules {
		examples := fmt.Sprint(entry.Examples)
		if entry.ModelLabelled > 0 {
			examples += fmt.Sprintf(" (%d model-labelled)", entry.ModelLabelled)
		} else if entry.Examples == 0 && entry.Use != "" {
			examples = "in its pack"
		}
		rows = append(rows, []string{entry.ID, string(entry.Handler), strings.Join(entry.AssetTypes, ", "), entry.weight(), string(entry.State), examples})
	}
	out.Table("", rows)
	return out.String()
}

func (r ListedRule) weight() string {
	if !r.Gate {
		return string(r.Severity) + " (report only)"
	}
	return string(r.Severity)
}

// Explanation is all that there is to know of one rule.
type Explanation struct {
	report.Header
	Rule      ListedRule  `json:"rule"`
	Field     string      `json:"field"`
	On        []string    `json:"on"`
	Watch     []string    `json:"watch"`
	Reference []string    `json:"reference"`
	Params    asset.Value `json:"params"`
	Finding   string      `json:"finding"`
	// Script is a deterministic rule's source, and Instructions what a model is
	// told of a judgement rule.
	Script       string `json:"script"`
	Instructions string `json:"instructions"`
	// Paths lists the compiled files.
	Paths []string `json:"paths"`
	// Examples are as rules.yaml has them; ExamplesFrom names a pack, or is "".
	Examples     []asset.Value `json:"examples"`
	ExamplesFrom string        `json:"examples_from"`

	reworded bool
}

// Explain describes one of the project's rules.
func (p *Author) Explain(id string) (*Explanation, error) {
	if _, err := p.Catalog.Only(id); err != nil {
		return nil, err
	}
	r := p.Catalog.Find(id)
	return explain(r, listed(p.Catalog, r)), nil
}

// ExplainPacked describes a pack's rule.
func ExplainPacked(pack, id string) (*Explanation, error) {
	catalog, err := rule.LoadPack(pack)
	if err == nil {
		_, err = catalog.Only(id)
	}
	if err != nil {
		return nil, err
	}
	return explain(catalog.Find(id), listedInPack(pack, catalog, catalog.Find(id))), nil
}

func explain(r *rule.Rule, entry ListedRule) *Explanation {
	e := &Explanation{
		Header: report.NewHeader("rules explain"), Rule: entry, Field: r.Field, On: kindNames(r.On), Watch: r.Watch,
		Reference: r.Reference, Params: cmp.Or(r.Params, asset.NewMap()), Finding: r.Finding, Script: r.Script, reworded: r.Reworded,
	}
	names := []string{rule.ScriptPath(r.ID)}
	if r.Handler == rule.AI {
		e.Instructions, names = rule.Instructions([]*rule.Rule{r}, r.AssetTypes[0]), nil
		for _, assetType := range r.AssetTypes {
			names = append(names, rule.InstructionsPath(assetType))
		}
	}
	for _, name := range names {
		if entry.State != rule.Packed {
			e.Paths = append(e.Paths, path.Join(config.Dir, name))
		}
	}
	if pack, _, original := packOriginal(r); original != nil {
		e.ExamplesFrom, r = pack, original
	}
	for _, example := range r.Examples {
		e.Examples = append(e.Examples, exampleValue(example))
	}
	return e
}

// Text is the explanation for people.
func (e *Explanation) Text() string {
	var out project.Lines
	out.Add("%s", e.Rule.ID)
	rows := [][]string{
		{"Uses", e.Rule.Use}, {"Handler", string(e.Rule.Handler)}, {"Severity", e.Rule.weight()},
		{"Types", strings.Join(e.Rule.AssetTypes, ", ")}, {"Field", e.Field}, {"On", strings.Join(e.On, ", ")},
		{"Watches", strings.Join(e.Watch, ", ")}, {"Reads", strings.Join(e.Reference, ", ")},
		{"Params", strings.TrimPrefix(yamledit.Flow(e.Params), "{}")}, {"Message", e.Finding}, {"State", e.state()},
	}
	out.Table("  ", slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" }))
	examples := "Examples"
	if e.ExamplesFrom != "" {
		examples += ", from the pack " + e.ExamplesFrom
	}
	for _, part := range [][2]string{
		{"Prose", e.Rule.Prose}, {"Script", e.Script}, {"Instructions", e.Instructions},
		{examples, cmp.Or(strings.Join(yamledit.Block(asset.NewList(e.Examples...)), "\n"), "None, so nothing tests this rule.")},
	} {
		if part[1] != "" {
			out.Section("%s", part[0])
			out.Block("  ", part[1])
		}
	}
	return out.String()
}

func (e *Explanation) state() string {
	files := text.List(e.Paths)
	switch e.Rule.State {
	case rule.Missing:
		return fmt.Sprintf("missing: run `recount rules compile %s` to write %s", e.Rule.ID, files)
	case rule.Stale:
		if e.reworded {
			return "stale: " + project.RewordedAdvice(e.Rule.ID, e.Rule.Use)
		}
		return fmt.Sprintf("stale: the prose changed after %s was compiled; run `recount rules compile %s`", files, e.Rule.ID)
	case rule.Fresh:
		return fmt.Sprintf("fresh: %s was compiled from this prose", files)
	case rule.HandWritten:
		return fmt.Sprintf("hand-written: %s is never stale", files)
	}
	return "packed: it ships with recount"
}
