package migration

import (
	"slices"
	"strings"
)

// clause is a statement or a part of one. Its pointer methods consume it from the left.
type clause []token

// at returns the zero token outside the clause.
func (c clause) at(i int) token {
	if i < 0 || i >= len(c) {
		return token{}
	}
	return c[i]
}

// accept consumes the keywords, if all of them come next.
func (c *clause) accept(keywords ...string) bool {
	for i, keyword := range keywords {
		if !c.at(i).is(keyword) {
			return false
		}
	}
	*c = (*c)[len(keywords):]
	return true
}

// skipAny consumes any run of the keywords.
func (c *clause) skipAny(keywords ...string) {
	for c.at(0).is(keywords...) {
		*c = (*c)[1:]
	}
}

// acceptCondition consumes IF EXISTS or IF NOT EXISTS.
func (c *clause) acceptCondition() bool {
	return c.accept("IF", "EXISTS") || c.accept("IF", "NOT", "EXISTS")
}

// name consumes a dotted name, and returns it without a default schema.
func (c *clause) name() string {
	var parts []string
	// SQLite takes a string for a name.
	for c.at(0).isName() || c.at(0).kind == stringToken {
		parts = append(parts, placeholder().ReplaceAllLiteralString(c.at(0).text, UnknownName))
		*c = (*c)[1:]
		if !c.accept(".") {
			break
		}
	}
	if len(parts) > 1 && slices.Contains([]string{"public", "dbo", "main", UnknownName}, strings.ToLower(parts[0])) {
		parts = parts[1:]
	}
	if len(parts) == 0 {
		return UnknownName
	}
	return strings.Join(parts, ".")
}

// group consumes a list in parentheses, and returns its inside.
func (c *clause) group() clause {
	if !c.accept("(") {
		return nil
	}
	inside, after, _ := c.cut(")")
	*c = after
	return inside
}

// cut splits at the first of the keywords that is outside parentheses.
func (c clause) cut(keywords ...string) (before, after clause, found bool) {
	depth := 0
	for i, t := range c {
		if depth == 0 && t.is(keywords...) {
			return c[:i], c[i+1:], true
		}
		depth += t.nesting()
	}
	return c, nil, false
}

func (t token) nesting() int {
	switch t.keyword {
	case "(":
		return 1
	case ")":
		return -1
	}
	return 0
}

// items splits at the commas that are outside parentheses.
func (c clause) items() []clause {
	var items []clause
	for len(c) > 0 {
		var item clause
		item, c, _ = c.cut(",")
		items = append(items, item)
	}
	return items
}

// dataType returns the type that starts the clause, such as "varchar(20)".
func (c clause) dataType() string {
	if !c.at(0).isName() || c.at(0).is("NOT", "NULL", "DEFAULT", "PRIMARY", "REFERENCES", "UNIQUE") {
		return ""
	}
	name := c.name()
	if c.accept("VARYING") {
		name = "varchar"
	}
	c.skipAny("PRECISION")
	if size := c.group(); len(size) > 0 && size[0].kind == wordToken {
		name += "(" + size.join("") + ")"
	}
	if c.at(0).is("[") {
		name += "[]"
	}
	return strings.ToLower(name)
}

// join writes the clause so that layout, case and the quoting of names make no difference.
func (c clause) join(separator string) string {
	words := make([]string, len(c))
	for i, t := range c {
		words[i] = strings.ToLower(t.text)
		if t.kind == stringToken {
			words[i] = "'" + strings.Join(strings.Fields(t.text), " ")
		}
	}
	return strings.Join(words, separator)
}

// statements splits a script. SQL Server needs no semicolons, and a block such as IF ... THEN
// holds statements of its own, so a statement also ends where another plainly starts.
func (c clause) statements() []clause {
	hasBatches := slices.ContainsFunc(c, func(t token) bool { return t.kind == batchEnd })
	var statements []clause
	for len(c) > 0 {
		if c[0].is(";") || c[0].kind == batchEnd {
			c = c[1:]
			continue
		}
		length := c.statementLength()
		if c.definesRoutine() {
			length = c.routineLength(hasBatches)
		}
		statements = append(statements, c[:length])
		c = c[length:]
	}
	return statements
}

func (c clause) statementLength() int {
	// These name other statements without running them.
	mentionsOthers := c[0].is("GRANT", "REVOKE", "DENY", "MERGE", "EXPLAIN") ||
		c.at(1).is("POLICY", "RULE", "PUBLICATION", "DEFAULT", "EVENT")
	depth, cases := 0, 0
	for i, t := range c {
		if i > 0 && (t.is(";") || t.kind == batchEnd || t.kind == unclosed) {
			return i
		}
		if i > 0 && depth <= 0 && cases == 0 && !mentionsOthers && c.startsStatement(i) {
			return i
		}
		depth += t.nesting()
		if t.is("CASE") && i > 0 {
			cases++
		} else if t.is("END") && cases > 0 {
			cases--
		}
	}
	return len(c)
}

func (c clause) startsStatement(i int) bool {
	previous, next := c.at(i-1), c.at(i+1)
	if previous.is(".", "COLUMN") {
		return false
	}
	switch c[i].keyword {
	case "CREATE":
		return !previous.is("SHOW")
	case "ALTER", "DROP":
		return next.is("TABLE", "SCHEMA", "DATABASE", "VIEW", "PROCEDURE", "FUNCTION") ||
			next.is("INDEX") && !c[0].is("ALTER")
	case "DELETE", "UPDATE", "INSERT":
		// ClickHouse has ALTER TABLE t DELETE WHERE.
		return !previous.is("ON", "FOR", "DO", "KEY", "OR") && !next.is("(", "WHERE")
	case "TRUNCATE":
		return !next.is("(", "PARTITION")
	case "IF":
		return !c[0].is("CREATE", "DROP", "ALTER") && !next.is("(") && c[i].line > previous.line
	case "EXEC", "EXECUTE", "PRINT", "DECLARE", "BEGIN", "END":
		return c[i].line > previous.line || c[0].is("IF", "BEGIN", "ELSE", "FOR")
	}
	return false
}

var routineKinds = []string{"FUNCTION", "PROCEDURE", "PROC", "TRIGGER"}

func (c clause) definesRoutine() bool {
	if !c[0].is("CREATE", "ALTER") {
		return false
	}
	const longestPreamble = 10 // CREATE OR REPLACE DEFINER = name@host PROCEDURE
	for _, t := range c[:min(len(c), longestPreamble)] {
		if t.is("TABLE", "INDEX", "VIEW", "TYPE", "(", ";") {
			return false
		}
		if t.is(routineKinds...) {
			return true
		}
	}
	return false
}

// routineLength finds the end of a routine, whose body has semicolons of its own.
func (c clause) routineLength(hasBatches bool) int {
	depth := 0
	fillsBatch := false
	for i, t := range c {
		switch {
		case t.kind == batchEnd, t.kind == unclosed, t.is(";") && depth <= 0 && !fillsBatch:
			return i
		case t.is("AS") && hasBatches && c.at(i+1).kind != stringToken:
			fillsBatch = true
		case t.is("BEGIN", "CASE") && !c.at(i-1).is("END", ".") && !c.at(i+1).is("TRAN", "TRANSACTION"):
			depth++
		case t.is("END") && !c.at(i-1).is(".") && !c.at(i+1).is("IF", "LOOP", "WHILE", "REPEAT"):
			depth--
		}
	}
	return len(c)
}
