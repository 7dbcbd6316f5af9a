package discover

import (
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// consider adds a collection to the result if it is a catalog, and reports whether it did.
func (f *finder) consider(c *collection) bool {
	isFull := func(t Type) bool { return t.Name == c.typeName && len(t.Sources) > maxSources }
	if !c.looksLikeCatalog() || slices.ContainsFunc(f.result.Types, isFull) {
		return false
	}
	if c.mayBeProgramData(f.result.CodeFiles) {
		if len(c.objects) >= minMentioned && fraction(c.objects, isDescribed) >= 0.8 {
			f.omit(c.place(), "it is taken for a program's data; if it is a catalog, add it to the config")
		}
		return false
	}
	variants := c.variants()
	if variants == nil {
		return f.propose(c)
	}
	for _, variant := range variants {
		f.propose(variant)
	}
	// What the objects hold is scoped by the name that they have whatever their type.
	c.source = c.identify()
	return true
}

// minMentioned is the size from which a collection that is passed over is reported.
const minMentioned = 10

// place says where a collection is.
func (c *collection) place() string {
	var paths []string
	for _, member := range c.files {
		paths = append(paths, member.path)
	}
	if c.container == "$" {
		return text.ListSome(paths, 2)
	}
	return c.selector() + " in " + text.ListSome(paths, 2)
}

// propose adds a collection to the result, if its objects can be told apart.
func (f *finder) propose(c *collection) bool {
	// Any asset of the parent's may gain such objects.
	if c.parent != nil {
		c.files = c.parent.files
	}
	source := c.identify()
	if source == nil {
		if c.parent == nil {
			f.omit(c.place(), "it looks like a catalog, but no field tells its objects apart; add it to the config")
		}
		return false
	}
	c.source = source
	if unnamed := len(c.objects) - len(extract(source, c.files)); unnamed > 0 && c.parent == nil && !c.hasMetadata {
		f.omit(text.Count(unnamed, "object")+" of "+c.place(), "no rule reads those that lack "+source.Name.String())
	}
	f.setGlobs(source, c.files, c.typeName)
	name := c.typeName
	// Beside a catalog of attributes, those within an event say how that event uses them.
	isShared := func(t Type) bool { return t.Name == name && t.Sources[0].Scope == nil }
	if c.parent != nil && source.Scope != nil && slices.ContainsFunc(f.result.Types, isShared) {
		name = c.parent.typeName + "_" + name
	}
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
	return true
}

// identify returns a source whose names are unique, or nearly so: a few
// duplicates are mistakes in the catalog, which the audit then shows.
func (c *collection) identify() *asset.Source {
	identities := c.identities()
	for _, scope := range c.scopes() {
		for _, identity := range identities {
			selector, err := asset.ParseSelector(identity.selector)
			if err != nil {
				continue
			}
			source := &asset.Source{Select: selector, Name: template(identity.name), Scope: template(scope)}
			assets := extract(source, c.files)
			isUnique := countDuplicates(assets) <= toleratedDuplicates(c, assets)
			if len(assets) > 0 && isUnique && !leavesUnnamed(source, c.files) {
				return source
			}
		}
	}
	return nil
}

func leavesUnnamed(source *asset.Source, files []*file) bool {
	return slices.ContainsFunc(files, func(from *file) bool {
		_, unnamed := source.Extract(from.path, from.document)
		return len(unnamed) > 0
	})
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
		// The filter skips metadata, such as $schema or a list of includes, and keeps keys with no value.
		if c.hasMetadata {
			return []identity{{c.container + "[?@.* && !@[0] || @ == null]", "{@key}"}}
		}
		return []identity{{c.selector(), "{@key}"}}
	case inGroups:
		return []identity{{c.selector(), "{@parent.@key}.{@key}"}}
	}
	nameFields := []string{
		"name", c.typeName + "_name", c.typeName + "Name", "key", "id", c.typeName + "_id", c.typeName, "slug", "code",
	}
	// A title is prose, which people reword, so a file's name comes before it.
	if c.layout != inFile {
		nameFields = append(nameFields, "title")
	}
	var whole, partial []identity
	for _, field := range nameFields {
		named := fraction(c.objects, func(object asset.Value) bool { return object.Get(field).IsScalar() })
		switch {
		case named == 1:
			whole = append(whole, identity{c.selector(), "{" + field + "}"})
		// Within an asset, the rest are taken for references to assets that are defined elsewhere.
		case c.layout == inList && (named >= 0.6 || named >= 0.15 && c.parent != nil):
			partial = append(partial, identity{c.where("@." + field), "{" + field + "}"})
		}
	}
	if c.layout == inFile {
		return append(whole, identity{"$", "{@stem}"}, identity{"$", "{@file}"})
	}
	return append(whole, partial...)
}
