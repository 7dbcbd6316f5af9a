package upkeep

import (
	"embed"
	"path"
)

// SkillPath is where coding agents look for the skill.
const SkillPath = ".claude/skills/recount-check/SKILL.md"

// schemaDir is the folder of the JSON Schemas, here and in .recount.
const schemaDir = "schemas"

//go:embed skill.md
var skill string

//go:embed schemas/*.json
var schemas embed.FS

// Skill is the agent skill that runs check and relays its report.
func Skill() []byte { return []byte(skill) }

// SchemaNames lists the files that have a JSON Schema, without their extension.
func SchemaNames() []string { return []string{"config", "rules", "waivers"} }

// Schema returns the JSON Schema with one of SchemaNames, or nil.
func Schema(name string) []byte {
	content, _ := schemas.ReadFile(path.Join(schemaDir, name+".json"))
	return content
}
