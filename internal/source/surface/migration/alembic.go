package migration

import (
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var alembic = framework{
	name:       "alembic",
	extensions: []string{".py"},
	words:      []string{"down_revision"},
	marker:     text.LazyRegexp(`(?m)^down_revision\b`),
	readCall:   readAlembic,
}

var alembicActions = actionsByName(map[string][]string{
	AddIndex:  {"create_index"},
	DropIndex: {"drop_index"},
	AddConstraint: {
		"create_foreign_key", "create_unique_constraint", "create_check_constraint", "create_primary_key",
		"create_exclude_constraint",
	},
	DropConstraint: {"drop_constraint"},
	Other:          {"create_table_comment", "drop_table_comment"},
})

func readAlembic(s *script, c call) {
	table := s.name(c.argument(0, "table_name", "old_table_name"))
	// In a batch the table is given once, so the other arguments come one place earlier.
	next := 1
	block := s.blockOf(c)
	if block != nil {
		table, next = block.table, 0
	}
	switch c.name {
	case "batch_alter_table":
		alias := c.node.Parent()
		statement := alias.Parent().Parent().Parent()
		variable := alias.Field("alias").Text()
		s.blocks = append(s.blocks, tableBlock{table: table, variable: variable, end: statement.End(), creation: -1})
	case "create_table":
		op := Operation{Action: CreateTable, Table: table}
		for _, argument := range c.arguments {
			if asCall(argument).name == "Column" {
				op.columns = append(op.columns, alembicColumn(s, argument))
			}
		}
		s.add(c, op)
	case "drop_table":
		s.add(c, Operation{Action: DropTable, Table: table})
	case "rename_table":
		s.add(c, Operation{Action: RenameTable, Table: table, To: s.name(c.argument(1, "new_table_name"))})
	case "add_column":
		added := alembicColumn(s, c.argument(next, "column"))
		s.add(c, Operation{Action: AddColumn, Table: table, Column: added.name, To: added.dataType})
	case "drop_column":
		s.dropColumns(c, table, c.argument(next, "column_name"))
	case "alter_column":
		alterAlembicColumn(s, c, Operation{Table: table, Column: s.name(c.argument(next, "column_name"))})
	case "bulk_insert", "insert":
		s.add(c, Operation{Action: InsertRows, Table: UnknownName})
	case "delete":
		s.add(c, Operation{Action: DeleteRows, Table: alembicTable(s, c)})
	case "execute", "get_bind", "get_context", "f", "inline_literal":
	default:
		if action := alembicActions[c.name]; action != "" {
			if block == nil {
				table = s.name(c.argument(1, "table_name", "source_table"))
			}
			s.add(c, Operation{Action: action, Table: table})
		} else if block != nil || c.receiver.TextIs("op") {
			s.add(c, Operation{Action: Unknown})
		}
	}
}

func alterAlembicColumn(s *script, c call, op Operation) {
	change := op
	change.Action = AlterColumn
	if newType := c.option("type_"); newType.Exists() {
		change.Action, change.To, change.From = ChangeType, alembicType(newType), alembicType(c.option("existing_type"))
	}
	newName := c.option("new_column_name")
	if change.Action == ChangeType || !newName.Exists() {
		s.add(c, change)
	}
	if newName.Exists() {
		op.Action, op.To = RenameColumn, s.name(newName)
		s.add(c, op)
	}
}

// alembicTable finds the table of plots.delete() or delete(plots), where plots is from table("plots").
func alembicTable(s *script, c call) string {
	_, root := c.chainStart()
	for _, variable := range []string{root, c.argument(0).Text()} {
		for _, definition := range s.definitions[variable] {
			if made := asCall(lastChild(definition)); key(made.name) == "table" {
				return s.name(made.argument(0))
			}
		}
	}
	return UnknownName
}

func alembicColumn(s *script, node syntax.Node) column {
	c := asCall(node)
	return column{s.name(c.argument(0, "name")), alembicType(c.argument(1, "type_"))}
}

func alembicType(node syntax.Node) string {
	c := asCall(node)
	if c.name == "" {
		return typeName(node.Field("attribute").Or(node).Text())
	}
	if c.name == "String" || c.name == "AutoString" {
		c.name = "varchar"
	}
	return typeName(c.name, c.argument(0, "length", "precision").Text(), c.argument(1, "scale").Text())
}
