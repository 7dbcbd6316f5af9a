package migration

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/linescan"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
	"example.com/recount/internal/text/names"
)

// This file reads the steps of Drift and sqflite by patterns, since there is no grammar for Dart.

var (
	// dartStep starts Drift's from1To2, or a branch for the version that a database has.
	dartStep = text.LazyRegexp(`\b(from\d+To\d+):\s*\([^()]*\)\s*async\s*\{|` +
		`\bif\s*\(((?:from|old\w*)\s*[<=]=?\s*\d+)[^(){]*\)\s*\{`)
	dartString = text.LazyRegexp(`(?s)'''.*?'''|""".*?"""|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`)
	// driftCall matches a call of Drift's Migrator, with its first three arguments.
	driftCall = text.LazyRegexp(`\b(?:m|migrator)\s*\.(\w+)\(\s*(?:TableMigration\(\s*)?([\w.'"]+)` +
		`(?:,\s*([\w.'"]+))?(?:,\s*([\w.'"]+))?`)
	notATable   = text.LazyRegexp(`(?:^|_)(?:index|idx|view|trigger)(?:_|$)`)
	wholeNumber = text.LazyRegexp(`\d+`)
)

var driftActions = actionsByName(map[string][]string{
	CreateTable:  {"create", "createTable"},
	DropTable:    {"drop", "deleteTable"},
	RenameTable:  {"renameTable"},
	RebuildTable: {"alterTable"},
	AddColumn:    {"addColumn"},
	DropColumn:   {"dropColumn"},
	RenameColumn: {"renameColumn"},
	AddIndex:     {"createIndex"},
})

func mayHoldDartSteps(file *surface.File) bool {
	return path.Ext(file.Path) == ".dart" && file.Contains("onUpgrade", "stepByStep", "migrationSteps")
}

func readDartSteps(file *surface.File) []Migration {
	source := withoutComments(file)
	// Braces and calls are sought where no string can hold them.
	code := dartString().ReplaceAllStringFunc(source, func(literal string) string {
		return strings.NewReplacer("{", " ", "}", " ", "(", " ").Replace(literal)
	})
	lines := lineCounter{source: source}
	var migrations []Migration
	end := 0
	for _, at := range dartStep().FindAllStringSubmatchIndex(code, -1) {
		if at[0] < end {
			continue
		}
		start := at[1]
		end = start + blockLength(code[start:])
		m := Migration{Place: surface.Place{File: file.Path, Line: lines.at(at[0])}, Framework: "drift"}
		if at[2] >= 0 {
			m.Step = code[at[2]:at[3]]
		} else {
			m.Step = wholeNumber().FindString(code[at[4]:at[5]])
		}
		if !file.Contains("drift", "moor") {
			m.Framework = plainSQL
		}
		m.Operations = dartOperations(source[start:end], code[start:end], lines.at(start))
		if len(m.Operations) == 0 && at[2] >= 0 {
			m.Operations = []Operation{{Action: RunCode, Line: m.Line, Digest: digest(m.Step)}}
		}
		if len(m.Operations) > 0 {
			migrations = append(migrations, m)
		}
	}
	return migrations
}

// dartOperations reads the body of a step that starts on a line.
func dartOperations(source, code string, line int) []Operation {
	var operations []Operation
	lines := lineCounter{source: source, line: line - 1}
	for _, at := range driftCall().FindAllStringSubmatchIndex(code, -1) {
		op := driftOperation(driftCall().FindStringSubmatch(code[at[0]:at[1]]))
		op.Line = lines.at(at[0])
		operations = append(operations, op)
	}
	lines = lineCounter{source: source, line: line - 1}
	literals := dartString().FindAllStringIndex(source, -1)
	for i := 0; i < len(literals); {
		start := literals[i][0]
		var sql strings.Builder
		// Strings that stand side by side are one.
		for end := start; i < len(literals) && strings.TrimSpace(source[end:literals[i][0]]) == ""; i++ {
			end = literals[i][1]
			sql.WriteString(unquoteDart(source[literals[i][0]:end]))
		}
		if startsLikeSQL().MatchString(sql.String()) {
			operations = append(operations, readSQL(sql.String(), lines.at(start))...)
		}
	}
	slices.SortStableFunc(operations, func(a, b Operation) int { return cmp.Compare(a.Line, b.Line) })
	return operations
}

func unquoteDart(literal string) string {
	quotes := 1
	if len(literal) >= 6 && literal[0] == literal[1] {
		quotes = 3
	}
	return interpolation().ReplaceAllLiteralString(unescape.Replace(literal[quotes:len(literal)-quotes]), UnknownName)
}

func driftOperation(match []string) Operation {
	op := Operation{Action: cmp.Or(driftActions[match[1]], Other), Table: driftName(match[2])}
	switch op.Action {
	case AddColumn, DropColumn:
		op.Column = driftName(match[3])
	case RenameColumn:
		op.Column, op.To = driftName(match[3]), driftName(match[4])
	case RenameTable:
		op.Table, op.To = driftName(match[3]), op.Table
	case CreateTable, DropTable:
		if notATable().MatchString(op.Table) && !strings.HasSuffix(match[1], "Table") {
			op.Action = Other
		}
	}
	op.Digest = digest(op.Action + op.To)
	return op
}

// driftName returns a name in quotes, or what Drift calls schema.gymSets in the database: gym_sets.
func driftName(argument string) string {
	if name := strings.Trim(argument, `'"`); name != argument {
		return name
	}
	words := names.Words(argument[strings.LastIndexByte(argument, '.')+1:])
	return cmp.Or(strings.ToLower(strings.Join(words, "_")), UnknownName)
}

// blockLength returns how far it is to the brace that closes an open block.
func blockLength(code string) int {
	depth := 1
	for i := range len(code) {
		switch code[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(code)
}

// withoutComments returns a file's text with spaces for its comments, so that positions stay.
func withoutComments(file *surface.File) string {
	content := slices.Clone(file.Content)
	for _, comment := range linescan.For(lang.Of(file.Path)).Comments(file.Content) {
		for i := comment.Start; i < comment.End; i++ {
			if content[i] != '\n' {
				content[i] = ' '
			}
		}
	}
	return string(content)
}

// lineCounter gives the lines of positions that are asked for in order.
type lineCounter struct {
	source string
	// line is the number of lines that end before position.
	position, line int
}

func (c *lineCounter) at(position int) int {
	c.line += strings.Count(c.source[c.position:position], "\n")
	c.position = position
	return c.line + 1
}
