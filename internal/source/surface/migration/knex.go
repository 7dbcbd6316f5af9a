package migration

import (
	"strings"

	"example.com/recount/internal/text"
)

var javaScript = []string{".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"}

var knex = framework{
	name:       "knex",
	extensions: javaScript,
	words:      []string{"knex", "Knex", "Table(", ".table("},
	marker: text.LazyRegexp(`(?s)\bup\b\s*[=:(][\w\s(:]{0,40}\b[kK]nex\b|` +
		`(exports\.up|(function|const) up)\b.*\.schema\s*\.(createTable|alterTable|table|dropTable)`),
	readCall: readKnex,
}

var knexActions = actionsByName(map[string][]string{
	AddIndex:       {"index"},
	DropIndex:      {"dropIndex"},
	AddConstraint:  {"primary", "unique", "foreign", "check"},
	DropConstraint: {"dropPrimary", "dropUnique", "dropForeign", "dropChecks"},
	AlterColumn:    {"setNullable", "dropNullable"},
	Other:          {"comment", "engine", "charset", "collate", "inherits"},
})

var knexQueries = actionsByName(map[string][]string{
	DeleteRows: {"del", "delete"},
	Truncate:   {"truncate"},
	InsertRows: {"insert"},
	UpdateRows: {"update"},
})

func readKnex(s *script, c call) {
	if block := s.blockOf(c); block != nil {
		readKnexTableCall(s, c, block.table)
		return
	}
	table := s.name(c.argument(0))
	switch c.name {
	case "createTable", "createTableIfNotExists", "createTableLike":
		s.createTable(c, table)
	case "table", "alterTable":
		s.alterTable(c, table, readKnexTableCall)
	case "dropTable", "dropTableIfExists":
		s.add(c, Operation{Action: DropTable, Table: table})
	case "dropSchema", "dropSchemaIfExists":
		s.add(c, Operation{Action: DropSchema, Table: table})
	case "renameTable":
		s.add(c, Operation{Action: RenameTable, Table: table, To: s.name(c.argument(1))})
	case "raw":
		// Within a query, raw is only a value.
		if !c.node.Parent().Is("arguments", "pair", "array", "variable_declarator") {
			c.name = "execute"
			s.noteExecution(c)
		}
	default:
		if action := knexQueries[c.name]; action != "" {
			readKnexQuery(s, c, action)
		}
	}
}

// readKnexQuery reads knex('plots').del() and knex.del().from('plots'), but not map.delete(key).
func readKnexQuery(s *script, c call, action string) {
	first, root := c.chainStart()
	for _, link := range append([]call{first}, first.modifiers()...) {
		namesTable := link.name == "from" || link.name == "table" || link.name == "into"
		if namesTable || !link.receiver.Exists() {
			s.add(c, Operation{Action: action, Table: s.name(link.argument(0))})
			return
		}
	}
	if root == "knex" {
		s.add(c, Operation{Action: action, Table: UnknownName})
	}
}

func readKnexTableCall(s *script, c call, table string) {
	switch {
	case c.name == "dropColumn" || c.name == "dropColumns":
		s.dropColumns(c, table, c.arguments...)
	case c.name == "dropTimestamps":
		s.dropNamedColumns(c, table, "created_at", "updated_at")
	case c.name == "renameColumn":
		from, to := s.name(c.argument(0)), s.name(c.argument(1))
		s.add(c, Operation{Action: RenameColumn, Table: table, Column: from, To: to})
	case knexActions[c.name] != "":
		s.add(c, Operation{Action: knexActions[c.name], Table: table})
	case strings.HasPrefix(c.name, "drop"):
		s.add(c, Operation{Action: Unknown, Table: table})
	default:
		s.defineColumn(c, table, "alter")
	}
}
