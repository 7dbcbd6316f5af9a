// Package storetest gives tests a PostgreSQL database, if RECOUNT_TEST_DATABASE
// holds the URL of one. scripts/with-postgres starts a server and sets it.
package storetest

import (
	"crypto/rand"
	"database/sql"
	"os"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the database/sql driver
)

// URL returns the URL of an empty schema that lasts as long as the test, or "" if tests are to use SQLite.
func URL(t testing.TB) string {
	t.Helper()
	server := os.Getenv("RECOUNT_TEST_DATABASE")
	if server == "" {
		return ""
	}
	db := open(t, server)
	schema := "test_" + strings.ToLower(rand.Text()[:12])
	if _, err := db.Exec(`CREATE SCHEMA ` + schema); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := db.Exec(`DROP SCHEMA ` + schema + ` CASCADE`); err != nil {
			t.Error(err)
		}
	})
	if strings.Contains(server, "?") {
		return server + "&search_path=" + schema
	}
	return server + "?search_path=" + schema
}

// NeedURL is URL for a test that only PostgreSQL can pass.
func NeedURL(t testing.TB) string {
	t.Helper()
	url := URL(t)
	if url == "" {
		t.Skip("needs PostgreSQL; run it under scripts/with-postgres")
	}
	return url
}

// Dump returns every row of every table at the URL, as text.
func Dump(t testing.TB, url string) (rows []byte) {
	t.Helper()
	const query = `SELECT schema_to_xml(current_schema(), FALSE, FALSE, '')::text`
	if err := open(t, url).QueryRow(query).Scan(&rows); err != nil {
		t.Fatal(err)
	}
	return rows
}

func open(t testing.TB, url string) *sql.DB {
	db, err := sql.Open("pgx", url)
	if err != nil {
		t.Fatal(err)
	}
	db.SetMaxIdleConns(0)
	t.Cleanup(func() { db.Close() })
	return db
}
