package surfaces

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/surface"
)

// Change is one surface before and after. Before is nil if it was added, and After if it
// was removed. Where both are set and their names differ, it was renamed.
type Change[T surface.Item] struct {
	Before, After *T
}

// Latest is the surface as the change leaves it or, if it was removed, as it was.
func (c Change[T]) Latest() T {
	return *cmp.Or(c.After, c.Before)
}

// pair matches surfaces by name, and returns those whose definitions differ. One that only
// moves is no change. Of several with one name, those in the same file are matched first.
func pair[T surface.Item](before, after []T) []Change[T] {
	type match struct{ name, file, definition string }
	// The closest matches are made first.
	keys := []func(T) match{
		func(item T) match { return match{item.Name(), item.Where().File, definition(item).Canonical()} },
		func(item T) match { return match{name: item.Name(), file: item.Where().File} },
		func(item T) match { return match{name: item.Name(), definition: definition(item).Canonical()} },
		func(item T) match { return match{name: item.Name()} },
	}
	var changes []Change[T]
	for _, keyOf := range keys {
		waiting := map[match][]T{}
		for _, old := range before {
			key := keyOf(old)
			waiting[key] = append(waiting[key], old)
		}
		var unmatched []T
		for _, current := range after {
			key := keyOf(current)
			if len(waiting[key]) == 0 {
				unmatched = append(unmatched, current)
				continue
			}
			old := waiting[key][0]
			waiting[key] = waiting[key][1:]
			if key.definition == "" && !definition(old).Equal(definition(current)) {
				changes = append(changes, Change[T]{Before: &old, After: &current})
			}
		}
		before, after = nil, unmatched
		for _, left := range waiting {
			before = append(before, left...)
		}
		slices.SortStableFunc(before, compareItems)
	}
	for _, old := range before {
		changes = append(changes, Change[T]{Before: &old})
	}
	for _, current := range after {
		changes = append(changes, Change[T]{After: &current})
	}
	slices.SortStableFunc(changes, func(a, b Change[T]) int { return compareItems(a.Latest(), b.Latest()) })
	return changes
}

func compareItems[T surface.Item](a, b T) int {
	return cmp.Or(
		cmp.Compare(a.Name(), b.Name()),
		cmp.Compare(a.Where().File, b.Where().File),
		cmp.Compare(a.Where().Line, b.Where().Line),
	)
}

// definition is the surface as rules see it.
func definition[T surface.Item](item T) (value asset.Value) {
	// Surfaces are plain structs, so neither step can fail.
	encoded, _ := json.Marshal(item, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	_ = value.UnmarshalJSON(encoded)
	return value
}

// Assets returns the changes as rules see them.
func (c Changes) Assets() []change.Change {
	return slices.Concat(
		asAssets(RouteType, c.Routes),
		asAssets(MigrationType, c.Migrations),
		asAssets(SettingType, c.Settings),
		asAssets(PermissionType, c.Permissions),
	)
}

func asAssets[T surface.Item](assetType string, changes []Change[T]) []change.Change {
	asAsset := func(item *T) *asset.Asset {
		if item == nil {
			return nil
		}
		place := (*item).Where()
		return &asset.Asset{Name: (*item).Name(), Path: place.File, Line: max(place.Line, 1), Definition: definition(*item)}
	}
	var assets []change.Change
	for _, c := range changes {
		assets = append(assets, change.New(assetType, asAsset(c.Before), asAsset(c.After)))
	}
	return assets
}
