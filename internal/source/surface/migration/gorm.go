package migration

import (
	"example.com/recount/internal/source/syntax"
)

var gormActions = actionsByName(map[string][]string{
	AddIndex:       {"CreateIndex"},
	DropIndex:      {"DropIndex"},
	AddConstraint:  {"CreateConstraint"},
	DropConstraint: {"DropConstraint"},
})

// readGORM reads the calls of GORM's Migrator. As in Django, a table goes by its model's name.
func readGORM(s *script, c call) {
	table, column := s.gormTable(c.argument(0)), s.name(c.argument(1))
	switch {
	case c.name == "DropTable", c.name == "CreateTable":
		action := DropTable
		if c.name == "CreateTable" {
			action = CreateTable
		}
		var operations []Operation
		for _, argument := range c.arguments {
			operations = append(operations, Operation{Action: action, Table: s.gormTable(argument)})
		}
		s.add(c, operations...)
	case len(c.arguments) < 2:
		readUnknownTool(s, c)
	case c.name == "DropColumn":
		s.dropNamedColumns(c, table, column)
	case c.name == "AddColumn":
		s.add(c, Operation{Action: AddColumn, Table: table, Column: column})
	case c.name == "AlterColumn":
		s.add(c, Operation{Action: AlterColumn, Table: table, Column: column})
	case c.name == "RenameColumn":
		s.add(c, Operation{Action: RenameColumn, Table: table, Column: column, To: s.name(c.argument(2))})
	case c.name == "RenameTable":
		s.add(c, Operation{Action: RenameTable, Table: table, To: s.gormTable(c.argument(1))})
	case gormActions[c.name] != "":
		s.add(c, Operation{Action: gormActions[c.name], Table: table})
	default:
		readUnknownTool(s, c)
	}
}

// gormTable reads &models.Plot{}, or a table's name.
func (s *script) gormTable(argument syntax.Node) string {
	if model := argument.Find("type_identifier"); model.Exists() {
		return model.Text()
	}
	return s.name(argument)
}
