package migration

import (
	"strings"

	"example.com/recount/internal/text"
)

// queryRunner is TypeORM and Sequelize, which hand a migration much the same object.
var queryRunner = framework{
	name:       "query-runner",
	extensions: javaScript,
	words:      []string{"queryRunner", "queryInterface"},
	marker:     text.LazyRegexp(`\bup\b\s*[=:(][\w\s({:]{0,40}\bquery(Runner|Interface)\b`),
	readCall:   readQueryRunner,
}

var queryRunnerActions = actionsByName(map[string][]string{
	CreateTable:    {"createTable"},
	DropTable:      {"dropTable"},
	DropSchema:     {"dropSchema", "dropDatabase", "dropAllTables", "clearDatabase"},
	Truncate:       {"clearTable"},
	DeleteRows:     {"bulkDelete"},
	InsertRows:     {"bulkInsert"},
	UpdateRows:     {"bulkUpdate"},
	AddIndex:       {"createIndex", "createIndices", "addIndex"},
	DropIndex:      {"dropIndex", "dropIndices", "removeIndex"},
	AddConstraint:  {"createForeignKey", "createForeignKeys", "createUniqueConstraint", "addConstraint"},
	DropConstraint: {"dropForeignKey", "dropForeignKeys", "dropUniqueConstraint", "removeConstraint"},
})

func readQueryRunner(s *script, c call) {
	if !c.receiver.TextIs("queryRunner", "queryInterface") {
		return
	}
	table, second := s.name(c.argument(0)), s.name(c.argument(1))
	switch c.name {
	case "dropColumn", "dropColumns", "removeColumn":
		s.dropColumns(c, table, c.argument(1))
	case "addColumn", "addColumns":
		s.add(c, Operation{Action: AddColumn, Table: table, Column: second})
	case "renameColumn":
		s.add(c, Operation{Action: RenameColumn, Table: table, Column: second, To: s.name(c.argument(2))})
	case "renameTable":
		s.add(c, Operation{Action: RenameTable, Table: table, To: second})
	default:
		if action := queryRunnerActions[c.name]; action != "" {
			s.add(c, Operation{Action: action, Table: table})
		} else if strings.HasPrefix(c.name, "change") || strings.HasPrefix(c.name, "drop") {
			s.add(c, Operation{Action: Unknown, Table: table})
		}
	}
}
