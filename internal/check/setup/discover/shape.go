package discover

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
)

// maxDepth is how many keys below the top a collection is looked for.
const maxDepth = 5

// maxSources bounds the shapes of one type.
const maxSources = 12

// layout is how a collection holds its assets.
type layout int

const (
	inList layout = iota
	inMap
	// inGroups is a map of maps of assets.
	inGroups
	// inFile is one asset a file.
	inFile
)

// collection is the objects that one selector finds in files of one kind.
type collection struct {
	typeName string
	// container selects what holds the objects.
	container string
	layout    layout
	// filter is the JSONPath test that picks these objects from a list of several types, or "".
	filter string
	// hasMetadata is true if a map also has keys that are no objects, such as $schema.
	hasMetadata bool
	// parent is the collection whose objects hold these, if any.
	parent  *collection
	objects []asset.Value
	files   []*file
	// source is set once the collection is accepted as a catalog.
	source *asset.Source
}

// selector selects all of the objects.
func (c *collection) selector() string {
	switch c.layout {
	case inList:
		return c.where("")
	case inMap:
		return c.container + ".*"
	case inGroups:
		return c.container + ".*.*"
	}
	return c.container
}

// where selects the objects of a list that pass a test, which may be "".
func (c *collection) where(test string) string {
	switch {
	case c.filter != "" && test != "":
		return c.container + "[?" + c.filter + " && " + test + "]"
	case c.filter != "" || test != "":
		return c.container + "[?" + c.filter + test + "]"
	}
	return c.container + "[*]"
}

type collectionKey struct {
	typeName, container string
	layout              layout
	parent              *collection
}

// collector gathers collections, parents before their children.
type collector struct {
	collections []*collection
	byKey       map[collectionKey]*collection
	names       *namer
}

// findByShape looks for maps of assets, lists of named objects and folders
// with a file for each asset.
func (f *finder) findByShape() {
	files := f.shapeCandidates()
	s := collector{byKey: map[collectionKey]*collection{}, names: newNamer(files)}
	for _, candidate := range files {
		for _, root := range candidate.document.Roots {
			s.visitAsAsset(candidate, root)
		}
	}
	s.addSparseAssets(files)
	isAsset := map[*file]bool{}
	for _, c := range s.collections {
		if c.layout == inFile && f.consider(c) {
			for _, member := range c.files {
				isAsset[member] = true
			}
		}
	}
	for _, candidate := range files {
		for _, root := range candidate.document.Roots {
			// A lone JSON Schema describes a catalog, and is none itself.
			if !isAsset[candidate] && !strings.Contains(root.Get("$schema").Text(), "json-schema.org") {
				s.visit(candidate, root, "$", "", nil, 0)
			}
		}
	}
	var nested []*collection
	for _, c := range s.collections {
		if c.parent != nil {
			nested = append(nested, c)
		} else if c.layout != inFile {
			f.consider(c)
		}
	}
	for _, c := range nested {
		// Events that are filed under categories are a catalog, though the categories
		// are not. Below a file that is not taken for one asset, the same objects were also
		// collected from the top of the file, with no parent.
		if c.parent.source == nil && isCatalogWord(c.typeName) && !c.isInFileAsset() {
			c.parent = nil
		}
		f.consider(c)
	}
	f.result.Types = slices.DeleteFunc(f.result.Types, func(t Type) bool {
		scattered := t.Pack == "" && len(t.Sources) > maxSources
		if scattered {
			f.omit("the type "+t.Name,
				"its assets lie in too many places to guess a selector; add it to the config by hand")
		}
		return scattered
	})
}

func (c *collection) isInFileAsset() bool {
	return c.layout == inFile || c.parent != nil && c.parent.isInFileAsset()
}

func (s *collector) add(key collectionKey, from *file, objects []asset.Value) *collection {
	c := s.byKey[key]
	if c == nil {
		c = &collection{typeName: key.typeName, container: key.container, layout: key.layout, parent: key.parent}
		s.byKey[key] = c
		s.collections = append(s.collections, c)
	}
	if len(c.files) == 0 || c.files[len(c.files)-1] != from {
		c.files = append(c.files, from)
	}
	c.objects = append(c.objects, objects...)
	return c
}

// visitAsAsset collects a document that may be one asset, and the collections inside it.
func (s *collector) visitAsAsset(from *file, root asset.Value) {
	if !isRecord(root) || path.Dir(from.path) == "." {
		return
	}
	name := s.names.ofFileAsset(from.path)
	// A file of events that also has a name and a description is not an event.
	holdsAssets := holdsCollectionOf(root, "event") || holdsCollectionOf(root, typeName(stem(from.path)))
	isPlan := holdsAssets && !isCatalogWord(name)
	if !isPlan && !holdsCollectionOf(root, name) {
		c := s.add(collectionKey{name, "$", inFile, nil}, from, []asset.Value{root})
		s.visitFields(from, root, "$", c, 0)
	}
}

