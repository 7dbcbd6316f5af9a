package project

import (
	"embed"
	"path"
)

// SchemaDir is the folder of the JSON Schemas, here and in .recount.
const SchemaDir = "schemas"

//go:embed schemas/*.json
var schemas embed.FS

// SchemaNames lists the files that have a JSON Schema, without their extension.
func SchemaNames() []string { return []string{"config", "rules", "waivers"} }

// Schema returns the JSON Schema with one of SchemaNames, or nil.
func Schema(name string) []byte {
	content, _ := schemas.ReadFile(path.Join(SchemaDir, name+".json"))
	return content
}
