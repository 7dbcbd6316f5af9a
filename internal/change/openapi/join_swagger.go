package openapi

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
)

// Swagger 2 is put in the form of OpenAPI 3 as it is joined. kin-openapi's own converter would
// lose the lines, and the media types that a description gives for all of its responses.

// mediaTypes returns what an operation consumes or produces.
func (j *joiner) mediaTypes(operation object, key string) []string {
	for _, holder := range []object{operation, j.top} {
		if types := holder.get(key).Strings(); len(types) > 0 {
			return slices.Compact(slices.Sorted(slices.Values(types)))
		}
	}
	return []string{"application/json"}
}

func contentOf(schema *node, mediaTypes []string) *node {
	if schema == nil {
		return nil
	}
	content := newMap(schema.place)
	for _, mediaType := range mediaTypes {
		content.add(mediaType, newMap(schema.place).add("schema", schema))
	}
	return content
}

// readSwaggerBody makes a request body of the parameter in body, or of those in formData.
func (j *joiner) readSwaggerBody(parameters []object, consumes []string) *node {
	at := parameters[0].place()
	properties := newMap(at)
	required := newList(at)
	for _, parameter := range parameters {
		isRequired := parameter.get("required").Text() == "true"
		if parameter.get("in").Text() == "body" {
			return newBody(parameter.place(), isRequired, contentOf(j.readSchema(parameter.get("schema")), consumes))
		}
		name := parameter.get("name").Text()
		properties.add(name, j.readKeywords(parameter))
		if isRequired {
			required.children = append(required.children, newText(parameter.get("required").place(), name))
		}
	}
	forms := slices.DeleteFunc(consumes, func(mediaType string) bool { return !strings.Contains(mediaType, "form") })
	if len(forms) == 0 {
		forms = []string{"application/x-www-form-urlencoded"}
	}
	form := newMap(at).add("type", newText(at, "object")).add("properties", properties).add("required", required)
	return newBody(at, len(required.children) > 0, contentOf(form, forms))
}

func newBody(at place, isRequired bool, content *node) *node {
	return newMap(at).add("required", &node{place: at, scalar: asset.NewBool(isRequired)}).add("content", content)
}