// addSparseAssets adds the files that have no field that marks a definition, but whose keys
// are those of the assets beside them.
func (s *collector) addSparseAssets(files []*file) {
	for _, c := range s.collections {
		if c.layout != inFile || len(c.files) < 2 {
			continue
		}
		known := keysOf(c.objects)
		inFolder := map[string]bool{}
		for _, member := range c.files {
			inFolder[path.Dir(member.path)] = true
		}
		for _, candidate := range files {
			root := candidate.document.Root()
			if inFolder[path.Dir(candidate.path)] && !isRecord(root) && shareMost(keysOf([]asset.Value{root}), known) {
				s.add(collectionKey{c.typeName, "$", inFile, nil}, candidate, []asset.Value{root})
			}
		}
	}
}

func holdsCollectionOf(object asset.Value, name string) bool {
	for key, field := range object.Fields() {
		if typeName(key) == name && field.Len() > 0 {
			return true
		}
	}
	return false
}

// visit looks for collections in the value that selector finds, under key.
func (s *collector) visit(from *file, value asset.Value, selector, key string, parent *collection, depth int) {
	if depth > maxDepth || value.Len() == 0 {
		return
	}
	name := typeName(key)
	if isGenericName(name) && parent == nil {
		name = s.names.ofCollection(from.path)
	}
	objects, layout := objectsIn(value)
	if len(objects) == 0 && isCatalogWord(name) {
		objects = bareObjects(value, name)
		layout = inMap
	}
	if len(objects) == 0 {
		s.visitFields(from, value, selector, parent, depth)
		return
	}
	c := s.add(collectionKey{name, selector, layout, parent}, from, objects)
	c.hasMetadata = c.hasMetadata || layout == inMap && slices.ContainsFunc(value.SortedFields(), isMetadata)
	selector = c.selector()
	for _, object := range objects {
		s.visitFields(from, object, selector, c, depth)
	}
}

func (s *collector) visitFields(from *file, object asset.Value, selector string, parent *collection, depth int) {
	for key, field := range object.Fields() {
		if field.Len() > 0 && isPlainKey(key) {
			s.visit(from, field, selector+"."+key, key, parent, depth+1)
		} else if field.Len() > 0 && isPlainKey(strings.NewReplacer("-", "_", " ", "_").Replace(key)) {
			s.visit(from, field, selector+"['"+key+"']", key, parent, depth+1)
		}
	}
}

// objectsIn returns the objects of a value that is a collection of them.
func objectsIn(value asset.Value) ([]asset.Value, layout) {
	var objects []asset.Value
	for _, item := range value.Items() {
		if item.Kind() == asset.Map {
			objects = append(objects, item)
		}
	}
	if value.Kind() == asset.List {
		if len(objects)*2 <= value.Len() {
			return nil, inList
		}
		return objects, inList
	}
	if objects = records(value); objects != nil {
		return objects, inMap
	}
	groups := 0
	for key, group := range value.Fields() {
		members := records(group)
		if members == nil || isCatalogWord(typeName(key)) || isGenericName(typeName(key)) {
			return nil, inGroups
		}
		objects = append(objects, members...)
		groups++
	}
	if groups < 2 {
		return nil, inGroups
	}
	return objects, inGroups
}

// bareObjects returns the values of a map that is named for a type, though they
// have no field that marks a definition.
func bareObjects(value asset.Value, name string) []asset.Value {
	var objects []asset.Value
	for key, field := range value.Fields() {
		if isMetadata(asset.Field{Key: key, Value: field}) {
			continue
		}
		isWrapper := typeName(key) == name || isGenericName(typeName(key)) || holdsCollectionOf(field, name)
		if field.Kind() != asset.Map || isWrapper {
			return nil
		}
		objects = append(objects, field)
	}
	return objects
}

// records returns the values of a map that holds nothing but objects, most of
// which look like definitions. Metadata keys may hold anything.
func records(value asset.Value) []asset.Value {
	var objects []asset.Value
	defined := 0
	for key, field := range value.Fields() {
		switch {
		case field.Kind() == asset.Map:
			objects = append(objects, field)
			if isRecord(field) {
				defined++
			}
		case field.Kind() != asset.Null && !isMetadataKey(key):
			return nil
		}
	}
	if defined == 0 || defined*2 < len(objects) {
		return nil
	}
	return objects
}

func isMetadata(field asset.Field) bool {
	return isMetadataKey(field.Key) && field.Value.Kind() != asset.Map && field.Value.Kind() != asset.Null
}

func isMetadataKey(key string) bool {
	return strings.HasPrefix(key, "$") || strings.HasPrefix(key, "_") || key == "version"
}

// isRecord reports whether an object defines something, as opposed to holding
// things that do.
func isRecord(object asset.Value) bool {
	return isDescribed(object) || isTyped(object) || object.Get("name").IsScalar() || object.Get("id").IsScalar()
}

func isDescribed(object asset.Value) bool {
	return slices.ContainsFunc(DescriptionFields(), func(field string) bool { return object.Get(field).IsScalar() })
}

func isTyped(object asset.Value) bool {
	return object.Get("type").IsScalar() || object.Get("owner").IsScalar() || object.Get("owners").Kind() == asset.List
}
