package code

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/public"
	"example.com/recount/internal/config"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/syntax"
)

// symbolChanges returns the changes to symbols as rules see them.
func (d *Diff) symbolChanges() []change.Change {
	var changes []change.Change
	hasBefore := map[public.ID]bool{}
	hasAfter := map[public.ID]bool{}
	for _, c := range d.Symbols {
		changes = append(changes, c.asChange())
		if c.Before != nil {
			hasBefore[c.idBefore()] = true
		}
		if c.Before != nil && c.After != nil {
			hasAfter[c.idAfter()] = true
		}
	}
	// A name can be lost while no symbol changes: it may be a constant, a field or a re-export.
	for _, name := range d.Names {
		c := SymbolChange{Path: name.Path, WasPublished: true, WasDeprecated: name.WasDeprecated}
		isListed := hasBefore[name.ID] || hasAfter[name.ID]
		switch {
		case name.Kind == public.Removed && !hasBefore[name.ID]:
			c.Kind = change.Removed
			c.Before = symbolFor(name, name.Before)
		case slices.ContainsFunc(name.Differences, public.Difference.Breaks) && !isListed:
			c.Kind = change.Modified
			c.Before = symbolFor(name, name.Before)
			c.After = symbolFor(name, name.After)
			c.Published = true
			c.Differences = name.Differences
		default:
			continue
		}
		changes = append(changes, c.asChange())
	}
	return changes
}

// symbolFor describes a public name as a symbol. definition may be nil.
func symbolFor(name public.Change, definition *syntax.Symbol) *syntax.Symbol {
	symbol := *cmp.Or(definition, &syntax.Symbol{Kind: name.NameKind})
	symbol.Name = name.Name
	symbol.StartLine = name.Line
	symbol.EndLine = name.Line
	symbol.Public = true
	return &symbol
}

func (c SymbolChange) asChange() change.Change {
	old := symbolAsset(cmp.Or(c.OldPath, c.Path), c.Before, c.WasPublished)
	current := symbolAsset(c.Path, c.After, c.Published)
	if c.WasDeprecated {
		old.Definition = old.Definition.With("deprecated", asset.NewBool(true))
	}
	if c.LostWith != "" {
		old.Definition = old.Definition.With("lost_with", asset.NewString(c.LostWith))
	}
	if c.Aliased {
		old.Definition = old.Definition.With("aliased", asset.NewBool(true))
	}
	if c.LostImport != "" {
		current.Definition = current.Definition.With("lost_import", asset.NewString(c.LostImport))
	}
	if breaks := breaksOf(c.Differences); len(breaks) > 0 {
		current.Definition = current.Definition.With("breaks", asset.NewList(breaks...))
	}
	return builtInChange(config.SymbolType, c.Kind, old, current)
}

func symbolAsset(path string, symbol *syntax.Symbol, published bool) *asset.Asset {
	if symbol == nil {
		return nil
	}
	var decorators, parameters []asset.Value
	for _, decorator := range symbol.Decorators {
		decorators = append(decorators, asset.NewString(secret.Mask(decorator)))
	}
	for _, param := range symbol.Params {
		parameters = append(parameters, asset.NewMap(
			asset.Field{Key: "name", Value: asset.NewString(param.Name)},
			asset.Field{Key: "kind", Value: asset.NewString(string(cmp.Or(param.Kind, syntax.PositionalParam)))},
			asset.Field{Key: "type", Value: asset.NewString(param.Type)},
			asset.Field{Key: "default", Value: asset.NewString(maskedDefault(param))},
		))
	}
	definition := asset.NewMap(
		asset.Field{Key: "kind", Value: asset.NewString(string(symbol.Kind))},
		asset.Field{Key: "signature", Value: asset.NewString(symbol.Signature)},
		asset.Field{Key: "parameters", Value: asset.NewList(parameters...)},
		asset.Field{Key: "decorators", Value: asset.NewList(decorators...)},
		asset.Field{Key: "public", Value: asset.NewBool(symbol.Public)},
		asset.Field{Key: "published", Value: asset.NewBool(published)},
		asset.Field{Key: "complexity", Value: asset.NewInt(symbol.Complexity)},
		asset.Field{Key: "deprecated", Value: asset.NewBool(symbol.Deprecated)},
		asset.Field{Key: "test", Value: asset.NewBool(symbol.Test)},
	)
	return &asset.Asset{Name: path + "::" + symbol.Name, Path: path, Line: symbol.StartLine, Definition: definition}
}

// maskedDefault hides a default that is a secret by its name or its shape.
func maskedDefault(param syntax.Param) string {
	inside := strings.Trim(param.Default, "\"'`")
	if inside == param.Default {
		return secret.Mask(param.Default)
	}
	return strings.Replace(param.Default, inside, secret.MaskValue(param.Name, inside), 1)
}

func breaksOf(differences []public.Difference) []asset.Value {
	var breaks []asset.Value
	for _, difference := range differences {
		if difference.Breaks() {
			breaks = append(breaks, asset.NewMap(
				asset.Field{Key: "kind", Value: asset.NewString(string(difference.Kind))},
				asset.Field{Key: "name", Value: asset.NewString(difference.Name)},
			))
		}
	}
	return breaks
}
