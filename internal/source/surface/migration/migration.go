// Package migration reads what database migrations do. Each tool is one file, which
// registers itself. The way down is left out.
package migration

import "example.com/recount/internal/source/surface"

// Migration is one step of a database's schema.
type Migration struct {
	surface.Place
	// Step tells apart the migrations of a file that holds many.
	Step        string      `json:"-"`
	Operations  []Operation `json:"operations"`
	Destructive bool        `json:"destructive"`
	Framework   string      `json:"framework"`
}

// Name is the path, or PATH#STEP.
func (m Migration) Name() string {
	if m.Step == "" {
		return m.File
	}
	return m.File + "#" + m.Step
}

// Operation is one thing that a migration does.
type Operation struct {
	Action string `json:"action"`
	Table  string `json:"table"`
	Column string `json:"column"`
	// Destructive is true if it can lose data.
	Destructive bool `json:"destructive"`
	Line        int  `json:"-"`
}
