package migration

import (
	"strings"

	"example.com/recount/internal/text"
)

var laravel = framework{
	name:       "laravel",
	extensions: []string{".php"},
	words:      []string{"Migration"},
	marker:     text.LazyRegexp(`\bextends\s+\S*Migration\b`),
	readCall:   readLaravel,
}

var laravelActions = actionsByName(map[string][]string{
	AddIndex:       {"index", "fullText", "fulltext", "spatialIndex", "rawIndex"},
	DropIndex:      {"dropIndex", "dropFullText", "dropSpatialIndex"},
	AddConstraint:  {"primary", "unique", "foreign"},
	DropConstraint: {"dropPrimary", "dropUnique", "dropForeign", "dropForeignIdFor"},
	DropTable:      {"drop", "dropIfExists"},
	Other:          {"renameIndex", "engine", "charset", "collation", "comment", "temporary"},
})

func readLaravel(s *script, c call) {
	if block := s.blockOf(c); block != nil {
		readBlueprint(s, c, block.table)
		return
	}
	first, root := c.chainStart()
	table := s.name(c.argument(0, "table", "from"))
	if !strings.Contains(key(root+first.name), "schema") {
		readLaravelQuery(s, c)
		return
	}
	switch c.name {
	case "create":
		s.createTable(c, table)
	case "table":
		s.alterTable(c, table, readBlueprint)
	case "drop", "dropIfExists":
		s.add(c, Operation{Action: DropTable, Table: table})
	case "dropAllTables":
		s.add(c, Operation{Action: DropSchema, Table: UnknownName})
	case "dropDatabaseIfExists":
		s.add(c, Operation{Action: DropSchema, Table: table})
	case "dropColumns":
		s.dropColumns(c, table, c.argument(1, "columns"))
	case "rename":
		s.add(c, Operation{Action: RenameTable, Table: table, To: s.name(c.argument(1, "to"))})
	}
}

var laravelQueries = actionsByName(map[string][]string{
	DeleteRows: {"delete", "forceDelete", "destroy"},
	Truncate:   {"truncate"},
})

// readLaravelQuery reads DB::table('plots')->delete() and Plot::truncate().
func readLaravelQuery(s *script, c call) {
	first, root := c.chainStart()
	root = strings.TrimPrefix(root, `\`)
	isRawSQL := root == "DB" && first.node == c.node
	if laravelQueries[c.name] == "" || isRawSQL || root == "File" || root == "Storage" {
		return
	}
	table := root
	if first.name == "table" {
		table = s.name(first.argument(0))
	} else if root == "" || root == "DB" || strings.HasPrefix(root, "$") {
		table = UnknownName
	}
	s.add(c, Operation{Action: laravelQueries[c.name], Table: table})
}

func readBlueprint(s *script, c call, table string) {
	name := s.name(c.argument(0, "column", "from", "name"))
	switch c.name {
	case "dropColumn", "dropConstrainedForeignId":
		if columns := c.argument(-1, "columns", "column"); columns.Exists() {
			c.arguments = append(c.arguments, columns)
		}
		s.dropColumns(c, table, c.arguments...)
	case "removeColumn": // It only takes a column out of the blueprint.
		s.add(c, Operation{Action: Other, Table: table})
	case "dropTimestamps", "dropTimestampsTz":
		s.dropNamedColumns(c, table, "created_at", "updated_at")
	case "dropSoftDeletes", "dropSoftDeletesTz":
		if len(c.arguments) == 0 {
			name = "deleted_at"
		}
		s.dropNamedColumns(c, table, name)
	case "dropRememberToken":
		s.dropNamedColumns(c, table, "remember_token")
	case "dropMorphs":
		s.dropNamedColumns(c, table, name+"_type", name+"_id")
	case "dropConstrainedForeignIdFor":
		s.dropNamedColumns(c, table, s.name(c.argument(1)))
	case "renameColumn":
		s.add(c, Operation{Action: RenameColumn, Table: table, Column: name, To: s.name(c.argument(1, "to"))})
	case "rename":
		s.add(c, Operation{Action: RenameTable, Table: table, To: name})
	default:
		if action := laravelActions[c.name]; action != "" {
			s.add(c, Operation{Action: action, Table: table})
		} else if strings.HasPrefix(c.name, "drop") {
			s.add(c, Operation{Action: Unknown, Table: table})
		} else {
			s.defineColumn(c, table, "change")
		}
	}
}
