package migration

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
)

// schema is what earlier migrations say of each table, by lower-case name.
type schema map[string]*table

type table struct {
	columns map[string]column
	// complete is true if the table's creation was seen, and so all its columns.
	complete bool
}

func key(name string) string { return strings.ToLower(name) }

func (s schema) table(name string) *table {
	if s[key(name)] == nil {
		s[key(name)] = &table{columns: map[string]column{}}
	}
	return s[key(name)]
}

func (s schema) apply(op Operation) {
	t := s.table(op.Table)
	switch op.Action {
	case CreateTable:
		t.complete = len(op.columns) > 0
		for _, c := range op.columns {
			t.columns[key(c.name)] = c
		}
	case DropTable:
		delete(s, key(op.Table))
	case RenameTable:
		delete(s, key(op.Table))
		s[key(op.To)] = t
	case AddColumn, ChangeType:
		t.columns[key(op.Column)] = column{op.Column, op.To}
	case DropColumn:
		delete(t.columns, key(op.Column))
	case RenameColumn:
		old := t.columns[key(op.Column)]
		delete(t.columns, key(op.Column))
		t.columns[key(op.To)] = column{op.To, old.dataType}
	}
}

// assessment follows one migration, to tell which of its operations can lose data.
type assessment struct {
	schema schema
	// lastMade is the position of the last operation that makes a table of each name, and
	// lastRemoved of the last that takes the name away.
	lastMade, lastRemoved map[string]int
	// tables are those that the migration has touched, by their present names.
	tables map[string]*tableState
	// copiesComputed is true once a table whose name is computed has been copied.
	copiesComputed bool
	result         []Operation
	gaps           []surface.Gap
}

type tableState struct {
	originalName string
	// made is true if this migration made the table, and isEmpty while it holds no older data.
	made, isEmpty bool
	addedColumns  map[string]bool
	// mayExist is true if an earlier version of the migration made the table or added to it.
	mayExist bool
	// copy is set once its rows have been copied to a table that this migration made.
	copy *tableCopy
}

// assess marks the migration's destructive operations, and brings the schema up to date.
func (s schema) assess(m *Migration) []surface.Gap {
	a := assessment{schema: s, tables: map[string]*tableState{}}
	a.lastMade, a.lastRemoved = map[string]int{}, map[string]int{}
	for i, op := range m.Operations {
		switch op.Action {
		case CreateTable:
			a.lastMade[key(op.Table)] = i
		case RenameTable:
			a.lastMade[key(op.To)] = i
			a.lastRemoved[key(op.Table)] = i
		case DropTable:
			a.lastRemoved[key(op.Table)] = i
		}
	}
	for i, op := range m.Operations {
		a.step(i, op)
		s.apply(op)
	}
	m.Operations = a.result
	m.Destructive = slices.ContainsFunc(a.result, func(op Operation) bool { return op.Destructive })
	for i := range a.gaps {
		a.gaps[i].File = m.File
	}
	return a.gaps
}

func (a *assessment) state(name string) *tableState {
	state := a.tables[key(name)]
	// Two computed names need not be the same table.
	if state == nil || name == UnknownName {
		state = &tableState{originalName: name, addedColumns: map[string]bool{}}
		a.tables[key(name)] = state
	}
	return state
}

// isScratchName reports whether a table is named as one that only a migration uses.
func isScratchName(name string) bool {
	words := strings.Split(key(name), "_")
	return words[0] == "" || slices.Contains(words, "tmp") || slices.Contains(words, "temp")
}

