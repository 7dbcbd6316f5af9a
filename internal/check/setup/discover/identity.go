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
	if c.parent == nil && slices.ContainsFunc(f.result.Types, func(t Type) bool { return t.readsWholeFile(c.files[0].path) }) {
		return
	}
	if slices.ContainsFunc(f.result.Types, func(t Type) bool { return t.Name == c.typeName && len(t.Sources) > maxSources }) {
		return
	}
	source := c.identify()
	if source == nil {
		return
	}
	c.source = source
	f.cover(source, c.files, c.typeName)
	name := c.typeName
	taken := func(t Type) bool { return t.Name == name && t.Pack != "" }
	if config.IsBuiltIn(name) || slices.ContainsFunc(f.result.Types, taken) {
		name = "catalog_" + name
	}
	i := slices.IndexFunc(f.result.Types, func(t Type) bool { return t.Name == name })
	if i < 0 {
		i, f.result.Types = len(f.result.Types), append(f.result.Types, Type{Name: name})
	}
	// A second shape that repeats the names of the first is another catalog.
	known, added := f.result.Types[i].Assets, extract(source, c.files)
	if shared := repeats(slices.Concat(known, added)) - repeats(known) - repeats(added); shared > 0 && source.Scope == nil {
		source.Scope = template("{@file}")
	}
	f.result.Types[i].add(source, c.files)
}

func (t Type) readsWholeFile(path string) bool {
	return slices.ContainsFunc(t.Sources, func(source *asset.Source) bool { return source.Select.String() == "$" && source.Covers(path) })
}

// identify returns a source whose names are unique, or nearly so: a few
// repeats are mistakes in the catalog, which the audit then shows.
func (c *collection) identify() *asset.Source {
	for _, scope := range c.scopes() {
		for _, identity := range c.identities() {
			selector, err := asset.ParseSelector(identity.selector)
			if err != nil {
				continue
			}
			source := &asset.Source{Select: selector, Name: template(identity.name), Scope: template(scope)}
			if assets := extract(source, c.files); len(assets) > 0 && repeats(assets) <= toleratedRepeats(c, assets) {
				return source
			}
		}
	}
	return nil
}

func toleratedRepeats(c *collection, assets []asset.Asset) int {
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
	// Every step but one into a list passes a map, and the first is the parent.
	maps := strings.Count(steps, ".") + strings.Count(steps, "['")
	return strings.ReplaceAll(name, "{", "{"+strings.Repeat("@parent.", maps))
}

type identity struct{ selector, name string }

func (c *collection) identities() []identity {
	switch c.holding {
	case inMap:
		// The filter passes over remarks, such as $schema, and keeps bare keys.
		if c.holder == "$" && c.hasRemarks() {
			return []identity{{"$[?@.* || @ == null]", "{@key}"}}
		}
		return []identity{{c.selector(), "{@key}"}}
	case inGroups:
		return []identity{{c.selector(), "{@parent.@key}.{@key}"}}
	}
	var identities []identity
	for _, field := range []string{"name", c.typeName + "_name", c.typeName + "Name", "key", "id", c.typeName + "_id", c.typeName, "slug", "code", "title"} {
		named := share(c.objects, func(object asset.Value) bool { return object.Get(field).IsScalar() })
		switch {
		case named == 1, named >= 0.6 && c.parent == nil:
			identities = append(identities, identity{c.selector(), "{" + field + "}"})
		case named >= 0.15 && c.parent != nil && c.holding == inList:
			// The rest are taken for references to assets defined elsewhere.
			identities = append(identities, identity{c.holder + "[?@." + field + "]", "{" + field + "}"})
		}
	}
	if c.holding == inFile {
		identities = append(identities, identity{"$", "{@stem}"}, identity{"$", "{@file}"})
	}
	return identities
}

func (c *collection) hasRemarks() bool {
	return slices.ContainsFunc(c.files, func(from *file) bool {
		return slices.ContainsFunc(from.document.Root().SortedFields(), func(field asset.Field) bool { return field.Value.IsScalar() })
	})
}
