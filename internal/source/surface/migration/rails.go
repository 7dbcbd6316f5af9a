package migration

import (
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

var rails = framework{
	name:       "rails",
	extensions: []string{".rb"},
	words:      []string{"Migration"},
	marker:     text.LazyRegexp(`(?m)^\s*class\s+\S+\s*<\s*\S*(::Migration\b|ApplicationMigration)`),
	readCall:   readRails,
}

var railsActions = actionsByName(map[string][]string{
	DropSchema:  {"drop_schema", "drop_database"},
	Truncate:    {"truncate"},
	AlterColumn: {"change_column_null", "change_column_default", "change_null", "change_default"},
	AddIndex:    {"add_index", "index"},
	DropIndex:   {"remove_index"},
	AddConstraint: {
		"add_foreign_key", "add_check_constraint", "add_unique_constraint", "foreign_key", "check_constraint",
	},
	DropConstraint: {"remove_foreign_key", "remove_check_constraint", "remove_unique_constraint"},
	Other: {
		"rename_index", "enable_extension", "disable_extension", "create_enum", "drop_enum", "create_schema",
		"create_view", "update_view", "drop_view", "change_column_comment", "change_table_comment",
		"validate_foreign_key", "validate_check_constraint",
	},
})

var railsDeletions = []string{"delete_all", "destroy_all", "destroy", "destroy!", "delete_by", "destroy_by"}

// railsShortNames are what the methods are called inside a table's block.
var railsShortNames = map[string]string{
	"column": "add_column", "change": "change_column", "rename": "rename_column", "remove": "remove_columns",
	"references": "add_reference", "belongs_to": "add_reference", "remove_references": "remove_reference",
	"timestamps": "add_timestamps",
}

func readRails(s *script, c call) {
	if block := s.blockOf(c); block != nil {
		if full := railsShortNames[c.name]; full != "" {
			c.name = full
		}
		if !readRailsTableCall(s, c, block.table) && !strings.HasSuffix(c.name, "?") {
			name := s.name(c.argument(0))
			s.add(c, Operation{Action: AddColumn, Table: block.table, Column: name, To: railsType(c, c.name)})
		}
		return
	}
	if slices.Contains(railsDeletions, c.name) {
		s.add(c, Operation{Action: DeleteRows, Table: railsModel(c)})
		return
	}
	if c.receiver.Exists() && !c.receiver.TextIs("self", "connection") && asCall(c.receiver).name != "connection" {
		return
	}
	table := s.name(c.argument(0))
	switch c.name {
	case "create_table":
		s.createTable(c, table)
	case "create_join_table":
		s.createTable(c, joinTable(s, c))
	case "change_table":
		s.openTable(c, table)
	case "drop_table":
		for _, name := range s.names(c.arguments...) {
			s.add(c, Operation{Action: DropTable, Table: name})
		}
	case "drop_join_table":
		s.add(c, Operation{Action: DropTable, Table: joinTable(s, c)})
	case "rename_table":
		s.add(c, Operation{Action: RenameTable, Table: table, To: s.name(c.argument(1))})
	case "revert":
		// It runs the opposite of what its block says.
		s.add(c, Operation{Action: Unknown})
		s.consumed[c.body] = true
	default:
		c.arguments = c.arguments[min(1, len(c.arguments)):]
		isLocal := len(s.definitions[c.name]) > 0
		mayRemove := strings.HasPrefix(c.name, "drop_") || strings.HasPrefix(c.name, "remove_")
		if !readRailsTableCall(s, c, table) && mayRemove && !isLocal {
			s.add(c, Operation{Action: Unknown, Table: table})
		}
	}
}

// readRailsTableCall takes a call whose arguments do not include the table.
func readRailsTableCall(s *script, c call, table string) bool {
	op := Operation{Table: table, Column: s.name(c.argument(0))}
	switch c.name {
	case "add_column":
		op.Action, op.To = AddColumn, railsType(c, s.name(c.argument(1)))
	case "change_column":
		op.Action, op.To = ChangeType, railsType(c, s.name(c.argument(1)))
	case "rename_column":
		op.Action, op.To = RenameColumn, s.name(c.argument(1))
	case "add_reference", "add_belongs_to":
		op.Action, op.Column = AddColumn, op.Column+"_id"
	case "add_timestamps":
		op.Action, op.Column = AddColumn, "created_at"
		s.add(c, op)
		op.Column = "updated_at"
	case "remove_column":
		op.Action = DropColumn
	case "remove_columns":
		s.dropColumns(c, table, c.arguments...)
		return true
	case "remove_reference", "remove_belongs_to":
		if c.option("polymorphic").Exists() {
			s.dropNamedColumns(c, table, op.Column+"_type")
		}
		op.Action, op.Column = DropColumn, op.Column+"_id"
	case "remove_timestamps":
		s.dropNamedColumns(c, table, "created_at", "updated_at")
		return true
	default:
		op.Action = railsActions[c.name]
		if op.Action != AlterColumn {
			op.Column = ""
		}
	}
	if op.Action != "" {
		s.add(c, op)
	}
	return op.Action != ""
}

// railsIntegers are the types by their limit, which is in bytes.
var railsIntegers = map[string]string{"1": "tinyint", "2": "smallint", "3": "mediumint", "8": "bigint"}

func railsType(c call, name string) string {
	limit := c.option("limit").Text()
	if sized := railsIntegers[limit]; name == "integer" && sized != "" {
		return sized
	}
	if name == "text" || name == "integer" {
		return name
	}
	return typeName(name, limit, c.option("precision").Text(), c.option("scale").Text())
}

func joinTable(s *script, c call) string {
	if name := c.option("table_name"); name.Exists() {
		return s.name(name)
	}
	tables := s.names(c.arguments...)
	slices.Sort(tables)
	return strings.Join(tables, "_")
}

// railsModel returns the class in Plot.where(...).delete_all. Its table is the model's to say.
func railsModel(c call) string {
	first, _ := c.chainStart()
	if model := first.receiver; model.Is("constant", "scope_resolution") {
		return model.Text()
	}
	return UnknownName
}
