package attention

import (
	"cmp"
	"path"
	"strings"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/migration"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

func (f *finder) findMigrations() {
	for _, c := range f.Changes.Surfaces.Migrations {
		latest := c.Latest()
		if isAside(latest.File) && !strings.Contains(latest.File, "script") {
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
	}
}

func (f *finder) addDataLoss(c surfaces.Change[migration.Migration]) {
	operations := c.After.OperationsSince(c.Before)
	lastAdded := map[string]int{}
	for i, operation := range operations {
		if operation.Action == migration.AddColumn {
			lastAdded[operation.Table+"."+operation.Column] = i
		}
	}
	for i, operation := range operations {
		phrase := fact.DescribeOperation(operation)
		if !operation.Destructive || phrase == "" {
			continue
		}
		if operation.Action == migration.ChangeType {
			phrase += ", which may not hold every stored value"
		}
		at := surface.Place{File: c.After.File, Line: cmp.Or(operation.Line, c.After.Line)}
		name := strings.TrimSuffix(operation.Table+"."+operation.Column, ".")
		if operation.Action == migration.DropColumn && lastAdded[name] > i {
			phrase += " and adds it again, which loses any values that the migration does not put back"
		}
		f.addOnce(DataLoss, StoredData, at, capitalize(phrase), name)
	}
}
