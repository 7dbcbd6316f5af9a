package setup

import (
	"slices"
	"strings"

	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/source/asset"
)

// parentField is where an attribute names the one that it inherits from.
const parentField = "reference_attribute_id"

// chooseForLinks finds the fields that are named for a type and mostly hold
// the names of its assets.
func (c *chooser) chooseForLinks(types []discover.Type) {
	var references, inheritance []asset.Value
	var sources, targets []string
	for _, from := range types {
		for _, to := range types {
			for _, path := range linkFields(from, to) {
				references = append(references, linkValue(from.Name, path, to.Name))
				sources = append(sources, from.Name)
				targets = append(targets, to.Name)
			}
		}
		if mostCommonField(from, 0, parentField) != "" {
			inheritance = append(inheritance, linkValue(from.Name, parentField, from.Name))
			targets = append(targets, from.Name)
		}
	}
	for _, source := range sources {
		c.add("broken_reference", source, "", yamledit.Field("links", asset.NewList(references...)))
	}
	allLinks := asset.NewList(slices.Concat(references, inheritance)...)
	for _, target := range targets {
		c.add("removed_in_use", target, "", yamledit.Field("links", allLinks))
	}
}

// linkValue is an item of a rule's links param.
func linkValue(from, field, to string) asset.Value {
	return yamledit.Map(
		yamledit.TextField("from", from),
		yamledit.TextField("field", field),
		yamledit.TextField("to", to),
	)
}

// linkFields lists the fields in which assets of one type name those of another.
func linkFields(from, to discover.Type) []string {
	if from.Name == to.Name {
		return nil
	}
	var paths []string
	for _, key := range []string{to.Name + "s", strings.TrimSuffix(to.Name, "y") + "ies", to.Name} {
		for _, path := range []string{key, key + ".ref"} {
			if linksTo(from, path, to) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// linksTo reports whether at least half of the values at path name an asset of to.
func linksTo(from discover.Type, path string, to discover.Type) bool {
	known := map[[2]string]bool{}
	for _, a := range to.Assets {
		known[[2]string{a.Scope, a.Name}] = true
	}
	found, all := 0, 0
	for _, a := range from.Assets {
		for _, name := range textsAt(a.Definition, path) {
			all++
			if known[[2]string{a.Scope, name}] {
				found++
			}
		}
	}
	return found > 0 && found*2 >= all
}
