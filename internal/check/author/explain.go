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
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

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
	return explain(r, listEntry(p.Catalog, r)), nil
}

// ExplainPacked describes a pack's rule.
func ExplainPacked(pack, id string) (*Explanation, error) {
	catalog, err := rule.LoadPack(pack)
	if err != nil {
		return nil, err
	}
	if _, err := catalog.Only(id); err != nil {
		return nil, err
	}
	r := catalog.Find(id)
	return explain(r, packListEntry(pack, catalog, r)), nil
}

func explain(r *rule.Rule, entry ListedRule) *Explanation {
	e := &Explanation{
		Header:    report.NewHeader("rules explain"),
		Rule:      entry,
		Field:     r.Field,
		On:        kindNames(r.On),
		Watch:     r.Watch,
		Reference: r.Reference,
		Params:    cmp.Or(r.Params, asset.NewMap()),
		Finding:   r.Finding,
		Script:    r.Script,
		reworded:  r.Reworded,
	}
	names := []string{rule.ScriptPath(r.ID)}
	if r.Handler == rule.AI {
		e.Instructions = rule.Instructions([]*rule.Rule{r}, r.AssetTypes[0])
		names = nil
		for _, assetType := range r.AssetTypes {
			names = append(names, rule.InstructionsPath(assetType))
		}
	}
	for _, name := range names {
		if entry.State != rule.Packed {
			e.Paths = append(e.Paths, path.Join(config.Dir, name))
		}
	}
	if pack, _, original := packRuleFor(r); original != nil {
		e.ExamplesFrom = pack
		r = original
	}
	for _, example := range r.Examples {
		e.Examples = append(e.Examples, exampleValue(example))
	}
	return e
}

// Text is the explanation for people.
func (e *Explanation) Text() string {
	var out document.Log
	out.Linef("%s", e.Rule.ID)
	rows := [][]string{
		{"Uses", e.Rule.Use},
		{"Handler", string(e.Rule.Handler)},
		{"Severity", e.Rule.severityText()},
		{"Types", strings.Join(e.Rule.AssetTypes, ", ")},
		{"Field", e.Field},
		{"On", strings.Join(e.On, ", ")},
		{"Watches", strings.Join(e.Watch, ", ")},
		{"Reads", strings.Join(e.Reference, ", ")},
		{"Params", strings.TrimPrefix(yamledit.Flow(e.Params), "{}")},
		{"Message", e.Finding},
		{"State", e.state()},
	}
	out.Table("  ", slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" }))

	section := func(title, content string) {
		if content != "" {
			out.Sectionf("%s", title)
			out.Block("  ", content)
		}
	}
	section("Prose", e.Rule.Prose)
	section("Script", e.Script)
	section("Instructions", e.Instructions)
	title := "Examples"
	if e.ExamplesFrom != "" {
		title += ", from the pack " + e.ExamplesFrom
	}
	examples := strings.Join(yamledit.Block(asset.NewList(e.Examples...)), "\n")
	section(title, cmp.Or(examples, "None, so nothing tests this rule."))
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
		return fmt.Sprintf("stale: the prose changed after %s was compiled; run `recount rules compile %s`",
			files, e.Rule.ID)
	case rule.Fresh:
		return fmt.Sprintf("fresh: %s was compiled from this prose", files)
	case rule.HandWritten:
		return fmt.Sprintf("hand-written: %s is never stale", files)
	}
	return "packed: it ships with recount"
}
