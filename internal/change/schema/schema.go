// Package schema compares two versions of a JSON Schema by what they allow, not by how they
// are written. It follows $ref, merges allOf, and reads enums in any of their spellings.
// It also reads the looser definitions of catalogs, whose fields are under keys such as
// attributes or columns.
package schema

import (
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

// The ids of differences after which old data may be invalid, or its readers may fail.
const (
	propertyRemoved    = "property-removed"
	propertyRequired   = "property-required"
	typeChanged        = "type-changed"
	nullRemoved        = "null-removed"
	enumValueRemoved   = "enum-value-removed"
	enumAdded          = "enum-added"
	alternativeRemoved = "alternative-removed"
	constraintNarrowed = "constraint-narrowed"
)

// The ids of differences that leave old data valid, or whose effect is unknown.
const (
	propertyAdded     = "property-added"
	propertyOptional  = "property-optional"
	typeWidened       = "type-widened"
	nullAllowed       = "null-allowed"
	enumValueAdded    = "enum-value-added"
	constraintChanged = "constraint-changed"
	deprecatedRemoved = "deprecated-removed"
	// stillAvailable marks a removed or renamed asset whose users lose nothing by that alone.
	stillAvailable = "still-available"
)

// The ids of mistakes in one version of a schema. Those that a change brings are listed
// among its differences, as not breaking.
const (
	referenceBroken   = "reference-broken"
	requiredUndefined = "required-undefined"
	keywordInvalid    = "keyword-invalid"
)

func isBreaking(id string) bool {
	return slices.Contains([]string{
		propertyRemoved, propertyRequired, typeChanged, nullRemoved,
		enumValueRemoved, enumAdded, alternativeRemoved, constraintNarrowed,
	}, id)
}

// Differences compares two definitions on their own, so only references within each are
// followed. Either may be absent.
func Differences(before, after asset.Value) ([]change.Difference, error) {
	c := newComparer(nil, nil, nil)
	var old, current *asset.Asset
	if before.Exists() {
		old = &asset.Asset{Definition: before}
	}
	if after.Exists() {
		current = &asset.Asset{Definition: after}
	}
	differences := c.compareAssets(old, current)
	return differences, c.budget.err()
}

// Describes reports whether a definition has structure that the comparison understands,
// beyond a bare type.
func Describes(definition asset.Value) bool {
	for key, field := range definition.Fields() {
		isStructure := slices.Contains(propertyKeys, key) || slices.Contains(wrapperKeys, key) ||
			slices.Contains([]string{"allOf", "anyOf", "oneOf", "enum", "items"}, key)
		_, isBound := boundNamed(key)
		if isStructure && field.Len() > 0 || isBound || key == "$ref" {
			return true
		}
	}
	return definition.Get("type").Kind() == asset.Map
}

// IsDocument reports whether a file's root is a JSON Schema, and not data that names one.
func IsDocument(root asset.Value) bool {
	if isMetaSchema(root.Get("$schema").Text()) {
		return true
	}
	if root.Get("openapi").Exists() || root.Get("swagger").Exists() {
		return false
	}
	for _, key := range []string{"allOf", "anyOf", "oneOf"} {
		if looksLikeSchema(root.Get(key).Index(0)) {
			return true
		}
	}
	if root.Get("$id").IsScalar() && looksLikeSchema(root) {
		return true
	}
	properties := root.Get("properties")
	if properties.Kind() != asset.Map || !slices.Contains(root.Get("type").Strings(), "object") {
		return false
	}
	for _, property := range properties.Fields() {
		if property.Kind() != asset.Map && property.Kind() != asset.Bool {
			return false
		}
	}
	return true
}

func looksLikeSchema(v asset.Value) bool {
	keys := []string{"$ref", "type", "properties", "const", "enum", "definitions", "$defs"}
	return slices.ContainsFunc(keys, func(key string) bool { return v.Get(key).Exists() })
}

// IsPart reports whether a file beside schemas is one too, though it may not say so.
func IsPart(root asset.Value) bool {
	types := root.Get("type").Strings()
	if len(types) > 0 {
		return !slices.ContainsFunc(types, func(name string) bool { return !isJSONType(name) })
	}
	keys := []string{"$ref", "enum", "definitions", "$defs"}
	return slices.ContainsFunc(keys, func(key string) bool { return root.Get(key).Exists() })
}
