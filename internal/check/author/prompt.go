package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// How much of the repository a model is shown.
const (
	samplesPerType = 3
	sampleLength   = 1200
	entriesPerList = 3
	examplesShown  = 8
	exampleLength  = 2500
)

// describeRule words a rule for a model.
func describeRule(r *rule.Rule) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# The rule %s\n", r.ID)
	fmt.Fprintf(&out, "Asset types: %s\n", strings.Join(r.AssetTypes, ", "))
	fmt.Fprintf(&out, "It runs on assets that are: %s\n", strings.Join(kindNames(r.On), ", "))
	if r.Field != "" {
		fmt.Fprintf(&out, "Field: %s\n", r.Field)
	}
	if len(r.Paths) > 0 {
		fmt.Fprintf(&out, "It runs only on assets in: %s\n", strings.Join(r.Paths, ", "))
	}
	if r.Params.Len() > 0 {
		fmt.Fprintf(&out, "Params, to be read from ctx.params: %s\n", r.Params.Text())
	}
	fmt.Fprintf(&out, "Message: %s\nWhat to report:\n%s\n", r.Finding, r.Prose())
	return out.String()
}

func kindNames(kinds []change.Kind) []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return names
}

func (p *Author) describeExamples(examples []rule.Example) string {
	var lines []string
	private := p.privateFiles()
	for _, example := range examples[:min(len(examples), examplesShown)] {
		// An example's own entries may have been copied from the real list.
		for _, list := range p.Catalog.Config.Lists {
			if private.HoldsList(list) && example.Reference.Get(list.Name).Exists() {
				example.Reference = example.Reference.With(list.Name, asset.NewString("(private, so not shown)"))
			}
		}
		lines = append(lines, describeExample(example))
	}
	return "# Examples that must pass\n" + llm.Data("examples", strings.Join(lines, "\n")) + "\n"
}

func describeExample(example rule.Example) string {
	value := secret.MaskAsset("", "", exampleValue(example).Without("findings").Without("labelled"))
	return text.Count(example.Findings, "finding") + " expected: " + text.Shorten(value.Text(), exampleLength)
}

// describeBuiltInTypes gives the guide's rows for those of the types that are built in.
func (p *Author) describeBuiltInTypes(types []string) string {
	var rows string
	for _, assetType := range p.Catalog.Config.OnlyBuiltIn(types) {
		rows += script.DescribeType(assetType)
	}
	if rows == "" {
		return ""
	}
	return "# Built-in types: type, name, fields\n" + rows
}

// describeCatalog describes the reference lists, and a few real assets of each type.
func (p *Author) describeCatalog(ctx context.Context, types []string, field string) ([]string, error) {
	snapshot, err := p.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	private := p.privateFiles()
	lists := []string{"Asset types: " + strings.Join(p.Catalog.Config.TypeNames(), ", ")}
	for _, list := range p.Catalog.Config.Lists {
		line, err := describeList(snapshot, list, private)
		if err != nil {
			return nil, err
		}
		lists = append(lists, line)
	}
	parts := []string{"# The catalog\n" + llm.Data("config", strings.Join(lists, "\n"))}
	for _, assetType := range types {
		set, err := snapshot.Assets(assetType)
		if err != nil {
			return nil, err
		}
		for _, sample := range samples(set.Assets, field, private) {
			shown := change.New(assetType, nil, sample).Masked()
			line := fmt.Sprintf("%s %q: %s", assetType, shown.Name, definitionText(shown.After))
			parts = append(parts, llm.Data("real_asset", line))
		}
	}
	return parts, nil
}

// describeList names a list, with its first entries if it is readable and not private.
func describeList(snapshot *catalog.Snapshot, list config.List, private *config.PrivateFiles) (string, error) {
	line := "Reference list " + list.Name
	if private.HoldsList(list) {
		return line + " (private, so not shown)", nil
	}
	entries, err := snapshot.List(list.Name)
	if _, unreadable := errors.AsType[*reflist.Error](err); unreadable {
		return line, nil
	}
	if err != nil {
		return "", err
	}
	start := abridge(secret.MaskAsset(list.File, "", entries), entriesPerList, 2)
	return line + ", which starts " + text.Shorten(start.Text(), sampleLength/3), nil
}

// samples picks a few assets that have the field and, between them, the most different keys.
func samples(assets []*asset.Asset, field string, private *config.PrivateFiles) []*asset.Asset {
	var picked []*asset.Asset
	seen := map[string]bool{}
	score := func(a *asset.Asset) (points int) {
		if field != "" && a.Definition.Lookup(field).Exists() {
			points = 2
		}
		for key := range a.Definition.Fields() {
			if !seen[key] {
				points++
			}
		}
		return points
	}
	rest := slices.DeleteFunc(slices.Clone(assets), func(a *asset.Asset) bool { return isWithheld(private, a.Path) })
	for len(picked) < samplesPerType && len(rest) > 0 {
		best := slices.MaxFunc(rest, func(a, b *asset.Asset) int { return cmp.Compare(score(a), score(b)) })
		for key := range best.Definition.Fields() {
			seen[key] = true
		}
		picked = append(picked, best)
		rest = slices.DeleteFunc(rest, func(a *asset.Asset) bool { return a == best })
	}
	return picked
}

// definitionText is a masked definition for a prompt: whole if it is short, and else its shape.
func definitionText(definition asset.Value) string {
	whole := definition.Text()
	for depth := 5; len(whole) > sampleLength && depth > 0; depth-- {
		whole = abridge(definition, 4, depth).Text()
	}
	return text.Shorten(whole, sampleLength)
}

// abridge keeps the first items of lists, the start of long texts and the upper levels.
func abridge(value asset.Value, items, depth int) asset.Value {
	switch {
	case value.Kind() == asset.String:
		return asset.NewString(text.Shorten(value.Text(), 100))
	case value.Len() == 0:
		return value
	case depth == 0:
		return asset.NewString("…")
	case value.Kind() == asset.List:
		var kept []asset.Value
		for i, item := range value.Items() {
			if i == items {
				break
			}
			kept = append(kept, abridge(item, items, depth-1))
		}
		return asset.NewList(kept...)
	}
	var fields []asset.Field
	for key, field := range value.Fields() {
		if len(fields) < 6*items {
			fields = append(fields, asset.Field{Key: key, Value: abridge(field, items, depth-1)})
		}
	}
	return asset.NewMap(fields...)
}
