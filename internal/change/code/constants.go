package code

import (
	"example.com/recount/internal/source/syntax"
)

// ConstantChange is a named value that was given another one.
type ConstantChange struct {
	Name, Before, After string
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
