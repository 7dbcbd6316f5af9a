package author

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// isAboutCode reports whether all of a rule's types are built in.
func (p *Author) isAboutCode(r *rule.Rule) bool {
	return len(p.Catalog.Config.OnlyBuiltIn(r.AssetTypes)) == len(r.AssetTypes)
}

// unknownFields warns of each field that a rule's script reads, and no asset has.
func (p *Author) unknownFields(ctx context.Context, r *rule.Rule) ([]string, error) {
	if r.State() == rule.Packed || len(script.FieldsRead(r.Script)) == 0 {
		return nil, nil
	}
	known := map[string]bool{}
	for _, assetType := range r.AssetTypes {
		if p.Catalog.Config.IsBuiltIn(assetType) {
			for _, field := range code.Fields(assetType) {
				known[field] = true
			}
			continue
		}
		assets, err := p.Assets(ctx, assetType)
		if err != nil {
			return nil, err
		}
		var definitions []asset.Value
		for _, a := range assets {
			definitions = append(definitions, a.Definition)
		}
		// An example may show a field that the catalog does not use yet.
		for _, example := range r.Examples {
			definitions = append(definitions, example.Before, example.After)
		}
		for _, definition := range definitions {
			for field := range definition.Fields() {
				known[field] = true
			}
		}
	}
	if len(known) == 0 {
		return nil, nil // an empty catalog shows nothing
	}
	return r.UnknownFields(slices.Collect(maps.Keys(known))), nil
}

// blindRuleWarnings names the judgement rules that may expect to see source text, and will not.
func blindRuleWarnings(catalog *rule.Catalog, assetType string) []string {
	if assetType != config.FileType && assetType != config.SymbolType {
		return nil
	}
	var warnings []string
	for _, id := range judgementRuleIDs(catalog, assetType) {
		if !catalog.Find(id).Code {
			warnings = append(warnings, fmt.Sprintf(
				"the rule %s sees a %s's name and fields (%s), and not its source; add `code: true` to show it the diff",
				id, assetType, strings.Join(code.Fields(assetType), ", ")))
		}
	}
	return warnings
}
