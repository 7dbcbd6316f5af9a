package code

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/syntax"
)

// symbolKey is what a removed and an added symbol must share to be one symbol.
type symbolKey struct {
	place, name string
	hash        uint64
}

// pairSymbols gathers the files' symbol changes, and joins each removed symbol
// with the added one that it became. A doubtful pair stays apart.
func pairSymbols(files []*File) []SymbolChange {
	total := 0
	for _, file := range files {
		total += len(file.symbols)
	}
	changes := make([]SymbolChange, 0, total)
	newPath := map[string]string{}
	for _, file := range files {
		changes = append(changes, file.symbols...)
		file.symbols = nil
		newPath[file.PathBefore()] = file.Path
	}
	for _, key := range renameKeys(newPath) {
		changes = joinBy(changes, key)
	}
	return changes
}

// A keyFunc gives a symbol's key, or false if the symbol is not to be paired that way.
type keyFunc func(*SymbolChange, *syntax.Symbol) (symbolKey, bool)

// commonNames are so usual that they do not show two symbols to be the same.
var commonNames = []string{"main", "init", "setup", "run", "default"}

// renameKeys lists the ways to pair symbols, surest first. newPath maps each file's
// path before the change to its path after.
func renameKeys(newPath map[string]string) []keyFunc {
	return []keyFunc{
		// Moved, unchanged.
		func(_ *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			return symbolKey{name: s.Name, hash: s.Hash}, true
		},
		// A member whose class was renamed, or that went to another class.
		func(_ *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			return symbolKey{name: ShortName(s.Name), hash: s.NamelessHash}, true
		},
		// Renamed in its file.
		func(c *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			file := c.Path
			if c.Kind == change.Removed {
				file = newPath[c.Path]
			}
			return symbolKey{place: file, hash: s.NamelessHash}, true
		},
		// Renamed and moved. Short bodies are left out, since they match by chance.
		func(_ *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			return symbolKey{hash: s.NamelessHash}, s.EndLine-s.StartLine >= 3
		},
		// Moved and edited.
		func(c *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			isCommon := slices.Contains(commonNames, strings.ToLower(s.Name))
			return symbolKey{place: path.Ext(c.Path), name: s.Name}, !isCommon
		},
	}
}

// joinBy joins a removed and an added symbol wherever only those two have a key.
func joinBy(changes []SymbolChange, keyOf keyFunc) []SymbolChange {
	type candidates struct {
		removed, added *SymbolChange
		count          int
	}
	groups := map[symbolKey]*candidates{}
	for _, kind := range []change.Kind{change.Removed, change.Added} {
		for i := range changes {
			c := &changes[i]
			if c.Kind != kind || c.FromHunks {
				continue
			}
			key, ok := keyOf(c, c.Symbol())
			if !ok {
				continue
			}
			group := groups[key]
			if group == nil {
				if kind == change.Removed {
					groups[key] = &candidates{removed: c, count: 1}
				}
				continue
			}
			group.count++
			if kind == change.Added {
				group.added = c
			}
		}
	}
	for _, group := range groups {
		if group.count == 2 && group.added != nil && group.added.After.Test == group.removed.Before.Test {
			join(group.removed, group.added)
		}
	}
	return slices.DeleteFunc(changes, func(c SymbolChange) bool { return c.Kind == "" })
}

// join makes added the whole change, and empties removed.
func join(removed, added *SymbolChange) {
	added.Before = removed.Before
	if removed.Path != added.Path {
		added.OldPath = removed.Path
	}
	switch {
	case added.Before.Name != added.After.Name:
		added.Kind = change.Renamed
	case added.Before.Hash == added.After.Hash:
		added.Kind = change.Moved
	default:
		added.Kind = change.Modified
	}
	*removed = SymbolChange{}
}

// ShortName is a symbol's name without those of the symbols around it.
func ShortName(name string) string {
	if i := strings.LastIndex(name, " > "); i >= 0 {
		return name[i+3:]
	}
	// A test's title may have dots of its own.
	firstWord, _, _ := strings.Cut(name, " ")
	return name[strings.LastIndexByte(firstWord, '.')+1:]
}
