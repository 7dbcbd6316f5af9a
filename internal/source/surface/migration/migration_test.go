package migration

import (
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
)

// describe reads one of the files, and words each operation as "action table.column". A
// destructive one ends in "!", a step starts with "#", and each gap adds "gap".
func describe(t *testing.T, files surface.Files, path string) string {
	t.Helper()
	revision := surface.NewRevision(t.Context(), files, nil)
	migrations, gaps := Read(revision.File(path))
	var pointers []*Migration
	for i := range migrations {
		pointers = append(pointers, &migrations[i])
	}
	gaps = append(gaps, Assess(revision, pointers)...)
	var parts []string
	for _, m := range migrations {
		if m.Step != "" {
			parts = append(parts, "#"+m.Step)
		}
		for _, op := range m.Operations {
			part := strings.TrimRight(op.Action+" "+op.Table+"."+op.Column, ". ")
			if op.Destructive {
				part += "!"
			}
			parts = append(parts, part)
		}
	}
	for range gaps {
		parts = append(parts, "gap")
	}
	return strings.Join(parts, ", ")
}

type fileCase struct{ path, content, want string }

func checkFiles(t *testing.T, cases []fileCase) {
	t.Helper()
	for _, c := range cases {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			files := surface.Files{c.path: strings.ReplaceAll(c.content, "\n", lineEnd)}
			if got := describe(t, files, c.path); got != c.want {
				t.Errorf("%s:\n%s\n got: %s\nwant: %s", c.path, c.content, got, c.want)
				break
			}
		}
	}
}

func TestEarlierMigrationsGiveOldTypesAndColumns(t *testing.T) {
	const rebuild = "CREATE TABLE copy (id int); INSERT INTO copy SELECT %s FROM plots%s;" +
		"DROP TABLE plots; ALTER TABLE copy RENAME TO plots;"
	rebuilt := func(columns, filter string) string {
		return strings.Replace(strings.Replace(rebuild, "%s", columns, 1), "%s", filter, 1)
	}
	const copied = "create_table copy, insert_rows copy, drop_table plots, "
	for sql, want := range map[string]string{
		"ALTER TABLE plots ALTER name TYPE varchar(10)":  "change_type plots.name!",
		"ALTER TABLE plots ALTER name TYPE varchar(90)":  "change_type plots.name",
		"ALTER TABLE plots MODIFY name varchar(50) NULL": "alter_column plots.name",
		"ALTER TABLE plots ALTER id TYPE smallint":       "change_type plots.id!",
		"ALTER TABLE plots ALTER area TYPE numeric(8,1)": "change_type plots.area!",
		"ALTER TABLE beds ALTER name TYPE varchar(10)":   "change_type beds.name, gap",
		"ALTER TABLE beds ALTER name TYPE text":          "change_type beds.name",
		rebuilt("id, name, area", ""):                    copied + "rename_table copy",
		rebuilt("id, name", ""):                          copied + "drop_column plots.area!, rename_table copy",
		rebuilt("*", " WHERE id > 1"):                    copied + "delete_rows plots!, rename_table copy",

		"ALTER TABLE plots RENAME TO old; CREATE TABLE plots (id int); INSERT INTO plots SELECT id, area FROM old;" +
			"DROP TABLE old": "rename_table plots, create_table plots, insert_rows plots, drop_table old, " +
			"drop_column plots.name!",
	} {
		files := surface.Files{
			"db/V1__start.sql":  "CREATE TABLE plots (id int, title varchar(50), area numeric(8,2), PRIMARY KEY (id));",
			"db/V2__rename.sql": "ALTER TABLE plots RENAME title TO name;",
			"db/V10__this.sql":  sql,
			"db/V11__later.sql": "ALTER TABLE plots ALTER name TYPE varchar(5);",
		}
		if got := describe(t, files, "db/V10__this.sql"); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", sql, got, want)
		}
	}
}

func TestNarrows(t *testing.T) {
	for _, pair := range [][2]string{{"mediumtext", "text"}, {"text", "int"}, {"real", "int"}, {"datetime", "date"}} {
		if !narrows(pair[0], pair[1]) || narrows(pair[1], pair[0]) {
			t.Errorf("%s to %s should narrow, and not the reverse", pair[0], pair[1])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("DO $$ BEGIN EXECUTE 'DROP TABLE a'; END $$;\nGO\n# note\nALTER TABLE [a] DROP (b, c), ADD d int")
	f.Add("class M < ActiveRecord::Migration\ndef up\nexecute <<~S\nDROP TABLE #{a}\nS\nend\nend")
	f.Add("exports.up = knex => knex.schema.table('a', t => t.dropColumn(`b${c}`))")
	f.Add("onUpgrade: (m, from, to) async { if (from < 2) { m.drop(a); db.execute('DROP TABLE $b' 'c'); } }")
	f.Add(`import androidx.room.AutoMigration; @DeleteColumn(tableName = "a", columnName = "b") class Spec`)
	f.Fuzz(func(t *testing.T, content string) {
		for _, extension := range []string{"sql", "rb", "js", "py", "php", "cs", "dart", "kt", "go"} {
			path := "migrations/1." + extension
			describe(t, surface.Files{path: content}, path)
		}
	})
}
