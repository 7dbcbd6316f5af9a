package migration

import "strings"

// constraintWords start an item of a table that is not a column.
var constraintWords = []string{"CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK", "EXCLUDE", "DEFAULT"}

// tableOptions start the parts of ALTER TABLE that leave columns and rows as they are.
var tableOptions = strings.Fields(`OWNER SET RESET ENABLE DISABLE FORCE NO VALIDATE CLUSTER REPLICA INHERIT ATTACH
	DETACH ENGINE ALGORITHM LOCK CONVERT DEFAULT CHARACTER CHARSET COLLATE COMMENT AUTO_INCREMENT ROW_FORMAT CHECK
	NOCHECK REBUILD ORDER`)

func (r *sqlReader) create(c clause) {
	c.skipAny("OR", "REPLACE", "ALTER", "GLOBAL", "LOCAL", "TEMP", "TEMPORARY", "UNLOGGED", "VIRTUAL",
		"UNIQUE", "CLUSTERED", "NONCLUSTERED", "COLUMNSTORE", "FULLTEXT", "SPATIAL")
	switch {
	case c.accept("TABLE"):
		r.createTable(c)
	case c.accept("INDEX"):
		r.add(Operation{Action: AddIndex, Table: indexedTable(c)})
	default:
		r.otherObject(c)
	}
}

func indexedTable(c clause) string {
	_, table, found := c.cut("ON")
	if !found {
		return ""
	}
	table.skipAny("ONLY")
	return table.name()
}

func (r *sqlReader) createTable(c clause) {
	op := Operation{Action: CreateTable, ifMissing: c.acceptCondition()}
	op.Table = c.name()
	for _, item := range c.group().items() {
		if !item.at(0).is(constraintWords...) && !item.at(0).is("LIKE") && !isIndex(item) {
			name := item.name()
			op.columns = append(op.columns, column{name, item.dataType()})
		}
	}
	op.copied = readCopy(c)
	r.add(op)
}

// isIndex tells MySQL's "KEY by_name (name)" from a column that is called key.
func isIndex(c clause) bool {
	if c.at(0).is("FULLTEXT", "SPATIAL") {
		return true
	}
	hasType := parseType(c[min(1, len(c)):].dataType()).family != ""
	return c.at(0).is("KEY", "INDEX") && len(c) > 1 && !hasType
}

// readCopy returns nil unless the clause selects from a table.
func readCopy(c clause) *tableCopy {
	_, query, _ := c.cut("SELECT")
	selected, from, found := query.cut("FROM")
	if !found {
		return nil
	}
	copied := &tableCopy{source: from.name()}
	_, _, copied.filtered = from.cut("WHERE", "LIMIT")
	for i, t := range selected {
		if t.isName() || t.is("*") && !selected.at(i-1).is("(") {
			copied.names = append(copied.names, strings.ToLower(t.text))
		}
	}
	return copied
}

func (r *sqlReader) alterTable(c clause) {
	c.acceptCondition()
	c.skipAny("ONLY")
	table := c.name()
	if c.accept("WITH") {
		c.skipAny("CHECK", "NOCHECK")
	}
	if len(c) == 0 {
		r.add(Operation{Action: Unknown, Table: table})
	}
	var previous Operation
	for _, item := range c.items() {
		r.line, r.digest = max(item.at(0).line, c[0].line), digest(item.join(" "))
		for _, op := range alteration(item, previous.Action) {
			op.Table = table
			r.add(op)
			previous = op
		}
	}
}

// alteration reads one item of ALTER TABLE. SQL Server says ADD or DROP COLUMN once for a
// whole list, so an item without a verb repeats the previous action.
func alteration(c clause, previous string) []Operation {
	var op Operation
	switch {
	case c.accept("ADD"):
		op = addition(c)
	case c.accept("DROP"):
		return removal(c)
	case c.accept("RENAME"):
		op = renaming(c)
	case c.accept("ALTER"), c.accept("MODIFY"):
		op = columnChange(c)
	case c.accept("CHANGE"):
		return renameAndChange(c)
	case c.accept("TRUNCATE"), c.accept("DELETE"):
		op.Action = DeleteRows
	case previous == DropConstraint && len(c) == 1:
		op.Action = DropConstraint
	case previous == DropColumn && len(c) == 1, c.at(0).is("COLUMN"):
		return removal(c)
	case c.at(0).is(tableOptions...):
		op.Action = Other
	case previous == AddColumn || previous == AddConstraint:
		op = addition(c)
	default:
		op.Action = Unknown
	}
	return []Operation{op}
}

func addition(c clause) Operation {
	switch {
	case c.at(0).is(constraintWords...):
		return Operation{Action: AddConstraint}
	case isIndex(c):
		return Operation{Action: AddIndex}
	case c.at(0).is("PARTITION", "PROJECTION"):
		return Operation{Action: Other}
	}
	c.skipAny("COLUMN", "(")
	op := Operation{Action: AddColumn, ifMissing: c.acceptCondition()}
	op.Column = c.name()
	op.To = c.dataType()
	return op
}

func removal(c clause) []Operation {
	switch {
	case c.at(0).is(constraintWords...):
		return []Operation{{Action: DropConstraint}}
	case c.at(0).is("INDEX", "KEY", "PROJECTION") && len(c) > 1:
		return []Operation{{Action: DropIndex}}
	case c.at(0).is("PARTITION") && len(c) > 1:
		return []Operation{{Action: DeleteRows}}
	}
	c.skipAny("COLUMN")
	c.acceptCondition()
	if c.at(0).is("(") {
		c = c.group()
	}
	if len(c) == 0 {
		return []Operation{{Action: DropColumn, Column: UnknownName}}
	}
	var operations []Operation
	for _, item := range c.items() {
		operations = append(operations, Operation{Action: DropColumn, Column: item.name()})
	}
	return operations
}

func renaming(c clause) Operation {
	if c.at(0).is("CONSTRAINT", "INDEX", "KEY") && !c.at(1).is("TO") {
		return Operation{Action: Other}
	}
	c.skipAny("COLUMN", "AS")
	from, to, found := c.cut("TO")
	switch {
	case !found:
		return Operation{Action: RenameTable, To: c.name()}
	case len(from) == 0:
		return Operation{Action: RenameTable, To: to.name()}
	}
	return Operation{Action: RenameColumn, Column: from.name(), To: to.name()}
}

func columnChange(c clause) Operation {
	if c.at(0).is("CONSTRAINT", "INDEX") {
		return Operation{Action: Other}
	}
	c.skipAny("COLUMN")
	op := Operation{Action: AlterColumn, Column: c.name()}
	if c.accept("SET", "DATA", "TYPE") || c.accept("TYPE") || !c.at(0).is("SET", "DROP", "ADD", "RESET", "RESTART") {
		op.Action, op.To = ChangeType, c.dataType()
	}
	return op
}

// renameAndChange reads MySQL's CHANGE old new type.
func renameAndChange(c clause) []Operation {
	c.skipAny("COLUMN")
	from, to := c.name(), c.name()
	change := Operation{Action: ChangeType, Column: to, To: c.dataType()}
	if strings.EqualFold(from, to) {
		return []Operation{change}
	}
	return []Operation{{Action: RenameColumn, Column: from, To: to}, change}
}
