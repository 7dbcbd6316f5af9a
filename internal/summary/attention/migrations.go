package attention

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/migration"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

func (f *finder) findMigrations() {
	files := map[string]*code.File{}
	for _, file := range f.Changes.Files {
		files[file.Path] = file
	}
	for _, c := range f.Changes.Surfaces.Migrations {
		latest := c.Latest()
		if IsAside(latest.File) && !strings.Contains(latest.File, "script") {
			continue
		}
		name := path.Base(latest.Name())
		if c.After == nil {
			f.add(Action, Migrations, latest.Place, "Deletes a migration that databases may have run", name)
			continue
		}
		f.addDataLoss(c)
		effects := ""
		if phrases := fact.SafeOperations(c); len(phrases) > 0 {
			effects = text.ListSome(phrases, 2)
		}
		switch {
		case c.Before != nil && slices.Equal(schemaSteps(c.Before), schemaSteps(c.After)):
			const sentence = "Edits code in an existing migration; databases that have run it will not run it again"
			f.add(Action, "edited migrations", latest.Place, sentence, name)
		case c.Before != nil:
			const sentence = "Edits an existing migration, so databases that have run it will not get the edit"
			f.add(DataLoss, "edited migrations", latest.Place, sentence, name)
		case effects != "":
			f.add(Action, Migrations, latest.Place, "Adds a migration to run, which "+effects, name)
		case latest.Step != "":
			f.add(Action, Migrations, latest.Place, "Adds a migration to run, step "+fact.Code(latest.Step), name)
		default:
			f.add(Action, Migrations, latest.Place, "Adds a migration to run", name)
		}
		if file := files[latest.File]; file != nil && c.Before == nil && latest.Step == "" && !f.IsWithheld(file.Path) {
			f.addPrerequisite(file)
		}
	}
}

// schemaSteps identifies what a migration is known to do to tables and their columns.
func schemaSteps(m *migration.Migration) []string {
	var steps []string
	for _, op := range m.Operations {
		isCode := op.Action == migration.RunCode || op.Action == migration.Unknown
		fillsRows := op.Action == migration.InsertRows || op.Action == migration.UpdateRows
		if !isCode && !fillsRows {
			steps = append(steps, op.Table+"."+op.Column+" "+op.Digest)
		}
	}
	return steps
}

var (
	quotedSentence = text.LazyRegexp(`"([A-Z][^"]{30,400})"|'([A-Z][^']{30,400})'`)
	prerequisite   = text.LazyRegexp(`(?i)\bplease\b|\b(?:run|upgrade|update|install|migrate)\b.*\b(?:first|before)\b`)
)

// addPrerequisite quotes a message in which a new migration asks for something to be done.
func (f *finder) addPrerequisite(file *code.File) {
	for line := range file.ChangedLines() {
		if line.Mark != '+' || isComment(line.Text) {
			continue
		}
		match := quotedSentence().FindSubmatch(line.Text)
		if match == nil || !prerequisite().Match(match[0]) || !isProse(string(match[0])) {
			continue
		}
		message := fact.Quote(text.Shorten(secret.Mask(string(match[1])+string(match[2])), 240))
		at := surface.Place{File: file.Path, Line: line.Number}
		f.add(Action, "prerequisites", at, "The migration can print "+message+", which asks for a step by hand")
		return
	}
}

// isProse tells a sentence from SQL, whose first word is in capitals.
func isProse(quoted string) bool {
	first, _, _ := strings.Cut(quoted, " ")
	return first != strings.ToUpper(first) && !strings.Contains(quoted, " = ")
}

func (f *finder) addDataLoss(c surfaces.Change[migration.Migration]) {
	operations := c.After.OperationsSince(c.Before)
	lastAdded := map[string]int{}
	for i, operation := range operations {
		if operation.Action == migration.AddColumn || operation.Action == migration.CreateTable {
			lastAdded[strings.TrimSuffix(operation.Table+"."+operation.Column, ".")] = i
		}
	}
	for i, operation := range operations {
		phrase := fact.DescribeOperation(operation)
		at := surface.Place{File: c.After.File, Line: cmp.Or(operation.Line, c.After.Line)}
		if operation.Action == migration.RebuildTable {
			f.addOnce(Action, "rebuilt tables", at, text.Capitalize(phrase)+", and drops any column that is no longer declared")
		}
		if !operation.Destructive || phrase == "" {
			continue
		}
		if operation.Action == migration.ChangeType {
			phrase += ", which may not hold every stored value"
		}
		name := strings.TrimSuffix(operation.Table+"."+operation.Column, ".")
		if operation.Action == migration.DropColumn && lastAdded[name] > i {
			phrase += " and adds it again, which loses any values that the migration does not put back"
		}
		if operation.Action == migration.DropTable && lastAdded[name] > i && name != migration.UnknownName {
			phrase += " and creates it again, which loses any rows that the migration does not put back"
		}
		f.addOnce(DataLoss, StoredData, at, text.Capitalize(phrase), name)
	}
}
