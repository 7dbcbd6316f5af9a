package migration

import "testing"

func TestStatements(t *testing.T) {
	var cases []fileCase
	for _, c := range [][2]string{
		{`ALTER TABLE ONLY public."Plot" DROP COLUMN IF EXISTS "soil", DROP sun`,
			"drop_column Plot.soil!, drop_column Plot.sun!"},
		{"ALTER TABLE a ALTER b DROP NOT NULL, DROP CONSTRAINT c", "alter_column a.b, drop_constraint a"},
		{"ALTER TABLE `a` DROP KEY b, DROP FOREIGN KEY c, ADD `key` int",
			"drop_index a, drop_constraint a, add_column a.key"},
		{"DROP TABLE IF EXISTS a, b CASCADE; TRUNCATE c; DROP SCHEMA d",
			"drop_table a!, drop_table b!, truncate c!, drop_schema d!"},
		{"-- DROP TABLE a;\n/* DROP TABLE b; */\n# DROP TABLE c\nINSERT INTO d VALUES ('it\\'s; DROP TABLE e', '\\')",
			"insert_rows d"},
		{"CREATE TABLE a (b int REFERENCES c ON DELETE CASCADE); DELETE FROM a; DROP TABLE a",
			"create_table a, delete_rows a, drop_table a"},
		{"DROP TABLE a; CREATE TABLE a (b int)", "drop_table a!, create_table a"},
		{"ALTER TABLE a ADD b int; ALTER TABLE a DROP b", "add_column a.b, drop_column a.b"},
		{"ALTER TABLE a DROP b; ALTER TABLE a ADD b int", "drop_column a.b!, add_column a.b"},
		{"WITH gone AS (DELETE FROM a RETURNING *) SELECT 1", "delete_rows a!"},
		{"DELETE x FROM a x JOIN b ON 1", "delete_rows a!"},
		{"GRANT DELETE, TRUNCATE ON a TO b", "other"},
		{"CREATE TRIGGER t AFTER DELETE ON a BEGIN DELETE FROM b; DELETE FROM c; END; DROP TABLE d",
			"other, drop_table d!"},
		{"CREATE FUNCTION f() RETURNS void AS $$ DELETE FROM a; $$ LANGUAGE sql", "other"},
		{"DO $$ DECLARE n int; BEGIN IF n > 0 THEN ALTER TABLE a DROP b; END IF; END $$", "drop_column a.b!"},
		{"DO $$ BEGIN EXECUTE format('DROP TABLE %I', name); END $$", "drop_table {?}!"},
		{"DELIMITER //\nCREATE PROCEDURE p() BEGIN DROP TABLE a; END //\nDELIMITER ;\nCALL p();",
			"other, drop_table a!"},
		{"SET @s = IF(1, 'ALTER TABLE a DROP b', 'SELECT 1'); PREPARE p FROM @s; EXECUTE p;", "drop_column a.b!"},
		{"IF COL_LENGTH('a', 'b') IS NOT NULL\nBEGIN\nALTER TABLE [dbo].[a] DROP COLUMN [b], [c]\n" +
			"DROP TABLE d\nEND\nGO\n" +
			"CREATE PROCEDURE p AS\nSET NOCOUNT ON;\nDELETE FROM e\nGO\nEXEC sp_rename 'dbo.a.x', 'y', 'COLUMN'",
			"drop_column a.b!, drop_column a.c!, drop_table d!, other, rename_column a.x"},
		{"FROBNICATE a; DROP OWNED BY b; CALL c()", "unknown, unknown, unknown, gap, gap, gap"},
		{"UPDATE a SET b = 'open; DROP TABLE c", "update_rows a, unknown, gap"},
	} {
		cases = append(cases, fileCase{"db/V1__a.sql", c[0], c[1]})
	}
	checkFiles(t, cases)
}

func TestWhichSQLIsAMigration(t *testing.T) {
	checkFiles(t, []fileCase{
		{"a.sql", "-- +goose Up\nDROP TABLE a;\n-- +goose Down\nDROP TABLE b;", "drop_table a!"},
		{"a.sql", "-- migrate:up\nDROP TABLE a;\n-- migrate:down\nDROP TABLE b;", "drop_table a!"},
		{"a.sql", "--liquibase formatted sql\n--changeset x:1\nDROP TABLE a\n--rollback DROP TABLE b\n" +
			"--changeset x:two\nTRUNCATE c", "#1, drop_table a!, #two, truncate c!"},
		{"db/1_a.up.sql", "DELETE FROM a", "delete_rows a!"},
		{"db/002.sql", "CREATE TABLE a (b int)", "create_table a"},
		{"scripts/tidy.sql", "ALTER TABLE a DROP b", "drop_column a.b!"},
		{"migrations/1_lab_test.sql", "DROP TABLE a", "drop_table a!"},
		{"migrations/1_a.down.sql", "DROP TABLE a", ""},
		{"migrations/1_a/down.sql", "DROP TABLE a", ""},
		{"migrations/U1__a.sql", "DROP TABLE a", ""},
		{"tests/migrations/1_a.sql", "DROP TABLE a", ""},
		{"db/seeds/1_a.sql", "TRUNCATE a", ""},
		{"db/setup.sql", "DROP TABLE IF EXISTS a; CREATE TABLE a (b int)", ""},
		{"db/2020.sql", "-- MySQL dump 10\nDROP TABLE a", ""},
		{"store/plots.sql", "-- name: Remove :exec\nDELETE FROM a", ""},
		{"models/1_a.sql", "{{ config(pre_hook='x') }} drop table a", ""},
	})
}
