package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// differenceList is change.differences.
func (c *changeValue) differenceList() starlark.Value {
	if c.differences != nil {
		return c.differences
	}
	differences := c.Differences
	items := make([]starlark.Value, len(differences))
	for i, d := range differences {
		items[i] = starlarkstruct.FromStringDict(starlarkstruct.Default, starlark.StringDict{
			"id":       starlark.String(d.ID),
			"field":    starlark.String(d.Field),
			"message":  starlark.String(d.Message),
			"breaking": starlark.Bool(d.Breaking),
			"path":     starlark.String(d.Path),
			"line":     starlark.MakeInt(d.Line),
			"at":       starlark.String(d.At()),
		})
	}
	c.differences = starlark.NewList(items)
	c.differences.Freeze()
	return c.differences
}
