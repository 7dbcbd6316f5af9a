package migration

import (
	"strings"

	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var entityFramework = framework{
	name:       "entity-framework",
	extensions: []string{".cs"},
	words:      []string{"MigrationBuilder", "DbMigration"},
	marker:     text.LazyRegexp(`\bvoid\s+Up\s*\(\s*\S*MigrationBuilder\b|:\s*DbMigration\b`),
	readCall:   readEntityFramework,
}

var entityFrameworkActions = actionsByName(map[string][]string{
	AddIndex:       {"CreateIndex"},
	DropIndex:      {"DropIndex"},
	AddConstraint:  {"AddForeignKey", "AddPrimaryKey", "AddUniqueConstraint", "AddCheckConstraint"},
	DropConstraint: {"DropForeignKey", "DropPrimaryKey", "DropUniqueConstraint", "DropCheckConstraint"},
	Other: {
		"EnsureSchema", "AlterDatabase", "AlterTable", "RenameIndex", "CreateSequence", "AlterSequence",
		"DropSequence", "RenameSequence", "RestartSequence",
	},
})

var entityFrameworkRows = map[string]string{
	"InsertData": InsertRows,
	"UpdateData": UpdateRows,
	"DeleteData": DeleteRows,
}

func readEntityFramework(s *script, c call) {
	first := strings.TrimPrefix(s.name(c.argument(0, "name")), "dbo.")
	op := Operation{Table: s.name(c.argument(1, "table")), Column: first}
	// Before EF Core there is no builder, and the table comes first.
	if !c.receiver.Exists() {
		op.Table, op.Column = first, s.name(c.argument(1))
	}
	switch c.name {
	case "CreateTable":
		op = Operation{Action: CreateTable, Table: first}
	case "DropTable":
		op = Operation{Action: DropTable, Table: first}
	case "DropSchema":
		op = Operation{Action: DropSchema, Table: first}
	case "RenameTable":
		newName := c.option("newName").Or(c.argument(0, "name"))
		op = Operation{Action: RenameTable, Table: first, To: s.name(newName)}
	case "AddColumn":
		op.Action, op.To = AddColumn, entityFrameworkType(s, c.option("type"), c.typeArgument, c.option("maxLength"))
	case "DropColumn":
		op.Action = DropColumn
	case "RenameColumn":
		op.Action, op.To = RenameColumn, s.name(c.argument(2, "newName"))
	case "AlterColumn":
		oldClass := c.option("oldClrType").FirstNamedChild().Text()
		op.Action = ChangeType
		op.To = entityFrameworkType(s, c.option("type"), c.typeArgument, c.option("maxLength"))
		op.From = entityFrameworkType(s, c.option("oldType"), oldClass, c.option("oldMaxLength"))
	case "InsertData", "UpdateData", "DeleteData":
		op = Operation{Action: entityFrameworkRows[c.name], Table: s.name(c.argument(0, "table"))}
	default:
		op.Action, op.Column = entityFrameworkActions[c.name], ""
		isKnown := op.Action != "" || c.name == "Sql" || strings.HasPrefix(c.name, "Is")
		if !isKnown && c.receiver.TextIs("migrationBuilder") {
			op.Action = Unknown
		}
	}
	if op.Action != "" {
		s.add(c, op)
	}
}

// entityFrameworkType prefers the database's type to the class and length that it stands for.
func entityFrameworkType(s *script, stored syntax.Node, class string, length syntax.Node) string {
	if stored.Exists() {
		return clause(tokenize(s.name(stored), 0)).dataType()
	}
	if class == "string" {
		class = "varchar"
	}
	return typeName(class, length.Text())
}
