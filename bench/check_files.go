//go:build linux

package main

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const checkConfig = `assets:
  attribute: {files: catalog.json, select: "$.attributes.*", name: "{@key}"}
  event: {files: catalog.json, select: "$.events.*", name: "{@key}"}
  screen: {files: catalog.json, select: "$.screens.*", name: "{@key}"}
reference:
  core_entities: {file: entities.json}
  employee_directory: {file: people.json, private: true}
`

// fileSet holds contents by path.
type fileSet map[string]string

func (files fileSet) write(dir string) (err error) {
	for name, content := range files {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
	}
	return err
}

func indentedJSON[T any](value T) string {
	encoded, _ := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "))
	return string(encoded)
}

func jsonCatalog(assets int) func() (first, second fileSet) {
	return func() (first, second fileSet) { return taxonomyFiles(assets, "catalog.json", indentedJSON) }
}

func yamlCatalog(assets int) func() (first, second fileSet) {
	return func() (first, second fileSet) { return taxonomyFiles(assets, "catalog.yaml", blockYAML) }
}

func taxonomyFiles(assets int, file string, encode func(taxonomy) string) (first, second fileSet) {
	catalog, people, entities := newTaxonomy(assets)
	first = fileSet{
		".recount/config.yaml": strings.ReplaceAll(checkConfig, "catalog.json", file),
		"people.json":          indentedJSON(people),
		"entities.json":        indentedJSON(entities),
		file:                   encode(catalog),
	}
	catalog.breakTenRules(people, entities)
	return first, fileSet{file: encode(catalog)}
}

// blockYAML writes the catalog itself, since the YAML library would need gigabytes to.
func blockYAML(catalog taxonomy) string {
	var out strings.Builder
	scalar := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&out, "    %s: %s\n", key, value)
		}
	}
	list := func(key string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&out, "    %s:\n    - %s\n", key, strings.Join(items, "\n    - "))
		}
	}
	section := func(key string, assets map[string]taxonomyAsset) {
		fmt.Fprintf(&out, "%s:\n", key)
		for _, name := range slices.Sorted(maps.Keys(assets)) {
			a := assets[name]
			fmt.Fprintf(&out, "  %s:\n", name)
			scalar("type", a.Type)
			list("values", a.Values)
			scalar("reference_attribute_id", a.Parent)
			scalar("description", a.Description)
			list("owners", a.Owners)
			list("attributes", a.Attributes)
			list("screens", a.Screens)
		}
	}
	section("attributes", catalog.Attributes)
	section("events", catalog.Events)
	section("screens", catalog.Screens)
	return out.String()
}

// sharingEnums have four of six common values each, and one of their own.
func sharingEnums(count int) func() (first, second fileSet) {
	return func() (first, second fileSet) {
		random := rand.New(rand.NewPCG(1, 2))
		common := strings.Fields("active inactive pending unknown other none")
		enums := map[string]taxonomyAsset{}
		for i := range count {
			random.Shuffle(len(common), func(a, b int) { common[a], common[b] = common[b], common[a] })
			values := append(slices.Clone(common[:4]), fmt.Sprint("own", i))
			enums[fmt.Sprint("field_", i)] = taxonomyAsset{Type: "enum", Values: values}
		}
		return fileSet{
			".recount/config.yaml": `assets: {attribute: {files: catalog.json, select: "$.*", name: "{@key}"}}`,
			"catalog.json":         indentedJSON(enums),
		}, nil
	}
}

// flowList is the most values that YAML fits in a size, after which an asset is added.
func flowList(size int) func() (first, second fileSet) {
	return func() (first, second fileSet) {
		catalog := "samples:\n  [" + strings.Repeat("1,", size/2) + "1]\n" +
			"attributes:\n  plan: {description: The tariff.}\n"
		config := `assets: {attribute: {files: catalog.yaml, select: "$.attributes.*", name: "{@key}"}}`
		first = fileSet{".recount/config.yaml": config, "catalog.yaml": catalog}
		return first, fileSet{"catalog.yaml": catalog + "  seats: {type: enum}\n"}
	}
}
