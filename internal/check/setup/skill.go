package setup

import (
	_ "embed"
)

// SkillPath is where coding agents look for the skill.
const SkillPath = ".claude/skills/recount-check/SKILL.md"

//go:embed skill.md
var skill string

// Skill is the agent skill that runs check and relays its report.
func Skill() []byte { return []byte(skill) }
