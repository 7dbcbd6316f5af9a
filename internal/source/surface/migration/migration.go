// Package migration reads what database migrations do, leaving out the way down.
//
// Read turns one file into operations: sql_*.go read SQL, code_*.go walk source code, and
// each framework has a file of its own. Assess then decides which of them can lose data.
package migration

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
)

// Migration is one step of a database's schema.
type Migration struct {
	surface.Place
	// Step tells apart the migrations of a file that holds many.
	Step       string      `json:"-"`
	Operations []Operation `json:"operations"`
	// Destructive is true if any operation is.
	Destructive bool   `json:"destructive"`
	Framework   string `json:"framework"`
}

// Name is the path, or PATH#STEP.
func (m Migration) Name() string {
	if m.Step == "" {
		return m.File
	}
	return m.File + "#" + m.Step
}

// OperationsSince returns the operations that an earlier version of the migration lacks.
// old is nil for a new migration.
func (m Migration) OperationsSince(old *Migration) []Operation {
	if old == nil {
		return m.Operations
	}
	known := map[string]int{}
	for _, op := range old.Operations {
		known[op.identity()]++
	}
	var added []Operation
	for _, op := range m.Operations {
		if known[op.identity()] == 0 {
			added = append(added, op)
			continue
		}
		known[op.identity()]--
	}
	return added
}

// MarkEdited tells Assess that an earlier version may have run, so that the tables and columns
// which it made hold data by the time of the operations that are new.
func (m *Migration) MarkEdited(old Migration) {
	known := map[string]bool{}
	for _, op := range old.Operations {
		known[op.identity()] = true
	}
	for i, op := range m.Operations {
		m.Operations[i].mayHaveRun = known[op.identity()]
	}
}

// Operation is one thing that a migration does.
type Operation struct {
	Action string `json:"action"`
	// Table is a schema's name for DropSchema, and a model's in Django. A name that is
	// computed when the migration runs is UnknownName.
	Table  string `json:"table"`
	Column string `json:"column"`
	// To is the new name in a rename, or the column's type. From is the type that
	// ChangeType replaces, if that is known.
	To   string `json:"to,omitempty"`
	From string `json:"from,omitempty"`
	// Destructive is true if it can lose data.
	Destructive bool `json:"destructive"`
	// Digest stands for the rest of the statement, such as a default or a condition. Layout
	// and comments do not affect it.
	Digest string `json:"digest"`
	Line   int    `json:"-"`

	// columns are those that CreateTable makes.
	columns []column
	// ifMissing marks a CreateTable or AddColumn that may find its target already there.
	ifMissing bool
	// mayHaveRun is true if an earlier version of the migration had the operation too.
	mayHaveRun bool
	// copied is set if the operation fills its table from another.
	copied *tableCopy
}

type column struct{ name, dataType string }

// tableCopy is the SELECT that fills a table.
type tableCopy struct {
	source string
	// names are the lower-case names that it selects, or "*".
	names    []string
	filtered bool
}

func (c *tableCopy) isFullerThan(other *tableCopy) bool {
	return slices.Contains(c.names, "*") || len(c.names) > len(other.names) && !slices.Contains(other.names, "*")
}

// identity leaves out what depends on the operation's surroundings.
func (o Operation) identity() string {
	return strings.ToLower(strings.Join([]string{o.Table, o.Column, o.Digest}, "\x00"))
}

// Fingerprint is equal for two migrations that do the same, wherever they stand.
func (m Migration) Fingerprint() string {
	var identities []string
	for _, op := range m.Operations {
		identities = append(identities, op.identity())
	}
	return strings.Join(identities, "\n")
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:6])
}

// UnknownName stands for a name, or a part of one, that is computed when the migration runs.
const UnknownName = "{?}"

// The actions that can be destructive.
const (
	DropTable  = "drop_table"
	DropColumn = "drop_column"
	DropSchema = "drop_schema"
	DeleteRows = "delete_rows"
	Truncate   = "truncate"
	ChangeType = "change_type"
)

// The other actions.
const (
	CreateTable    = "create_table"
	RenameTable    = "rename_table"
	AddColumn      = "add_column"
	RenameColumn   = "rename_column"
	AlterColumn    = "alter_column"
	AddIndex       = "add_index"
	DropIndex      = "drop_index"
	AddConstraint  = "add_constraint"
	DropConstraint = "drop_constraint"
	InsertRows     = "insert_rows"
	UpdateRows     = "update_rows"
	// RebuildTable copies a table into the shape that the code declares, and leaves other columns behind.
	RebuildTable = "rebuild_table"
	// RunCode is a step in the application's language, such as Django's RunPython.
	RunCode = "run_code"
	// Other is understood and holds no data: a view, function, trigger, grant or option.
	Other = "other"
	// Unknown is a statement that is not understood.
	Unknown = "unknown"
)
