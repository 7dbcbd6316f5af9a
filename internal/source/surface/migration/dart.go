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
	// dartStep starts Drift's from1To2, a branch for the version that a database has, or a numbered
	// entry of a map.
	dartStep = text.LazyRegexp(`\b(from\d+To\d+):\s*\([^()]*\)\s*async\s*\{|` +
		`\bif\s*\(((?:from|old\w*)\s*[<=]=?\s*\d+)[^(){]*\)\s*\{|[{,]\s*(\d+)\s*:`)
	// dartWayDown starts an argument that undoes a step.
	dartWayDown  = text.LazyRegexp(`\b(?:reverse|down|rollback)\w*\s*:`)
	dartConstant = text.LazyRegexp(`\bconst\s+(?:String\s+)?(\w+)\s*=\s*['"](\w+)['"]\s*;`)
	dartString   = text.LazyRegexp(`(?s)'''.*?'''|""".*?"""|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`)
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

var blankPunctuation = strings.NewReplacer(
	"{", " ", "}", " ", "(", " ", ")", " ", "[", " ", "]", " ", ",", " ", ":", " ")

func mayHoldDartSteps(file *surface.File) bool {
	return path.Ext(file.Path) == ".dart" && file.Contains("onUpgrade", "stepByStep", "migrationSteps", "MigrationPlan")
}

func readDartSteps(file *surface.File) []Migration {
	source := withoutComments(file)
	// Brackets, commas and calls are sought where no string can hold them.
	code := dartString().ReplaceAllStringFunc(source, func(literal string) string {
		return blankPunctuation.Replace(literal)
	})
	constants := map[string]string{}
	for _, match := range dartConstant().FindAllStringSubmatch(source, -1) {
		constants[match[1]] = match[2]
	}
	lines := lineCounter{source: source}
	var migrations []Migration
	end := 0
	for _, at := range dartStep().FindAllStringSubmatchIndex(code, -1) {
		if at[0] < end {
			continue
		}
		start := at[1]
		isEntry := at[6] >= 0
		end = start + lengthToClose(code[start:], isEntry)
		m := Migration{Place: surface.Place{File: file.Path, Line: lines.at(max(at[0], at[6]))}, Framework: "drift"}
		switch {
		case at[2] >= 0:
			m.Step = code[at[2]:at[3]]
		case isEntry:
			m.Step = code[at[6]:at[7]]
		default:
			m.Step = wholeNumber().FindString(code[at[4]:at[5]])
		}
		if !file.Contains("drift", "moor") {
			m.Framework = plainSQL
		}
		m.Operations = dartOperations(withoutWayDown(source[start:end], code[start:end]), code[start:end],
			lines.at(start), constants)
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
func dartOperations(source, code string, line int, constants map[string]string) []Operation {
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
			sql.WriteString(unquoteDart(source[literals[i][0]:end], constants))
		}
		if startsLikeSQL().MatchString(sql.String()) {
			operations = append(operations, readSQL(sql.String(), lines.at(start))...)
		}
	}
	slices.SortStableFunc(operations, func(a, b Operation) int { return cmp.Compare(a.Line, b.Line) })
	return operations
}

func unquoteDart(literal string, constants map[string]string) string {
	quotes := 1
	if len(literal) >= 6 && literal[0] == literal[1] {
		quotes = 3
	}
	value := func(name string) string { return cmp.Or(constants[strings.Trim(name, "${}")], UnknownName) }
	return interpolation().ReplaceAllStringFunc(unescape.Replace(literal[quotes:len(literal)-quotes]), value)
}

// withoutWayDown returns a step's source with spaces for the arguments that undo it.
func withoutWayDown(source, code string) string {
	content := []byte(source)
	end := 0
	for _, at := range dartWayDown().FindAllStringIndex(code, -1) {
		if at[0] >= end {
			end = at[1] + lengthToClose(code[at[1]:], true)
			blank(content[at[1]:end])
		}
	}
	return string(content)
}

// blank overwrites all but the ends of lines with spaces.
func blank(content []byte) {
	for i := range content {
		if content[i] != '\n' {
			content[i] = ' '
		}
	}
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

// lengthToClose returns how far it is to the bracket that closes an open one, or if asked to a
// comma before that.
func lengthToClose(code string, orComma bool) int {
	depth := 1
	for i := range len(code) {
		switch code[i] {
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			depth--
		}
		if depth == 0 || orComma && depth == 1 && code[i] == ',' {
			return i
		}
	}
	return len(code)
}

// withoutComments returns a file's text with spaces for its comments, so that positions stay.
func withoutComments(file *surface.File) string {
	content := slices.Clone(file.Content)
	for _, comment := range linescan.For(lang.Of(file.Path)).Comments(file.Content) {
		blank(content[comment.Start:comment.End])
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
