package setup

import (
	"slices"
	"strings"

	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/source/asset"
)

// parentField is where an attribute names the one that it inherits from.
const parentField = "reference_attribute_id"

// referenceWords are in the names of fields that point at another asset.
var referenceWords = []string{
	"ref", "reference", "extends", "inherits", "parent", "renamed", "replacement", "replaced", "superseded",
	"property", "prop", "field", "param", "parameter", "use", "include",
}

// minUntoldLinks is how many names show a link in a field whose own name says nothing of one.
const minUntoldLinks = 5

// scopedName identifies an asset within its type.
type scopedName struct{ scope, name string }

// linkFinder finds the fields whose values are the names of assets.
type linkFinder struct {
	definitions map[*profile]map[scopedName]asset.Value
	// identifiers holds the names and ids of the assets of every type.
	identifiers map[string]bool
}

func newLinkFinder(types []*profile) *linkFinder {
	f := &linkFinder{definitions: map[*profile]map[scopedName]asset.Value{}, identifiers: map[string]bool{}}
	for _, t := range types {
		f.definitions[t] = map[scopedName]asset.Value{}
		for _, a := range t.Assets {
			f.definitions[t][scopedName{a.Scope, a.Name}] = a.Definition
			f.identifiers[a.Name] = true
			f.identifiers[a.Definition.Get("id").Text()] = true
		}
	}
	return f
}

func (c *chooser) chooseForLinks(types []*profile) {
	finder := newLinkFinder(types)
	var references, inheritance []asset.Value
	var sources, targets []*profile
	for _, from := range types {
		for _, path := range from.paths() {
			if path == parentField {
				inheritance = append(inheritance, linkValue(from.Name, path, from.Name))
				targets = append(targets, from)
			} else if to := finder.target(from, path, types); to != nil {
				references = append(references, linkValue(from.Name, path, to.Name))
				sources = append(sources, from)
				targets = append(targets, to)
			}
		}
	}
	for _, source := range sources {
		c.add(source, c.taxonomy("broken_reference", "", yamledit.Field("links", asset.NewList(references...))))
	}
	allLinks := asset.NewList(slices.Concat(references, inheritance)...)
	for _, target := range targets {
		c.add(target, c.taxonomy("removed_in_use", "", yamledit.Field("links", allLinks)))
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

// target returns the one type whose assets a field names, or nil.
func (f *linkFinder) target(from *profile, path string, types []*profile) *profile {
	var found []*profile
	for _, to := range types {
		if f.linksTo(from, path, to) {
			found = append(found, to)
		}
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(to *profile) bool { return !isNamedFor(path, to) })
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

func isNamedFor(path string, to *profile) bool {
	return hasWord(strings.ReplaceAll(path, ".", " "), []string{to.Name})
}

// linksTo reports whether a field names assets of a type. A wrong link would block right
// changes, so the less that the field's own name tells, the more names must be found.
func (f *linkFinder) linksTo(from *profile, path string, to *profile) bool {
	found := map[string]bool{}
	missing := map[string]bool{}
	for _, value := range from.fields[path].values {
		definition, exists := f.definitions[to][scopedName{value.asset.Scope, value.text}]
		switch {
		// The field is an asset's own name, or is where the other asset is defined.
		case exists && (value.text == value.asset.Name && from == to || definition.Equal(value.object)):
			return false
		case exists:
			found[value.text] = true
		// The field also names assets of other types.
		case f.identifiers[value.text] && !isNamedFor(path, to):
			return false
		default:
			missing[value.text] = true
		}
	}
	lastKey := path[strings.LastIndexByte(path, '.')+1:]
	mostlyFound := len(found) > len(missing) && len(missing) <= max(2, len(found)/10)
	switch {
	case isNamedFor(path, to) && (from != to || strings.Contains(path, ".")):
		return mostlyFound || len(found) == 1 && len(missing) == 1
	case hasWord(lastKey, referenceWords):
		return mostlyFound
	}
	return len(found) >= minUntoldLinks && len(missing) == 0
}
