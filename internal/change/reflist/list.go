// Package reflist handles reference lists, the sets of known values that rules look
// things up in. It parses a list's file, makes a list of assets, and builds the
// Asset Reference. It reads nothing from git.
package reflist

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// Error is a list whose file cannot be read.
type Error struct {
	List   config.List
	Line   int
	Reason string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d: the list %s cannot be read: %s", e.List.File, e.Line, e.List.Name, e.Reason)
}

// FromAssets makes a list of names or, given fields, of objects.
func FromAssets(assets []*asset.Asset, fields []string) asset.Value {
	entries := make([]asset.Value, len(assets))
	for i, a := range assets {
		entries[i] = AssetEntry(a, fields)
	}
	return sortedList(entries)
}

// AssetEntry is the entry that an asset has in a list with these fields.
func AssetEntry(a *asset.Asset, fields []string) asset.Value {
	return listEntry(a.Name, fields, a.Definition.Lookup)
}

func listEntry(name string, fields []string, read func(field string) asset.Value) asset.Value {
	if len(fields) == 0 {
		return asset.NewString(name)
	}
	entry := asset.NewMap(asset.Field{Key: "name", Value: asset.NewString(name)})
	for _, field := range fields {
		if field != "name" {
			entry = entry.With(field, read(field))
		}
	}
	return entry
}

func sortedList(entries []asset.Value) asset.Value {
	slices.SortFunc(entries, func(a, b asset.Value) int {
		if order := strings.Compare(a.EntryName(), b.EntryName()); order != 0 {
			return order
		}
		return strings.Compare(a.Canonical(), b.Canonical())
	})
	return asset.NewList(slices.CompactFunc(entries, asset.Value.Equal)...)
}
