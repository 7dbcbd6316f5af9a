package migration

import (
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// maxSQLDepth bounds SQL that is run from a string within SQL.
const maxSQLDepth = 4

// startsLikeSQL tells a statement that changes a database from any other string.
var startsLikeSQL = text.LazyRegexp(`(?is)^(?:\s|--[^\n]*\n|/\*.*?\*/|(?:begin|pragma|set|lock)\b[^;]*;)*(?:` +
	`(?:create|alter|drop)\s+(?:(?:or|replace|unique|temp|temporary|virtual|materialized|unlogged)\s+)*` +
	`(?:table|index|view|schema|database|type|trigger|function|procedure|sequence|extension)\s|` +
	`delete\s+(?:\S+\s+)?from\s|truncate\s+(?:table\s|\S+\s*(?:$|[;,]|cascade|restart))|rename\s+table\s|` +
	`insert\s+(?:\w+\s+){0,2}into\s|update\s+(?:\S+\s+){1,3}set\s|do\s+\$|` +
	`with\s+\w+\s+as\s*\(|if\s+(?:not\s+)?exists\s*\()`)

// harmless are the first words of statements that change nothing by themselves.
var harmless = strings.Fields(`BEGIN END COMMIT ROLLBACK START SAVEPOINT RELEASE SET RESET USE PRAGMA LOCK UNLOCK
	ANALYZE VACUUM REINDEX OPTIMIZE CLUSTER CHECKPOINT FLUSH SHOW EXPLAIN SELECT WITH VALUES PERFORM DECLARE IF ELSE
	ELSIF ELSEIF FOR FOREACH WHILE LOOP CASE WHEN EXCEPTION RETURN EXIT CONTINUE BREAK NULL OPEN FETCH CLOSE GET
	PREPARE DEALLOCATE ASSERT NOTIFY REFRESH ( \SET \ECHO \CONNECT \C \RESTRICT \UNRESTRICT`)

// otherObjects are what CREATE, ALTER and DROP act on that holds no rows.
var otherObjects = strings.Fields(`VIEW FUNCTION PROCEDURE PROC ROUTINE TRIGGER TYPE DOMAIN SEQUENCE EXTENSION SCHEMA
	DATABASE ROLE USER GROUP LOGIN POLICY RULE AGGREGATE OPERATOR CAST COLLATION STATISTICS PUBLICATION SUBSCRIPTION
	EVENT SERVER SYNONYM INDEX TEXT DEFAULT LANGUAGE ALGORITHM DEFINER CONSTRAINT SYSTEM`)

// sqlReader turns SQL into operations. It reads only as much of a statement as says what
// happens to which table, so the rest may be in any dialect.
type sqlReader struct {
	operations []Operation
	// routines are the bodies of those defined so far, which count only if they are called.
	routines map[string]clause
	// hasDynamicSQL is true once SQL has been found in a string.
	hasDynamicSQL bool
	depth         int
	// line and digest are those of the statement at hand.
	line   int
	digest string
}

func readSQL(sql string, firstLine int) []Operation {
	r := sqlReader{routines: map[string]clause{}}
	r.script(tokenize(sql, firstLine))
	return r.operations
}

func (r *sqlReader) add(op Operation) {
	op.Line, op.Digest = r.line, r.digest
	r.operations = append(r.operations, op)
}

func (r *sqlReader) script(tokens clause) {
	if r.depth > maxSQLDepth {
		r.add(Operation{Action: Unknown})
		return
	}
	r.depth++
	for _, statement := range tokens.statements() {
		r.line, r.digest = statement[0].line, digest(statement.join(" "))
		r.statement(statement)
	}
	r.depth--
}

func (r *sqlReader) statement(c clause) {
	switch {
	case c.definesRoutine():
		r.defineRoutine(c)
	case c.accept("CREATE"):
		r.create(c)
	case c.accept("ALTER", "TABLE"):
		r.alterTable(c)
	case c.accept("ALTER"):
		r.otherObject(c)
	case c.accept("DROP"):
		r.drop(c)
	case c.accept("RENAME", "TABLE"):
		r.renameTables(c)
	case c.accept("TRUNCATE"):
		c.skipAny("TABLE")
		r.addForTables(Truncate, c)
	case c.accept("DELETE"):
		r.add(Operation{Action: DeleteRows, Table: deletedTable(c)})
	case c.accept("INSERT"), c.accept("REPLACE"):
		c.skipAny("OR", "IGNORE", "REPLACE", "ABORT", "INTO")
		r.add(Operation{Action: InsertRows, Table: c.name(), copied: readCopy(c)})
	case c.accept("UPDATE"):
		c.skipAny("OR", "IGNORE", "REPLACE", "ONLY")
		r.add(Operation{Action: UpdateRows, Table: c.name()})
	case c.accept("MERGE"):
		r.merge(c)
	case c.accept("DO"):
		r.runBody(c)
	case c.accept("CALL"), c.accept("EXEC"), c.accept("EXECUTE"):
		r.execute(c)
	case c[0].is("GRANT", "REVOKE", "DENY", "COMMENT"):
		r.add(Operation{Action: Other})
	case c[0].is("PRINT", "RAISE", "RAISERROR", "THROW", "SIGNAL"):
	case c[0].is(harmless...), r.depth > 1 && isVariableStatement(c):
		r.nestedStatements(c)
	default:
		r.add(Operation{Action: Unknown})
	}
}

// isVariableStatement recognises "total integer" and "total := 0" in a block.
func isVariableStatement(c clause) bool {
	hasType := c.at(1).is("RECORD", "CURSOR", "CONSTANT", "UUID") || parseType(c[1:].dataType()).family != ""
	return c[0].isName() && (len(c) == 2 || hasType || c.at(1).is(":", "=", "."))
}

func (r *sqlReader) otherObject(c clause) {
	c.skipAny("MATERIALIZED", "RECURSIVE", "FOREIGN")
	if c.at(0).is(otherObjects...) {
		r.add(Operation{Action: Other})
		return
	}
	r.add(Operation{Action: Unknown})
}

func (r *sqlReader) drop(c clause) {
	switch {
	case c.accept("TABLE"), c.accept("TABLES"):
		r.addForTables(DropTable, c)
	case c.accept("SCHEMA"), c.accept("DATABASE"):
		r.addForTables(DropSchema, c)
	case c.accept("INDEX"):
		r.add(Operation{Action: DropIndex, Table: indexedTable(c)})
	case c.accept("TEMPORARY", "TABLE"):
		r.add(Operation{Action: Other})
	default:
		r.otherObject(c)
	}
}

func (r *sqlReader) addForTables(action string, c clause) {
	c.acceptCondition()
	if len(c) == 0 {
		r.add(Operation{Action: action, Table: UnknownName})
	}
	for _, item := range c.items() {
		item.skipAny("ONLY")
		r.add(Operation{Action: action, Table: item.name()})
	}
}

func (r *sqlReader) renameTables(c clause) {
	for _, item := range c.items() {
		from, to, _ := item.cut("TO")
		r.add(Operation{Action: RenameTable, Table: from.name(), To: to.name()})
	}
}

// deletedTable also resolves the alias in "DELETE a FROM accounts a JOIN ...".
func deletedTable(c clause) string {
	c.skipAny("LOW_PRIORITY", "QUICK", "IGNORE")
	if c.accept("TOP") {
		c.group()
	}
	c.skipAny("FROM", "ONLY")
	target := c.name()
	c.skipAny("*")
	if !c.at(0).is("FROM") {
		return target
	}
	for i, t := range c {
		if !t.is("FROM", "JOIN") {
			continue
		}
		source := c[i+1:]
		table := source.name()
		source.skipAny("AS")
		if strings.EqualFold(source.at(0).text, target) {
			return table
		}
	}
	return target
}

func (r *sqlReader) merge(c clause) {
	c.skipAny("INTO")
	op := Operation{Action: UpdateRows, Table: c.name()}
	if _, _, deletes := c.cut("DELETE"); deletes {
		op.Action = DeleteRows
	}
	r.add(op)
}

func (r *sqlReader) defineRoutine(c clause) {
	_, rest, _ := c.cut(routineKinds...)
	name := strings.ToLower(rest.name())
	r.routines[name] = rest
	// The body's own comments and layout are no part of what it does.
	var words []string
	for _, t := range c {
		if t.kind == stringToken {
			words = append(words, clause(tokenize(t.text, 0)).join(" "))
		} else {
			words = append(words, strings.ToLower(t.text))
		}
	}
	r.digest = digest(strings.Join(words, " "))
	r.add(Operation{Action: Other})
}

// callRoutine reads the body of a routine that this script defined, once.
func (r *sqlReader) callRoutine(name string) bool {
	name = strings.ToLower(name)
	body, defined := r.routines[name]
	if len(body) > 0 {
		r.routines[name] = nil
		r.runBody(body)
	}
	return defined
}

// runBody reads the block after BEGIN, or the one that PostgreSQL keeps in a string.
func (r *sqlReader) runBody(c clause) {
	if _, block, found := c.cut("BEGIN"); found {
		r.script(block)
		return
	}
	var longest token
	for _, t := range c {
		if t.kind == stringToken && len(t.text) > len(longest.text) {
			longest = t
		}
	}
	r.script(tokenize(longest.text, longest.line))
}

func (r *sqlReader) execute(c clause) {
	arguments := c
	procedure := strings.ToLower(arguments.name())
	procedure = strings.TrimPrefix(procedure, "sys.")
	switch {
	case procedure == "sp_rename":
		r.renameByProcedure(arguments)
	case strings.HasPrefix(procedure, "sp_refresh"), strings.HasSuffix(procedure, "extendedproperty"):
		r.add(Operation{Action: Other})
	case r.callRoutine(procedure), r.nestedStatements(c):
	default:
		// A variable that was filled with SQL has been read where it was filled.
		if !r.hasDynamicSQL {
			r.add(Operation{Action: Unknown})
		}
	}
}

func (r *sqlReader) renameByProcedure(arguments clause) {
	texts := slices.DeleteFunc(slices.Clone(arguments), func(t token) bool { return t.kind != stringToken })
	from := clause(tokenize(texts.at(0).text, 0))
	op := Operation{Action: RenameTable, Table: from.name(), To: texts.at(1).text}
	if table, name, dotted := strings.Cut(op.Table, "."); dotted {
		op.Action, op.Table, op.Column = RenameColumn, table, name
	}
	if strings.EqualFold(texts.at(2).text, "INDEX") {
		op = Operation{Action: Other}
	}
	r.add(op)
}

// nestedStatements reads what a statement runs indirectly: a DELETE in a WITH, a routine of
// this script, or SQL in a string. It reports whether it found any.
func (r *sqlReader) nestedStatements(c clause) bool {
	known := len(r.operations)
	for i := 0; i < len(c); i++ {
		t := c[i]
		switch {
		case t.is("(") && c.at(i+1).is("DELETE", "UPDATE", "INSERT"):
			inside, _, _ := c[i+1:].cut(")")
			r.script(inside)
			i += len(inside)
		case t.is("INTO") && c[0].is("SELECT") && r.depth == 1 && !strings.HasPrefix(c.at(i+1).text, "@"):
			target := c[i+1:]
			target.skipAny("TEMP", "TEMPORARY", "TABLE")
			r.add(Operation{Action: CreateTable, Table: target.name()})
		case t.isName() && c.at(i+1).is("("):
			r.callRoutine(t.text)
		case t.kind == stringToken && startsLikeSQL().MatchString(t.text):
			sql := t.text
			if c.at(i+1).is("|", "+") {
				sql += UnknownName
			}
			r.script(tokenize(sql, t.line))
			r.hasDynamicSQL = true
		}
	}
	return len(r.operations) > known
}
