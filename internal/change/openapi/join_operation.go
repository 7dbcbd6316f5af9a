package openapi

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
)

// lifecycleKeywords say whether something may be removed.
var lifecycleKeywords = map[string]asset.Kind{
	"deprecated": asset.Bool, "x-sunset": asset.String, "x-stability-level": asset.String,
}

var parameterKeywords = map[string]asset.Kind{
	"name": asset.String, "in": asset.String, "required": asset.Bool, "style": asset.String, "explode": asset.Bool,
}

// copyKeywords copies the fields that a table lists, if they are of the kind that it gives. One
// of another kind would keep oasdiff from loading the whole description.
func copyKeywords(to *node, from object, tables ...map[string]asset.Kind) *node {
	for _, f := range from.fields {
		for _, table := range tables {
			if kind, known := table[f.key]; known && f.value.Kind() == kind {
				to.add(f.key, literal(f.value))
			}
		}
	}
	return to
}

// readOperation gives an operation all that it inherits from its path and the description.
func (j *joiner) readOperation(o, item object) *node {
	n := o.node()
	if o.unread != nil {
		return n
	}
	copyKeywords(n, o, lifecycleKeywords)
	body := j.readBody(o.get("requestBody"))
	if j.operation.isWebhook {
		// The API sends a webhook's body and its clients read it, as they do a response.
		response := newMap(o.place()).add("content", body.get("content"))
		return n.add("responses", newMap(o.place()).add("200", response))
	}
	parameters := newList(o.place())
	var inBody []object
	for _, v := range j.parametersOf(o, item) {
		parameter := j.object(v)
		if in := parameter.get("in").Text(); in == "body" || in == "formData" {
			inBody = append(inBody, parameter)
		} else {
			parameters.children = append(parameters.children, j.once("parameter", v, j.readParameter))
		}
	}
	if len(inBody) > 0 {
		body = j.readSwaggerBody(inBody, j.mediaTypes(o, "consumes"))
	}
	n.add("parameters", parameters).add("requestBody", body)
	n.add("responses", j.readResponses(o))
	return n.add("security", j.readSecurity(o))
}

// parametersOf lists an operation's parameters, and those of its path that it does not override.
func (j *joiner) parametersOf(o, item object) []located {
	var parameters []located
	seen := map[[2]string]bool{}
	for _, v := range slices.Concat(j.items(o.get("parameters")), j.items(item.get("parameters"))) {
		parameter := j.object(v)
		key := [2]string{parameter.get("in").Text(), parameter.get("name").Text()}
		if key[0] == "header" {
			key[1] = strings.ToLower(key[1])
		}
		if parameter.unread != nil || !seen[key] && key[0] != "" && key[1] != "" {
			parameters = append(parameters, v)
		}
		seen[key] = true
	}
	return parameters
}

// readParameter reads a parameter, or a response's header.
func (j *joiner) readParameter(o object) *node {
	n := copyKeywords(o.node(), o, parameterKeywords, lifecycleKeywords)
	if name := o.get("name"); name.IsScalar() && name.Kind() != asset.String {
		n.add("name", newText(name.place(), name.Text()))
	}
	if o.get("type").Exists() && !o.get("schema").Exists() {
		// Swagger has a schema's keywords on the parameter itself.
		return n.add("schema", j.readKeywords(o))
	}
	return n.add("schema", j.readSchema(o.get("schema"))).add("content", j.readContent(o.get("content")))
}

func (j *joiner) readBody(v located) *node {
	if v.Kind() != asset.Map {
		return nil
	}
	return j.once("body", v, func(o object) *node {
		return copyKeywords(o.node(), o, parameterKeywords).add("content", j.readContent(o.get("content")))
	})
}

func (j *joiner) readContent(v located) *node {
	return j.mapOf(v, func(mediaType located) *node {
		o := j.object(mediaType)
		return o.node().add("schema", j.readSchema(o.get("schema"))).add("itemSchema", j.readSchema(o.get("itemSchema")))
	})
}

func (j *joiner) readResponses(operation object) *node {
	responses := j.object(operation.get("responses"))
	if !responses.Exists() {
		return newMap(operation.place())
	}
	produces := j.mediaTypes(operation, "produces")
	read := func(o object) *node {
		n := o.node().add("headers", j.mapOf(o.get("headers"), j.readHeader))
		if o.get("schema").Exists() {
			return n.add("content", contentOf(j.readSchema(o.get("schema")), produces))
		}
		return n.add("content", j.readContent(o.get("content")))
	}
	n := responses.node()
	for _, f := range responses.fields {
		if !strings.HasPrefix(f.key, "x-") {
			n.add(f.key, j.once("response "+strings.Join(produces, " "), f.value, read))
		}
	}
	return n
}

func (j *joiner) readHeader(v located) *node {
	return j.once("header", v, j.readParameter)
}

// readSecurity returns the requirements in force, so that moving them to the top is no change.
func (j *joiner) readSecurity(operation object) *node {
	requirements := operation.get("security")
	if !requirements.Exists() {
		requirements = j.top.get("security")
	}
	if !requirements.Exists() {
		return nil
	}
	n := newList(requirements.place())
	for _, requirement := range j.items(requirements) {
		if schemes := j.mapOf(requirement, j.readNames); schemes != nil {
			n.children = append(n.children, schemes)
		}
	}
	return n
}

// readNames reads a list of strings.
func (j *joiner) readNames(v located) *node {
	n := newList(v.place())
	for _, item := range j.items(v) {
		if item.IsScalar() {
			n.children = append(n.children, newText(item.place(), item.Text()))
		}
	}
	return n
}

var securityKeywords = map[string]asset.Kind{
	"type": asset.String, "name": asset.String, "in": asset.String, "scheme": asset.String,
}

// readSecuritySchemes keeps what says how a client sends its credentials.
func (j *joiner) readSecuritySchemes() {
	schemes := j.top.get("securityDefinitions")
	if !schemes.Exists() {
		schemes = j.object(j.top.get("components")).get("securitySchemes")
	}
	j.securitySchemes = j.mapOf(schemes, func(v located) *node {
		o := j.object(v)
		if o.get("type").Text() == "basic" {
			return o.node().add("type", newText(o.place(), "http")).add("scheme", newText(o.place(), "basic"))
		}
		return copyKeywords(o.node(), o, securityKeywords)
	})
}
