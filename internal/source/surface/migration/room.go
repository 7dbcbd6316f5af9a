package migration

import (
	"cmp"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

// This file reads the migrations that Android's Room writes from annotations. Those in SQL are steps.

var (
	// roomMark matches an annotation of a spec, the class that ends them, or an automatic migration.
	roomMark = text.LazyRegexp(`\b(DeleteColumn|DeleteTable|RenameColumn|RenameTable|AutoMigration)\(([^()]*)\)|` +
		`\bclass\s+(\w+)`)
	roomArgument = text.LazyRegexp(`(?:(\w+)\s*=\s*)?"([^"]*)"`)
)

func mayBeRoom(file *surface.File) bool {
	return file.Contains("androidx.room") && file.Contains("AutoMigration")
}

// readRoom gives a step for each spec, and for each automatic migration that has none.
func readRoom(file *surface.File) []Migration {
	source := withoutComments(file)
	lines := lineCounter{source: source}
	var migrations []Migration
	var operations []Operation
	finish := func(step string) {
		place := surface.Place{File: file.Path, Line: operations[0].Line}
		migrations = append(migrations, Migration{Place: place, Step: step, Operations: operations, Framework: "room"})
		operations = nil
	}
	for _, at := range roomMark().FindAllStringSubmatchIndex(source, -1) {
		if at[2] < 0 {
			if len(operations) > 0 {
				finish(source[at[6]:at[7]])
			}
			continue
		}
		name, arguments := source[at[2]:at[3]], source[at[4]:at[5]]
		if name == "AutoMigration" && strings.Contains(arguments, "::class") || strings.Contains(arguments, ".class") {
			continue
		}
		op := roomOperation(name, arguments)
		op.Line = lines.at(at[0])
		operations = append(operations, op)
		if name == "AutoMigration" {
			finish(strings.Join(wholeNumber().FindAllString(arguments, 2), "-"))
		}
	}
	return migrations
}

func roomOperation(annotation, arguments string) Operation {
	named := map[string]string{}
	var positional [3]string
	for i, match := range roomArgument().FindAllStringSubmatch(arguments, len(positional)) {
		named[match[1]], positional[i] = match[2], match[2]
	}
	argument := func(position int, name string) string { return cmp.Or(named[name], positional[position], UnknownName) }
	op := Operation{Table: argument(0, "tableName")}
	switch annotation {
	case "DeleteTable":
		op.Action = DropTable
	case "DeleteColumn":
		op.Action, op.Column = DropColumn, argument(1, "columnName")
	case "RenameTable":
		op.Action, op.Table, op.To = RenameTable, argument(0, "fromTableName"), argument(1, "toTableName")
	case "RenameColumn":
		op.Action, op.Column, op.To = RenameColumn, argument(1, "fromColumnName"), argument(2, "toColumnName")
	default:
		// With no spec, Room refuses to delete or rename anything.
		return Operation{Action: Other, Digest: digest(strings.Join(wholeNumber().FindAllString(arguments, 2), "-"))}
	}
	op.Digest = digest(annotation + op.To)
	return op
}
