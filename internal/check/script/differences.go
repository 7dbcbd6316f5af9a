package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/schema"
	"example.com/recount/internal/source/asset"
)

// differenceList is change.differences. A type that names no comparison is read as JSON
// Schema, without the other files.
func (c *changeValue) differenceList() (starlark.Value, error) {
	if c.differences != nil {
		return c.differences, nil
	}
	differences := c.Differences
	if !c.Compared {
		var err error
		if differences, err = schema.Differences(asset.Decode(c.Before), asset.Decode(c.After)); err != nil {
			return nil, err
		}
	}
	c.differences = listOfDifferences(differences)
	return c.differences, nil
}

func listOfDifferences(differences []change.Difference) starlark.Value {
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
	list := starlark.NewList(items)
	list.Freeze()
	return list
}

// definitionArgument is a helper's argument, converted back to an asset's value.
type definitionArgument struct {
	asset.Value
}

// Unpack implements starlark.Unpacker.
func (d *definitionArgument) Unpack(value starlark.Value) (err error) {
	d.Value, err = fromStarlark(value, 0)
	return err
}

func schemaDifferences(call arguments) (starlark.Value, error) {
	var before, after definitionArgument
	if err := call.unpack("before", &before, "after", &after); err != nil {
		return nil, err
	}
	differences, err := schema.Differences(before.Value, after.Value)
	return listOfDifferences(differences), err
}

func schemaProperties(call arguments) (starlark.Value, error) {
	var definition definitionArgument
	if err := call.unpack("definition", &definition); err != nil {
		return nil, err
	}
	var items []starlark.Value
	for _, property := range schema.Properties(definition.Value) {
		items = append(items, starlarkstruct.FromStringDict(starlarkstruct.Default, starlark.StringDict{
			"name":       starlark.String(property.Name),
			"label":      starlark.String(property.Label),
			"field":      starlark.String(property.Field),
			"definition": toStarlark(property.Definition),
		}))
	}
	return starlark.NewList(items), nil
}

func isDeprecated(call arguments) (starlark.Value, error) {
	// The asset that is being checked need not be converted back.
	checked := call.thread.Local(workerLocal).(*worker).checked
	if checked != nil && len(call.args) == 1 && len(call.kwargs) == 0 && call.args[0] == checked.after {
		return starlark.Bool(schema.IsDeprecated(asset.Decode(checked.After))), nil
	}
	var definition definitionArgument
	err := call.unpack("definition", &definition)
	return starlark.Bool(schema.IsDeprecated(definition.Value)), err
}
