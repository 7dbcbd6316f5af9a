package migration

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var (
	migrationFolder = text.LazyRegexp(`(?i)migrat|` +
		`(^|/)(changelogs?|changesets?|evolutions|upgrades?|db_?scripts)(/|$)`)
	numberedName = text.LazyRegexp(`^(?i:v|m|version|migration)?_?\d`)
	seedFolder   = text.LazyRegexp(`(?i)(^|/)(seeds?|seeders?|fixtures?)/`)
)

func inMigrationFolder(file string) bool { return migrationFolder().MatchString(path.Dir(file)) }

func isNumbered(file string) bool { return numberedName().MatchString(path.Base(file)) }

func isSQL(file string) bool {
	return slices.Contains([]string{".sql", ".psql", ".pgsql", ".ddl"}, strings.ToLower(path.Ext(file)))
}

// isCandidate rules out tests, seeds, Entity Framework's snapshots and other people's code.
func isCandidate(file string) bool {
	if !isSQL(file) && !lang.Of(file).Programming || strings.HasSuffix(file, ".Designer.cs") {
		return false
	}
	// A migration may be called 0002_lab_test.py, so only its folder counts.
	if isNumbered(file) && inMigrationFolder(file) && !strings.HasSuffix(file, "_test.go") {
		file = path.Join(path.Dir(file), "0"+path.Ext(file))
	}
	kind := classify.Path(file)
	return kind != classify.Test && kind != classify.Vendored && !seedFolder().MatchString(file)
}

// IsMigrationPath reports whether a file stands where migrations do, and is named as they are.
// It serves where the content is not at hand.
func IsMigrationPath(file string) bool {
	numbered := isNumbered(file) || isNumbered(path.Dir(file))
	return numbered && inMigrationFolder(file) && isCandidate(file) && !wayDownPath().MatchString(file)
}

// IsMigrationFile reports whether a file is a migration and nothing else, so that the names
// which it declares are of no interest.
func IsMigrationFile(file *surface.File) bool {
	return IsMigrationPath(file.Path) || isCandidate(file.Path) && frameworkOf(file) != nil
}

// Read returns the migrations in a file, if any. Assess has yet to mark what is destructive.
func Read(file *surface.File) ([]Migration, []surface.Gap) {
	if isSQL(file.Path) && isCandidate(file.Path) {
		return readSQLFile(file), nil
	}
	gap := func(reason string) []surface.Gap {
		return []surface.Gap{{Place: surface.Place{File: file.Path}, Reason: reason}}
	}
	if isLiquibaseDocument(file) {
		return nil, gap("Liquibase's changesets are read only in formatted SQL")
	}
	if !isCandidate(file.Path) {
		return nil, nil
	}
	if mayHoldDartSteps(file) {
		if steps := readDartSteps(file); len(steps) > 0 {
			return steps, nil
		}
	}
	tool := frameworkOf(file)
	isWhole := tool != nil || isNumbered(file.Path) && inMigrationFolder(file.Path)
	if !isWhole && !mayHoldSteps(file) && !mayBeRoom(file) {
		return nil, nil
	}
	root, err := file.Syntax()
	switch {
	case errors.Is(err, syntax.ErrUnsupported):
		if isWhole || migrationWord().Match(file.Content) {
			return nil, gap("migrations in this language are not read")
		}
		return nil, nil
	case err != nil:
		return nil, gap("its migrations could not be read: " + err.Error())
	}
	var migrations []Migration
	if isWhole {
		migrations = readWhole(file, root, tool)
	} else {
		migrations = readSteps(file, root)
		if mayBeRoom(file) {
			migrations = append(migrations, readRoom(file)...)
		}
	}
	if root.HasErrors() && (isWhole || len(migrations) > 0) {
		return migrations, gap("it does not parse in full, so operations of a migration may be missing")
	}
	return migrations, nil
}

func isLiquibaseDocument(file *surface.File) bool {
	isDocument := slices.Contains([]string{".xml", ".yaml", ".yml", ".json"}, path.Ext(file.Path))
	return isDocument && file.Contains("databaseChangeLog") && file.Contains("changeSet") &&
		classify.Path(file.Path) != classify.Test
}

// framework reads the migrations of one tool.
type framework struct {
	name       string
	extensions []string
	// marker is found in every migration of the tool. So is one of words, which is quicker to seek.
	words  []string
	marker func() *regexp.Regexp
	// readCall adds the operations of a call, if it is one of the tool's.
	readCall func(*script, call)
}

// frameworks are tried in order.
var frameworks = []*framework{&django, &alembic, &rails, &laravel, &entityFramework, &knex, &queryRunner}

func frameworkOf(file *surface.File) *framework {
	for _, f := range frameworks {
		isPossible := slices.Contains(f.extensions, path.Ext(file.Path)) && file.Contains(f.words...)
		if isPossible && f.marker().Match(file.Content) {
			return f
		}
	}
	return nil
}
