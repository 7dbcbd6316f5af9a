package discover

import (
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// propose adds a collection to the result, if its objects can be told apart.
func (f *finder) propose(c *collection) {
	// The objects of a file that is itself an asset were seen twice.
	readsFile := func(t Type) bool { return t.readsWholeFile(c.files[0].path) }
	if c.parent == nil && slices.ContainsFunc(f.result.Types, readsFile) {
		return
	}
	isFull := func(t Type) bool { return t.Name == c.typeName && len(t.Sources) > maxSources }
	if slices.ContainsFunc(f.result.Types, isFull) {
		return
	}
	source := c.identify()
	if source == nil {
		return
	}
	c.source = source
	f.setGlobs(source, c.files, c.typeName)
	name := c.typeName
	taken := func(t Type) bool { return t.Name == name && t.Pack != "" }
	if config.IsReserved(name) || slices.ContainsFunc(f.result.Types, taken) {
		name = "catalog_" + name
	}
	i := slices.IndexFunc(f.result.Types, func(t Type) bool { return t.Name == name })
	if i < 0 {
		i = len(f.result.Types)
		f.result.Types = append(f.result.Types, Type{Name: name})
	}
	// A second shape that repeats the names of the first is another catalog.
	known := f.result.Types[i].Assets
	added := extract(source, c.files)
	shared := countDuplicates(slices.Concat(known, added)) - countDuplicates(known) - countDuplicates(added)
	if shared > 0 && source.Scope == nil {
		source.Scope = template("{@file}")
	}
	f.result.Types[i].add(source, c.files)
}

func (t Type) readsWholeFile(path string) bool {
	return slices.ContainsFunc(t.Sources, func(source *asset.Source) bool {
		return source.Select.String() == "$" && source.Covers(path)
	})
}

// identify returns a source whose names are unique, or nearly so: a few
// duplicates are mistakes in the catalog, which the audit then shows.
func (c *collection) identify() *asset.Source {
	for _, scope := range c.scopes() {
		for _, identity := range c.identities() {
			selector, err := asset.ParseSelector(identity.selector)
			if err != nil {
				continue
			}
			source := &asset.Source{Select: selector, Name: template(identity.name), Scope: template(scope)}
			assets := extract(source, c.files)
			if len(assets) > 0 && countDuplicates(assets) <= toleratedDuplicates(c, assets) {
				return source
			}
		}
	}
	return nil
}

func toleratedDuplicates(c *collection, assets []asset.Asset) int {
	if c.parent != nil {
		return len(assets) / 100
	}
	return (len(assets) + 6) / 10
}

// scopes lists where names might be unique, widest first.
func (c *collection) scopes() []string {
	if c.parent == nil {
		return []string{"", "{@dir}", "{@file}"}
	}
	within := c.parent.nameFrom(c)
	// Names that differ in a small sample may do so by chance.
	if len(c.objects) >= 200 {
		return []string{"", within, "{@file} " + within}
	}
	return []string{within, "{@file} " + within}
}

// nameFrom rewrites the collection's name as its child reads it.
func (c *collection) nameFrom(child *collection) string {
	name := c.source.Name.String()
	if name == "{@stem}" || name == "{@file}" {
		return name
	}
	steps := strings.TrimPrefix(child.selector(), c.selector())
	// Each key on the way down leaves a map, and so takes one @parent to undo.
	maps := strings.Count(steps, ".") + strings.Count(steps, "['")
	return strings.ReplaceAll(name, "{", "{"+strings.Repeat("@parent.", maps))
}

// identity is a way to select a collection's objects, and the template that names them.
type identity struct{ selector, name string }

func (c *collection) identities() []identity {
	switch c.layout {
	case inMap:
		// The filter skips metadata, such as $schema, and keeps keys with no value.
		if c.container == "$" && c.hasMetadataKeys() {
			return []identity{{"$[?@.* || @ == null]", "{@key}"}}
		}
		return []identity{{c.selector(), "{@key}"}}
	case inGroups:
		return []identity{{c.selector(), "{@parent.@key}.{@key}"}}
	}
	var identities []identity
	nameFields := []string{
		"name", c.typeName + "_name", c.typeName + "Name", "key", "id", c.typeName + "_id", c.typeName,
		"slug", "code", "title",
	}
	for _, field := range nameFields {
		named := fraction(c.objects, func(object asset.Value) bool { return object.Get(field).IsScalar() })
		switch {
		case named == 1, named >= 0.6 && c.parent == nil:
			identities = append(identities, identity{c.selector(), "{" + field + "}"})
		case named >= 0.15 && c.parent != nil && c.layout == inList:
			// The rest are taken for references to assets defined elsewhere.
			identities = append(identities, identity{c.container + "[?@." + field + "]", "{" + field + "}"})
		}
	}
	if c.layout == inFile {
		identities = append(identities, identity{"$", "{@stem}"}, identity{"$", "{@file}"})
	}
	return identities
}

func (c *collection) hasMetadataKeys() bool {
	isScalar := func(field asset.Field) bool { return field.Value.IsScalar() }
	return slices.ContainsFunc(c.files, func(from *file) bool {
		return slices.ContainsFunc(from.document.Root().SortedFields(), isScalar)
	})
}
