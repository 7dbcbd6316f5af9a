package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
)

const (
	// maxConnections lets eight processes share PostgreSQL's default of 100.
	maxConnections = 10
	// Each lock lasts to the end of its transaction, and is for one schema.
	takeWriteLock     = `SELECT pg_advisory_xact_lock(hashtext('recount writes'), hashtext(current_schema()))`
	takeMigrationLock = `SELECT pg_advisory_xact_lock(hashtext('recount migrates'), hashtext(current_schema()))`
)

// errBadURL does not quote the URL, since any part of a malformed one may be the password.
var errBadURL = errors.New("the database's URL cannot be read; write it as postgres://USER:PASSWORD@HOST:PORT/NAME, " +
	"with any of @ / ? # % in the password percent-encoded")

// Connect opens a PostgreSQL database, making or upgrading its tables as need be.
// Any number of processes may have it open. No error holds the password.
func Connect(ctx context.Context, databaseURL string) (*Store, error) {
	config, err := parseURL(databaseURL)
	if err != nil {
		return nil, err
	}
	conn := config.ConnConfig
	s := &Store{
		process:  "recount-" + newID(),
		location: fmt.Sprintf("PostgreSQL database %s at %s:%d", cmp.Or(conn.Database, conn.User), conn.Host, conn.Port),
	}
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, 15*time.Second)
	// Other processes know by its connections that this one is alive. The timeouts
	// end those of a machine that has vanished, with the locks that they hold.
	conn.RuntimeParams["application_name"] = s.process
	conn.RuntimeParams["tcp_keepalives_idle"] = "30"
	conn.RuntimeParams["tcp_keepalives_interval"] = "10"
	conn.RuntimeParams["tcp_user_timeout"] = "60000"
	s.db = sql.OpenDB(textConnector{stdlib.GetConnector(*conn)})
	s.db.SetMaxOpenConns(maxConnections)
	s.db.SetMaxIdleConns(maxConnections)
	if s.listener, err = pgxpool.NewWithConfig(ctx, config); err == nil {
		s.jobDriver = riverdatabasesql.NewWithPgxListener(s.db, s.listener)
		err = s.migrateAlone(ctx)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("%s: %w", s.location, err)
	}
	return s, nil
}

func parseURL(databaseURL string) (*pgxpool.Config, error) {
	parsed, err := url.Parse(databaseURL)
	if err != nil || parsed.Scheme != "postgres" && parsed.Scheme != "postgresql" {
		return nil, errBadURL
	}
	// An @ too many means that the password was cut short, and its rest taken for a host or a name.
	_, rest, _ := strings.Cut(databaseURL, "://")
	user, _, found := strings.Cut(rest, "@")
	if found && strings.ContainsAny(user, "/?#") || strings.Count(rest, "@") > 1 {
		return nil, errBadURL
	}
	config, err := pgxpool.ParseConfig(databaseURL)
	if err != nil {
		return nil, fmt.Errorf("%w; check its options too, and the files that they name", errBadURL)
	}
	return config, nil
}

// migrateAlone migrates while other processes that start wait their turn.
func (s *Store) migrateAlone(ctx context.Context) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if _, err := tx.ExecContext(ctx, takeMigrationLock); err != nil {
		return err
	}
	return s.migrate(ctx)
}

// textConnector makes connections that take any string, as SQLite does.
// PostgreSQL refuses NUL and invalid UTF-8, so those become U+FFFD.
type textConnector struct{ driver.Connector }

type textConn struct{ *stdlib.Conn }

func (c textConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return textConn{conn.(*stdlib.Conn)}, nil
}

func (textConn) CheckNamedValue(argument *driver.NamedValue) error {
	if text, ok := argument.Value.(string); ok {
		argument.Value = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	}
	return nil
}

// RescueJobs queues again the jobs of processes that have no connection left. River would do
// so only after the jobs' time limits. A job that was wrongly taken for lost runs twice, which is safe.
func (s *Store) RescueJobs(ctx context.Context) error {
	if !s.Shared() {
		return nil
	}
	_, err := s.db.ExecContext(ctx, `UPDATE river_job SET state = 'available' WHERE state = 'running' AND NOT EXISTS
		(SELECT 1 FROM pg_stat_activity WHERE application_name = attempted_by[cardinality(attempted_by)])`)
	return err
}
