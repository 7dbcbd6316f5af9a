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
		changes, file.symbols = append(changes, file.symbols...), nil
		newPath[file.PathBefore()] = file.Path
	}
	sameFile := func(c *SymbolChange) string {
		if c.Kind == change.Removed {
			return newPath[c.Path]
		}
		return c.Path
	}
	for _, key := range []func(*SymbolChange, *syntax.Symbol) (symbolKey, bool){
		// change.Moved as it was.
		func(_ *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			return symbolKey{name: s.Name, hash: s.Hash}, true
		},
		// A member whose class was renamed, or that went to another class.
		func(_ *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			return symbolKey{name: ShortName(s.Name), hash: s.NamelessHash}, true
		},
		// change.Renamed in its file.
		func(c *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			return symbolKey{place: sameFile(c), hash: s.NamelessHash}, true
		},
		// change.Renamed and moved. Short bodies are alike by chance.
		func(_ *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			return symbolKey{hash: s.NamelessHash}, s.EndLine-s.StartLine >= 3
		},
		// change.Moved and edited.
		func(c *SymbolChange, s *syntax.Symbol) (symbolKey, bool) {
			return symbolKey{place: path.Ext(c.Path), name: s.Name}, !slices.Contains([]string{"main", "init", "setup", "run", "default"}, strings.ToLower(s.Name))
		},
	} {
		changes = joinBy(changes, key)
	}
	return changes
}

func joinBy(changes []SymbolChange, key func(*SymbolChange, *syntax.Symbol) (symbolKey, bool)) []SymbolChange {
	type candidates struct {
		removed, added *SymbolChange
		count          int
	}
	groups := map[symbolKey]*candidates{}
	for _, kind := range []change.Kind{change.Removed, change.Added} {
		for i := range changes {
			ch := &changes[i]
			if ch.Kind != kind || ch.FromHunks {
				continue
			}
			k, ok := key(ch, ch.Symbol())
			switch group := groups[k]; {
			case !ok:
			case group == nil && kind == change.Removed:
				groups[k] = &candidates{removed: ch, count: 1}
			case group != nil:
				if group.count++; kind == change.Added {
					group.added = ch
				}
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
	return name[strings.LastIndexByte(name, '.')+1:]
}
