package schema

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// The keys under which JSON Schema, and catalogs that resemble it, write the same things.
var (
	propertyKeys = []string{"properties", "attributes", "fields", "parameters", "params", "columns", "extra_keys"}
	valueKeys    = []string{"enum", "values", "allowed_values", "allowedValues", "members"}
	// wrapperKeys hold the schema of an asset that is not one itself.
	wrapperKeys = []string{"schema", "jsonSchema", "json_schema", "rules", "payload"}
	// parentKeys name another asset, whose definition applies where this one is silent.
	parentKeys = []string{"extends", "inherits", "reference_attribute_id"}
	// nameKeys name an item in a list of properties.
	nameKeys = []string{"name", "id", "key", "ref"}
)

var jsonTypes = []string{"object", "array", "string", "number", "integer", "boolean", "null"}

var typeAliases = map[string]string{
	"int": "integer", "long": "integer", "float": "number", "double": "number", "bool": "boolean", "str": "string",
	"list": "array", "map": "object", "dict": "object",
	// These leave the type to other keys.
	"enum": "", "inherited": "", "any": "",
}

// typeNames reads a type keyword. It is nil if any type will do.
func typeNames(v asset.Value) []string {
	written := v.Strings()
	for _, item := range v.Items() {
		// YAML reads an unquoted null as no value.
		if item.Kind() == asset.Null {
			written = append(written, "null")
		}
	}
	var names []string
	for _, name := range written {
		name = strings.ToLower(name)
		if alias, known := typeAliases[name]; known {
			name = alias
		}
		if name == "" {
			return nil
		}
		names = append(names, name)
	}
	return names
}

func isJSONType(name string) bool {
	return slices.Contains(jsonTypes, name)
}

func typeOfValue(v asset.Value) string {
	switch v.Kind() {
	case asset.Null:
		return "null"
	case asset.Bool:
		return "boolean"
	case asset.List:
		return "array"
	case asset.Map:
		return "object"
	case asset.Number:
		if number, ok := numberOf(v); ok && number.IsInt() {
			return "integer"
		}
		return "number"
	}
	return "string"
}

// admits reports whether a list of types, which is nil for any, holds all values of a type.
func admits(types []string, name string) bool {
	return types == nil || slices.Contains(types, name) || name == "integer" && slices.Contains(types, "number")
}

func isTrue(v asset.Value) bool  { return v.Kind() == asset.Bool && v.Text() == "true" }
func isFalse(v asset.Value) bool { return v.Kind() == asset.Bool && v.Text() == "false" }

// isMarkedRequired reads the flags with which a property calls itself required.
func isMarkedRequired(definition asset.Value) bool {
	return isTrue(definition.Get("required")) || isFalse(definition.Get("optional")) ||
		definition.Get("requirement").Text() == "required" || definition.Get("requirement_level").Text() == "required"
}

var deprecationNotice = text.LazyRegexp(`(?i)^\W*(deprecated|obsolete)\b|[@(\[*]deprecated\b|` +
	`\b(is|now|been) deprecated\b|(?-i:\bDEPRECATED\b)|[.,-] deprecated\b`)

// hasDeprecationNotice looks for the words first, which is many times quicker than the expression.
func hasDeprecationNotice(description string) bool {
	lower := strings.ToLower(description)
	hasWord := strings.Contains(lower, "deprecated") || strings.Contains(lower, "obsolete")
	return hasWord && deprecationNotice().MatchString(description)
}

// IsDeprecated reports whether a definition says that it is on its way out.
func IsDeprecated(definition asset.Value) bool {
	for key, field := range definition.Fields() {
		word := strings.ToLower(key)
		switch {
		case strings.Contains(word, "deprecat") || word == "obsolete" || word == "archived":
			// Segment gives live events the zero time.
			isUnset := field.Kind() == asset.Null || isFalse(field) || field.Text() == "" ||
				strings.HasPrefix(field.Text(), "0001-01-01")
			if !isUnset {
				return true
			}
		case slices.Contains([]string{"status", "stability", "lifecycle", "state"}, word):
			if slices.Contains([]string{"deprecated", "obsolete", "retired", "removed"}, strings.ToLower(field.Text())) {
				return true
			}
		case slices.Contains([]string{"description", "brief", "title", "summary", "$comment"}, word):
			if field.IsScalar() && hasDeprecationNotice(field.Text()) {
				return true
			}
		case slices.Contains(wrapperKeys, key) && IsDeprecated(field):
			return true
		}
	}
	return false
}

func isMetaSchema(address string) bool {
	return strings.Contains(address, "json-schema.org/") || strings.Contains(address, "self-desc")
}

// firstOf returns the first of the keys that holds a scalar.
func firstOf(v asset.Value, keys ...string) asset.Value {
	for _, key := range keys {
		if field := v.Get(key); field.IsScalar() {
			return field
		}
	}
	return asset.Value{}
}

// entry is one property as its schema lists it.
type entry struct {
	name string
	// field is the path from the schema, as in properties.total.
	field      string
	definition asset.Value
}

// entriesOf reads the properties under one of propertyKeys: a map, a list of named
// definitions, or a list of names.
func entriesOf(key string, container asset.Value) []entry {
	var entries []entry
	for name, definition := range container.Fields() {
		if key != "properties" && strings.HasPrefix(name, "$") {
			continue
		}
		if definition.Kind() == asset.String {
			definition = shorthand(definition)
		}
		entries = append(entries, entry{name, key + "." + name, definition})
	}
	for _, item := range container.Items() {
		if item.IsScalar() {
			entries = append(entries, entry{item.Text(), key + "." + item.Text(), asset.NewMapAt(item.Line())})
		} else if name := firstOf(item, nameKeys...); name.Exists() {
			entries = append(entries, entry{name.Text(), key + "." + name.Text(), item})
		}
	}
	return entries
}

// shorthand reads a property that is only text, which is its type or else its description.
func shorthand(v asset.Value) asset.Value {
	key := "description"
	if names := typeNames(v); len(names) == 1 && isJSONType(names[0]) {
		key = "type"
	}
	return asset.NewMapAt(v.Line(), asset.Field{Key: key, Value: v})
}

// member is one value of an enum.
type member struct {
	value      asset.Value
	deprecated bool
}

// membersOf reads the values under one of valueKeys: a list of values, a list of described
// values, or a map from values to their descriptions.
func membersOf(container asset.Value) []member {
	var members []member
	for _, item := range container.Items() {
		if value := firstOf(item, "value", "const", "name", "id"); value.Exists() {
			members = append(members, member{value, IsDeprecated(item)})
		} else {
			members = append(members, member{value: item})
		}
	}
	for name, description := range container.Fields() {
		members = append(members, member{asset.NewString(name), IsDeprecated(description)})
	}
	return members
}

// isEnvelope reports whether a wrapped schema is that of a whole Segment call, which holds
// the event's own schema as a property called properties.
func isEnvelope(wrapped asset.Value) bool {
	properties := wrapped.Get("properties")
	for name := range properties.Fields() {
		if name != "properties" && name != "context" && name != "traits" {
			return false
		}
	}
	return properties.Len() > 0 && !wrapped.Get("eventMetadata").Exists()
}
