package store

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Copy copies a data folder into a PostgreSQL database that has no course, all or
// nothing, and returns how many courses there were. Jobs are not copied, so runs
// that had not ended are stopped in the copy.
func Copy(ctx context.Context, dir string, to *Store, now time.Time) (courses int, err error) {
	if _, err := os.Stat(filepath.Join(dir, databaseFile)); err != nil && !strings.Contains(dir, "://") {
		return 0, fmt.Errorf("%w; give the server's data folder with --data", err)
	}
	from, err := Open(ctx, dir)
	if err != nil {
		return 0, err
	}
	defer from.Close()
	tables, err := from.tables(ctx)
	if err != nil {
		return 0, err
	}
	const countCourses = `SELECT COUNT(*) FROM courses`
	err = to.inTx(ctx, func(tx *sql.Tx) error {
		existing, err := queryOne(ctx, tx, scanValue[int], countCourses)
		if err != nil {
			return err
		}
		if existing > 0 {
			return fmt.Errorf("%s has courses already, so nothing was copied; give an empty database", to.location)
		}
		// A server that was started on the empty database has left a token and sessions.
		for _, table := range slices.Backward(tables) {
			if _, err := tx.ExecContext(ctx, `DELETE FROM `+table); err != nil {
				return err
			}
		}
		for _, table := range tables {
			if err := copyTable(ctx, from.db, tx, table); err != nil {
				return fmt.Errorf("copying the table %s: %w; nothing was copied", table, err)
			}
		}
		const stop = `UPDATE runs SET state = 'stopped', ended_at = $1 WHERE state IN ('queued', 'running')`
		if _, err := tx.ExecContext(ctx, stop, now.UnixMilli()); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE runs SET wording = FALSE WHERE wording`); err != nil {
			return err
		}
		courses, err = queryOne(ctx, tx, scanValue[int], countCourses)
		return err
	})
	return courses, err
}

// tables lists our tables in SQLite, each after those that it refers to.
func (s *Store) tables(ctx context.Context) ([]string, error) {
	return queryAll(ctx, s.db, scanValue[string], `WITH RECURSIVE needed (name, depth) AS (
			SELECT name, 0 FROM sqlite_schema
			WHERE type = 'table' AND name != 'migrations' AND name NOT GLOB 'river_*' AND name NOT GLOB 'sqlite_*'
			UNION
			SELECT parent."table", depth + 1 FROM needed, pragma_foreign_key_list(needed.name) AS parent
			WHERE parent."table" != needed.name
		) SELECT name FROM needed GROUP BY name ORDER BY MAX(depth) DESC, name`)
}

// copyTable relies on both tables having come from the same migrations.
func copyTable(ctx context.Context, from, to querier, table string) error {
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	values := make([]any, len(columns))
	parameters := make([]string, len(columns))
	for i, column := range columns {
		parameters[i] = fmt.Sprint("$", i+1)
		values[i] = new(any)
		if column.DatabaseTypeName() == "BOOLEAN" { // which SQLite keeps as a number
			values[i] = new(sql.NullBool)
		}
	}
	insert := `INSERT INTO ` + table + ` VALUES (` + strings.Join(parameters, ", ") + `)`
	for rows.Next() {
		if err := rows.Scan(values...); err != nil {
			return err
		}
		arguments := slices.Clone(values)
		for i, value := range values {
			if pointer, ok := value.(*any); ok {
				arguments[i] = *pointer
			}
		}
		if err := execOne(ctx, to, insert, arguments...); err != nil {
			return err
		}
	}
	return rows.Err()
}
