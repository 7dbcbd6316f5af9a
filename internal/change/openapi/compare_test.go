package openapi_test

import (
	"testing"

	"example.com/recount/internal/change/catalog/catalogtest"
)

// config has no compare key, as one that an earlier init wrote has none.
const config = `
assets:
  operation:
    - files: ["**/openapi.yaml"]
      select: "$.paths.*['get','put','post','delete','options','head','patch','trace']"
      name: "{@key} {@parent.@key}"
      scope: "{@file}"
  schema:
    - {files: ["**/openapi.yaml"], select: "$.components.schemas.*", name: "{@key}", scope: "{@file}"}
    - {files: ["**/openapi.yaml"], select: "$.definitions.*", name: "{@key}", scope: "{@file}"}
`

const mainFile = "openapi.yaml"

var whole = catalogtest.Files{mainFile: `openapi: 3.0.3
info: {title: Boats, version: "1"}
paths:
  /boats/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: rig, in: query, schema: {type: string, enum: [sloop, ketch]}}
    get:
      responses:
        "200": {$ref: "#/components/responses/Boat"}
  /first:
    get:
      responses:
        "200": {$ref: "#/components/responses/Boat"}
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewBoat"}}}}
      responses: {"204": {description: Saved}}
components:
  responses:
    Boat: {content: {application/json: {schema: {$ref: "#/components/schemas/Boat"}}}}
  schemas:
    Boat:
      allOf:
        - $ref: "#/components/schemas/Hull"
        - properties:
            tender: {$ref: "#/components/schemas/Boat"}
            state: {type: string, enum: [afloat]}
            old: {type: string, deprecated: true}
    Hull:
      properties:
        length: {type: integer}
        colour: {type: string, required: true}
    NewBoat:
      properties:
        name:
          type: string
          maxLength: 80
    Spare:
      properties: {a: {type: string}, b: {type: string}}
`}

func TestOneFile(t *testing.T) {
	edit := func(name string, oldAndNew []string, want ...string) catalogtest.Case {
		return catalogtest.Case{Name: name, Before: whole, After: whole.Replace(mainFile, oldAndNew...), Want: want}
	}
	catalogtest.Run(t, config, []catalogtest.Case{
		edit("a property that two operations return goes", []string{"        length: {type: integer}\n", ""},
			"openapi.yaml:30 schema-changed Hull: removed the optional property length from the "+
				"response with the 200 status (get /boats/{id})"),
		edit("a type changes under allOf", []string{"length: {type: integer}", "length: {type: string}"},
			"openapi.yaml:31 schema-changed Hull: the length response's property type changed from "+
				"integer to string for status 200 (get /boats/{id})"),
		edit("a deprecated property goes", []string{"            old: {type: string, deprecated: true}\n", ""}),
		edit("a limit falls", []string{"maxLength: 80", "maxLength: 8"},
			"openapi.yaml:37 schema-changed NewBoat: the name request property's maxLength was "+
				"decreased to 8 (post /first)"),
		edit("a request's property is renamed", []string{"        name:\n", "        label:\n"},
			"openapi.yaml:34 schema-changed NewBoat: removed the request property name (post /first)"),
		edit("a request's optional property goes",
			[]string{"\n        name:\n          type: string\n          maxLength: 80", " {}"},
			"openapi.yaml:34 schema-changed? NewBoat: removed the request property name (post /first)"),
		{Name: "a request's required property goes",
			Before: whole.Replace(mainFile, "    NewBoat:\n", "    NewBoat:\n      required: [name]\n"),
			After:  whole.Replace(mainFile, "\n        name:\n          type: string\n          maxLength: 80", " {}"),
			Want:   []string{"openapi.yaml:34 schema-changed? NewBoat: removed the request property name (post /first)"}},
		{Name: "a placeholder is declared", After: whole,
			Before: whole.Replace(mainFile, "      - {name: id, in: path, required: true, schema: {type: string}}\n", "")},
		{Name: "a response with no content loses its media type", After: whole,
			Before: whole.Replace(mainFile, "Saved}", "Saved, content: {text/plain: {}}}"),
			Want: []string{"openapi.yaml:17 operation-changed? post /first: removed the media type text/plain for the " +
				"response with the status 204"}},
		edit("a limit rises", []string{"maxLength: 80", "maxLength: 800"}),
		edit("a response gains a value", []string{"[afloat]", "[afloat, sunk]"},
			"openapi.yaml:27 response-widened? Boat: added the new sunk enum value to the state "+
				"response property for the response status 200 (get /boats/{id})"),
		edit("a path's parameter becomes required", []string{"in: query,", "in: query, required: true,"},
			"openapi.yaml:7 input-required get /boats/{id}: now requires the query parameter rig"),
		edit("a placeholder is renamed", []string{"{id}", "{boat}", "name: id", "name: boat"}),
		edit("a placeholder is renamed, and a value goes",
			[]string{"{id}", "{boat}", "name: id", "name: boat", ", ketch", ""},
			"openapi.yaml:8 schema-changed get /boats/{boat}: removed the enum value ketch from the "+
				"query request parameter rig"),
		edit("the start of the paths moves to the server",
			[]string{"  /boats/{id}:", "  /{id}:", "paths:", "servers: [{url: /boats}]\npaths:"}),
		edit("a schema is renamed", []string{"schemas/NewBoat", "schemas/Draft", "NewBoat:", "Draft:"}),
		edit("an operation goes", []string{"    post:", "    put:"},
			"openapi.yaml:15 operation-removed put /first: post /first is gone, and was not deprecated"),
		edit("a schema that nothing uses loses a property", []string{", b: {type: string}", ""},
			"openapi.yaml:39 schema-changed? Spare: removed the property b"),
		edit("credentials become required", []string{"    post:", "    post:\n      security: [{key: []}]"},
			"openapi.yaml:16 operation-changed post /first: the endpoint no longer allows anonymous "+
				"access and now only accepts key"),
		{Name: "the description moves and breaks", Before: whole, Want: []string{
			"api/openapi.yaml:37 schema-changed NewBoat: the name request property's maxLength was " +
				"decreased to 8 (post /first)"},
			After: catalogtest.Files{"api/openapi.yaml": whole.Replace(mainFile, "80", "8")[mainFile]}},
		{Name: "a copy is deleted", Before: whole.With("copy/openapi.yaml", whole[mainFile]), After: whole},
	})
}