func (a *assessment) step(position int, op Operation) {
	state := a.state(op.Table)
	holdsData := !state.isEmpty && !state.addedColumns[key(op.Column)] && !strings.HasPrefix(op.Table, "#")
	if op.Action == CreateTable || op.Action == AddColumn {
		state.mayExist = state.mayExist || op.mayHaveRun
	}
	if op.Action == DropTable && state.made && isScratchName(op.Table) {
		holdsData = false
	}
	isLater := state.mayExist && !op.mayHaveRun
	holdsData = holdsData || isLater
	var implied []Operation
	switch op.Action {
	case CreateTable:
		state.made, state.isEmpty = true, !op.ifMissing
	case AddColumn:
		state.addedColumns[key(op.Column)] = !op.ifMissing && op.Column != UnknownName
	case RenameColumn:
		state.addedColumns[key(op.To)] = false
	case RenameTable:
		delete(a.tables, key(op.Table))
		a.tables[key(op.To)] = state
		// A new table that takes a name for good is a copy, with the older data in it.
		state.isEmpty = state.isEmpty && a.lastRemoved[key(op.To)] > position
	case DropColumn, DeleteRows, Truncate, DropSchema:
		op.Destructive = holdsData
	case ChangeType:
		a.changeType(&op, holdsData)
	case DropTable:
		delete(a.tables, key(op.Table))
		switch {
		case !holdsData, state.made && !isLater, a.isScratch(op.Table, position):
		case state.copy != nil && a.survives(key(state.originalName)):
			implied = a.lostInCopy(op, state)
		case op.Table == UnknownName && a.copiesComputed && a.survives(UnknownName):
			a.copiesComputed = false
			a.addGap(op, "a table is replaced by a copy, which may lose data: its name and columns are computed")
		default:
			op.Destructive = true
		}
	case RebuildTable:
		a.addGap(op, op.Table+" is rebuilt, which loses any column that the code no longer declares")
	case Unknown:
		a.addGap(op, "this step of a migration was not understood, so it may lose data")
	}
	if op.copied != nil && state.made {
		a.copiesComputed = a.copiesComputed || op.copied.source == UnknownName
		// Of several copies, the fullest is the table's successor.
		source := a.state(op.copied.source)
		if source.copy == nil || op.copied.isFullerThan(source.copy) {
			source.copy = op.copied
		}
	}
	a.result = append(append(a.result, op), implied...)
}

// isScratch reports whether the migration goes on to make the table and remove it again.
func (a *assessment) isScratch(name string, position int) bool {
	filled := a.lastMade[key(name)]
	return filled > position && a.lastRemoved[key(name)] > filled
}

// survives reports whether a table of this name is there when the migration ends.
func (a *assessment) survives(name string) bool {
	return a.lastMade[name] > a.lastRemoved[name]
}

func (a *assessment) changeType(op *Operation, holdsData bool) {
	if op.From == "" {
		op.From = a.schema.table(op.Table).columns[key(op.Column)].dataType
	}
	switch {
	case op.From == op.To:
		op.Action, op.From = AlterColumn, ""
	case op.From == "" && holdsData && mayNarrow(op.To):
		a.addGap(*op, fmt.Sprintf("%s.%s becomes %s, which may lose data: no earlier migration gives its old type",
			op.Table, op.Column, op.To))
	default:
		op.Destructive = holdsData && narrows(op.From, op.To)
	}
}

// lostInCopy returns what is left behind when a table is replaced by a copy of itself, which
// is how SQLite alters one.
func (a *assessment) lostInCopy(drop Operation, state *tableState) []Operation {
	var lost []Operation
	loss := Operation{Table: state.originalName, Destructive: true, Digest: drop.Digest, Line: drop.Line}
	if state.copy.filtered {
		rows := loss
		rows.Action = DeleteRows
		lost = append(lost, rows)
	}
	kept := map[string]bool{}
	for _, name := range state.copy.names {
		kept[name] = true
	}
	if kept["*"] {
		return lost
	}
	old := a.schema.table(drop.Table)
	if !old.complete {
		a.addGap(drop, loss.Table+" is replaced by a copy, which may lose data: no earlier migration lists its columns")
	}
	for _, name := range slices.Sorted(maps.Keys(old.columns)) {
		if !kept[name] {
			loss.Action, loss.Column = DropColumn, old.columns[name].name
			lost = append(lost, loss)
		}
	}
	return lost
}

func (a *assessment) addGap(op Operation, reason string) {
	a.gaps = append(a.gaps, surface.Gap{Place: surface.Place{Line: op.Line}, Reason: reason})
}
