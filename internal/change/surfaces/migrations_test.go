package surfaces

import (
	"strings"
	"testing"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/surface"
)

// compareMigrations words each change as its sign, its name and the tables that it newly acts on,
// with "!" where data can be lost.
func compareMigrations(t *testing.T, before, after surface.Files) string {
	t.Helper()
	old := surface.NewRevision(t.Context(), before, nil)
	current := surface.NewRevision(t.Context(), after, old)
	comparison := NewComparison([]string{MigrationType})
	for path := range before {
		file := ChangedFile{Diff: &diff.File{Path: path}, Before: old.File(path), After: current.File(path)}
		comparison.ReadFile(file)
	}
	for path := range after {
		if old.File(path) == nil {
			comparison.ReadFile(ChangedFile{Diff: &diff.File{Path: path}, After: current.File(path)})
		}
	}
	var words []string
	for _, c := range comparison.Finish(old, current).Migrations {
		if c.After == nil {
			words = append(words, "-"+c.Before.Name())
			continue
		}
		sign := "~"
		if c.Before == nil {
			sign = "+"
		}
		words = append(words, sign+c.After.Name())
		for _, op := range c.After.OperationsSince(c.Before) {
			if op.Destructive {
				op.Table += "!"
			}
			words = append(words, op.Table)
		}
	}
	return strings.Join(words, " ")
}

func TestMigrationEdits(t *testing.T) {
	const (
		laravel = "<?php class A extends Migration { function up() { Schema::table('a', function ($t) { " +
			"$t->string('b')->default('c'); }); } function down() { Schema::drop('d'); } }"
		django = "def fill(apps, editor):\n    run(1)\nclass Migration(migrations.Migration):\n" +
			"    operations = [migrations.RunPython(fill), migrations.AddField('a', 'b', Field(default=u'c'))]\n"
		steps = "package a\nvar steps = []string{`CREATE TABLE a (b int)`, `DROP TABLE c`}"
	)
	for _, c := range []struct{ path, content, old, new, want string }{
		{"V1__a.sql", "drop table a;", "drop table a", "-- why\nDROP TABLE\n\"a\"", ""},
		{"V1__a.sql", "drop table a;", ";", "; drop table b;", "~V1__a.sql b!"},
		{"V1__a.sql", "alter table a add b int default 1", "1", "2", "~V1__a.sql a"},
		{"V1__a.sql", "create table a (b int);", ";", "; alter table a drop b", "~V1__a.sql a!"},
		{"a.php", laravel, "up()", "up(): void", ""},
		{"a.php", laravel, "($t)", "(Blueprint $t): void", ""},
		{"a.php", laravel, "'d'", "'e'", ""},
		{"a.php", laravel, "'c'", "'e'", "~a.php a"},
		{"a.py", django, "(apps, editor):", "(apps: Apps, editor) -> None:  # why", ""},
		{"a.py", django, "u'c'", "\n\"c\",\n", ""},
		{"a.py", django, "run(1)", "run(2)", "~a.py "},
		{"schema.go", steps, "c`}", "c`, `DROP TABLE a`}", "+schema.go#3 a!"},
		{"schema.go", steps, "{`", "{`DROP TABLE d`, `", "+schema.go#1 d!"},
		{"schema.go", steps, "TABLE c", "TABLE d", "~schema.go#2 d!"},
		{"schema.go", steps, ", `DROP TABLE c`", "", "-schema.go#2"},
	} {
		edited := strings.Replace(c.content, c.old, c.new, 1)
		if got := compareMigrations(t, surface.Files{c.path: c.content}, surface.Files{c.path: edited}); got != c.want {
			t.Errorf("%s with %q for %q: got %q, want %q", c.path, c.new, c.old, got, c.want)
		}
	}
}

func TestRenumberedMigrationIsNoChange(t *testing.T) {
	before := surface.Files{"V1__a.sql": "drop table a"}
	got := compareMigrations(t, before, surface.Files{"db/V2__a.sql": "DROP TABLE a;"})
	if got != "" {
		t.Errorf("got %q", got)
	}
}
