package code

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/syntax"
)

// ConstantChange is a named value that was given another one.
type ConstantChange struct {
	Name, Before, After string
}

// withdrawnNames lists the public constants, and the names that a Python package re-
// exports, which the file no longer has in any form.
func withdrawnNames(file string, before, after *syntax.File) []string {
	exported := func(parsed *syntax.File) (names []string) {
		for _, constant := range parsed.Constants {
			if constant.Public {
				names = append(names, constant.Name)
			}
		}
		for _, imported := range parsed.Imports {
			if path.Base(file) == "__init__.py" && strings.HasPrefix(imported.Path, ".") {
				names = append(names, imported.Names...)
			}
		}
		return names
	}
	names := exported(before)
	if len(names) == 0 {
		return nil
	}
	kept := map[string]bool{"*": true}
	for _, name := range exported(after) {
		kept[name] = true
	}
	for _, symbol := range after.Symbols {
		kept[symbol.Name] = true
	}
	for _, imported := range after.Imports {
		for _, name := range imported.Names {
			kept[name] = true
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return kept[name] || strings.HasPrefix(name, "_") })
}

func compareConstants(before, after []syntax.Constant) []ConstantChange {
	var changes []ConstantChange
	nameAndValue := func(c *syntax.Constant) [2]string { return [2]string{c.Name, c.Value} }
	name := func(c *syntax.Constant) string { return c.Name }
	// Set aside the unchanged ones first, in case a name is defined twice.
	removed, added := pairBy(pointers(before), pointers(after), nameAndValue, func(_, _ *syntax.Constant) {})
	pairBy(removed, added, name, func(old, current *syntax.Constant) {
		changes = append(changes, ConstantChange{old.Name, old.Value, current.Value})
	})
	return changes
}
