package rule

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// Example is a change, and how many findings a rule must have for it.
type Example struct {
	Name, OldName string
	Type          string
	Path          string
	Change        change.Kind
	Before, After asset.Value
	// Source and OldSource are the asset's text after and before the change.
	Source, OldSource string
	// Reference maps lists to entries, and Assets maps types to maps of names to
	// definitions. What they leave out comes from the repository.
	Reference, Assets asset.Value
	// Differences are what a comparison would find. They are nil if the example gives none.
	Differences []change.Difference
	// Params override some of the rule's.
	Params   asset.Value
	Findings int
	// ModelLabelled marks an example that a model proposed and nobody confirmed.
	ModelLabelled bool
	Note          string
	Line          int

	isChangeset bool
}

// AsChange returns the change that the example describes.
func (e Example) AsChange() change.Change {
	var old, current *asset.Asset
	if e.Before.Exists() {
		old = &asset.Asset{Name: e.Name, Path: e.Path, Line: e.Line, Definition: e.Before}
		if e.OldName != "" {
			old.Name = e.OldName
		}
	}
	if e.After.Exists() || old == nil {
		current = &asset.Asset{Name: e.Name, Path: e.Path, Line: e.Line, Definition: e.After}
	}
	c := change.New(e.Type, old, current)
	c.Differences = e.Differences
	c.Compared = e.Differences != nil
	if e.Change != "" {
		c.Kind = e.Change
	} else if e.isChangeset {
		c.Kind = change.Modified
	}
	return c
}

func (c *Catalog) readExample(form *config.Form, v asset.Value, r *Rule) Example {
	form.Map(v, "an example", "name", "old_name", "asset_type", "path", "change", "before", "after",
		"source", "old_source", "differences", "reference", "assets", "params", "findings", "labelled", "note")
	form.Require(v, "an example", "name", "findings")
	example := Example{
		Name:          form.Text(v, "name"),
		OldName:       form.Text(v, "old_name"),
		Path:          form.Text(v, "path"),
		Source:        form.Text(v, "source"),
		OldSource:     form.Text(v, "old_source"),
		Note:          form.Text(v, "note"),
		Type:          form.Choice(v, "asset_type", "asset type for this rule", r.AssetTypes),
		Change:        change.Kind(form.Choice(v, "change", "change", changeKinds())),
		ModelLabelled: form.Choice(v, "labelled", "label", []string{"model"}) != "",
		Reference:     v.Get("reference"),
		Assets:        v.Get("assets"),
		Params:        v.Get("params"),
		Differences:   readDifferences(form, v),
		Line:          v.Line(),
	}
	if example.Type == "" && len(r.AssetTypes) > 0 {
		example.Type = r.AssetTypes[0]
	}
	if c.Config.IsBuiltIn(example.Type) {
		example.Path = cmp.Or(example.Path, pathInName(example.Type, example.Name))
		example.isChangeset = example.Type == config.ChangesetType
	}
	if config.IsSet(v.Get("before")) {
		example.Before = v.Get("before")
	}
	if config.IsSet(v.Get("after")) {
		example.After = v.Get("after")
	}
	if example.Source != "" {
		example.After = cmp.Or(example.After, asset.NewMap())
	}
	if example.OldSource != "" {
		example.Before = cmp.Or(example.Before, asset.NewMap())
	}
	if !example.Before.Exists() && !example.After.Exists() {
		form.Fail(v, "an example needs after, before or both")
	}
	if example.OldName != "" && !example.Before.Exists() {
		example.Before = example.After
	}
	example.Change = example.AsChange().Kind
	count, err := strconv.Atoi(cmp.Or(form.Text(v, "findings"), "0"))
	example.Findings = count
	if err != nil || count < 0 {
		form.Fail(v.Get("findings"), "findings is how many the rule must report, such as 0 or 1")
	}
	c.checkExampleOverrides(form, example)
	return example
}

func readDifferences(form *config.Form, example asset.Value) []change.Difference {
	if !example.Get("differences").Exists() {
		return nil
	}
	differences := []change.Difference{}
	for _, item := range form.List(example, "differences") {
		form.Map(item, "a difference", "id", "field", "message", "breaking")
		form.Require(item, "a difference", "id")
		differences = append(differences, change.Difference{
			ID:       form.Text(item, "id"),
			Field:    form.Text(item, "field"),
			Message:  form.Text(item, "message"),
			Breaking: form.Bool(item, "breaking", true),
		})
	}
	return differences
}

// pathInName returns the file that starts the name of a built-in asset, or "".
func pathInName(assetType, name string) string {
	if assetType == config.RouteType || assetType == config.ChangesetType {
		return ""
	}
	for _, separator := range []string{"::", " -> "} {
		if file, _, found := strings.Cut(name, separator); found {
			return file
		}
	}
	if assetType == config.SettingType {
		return ""
	}
	if assetType == config.MigrationType {
		name, _, _ = strings.Cut(name, "#")
	}
	return name
}

// checkExampleOverrides checks the params, lists and assets that an example brings.
func (c *Catalog) checkExampleOverrides(form *config.Form, example Example) {
	form.Map(example.Params, "params")
	form.Map(example.Reference, "reference")
	for name, entries := range example.Reference.Fields() {
		if _, known := c.Config.List(name); !known {
			form.Fail(entries, "%s", config.Unknown("reference list", name, c.Config.ListNames()))
		}
		form.List(example.Reference, name)
	}
	form.Map(example.Assets, "assets")
	for name, assets := range example.Assets.Fields() {
		if !slices.Contains(c.Config.TypeNames(), name) {
			form.Fail(assets, "%s", config.Unknown("asset type", name, c.Config.TypeNames()))
		}
		form.Map(assets, "the assets of a type")
	}
}
