package discover

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/git/gittest"
)

const (
	openAPI = `{"openapi": "3.1.0", "info": {}, "paths": {"/pets": {"get": {}, "parameters": []}},
  "components": {"schemas": {"Pet": {}}}}`
	operations   = "$.paths.*['get','put','post','delete','options','head','patch','trace'] {@key} {@parent.@key}"
	gleanMetrics = "$schema: moz://mozilla.org/schemas/glean/metrics/2-0-0\n$tags: [a]\napp:\n  starts: {type: counter}\n"
	record       = `{"description": "A", "area": "harbour"}`
	described    = "{a: {description: A}, b: {description: B}, c: {description: C}}"
)

// describe gives a line for each source: type, globs, select, name, scope and
// the type's assets.
func describe(result *Result) []string {
	var lines []string
	for _, found := range result.Types {
		for _, source := range found.Sources {
			line := fmt.Sprintf("%s %v %s %s", found.Name, source.Files, source.Select, source.Name)
			if source.Scope != nil {
				line += " in " + source.Scope.String()
			}
			if len(source.Exclude) > 0 {
				line += fmt.Sprint(" without ", source.Exclude)
			}
			lines = append(lines, fmt.Sprintf("%s: %d", line, len(found.Assets)))
		}
	}
	for _, omission := range result.Omissions {
		lines = append(lines, "omitted "+omission.Subject)
	}
	return lines
}

func topics(names ...string) map[string]string {
	files := map[string]string{}
	for _, name := range names {
		files["model/"+name+"/registry.yaml"] = "events: [{name: " + name + ", brief: A}]"
	}
	return files
}

// program adds enough code to the files that they are no longer the repository's purpose.
func program(files map[string]string) map[string]string {
	for i := range minProgram {
		files[fmt.Sprintf("src/part%d.py", i)] = "x = 1"
	}
	return files
}

