package migration

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// This file finds the migrations that an application keeps as SQL in its own source.

var (
	migrationWord = text.LazyRegexp(`(?i)migrat|upgrade`)
	// listWord is weaker, and counts only for a list of statements.
	listWord = text.LazyRegexp(`(?i)schema|steps|versions|patches|changes|updates|ddl`)
	// versionHeader starts Room's Migration(1, 2), or a branch for one version of the schema.
	versionHeader = text.LazyRegexp(`^(?:(?:new\s+|object\s*:\s*)?Migration\(\s*(\d+),\s*(\d+)|` +
		`(?:el)?if\b[^\n{]*(?i:version)[^\n{\d]*(\d+)|(?:case|when)\s+(\d+)|(\d+)\s*(?:->|=>))`)
	// versionedName is MIGRATION_1_2, upgradeTo5, v3 or the key 7, but not Sqlite3Store or sql2.
	versionedName = text.LazyRegexp(`(?i)(migrat|upgrade|update|step|version|patch)\w*\d|^[vm]?_?\d`)
	// bookkeeping is the table in which a runner notes how far it has come.
	bookkeeping = text.LazyRegexp(`(?i)^_*(schema_|db_)?(migrations?|versions?)$`)
)

func mayHoldSteps(file *surface.File) bool {
	return file.Contains("CREATE TABLE", "ALTER TABLE", "DROP TABLE", "create table", "alter table", "drop table")
}

// origin is what the surroundings of a string say about it.
type origin struct {
	isMigration bool
	step        string
	// isVersioned is true if the step is one of a series, not just a function.
	isVersioned bool
	line        int
}

func readSteps(file *surface.File, root syntax.Node) []Migration {
	s := newScript(root)
	finder := stepFinder{file: file.Path, indexes: map[syntax.Node]int{}}
	var migrations []Migration
	indexes := map[string]int{}
	var all []Operation
	hasVersions := false
	for _, e := range s.events() {
		if e.call.name != "" || s.isConsumed(e.node) {
			continue
		}
		s.operations = nil
		s.readText(e.node)
		operations := slices.DeleteFunc(s.operations, func(op Operation) bool {
			return bookkeeping().MatchString(op.Table) && op.Action != DropTable && op.Column == ""
		})
		if len(operations) == 0 {
			continue
		}
		from := finder.originOf(e.node)
		if !from.isMigration {
			continue
		}
		if _, known := indexes[from.step]; !known {
			indexes[from.step] = len(migrations)
			place := surface.Place{File: file.Path, Line: from.line}
			migrations = append(migrations, Migration{Place: place, Step: from.step, Framework: plainSQL})
		}
		m := &migrations[indexes[from.step]]
		m.Operations = append(m.Operations, operations...)
		all = append(all, operations...)
		hasVersions = hasVersions || from.isVersioned
	}
	if hasVersions && slices.ContainsFunc(all, changesSchema) || changesExistingTable(all) {
		return migrations
	}
	return nil
}

type stepFinder struct {
	file string
	// indexes holds the place of each element in the lists that have been counted, from 1.
	indexes map[syntax.Node]int
}

// maxAncestors bounds how much of a string's surroundings is looked at.
const maxAncestors = 64

// originOf takes as the step the outermost thing around a string that is one of a series.
func (f stepFinder) originOf(text syntax.Node) origin {
	from := origin{line: text.Line()}
	names := path.Join(path.Base(path.Dir(f.file)), path.Base(f.file))
	inList := false
	node := text
	for i := 0; node.Exists() && i < maxAncestors; i++ {
		name := definedName(node)
		const headerLength = 100
		header := node.Bytes()[:min(headerLength, len(node.Bytes()))]
		version := versionHeader().FindSubmatch(header)
		names += " " + name + " " + asCall(node).name
		step := ""
		isBlock := node.Is("block", "statements", "statement_list", "body_statement")
		switch {
		case version != nil && !isBlock && !isElseOf(node, text):
			names += " " + string(version[0])
			step = strings.Trim(string(bytes.Join(version[1:], []byte("-"))), "-")
		case versionedName().MatchString(name):
			step = name
		case isList(node.Parent()) && name == "":
			inList = true
			step = strconv.Itoa(f.indexOf(node))
		case from.step == "" && node.Field("body").Exists():
			from.step = name
		}
		if step != "" {
			from.step, from.isVersioned, from.line = step, true, node.Line()
		}
		node = node.Parent()
	}
	from.isMigration = migrationWord().MatchString(names) || inList && listWord().MatchString(names)
	return from
}

// isElseOf reports whether the string is in a later branch of the node than the first.
func isElseOf(node, text syntax.Node) bool {
	alternative := node.Field("alternative")
	return alternative.Exists() && text.Start() >= alternative.Start()
}

func isList(node syntax.Node) bool {
	if node.Is("value_arguments", "argument_list", "token_tree") {
		callee := node.Parent().Bytes()
		if node.Parent().Is("call_suffix") {
			callee = node.Parent().Parent().Bytes()
		}
		return listFunction().Match(callee)
	}
	return node.Is(listKinds...)
}

var listFunction = text.LazyRegexp(`^(listOf|arrayOf|List\.of|Arrays\.asList|vec!)`)

func (f stepFinder) indexOf(element syntax.Node) int {
	if f.indexes[element] == 0 {
		for i, sibling := range element.Parent().NamedChildren() {
			f.indexes[sibling] = i + 1
		}
	}
	return f.indexes[element]
}
