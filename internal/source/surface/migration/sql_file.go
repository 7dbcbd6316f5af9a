package migration

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

const plainSQL = "sql"

// sqlTools are recognised by a comment in the file or by its path.
var sqlTools = []struct {
	name         string
	marker, path func() *regexp.Regexp
}{
	{name: "goose", marker: text.LazyRegexp(`(?im)^--\s*\+goose\s+up`)},
	{name: "dbmate", marker: text.LazyRegexp(`(?m)^--\s*migrate:up`)},
	{name: "sql-migrate", marker: text.LazyRegexp(`(?m)^--\s*\+migrate\s+Up`)},
	{name: "liquibase", marker: text.LazyRegexp(`(?im)^--\s*liquibase formatted sql`)},
	{name: "flyway", path: text.LazyRegexp(`(^|/)([VB]\d[^/]*|R)__[^/]*$`)},
	{name: "golang-migrate", path: text.LazyRegexp(`\.up\.sql$`)},
	{name: "diesel", path: text.LazyRegexp(`(^|/)\d[^/]*/up\.sql$`)},
	{name: "prisma", path: text.LazyRegexp(`(^|/)\d[^/]*/migration\.sql$`)},
}

var (
	wayDownPath = text.LazyRegexp(`(^|/)U\d[^/]*__[^/]*$|` +
		`(?i:(^|[/._-])(down|downgrade|rollback|undo)\.sql$|\.undo\.|` +
		`(^|/)(down|downgrades?|rollbacks?|revert|verify)/)`)
	// section is a comment that starts the way up, the way down or a Liquibase changeset.
	section = text.LazyRegexp(`(?i)^\s*(?:--|#)[-\s#]*(?:(?:\+goose\s+|\+migrate\s+|migrate:|!)(up|down)s?\b|` +
		`//\s*@(undo)|(down)(?: migration)?\s*$|changeset\s+[^:]+:(\S+))`)
	dumpHeader  = text.LazyRegexp(`(?im)^--.*(database dump|mysql dump|mariadb dump|sql dump)`)
	dbtTemplate = text.LazyRegexp(`\{\{-?\s*(ref|source|config)\(|` +
		`\{%-?\s*(macro|snapshot|materialization|test)\s`)
	notMigrationPath = text.LazyRegexp(`(?i)(^|/)(seeds?|seeders?|fixtures?|dumps?|quer(y|ies))(/|\.sql$)|` +
		`(^|/)(schema|structure)\.sql$`)
)

func readSQLFile(file *surface.File) []Migration {
	content := string(file.Content)
	if wayDownPath().MatchString(file.Path) {
		return nil
	}
	tool := sqlTool(file.Path, content)
	numbered := isNumbered(file.Path)
	filed := inMigrationFolder(file.Path)
	if tool == plainSQL && (!numbered || !filed) && isOtherSQL(file.Path, content) {
		return nil
	}
	if tool == plainSQL && !filed && !mentionsTable(content) {
		return nil
	}
	var migrations []Migration
	for _, part := range upSections(content, tool == "liquibase") {
		m := Migration{Place: surface.Place{File: file.Path, Line: part.line}, Step: part.step, Framework: tool}
		m.Operations = readSQL(part.sql.String(), part.line)
		migrations = append(migrations, m)
	}
	if tool != plainSQL {
		return migrations
	}
	// With no tool to say so, the operations must: the less the path says, the more they must.
	operations := migrations[0].Operations
	switch {
	case filed && (numbered || isNumbered(path.Dir(file.Path))) && len(operations) > 0:
	case (filed || numbered) && slices.ContainsFunc(operations, changesSchema):
	case changesExistingTable(operations):
	default:
		return nil
	}
	return migrations
}

func sqlTool(file, content string) string {
	for _, tool := range sqlTools {
		if tool.marker != nil && tool.marker().MatchString(content) || tool.path != nil && tool.path().MatchString(file) {
			return tool.name
		}
	}
	return plainSQL
}

// mentionsTable spares large files of data from being read.
func mentionsTable(content string) bool {
	content = strings.ToLower(content)
	return strings.Contains(content, "table") || strings.Contains(content, "index") || strings.Contains(content, "drop")
}

// isOtherSQL recognises seeds, dumps, an application's queries and dbt's models.
func isOtherSQL(file, content string) bool {
	const headerLength = 1000
	header := content[:min(len(content), headerLength)]
	return notMigrationPath().MatchString(file) || dumpHeader().MatchString(header) || dbtTemplate().MatchString(content)
}

type sqlSection struct {
	step string
	line int
	sql  strings.Builder
}

// upSections blanks the way down, and splits Liquibase's changesets.
func upSections(content string, hasChangesets bool) []*sqlSection {
	current := &sqlSection{line: 1}
	sections := []*sqlSection{current}
	isDown := false
	number := 0
	for line := range strings.Lines(content) {
		number++
		if match := section().FindStringSubmatch(line); match != nil {
			direction, changeset := match[1]+match[2]+match[3], match[4]
			isDown = direction != "" && !strings.EqualFold(direction, "up")
			if changeset != "" && hasChangesets {
				current = &sqlSection{step: changeset, line: number}
				sections = append(sections, current)
			}
		}
		if isDown {
			line = "\n"
		}
		current.sql.WriteString(line)
	}
	if len(sections) > 1 {
		return sections[1:]
	}
	return sections
}

// changesSchema leaves out names that are computed, which a tool's own templates are full of.
func changesSchema(op Operation) bool {
	switch op.Action {
	case InsertRows, UpdateRows, DeleteRows, Truncate, RunCode, Other, Unknown:
		return false
	}
	return op.Table != UnknownName
}

// changesExistingTable tells a migration from a script that sets up a database from nothing.
func changesExistingTable(operations []Operation) bool {
	created := map[string]bool{}
	for _, op := range operations {
		if op.Action == CreateTable {
			created[strings.ToLower(op.Table)] = true
		}
	}
	return slices.ContainsFunc(operations, func(op Operation) bool {
		altersTable := op.Column != "" || op.Action == RenameTable || op.Action == DropTable && len(created) == 0
		return altersTable && changesSchema(op) && !created[strings.ToLower(op.Table)]
	})
}