var split = catalogtest.Files{
	mainFile: `openapi: 3.1.0
info: {title: Boats}
paths: {$ref: paths.yaml}
webhooks:
  sunk: {post: {requestBody: {content: {application/json: {schema: {properties: {at: {type: string}}}}}}}}
`,
	"paths.yaml": "/boats:\n  get: {$ref: ops/list.yaml}\n",
	"ops/list.yaml": `responses:
  "200":
    content:
      application/json:
        schema: {$ref: "../models.yaml#/Boat"}
`,
	"models.yaml": `Boat:
  properties:
    name: {type: string}
    dock: {$ref: dock.yaml}
    flag: {$ref: "https://example.com/flag.json"}
`,
	"dock.yaml": "properties:\n  boat: {$ref: \"models.yaml#/Boat\"}\n  depth: {type: integer}\n",
}

func TestSplitDescription(t *testing.T) {
	const url = "models.yaml:5 https://example.com/flag.json was not read: it is a URL"
	edit := func(name string, after catalogtest.Files, want ...string) catalogtest.Case {
		return catalogtest.Case{Name: name, Before: split, After: after, Want: want}
	}
	catalogtest.Run(t, config, []catalogtest.Case{
		edit("a type changes in a cycle of files", split.Replace("dock.yaml", "integer", "string"),
			"dock.yaml:3 schema-changed dock: the dock/depth response's property type changed from "+
				"integer to string for status 200 (get /boats)",
			url),
		edit("a file moves",
			split.With("dock.yaml", "").With("pier.yaml", split["dock.yaml"]).Replace("models.yaml", "dock.y", "pier.y"), url),
		edit("a file is deleted", split.With("dock.yaml", ""),
			"models.yaml:4 reference-broken Boat: refers to dock.yaml, which does not exist",
			url),
		edit("a file stops parsing", split.With("dock.yaml", "a: ["),
			"dock.yaml:1 parse-error",
			"models.yaml:4 dock.yaml was not read: its file does not parse",
			url),
		edit("a reference leaves the repository", split.Replace("models.yaml", "dock.yaml", "../dock.yaml"),
			"models.yaml:4 schema-changed Boat: replaced a definition by ../dock.yaml, which is not "+
				"read: it is outside the repository",
			"models.yaml:4 ../dock.yaml was not read: it is outside the repository",
			url),
		edit("a reference leads only to itself", split.With("dock.yaml", "$ref: dock.yaml"),
			"models.yaml:4 schema-changed Boat: replaced a definition by dock.yaml, which is not read: "+
				"it only leads back to itself",
			"models.yaml:4 dock.yaml was not read: it only leads back to itself",
			url),
		edit("a webhook sends more", split.Replace(mainFile, "{properties:", "{required: [at], properties:"), url),
		edit("a webhook sends less", split.Replace(mainFile, "at: {type: string}", ""),
			"openapi.yaml:5 schema-changed post webhook sunk: removed the optional property at from "+
				"the response with the 200 status",
			url),
		edit("another file changes", split.With("README.md", "Boats")),
	})
}

var swagger = catalogtest.Files{mainFile: `swagger: "2.0"
info: {title: Boats}
paths:
  /boats:
    post:
      parameters:
        - {name: boat, in: body, schema: {$ref: "#/definitions/Boat"}}
        - {name: rig, in: query, type: string}
      responses: {200: {description: OK}}
    put:
      parameters:
        - {name: photo, in: formData, type: file}
      responses: {200: {description: OK}}
definitions:
  Boat:
    properties:
      name: {type: string}
`}

const converted = `openapi: 3.1.0
info: {title: Boats}
paths:
  /boats:
    post:
      parameters: [{name: rig, in: query, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {properties: {name: {type: string}}}}}}
      responses: {200: {description: OK}}
    put:
      requestBody:
        content: {application/x-www-form-urlencoded: {schema: {type: object, properties: {photo: {type: string}}}}}
      responses: {200: {description: OK}}
`

func TestSwagger(t *testing.T) {
	edit := func(name string, after catalogtest.Files, want ...string) catalogtest.Case {
		return catalogtest.Case{Name: name, Before: swagger, After: after, Want: want}
	}
	catalogtest.Run(t, config, []catalogtest.Case{
		edit("a body's property changes", swagger.Replace(mainFile, "name: {type: string}", "name: {type: integer}"),
			"openapi.yaml:17 schema-changed Boat: the name request property type changed from string "+
				"to integer (post /boats)"),
		edit("a parameter changes", swagger.Replace(mainFile, "query, type: string", "query, type: integer"),
			"openapi.yaml:8 schema-changed post /boats: for the query request parameter rig, the type "+
				"was changed from string to integer"),
		edit("a form's field becomes required", swagger.Replace(mainFile, "type: file", "type: file, required: true"),
			"openapi.yaml:12 input-required put /boats: now requires a request body",
			"openapi.yaml:12 schema-changed put /boats: the request property photo became required"),
		edit("it is converted to OpenAPI 3.1", swagger.With(mainFile, converted)),
	})
}