func TestFind(t *testing.T) {
	for name, test := range map[string]struct {
		files map[string]string
		want  []string
	}{
		"a map and lists side by side": {
			map[string]string{
				"taxonomy/attributes.json":  `{"$schema": "x", "plan": {"type": "enum"}, "seats": {"type": "number"}}`,
				"taxonomy/screens.json":     `[{"id": "home", "description": "Home"}]`,
				"taxonomy/events/lead.yaml": "events:\n- {name: Lead Added, description: A}\n- {name: Lead Lost}",
			},
			[]string{
				"attribute [taxonomy/**/*attribute*.json] $[?@.* && !@[0] || @ == null] {@key}: 2",
				"event [taxonomy/events/**/*.{yaml,yml}] $.events[*] {name}: 2",
				"screen [taxonomy/**/*screen*.json] $[*] {id}: 1",
			},
		},
		"a file for each asset, with nested ones": {
			map[string]string{
				"events/shop/paid.yml": "description: Paid\nproperties: {total: {description: T}}",
				"events/user/left.yml": "description: Left\nproperties: {total: {description: T}}",
			},
			[]string{
				"event [events/**/*.{yaml,yml}] $ {@stem}: 2",
				"property [events/**/*.{yaml,yml}] $.properties.* {@key} in {@stem}: 2",
			},
		},
		"definitions among references": {
			map[string]string{"model/a.yaml": "events:\n- {id: a, brief: A, attributes: [{id: x, brief: X}, {ref: y}]}"},
			[]string{
				"event [model/**/*.{yaml,yml}] $.events[*] {id}: 1",
				"attribute [model/**/*.{yaml,yml}] $.events[*].attributes[?@.id] {id} in {@parent.id}: 1",
			},
		},
		"a lone file of settings in a catalog's folder": {
			map[string]string{"api/metrics/gateway.yaml": "type: Service\nconfig_version: 3"},
			nil,
		},
		"examples below a catalog": {
			map[string]string{
				"plan/shop.yaml":             "events: [{name: a, description: A}]",
				"plan/samples/ios/shop.yaml": "events: [{name: b, description: B}]",
			},
			[]string{
				"event [plan/**/*.{yaml,yml}] $.events[*] {name} without [plan/samples/**]: 1", "omitted plan/samples/**",
			},
		},
		"groups of assets": {
			map[string]string{"flags.yaml": "search: " + described + "\ncheckout: " + described},
			[]string{"flag [*flag*.{yaml,yml}] $.*.* {@parent.@key}.{@key}: 6"},
		},
		"two catalogs that share names": {
			map[string]string{"apps/ios/events.yaml": described, "apps/web/events.yaml": described},
			[]string{"event [apps/**/*.{yaml,yml}] $.* {@key} in {@dir}: 6"},
		},
		"odd folder names and a broken file": {
			map[string]string{"[plan]/roles.yaml": described, "[plan]/more.yaml": "a: [", "other/broken.json": "{"},
			[]string{`role [\[plan\]/**/*.{yaml,yml}] $.* {@key}: 3`, "omitted other/broken.json"},
		},
		"topics that sound like tooling": {
			topics("a", "b", "c", "d", "e", "f", "k8s", "deployment", "test"),
			[]string{"event [model/**/*.{yaml,yml}] $.events[*] {name}: 9"},
		},
		"assets that only hold others": {
			map[string]string{
				"plan/events.yaml": "A: {properties: " + described + "}\nB: {properties: " + described + "}\nC: {}",
			},
			[]string{
				"event [plan/**/*.{yaml,yml}] $.* {@key}: 3",
				"property [plan/**/*.{yaml,yml}] $.*.properties.* {@key} in {@parent.@parent.@key}: 6",
			},
		},
		"assets under categories": {
			map[string]string{"plan.yaml": "areas: [{name: shop, events: [{name: Paid, description: A}]}]"},
			[]string{"event [*plan*.{yaml,yml}] $.areas[*].events[*] {name}: 1"},
		},
		"files that describe themselves": {
			map[string]string{
				"plan/a.yaml": "description: A\nevents: [{name: A, description: A}]",
				"plan/b.yaml": "description: B\nevents: [{name: B, description: B}]",
				"plan/c.yaml": "description: C\nevents: [{name: C, description: C}]",
			},
			[]string{"event [plan/**/*.{yaml,yml}] $.events[*] {name}: 3"},
		},
		"a map above another type's folder": {
			map[string]string{
				"plan/attributes.yaml": described,
				"plan/events/a.yaml":   "events: [{name: A, description: A}]",
				"openapi.json":         openAPI,
			},
			[]string{
				"operation [*openapi*.json] " + operations + " in {@file}: 1",
				"path [*openapi*.json] $.paths.* {@key} in {@file}: 1",
				"schema [*openapi*.json] $.components.schemas.* {@key} in {@file}: 1",
				"attribute [plan/*.{yaml,yml}] $.* {@key}: 3",
				"event [plan/events/**/*.{yaml,yml}] $.events[*] {name}: 1",
			},
		},
		"files that are named like tools and tests": {
			map[string]string{
				"events/Sold.json": record, "events/Moored.json": record, "events/Manifest.json": record,
				"events/test_started.json": record, "events/Sample.json": record,
				"events/Towed.json": `{"area": "harbour"}`, "events/Sold.example.json": record,
			},
			[]string{
				"event [events/**/*.json] $ {@stem} without [events/Sold.example.json]: 6",
				"omitted events/Sold.example.json",
			},
		},
		"examples and fixtures": {
			map[string]string{
				"examples/shop/events.yaml": described, "plan/fixtures/events.yaml": described,
				"events.sample.yaml": described, "db/seeds/events.yaml": described,
			},
			nil,
		},
		"a name that one file lacks": {
			map[string]string{
				"events/a.yaml": "{name: A, brief: A}", "events/b.yaml": "{name: B, brief: B}",
				"events/c.yaml": "brief: C",
			},
			[]string{"event [events/**/*.{yaml,yml}] $ {@stem}: 3"},
		},
		"a name that one item lacks": {
			map[string]string{"events.yaml": "[{name: A, id: a, brief: A}, {name: B, id: b}, {id: c}]"},
			[]string{"event [*event*.{yaml,yml}] $[*] {id}: 3"},
		},
		"an item with no name at all": {
			map[string]string{"events.yaml": "[{name: A, brief: A}, {name: B, brief: B}, {brief: C}]"},
			[]string{"event [*event*.{yaml,yml}] $[?@.name] {name}: 2", "omitted 1 object of events.yaml"},
		},
		"topics that sound like types": {
			map[string]string{
				"attributes/http/method.json": record, "attributes/event/id.json": record,
				"attributes/flag/key.json": record,
			},
			[]string{"attribute [attributes/**/*.json] $ {@stem}: 3"},
		},
		"a list of several types": {
			map[string]string{"model/a.yaml": `groups: [{id: m, type: metric, metric_name: a.b, brief: A},
  {id: e, type: event, name: c.d, brief: B}, {id: g, type: shared, brief: C}]`},
			[]string{
				"event [model/**/*.{yaml,yml}] $.groups[?@.type == 'event'] {name}: 1",
				"metric [model/**/*.{yaml,yml}] $.groups[?@.type == 'metric'] {metric_name}: 1",
				"group [model/**/*.{yaml,yml}] $.groups[?@.type != 'event' && @.type != 'metric'] {id}: 1",
			},
		},
		"a program's data beside its catalog": {
			program(map[string]string{
				"src/Properties/launchSettings.json": `{"web": {"type": "a"}, "api": {"type": "b"}}`,
				"src/themes.yaml":                    described,
				"src/analytics/pixels.yaml":          described,
				"api/shop.graphql":                   "type Boat { name: String }",
			}),
			[]string{"pixel [src/analytics/**/*.{yaml,yml}] $.* {@key}: 3", "omitted api/shop.graphql"},
		},
		"plain code": {
			map[string]string{
				"main.go": "package main", "action.yml": "inputs: " + described, ".github/labels.yml": described,
				"tests/events.yaml": described, "node_modules/x/events.yaml": described,
				"_locales/en/messages.yaml": described,
			},
			nil,
		},
		"OpenAPI with a JSON twin": {
			map[string]string{"spec/api.yaml": openAPI, "spec/api.json": openAPI},
			[]string{
				"operation [spec/**/*.{yaml,yml}] " + operations + " in {@file}: 1",
				"path [spec/**/*.{yaml,yml}] $.paths.* {@key} in {@file}: 1",
				"schema [spec/**/*.{yaml,yml}] $.components.schemas.* {@key} in {@file}: 1",
				"omitted spec/api.json",
			},
		},
		"dbt in a folder": {
			map[string]string{
				"wh/dbt_project.yml":      "model-paths: [sql]",
				"wh/sql/marts/schema.yml": "models: [{name: orders}]",
			},
			[]string{
				"model [wh/sql/**/*.{yaml,yml}] $['models','seeds','snapshots'][*] {name}: 1",
				"source [wh/sql/**/*.{yaml,yml}] $.sources[*].tables[*] {@parent.name}.{name}: 0",
			},
		},
		"Glean with no pings, and test data": {
			map[string]string{
				"a/metrics.yaml": gleanMetrics, "b/metrics.yaml": gleanMetrics, "a/tests/metrics.yaml": gleanMetrics,
			},
			[]string{
				"metric [**/*metrics*.{yaml,yml}] $.*[?@.* && search($['$schema'], 'glean')] " +
					"{@parent.@key}.{@key} in {@dir} without [a/tests/**]: 2",
				"ping [**/*{metrics,pings}*.{yaml,yml}] " +
					"$[?@.notification_emails || @.include_client_id || @.data_reviews] {@key} in {@dir}: 0",
				"omitted a/tests/**",
			},
		},
		"a Segment plan with versions": {
			map[string]string{"plans/web.json": `{"rules": [
				{"key": "Paid", "type": "TRACK", "version": 1, "jsonSchema": {}},
				{"key": "Paid", "type": "TRACK", "version": 2, "jsonSchema": {}}, {"type": "COMMON", "jsonSchema": {}}]}`},
			[]string{"event [plans/**/*.json] $.rules[?@.type == 'TRACK' && @.jsonSchema] {key}: 2"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			repo := gittest.New(t)
			for path, content := range test.files {
				repo.Write(path, content)
			}
			head := repo.Commit("Add files")
			result, err := Find(t.Context(), repo.Open(), head)
			if err != nil {
				t.Fatal(err)
			}
			if got := describe(result); !slices.Equal(got, test.want) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(test.want, "\n"))
			}
		})
	}
}
