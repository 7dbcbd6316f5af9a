package fact

import (
	"fmt"
	"strings"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/source/surface/migration"
	"example.com/recount/internal/text"
)

// Migrations are the facts about the database.
type Migrations struct {
	DataLoss, Edited, Deleted, Added Fact
}

// operationPhrases word an operation on a table or column. Those left out are only counted.
var operationPhrases = map[string]string{
	migration.DropTable:    "drops the table %s",
	migration.DropColumn:   "drops the column %s",
	migration.DropSchema:   "drops the schema %s",
	migration.DeleteRows:   "deletes rows of %s",
	migration.Truncate:     "empties the table %s",
	migration.ChangeType:   "changes the type of %s",
	migration.CreateTable:  "creates the table %s",
	migration.RenameTable:  "renames the table %s",
	migration.RebuildTable: "rebuilds the table %s",
	migration.AddColumn:    "adds the column %s",
	migration.RenameColumn: "renames the column %s",
	migration.AlterColumn:  "alters the column %s",
	migration.UpdateRows:   "updates rows of %s",
}

// AboutMigrations words the changes to migrations, by what they newly do.
func AboutMigrations(changes []surfaces.Change[migration.Migration]) Migrations {
	var dataLoss, edited, deleted, added []string
	for _, c := range changes {
		name := Code(c.Latest().Name())
		if c.After == nil {
			deleted = append(deleted, name)
			continue
		}
		for _, operation := range c.After.OperationsSince(c.Before) {
			if operation.Destructive {
				dataLoss = append(dataLoss, DescribeOperation(operation))
			}
		}
		if others := SafeOperations(c); len(others) > 0 {
			name += " (" + text.ListSome(others, 2) + ")"
		}
		if c.Before == nil {
			added = append(added, name)
		} else {
			edited = append(edited, name)
		}
	}
	return Migrations{
		DataLoss: New("Can cause data loss in %s", "place", dataLoss),
		Edited:   New("Edits %s", "existing migration", edited),
		Deleted:  New("Deletes %s", "existing migration", deleted),
		Added:    New("Changes the database with %s", "migration", added),
	}
}

// SafeOperations words what a migration newly does that loses no data.
func SafeOperations(c surfaces.Change[migration.Migration]) []string {
	operations := c.After.OperationsSince(c.Before)
	dropped, renamed, created := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, operation := range operations {
		dropped[operation.Table] = dropped[operation.Table] || operation.Action == migration.DropTable
		renamed[operation.Table] = renamed[operation.Table] || operation.Action == migration.RenameTable
	}
	var phrases []string
	for _, operation := range operations {
		// A new table that takes the name of a dropped one is a working copy.
		if operation.Action == migration.CreateTable && renamed[operation.Table] {
			created[operation.Table] = true
			continue
		}
		if operation.Action == migration.RenameTable && created[operation.Table] {
			operation = migration.Operation{Action: migration.CreateTable, Table: operation.To}
		}
		if operation.Action == migration.CreateTable && dropped[operation.Table] {
			operation.Action = migration.RebuildTable
		}
		phrase := DescribeOperation(operation)
		if phrase != "" && !operation.Destructive && !mayLoseData(operation) {
			phrases = append(phrases, phrase)
		}
	}
	return Distinct(phrases)
}

// mayLoseData is true of a drop that was found harmless, as of a temporary table. To word it
// would only alarm.
func mayLoseData(operation migration.Operation) bool {
	return operation.Action == migration.DropTable || operation.Action == migration.DropColumn
}

// DescribeOperation words an operation, as in "drops the table `t`". It is "" for a minor one.
func DescribeOperation(operation migration.Operation) string {
	phrase, known := operationPhrases[operation.Action]
	if !known {
		return ""
	}
	target := operation.Table
	if operation.Column != "" {
		target += "." + operation.Column
	}
	if strings.Contains(target, migration.UnknownName) {
		return describeUnnamed(phrase, operation)
	}
	phrase = fmt.Sprintf(phrase, Code(target))
	if operation.Action == migration.ChangeType && operation.From != "" {
		return phrase + FromTo(operation.From, operation.To, "")
	}
	isRename := operation.Action == migration.RenameTable || operation.Action == migration.RenameColumn
	isNamed := operation.To != "" && !strings.Contains(operation.To, migration.UnknownName)
	if isNamed && (isRename || operation.Action == migration.ChangeType) {
		return phrase + " to " + Code(operation.To)
	}
	return phrase
}

// describeUnnamed words an operation on something whose name the code works out, with the part that is known.
func describeUnnamed(phrase string, operation migration.Operation) string {
	isKnown := func(name string) bool { return name != "" && !strings.Contains(name, migration.UnknownName) }
	target := "a table"
	switch {
	case isKnown(operation.Column):
		target = "the column " + Code(operation.Column) + " of a table"
	case operation.Column != "" && isKnown(operation.Table):
		target = "a column of " + Code(operation.Table)
	case operation.Column != "":
		target = "a column"
	case operation.Action == migration.DropSchema:
		target = "a schema"
	}
	verb := strings.NewReplacer("the table ", "", "the column ", "", "the schema ", "").Replace(phrase)
	return fmt.Sprintf(verb, target+" whose name is computed")
}
