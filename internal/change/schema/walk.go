package schema

import (
	"slices"
	"strconv"

	"example.com/recount/internal/source/asset"
)

// site is one schema within a definition.
type site struct {
	part
	location
	// name is set for the schema of a property.
	name string
	// owner is the outermost schema that applies to the same value, through allOf and the like.
	owner part
}

// walk visits a schema and all that are written inside it. It follows no reference.
func walk(at site, visit func(site)) {
	visit(at)
	inside := func(v asset.Value, where location, name string) {
		walk(site{at.child(v), at.join(where), name, at.child(v)}, visit)
	}
	beside := func(v asset.Value, field string) {
		walk(site{at.child(v), at.join(location{field: field}), "", at.owner}, visit)
	}
	for key, field := range at.Fields() {
		switch key {
		case "allOf", "anyOf", "oneOf":
			for i, item := range field.Items() {
				beside(item, key+"["+strconv.Itoa(i)+"]")
			}
		case "if", "then", "else", "not":
			beside(field, key)
		case "items", "prefixItems", "additionalItems", "contains":
			if field.Kind() == asset.Map {
				inside(field, location{"[]", key}, "")
			}
			for i, item := range field.Items() {
				inside(item, location{"[]", key + "[" + strconv.Itoa(i) + "]"}, "")
			}
		case "additionalProperties", "unevaluatedProperties", "propertyNames":
			inside(field, location{"*", key}, "")
		case "definitions", "$defs", "patternProperties":
			for name, definition := range field.Fields() {
				inside(definition, location{name, key + "." + name}, "")
			}
		}
		if slices.Contains(propertyKeys, key) {
			for _, e := range entriesOf(key, field) {
				inside(e.definition, location{e.name, e.field}, e.name)
			}
		}
	}
}

func walkAsset(a *asset.Asset, visit func(site)) {
	for _, root := range rootsOf(a) {
		field := root.prefix[:max(len(root.prefix)-1, 0)]
		walk(site{part: root, location: location{field: field}, owner: root}, visit)
	}
}

// Property is one that a definition lists, at any depth.
type Property struct {
	Name string
	// Label is its path for people, as in items[].price, and Field its path in the definition.
	Label, Field string
	Definition   asset.Value
}

// Properties lists a definition's properties. One that a branch only constrains further is
// listed once, where it is first defined.
func Properties(definition asset.Value) []Property {
	var properties []Property
	index := map[string]int{}
	walkAsset(&asset.Asset{Definition: definition}, func(at site) {
		if at.name == "" {
			return
		}
		property := Property{at.name, at.label, at.field, at.Value}
		if i, known := index[at.label]; !known {
			index[at.label] = len(properties)
			properties = append(properties, property)
		} else if len(at.field) < len(properties[i].Field) {
			properties[i] = property
		}
	})
	return properties
}
