package openapi

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
)

// schema is a schema with a name: a component, or whatever else a $ref names.
type schema struct {
	part
	name string
	// isAsset is false for a mere part of a component, such as #/components/schemas/Pet/properties/id.
	isAsset bool
	// user is the first operation that was seen to lead to it, or nil.
	user *operation
}

var schemaKeywords = map[string]asset.Kind{
	"title": asset.String, "format": asset.String, "pattern": asset.String,
	"contentMediaType": asset.String, "contentEncoding": asset.String,
	"nullable": asset.Bool, "readOnly": asset.Bool, "writeOnly": asset.Bool, "uniqueItems": asset.Bool,
	"minimum": asset.Number, "maximum": asset.Number, "multipleOf": asset.Number,
}

var (
	countKeywords = []string{
		"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains",
	}
	subschemaKeywords = []string{
		"items", "additionalProperties", "not", "if", "then", "else", "contains", "propertyNames",
		"unevaluatedItems", "unevaluatedProperties", "contentSchema",
	}
	schemaListKeywords = []string{"allOf", "anyOf", "oneOf", "prefixItems"}
	schemaMapKeywords  = []string{"properties", "patternProperties", "dependentSchemas"}
)

// nameSchemas gives the components their names before any reference to them is met.
func (j *joiner) nameSchemas() {
	components := address{j.file, "/components/schemas"}
	if j.isSwagger {
		components.pointer = "/definitions"
	}
	for _, f := range j.object(j.valueAt(components)).fields {
		s := &schema{part: part{written: f.value}, name: f.key, isAsset: true}
		j.addSchema(s, components.child(f.key))
		// A component that only names a file is that file.
		if f.value.ref() != "" && f.value.Len() == 1 {
			written, target, failed := j.follow(f.value)
			if failed == nil && target.file != j.file && j.schemaAt[target] == nil {
				s.written = written
				j.schemaAt[target] = s
			}
		}
	}
}

func (j *joiner) addSchema(s *schema, at address) {
	j.schemaAt[at] = s
	j.schemas[s.name] = s
	j.schemaOrder = append(j.schemaOrder, s)
	j.pending = append(j.pending, s)
}

// schemaFor returns the schema at an address. A new one is named for its key, or else its file.
func (j *joiner) schemaFor(at address, written located) *schema {
	s := j.schemaAt[at]
	if s == nil {
		s = &schema{part: part{written: written}, isAsset: at.file != j.file}
		s.name = path.Base(at.pointer)
		if at.pointer == "" {
			s.name = strings.TrimSuffix(path.Base(at.file), path.Ext(at.file))
		}
		if j.schemas[s.name] != nil || !s.isAsset {
			s.name = strings.TrimSuffix(at.file+"#"+at.pointer, "#")
		}
		j.addSchema(s, at)
	}
	if s.user == nil {
		s.user = j.operation
	}
	return s
}

// readPendingSchemas reads each schema once, which ends cycles of references.
func (j *joiner) readPendingSchemas() {
	for len(j.pending) > 0 {
		j.schema = j.pending[0]
		j.pending = j.pending[1:]
		j.operation = j.schema.user
		j.schema.node = j.readSchema(j.schema.written)
		if j.schema.node == nil {
			j.schema.node = newMap(j.schema.written.place())
		}
	}
}

// readSchema returns nil for what is no schema.
func (j *joiner) readSchema(v located) *node {
	if v.Kind() == asset.Bool {
		return literal(v)
	}
	if v.Kind() != asset.Map {
		return nil
	}
	if v.ref() == "" {
		return j.readKeywords(j.object(v))
	}
	if _, failed := j.chain(v); failed != nil {
		failed.isSchema = true
		j.noteUnread(failed)
		return &node{place: v.place(), unread: failed}
	}
	written, target, _ := j.follow(v)
	n := j.readKeywords(j.object(located{v.Without("$ref"), v.file}))
	n.schema = j.schemaFor(target, written).name
	return n
}

func (j *joiner) readKeywords(o object) *node {
	n := copyKeywords(o.node(), o, schemaKeywords, lifecycleKeywords)
	for _, f := range o.fields {
		n.add(f.key, j.readKeyword(f.key, f.value))
	}
	if nullable := o.get("x-nullable"); nullable.Kind() == asset.Bool && n.get("nullable") == nil {
		n.add("nullable", literal(nullable))
	}
	return n
}

// readKeyword reads the keywords that need more than a copy, and returns nil for others.
func (j *joiner) readKeyword(key string, v located) *node {
	switch {
	case key == "type" && v.Kind() == asset.List, key == "required" && v.Kind() != asset.Bool:
		return j.readNames(v)
	case key == "type" && v.Text() == "file":
		return newText(v.place(), "string")
	case key == "type" && v.IsScalar():
		return newText(v.place(), v.Text())
	case key == "const", key == "default":
		return literal(v)
	case key == "enum", key == "x-extensible-enum":
		if values := j.object(v).located; values.Kind() == asset.List {
			return literal(values)
		}
	case key == "exclusiveMinimum", key == "exclusiveMaximum":
		if v.Kind() == asset.Bool || v.Kind() == asset.Number {
			return literal(v)
		}
	case key == "dependentRequired":
		return j.mapOf(v, j.readNames)
	case key == "discriminator":
		return readDiscriminator(v)
	case slices.Contains(countKeywords, key) && isCount(v.Value):
		return literal(v)
	case slices.Contains(subschemaKeywords, key):
		return j.readSchema(v)
	case slices.Contains(schemaMapKeywords, key):
		return j.mapOf(v, j.readProperty)
	case slices.Contains(schemaListKeywords, key):
		list := newList(v.place())
		for _, item := range j.items(v) {
			list.children = append(list.children, j.readProperty(item))
		}
		return list
	}
	return nil
}

// readProperty reads a schema that must be there. What is no schema allows anything.
func (j *joiner) readProperty(v located) *node {
	if n := j.readSchema(v); n != nil {
		return n
	}
	return newMap(v.place())
}

// readDiscriminator keeps only the property's name, which is all that Swagger has.
func readDiscriminator(v located) *node {
	name := v.Get("propertyName").Text()
	if v.IsScalar() {
		name = v.Text()
	}
	return newMap(v.place()).add("propertyName", newText(v.place(), name))
}

func isCount(v asset.Value) bool {
	const mostDigits = 19
	return v.Kind() == asset.Number && len(v.Text()) <= mostDigits && strings.Trim(v.Text(), "0123456789") == ""
}
