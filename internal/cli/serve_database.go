package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/recount/internal/course/server"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/text"
)

const databaseHelp = "use the PostgreSQL database at `URL` (or set RECOUNT_DATABASE)"

// databaseURL does not read .env, which may have come with somebody else's folder, and
// must not choose where students' data and PostgreSQL's password go.
func databaseURL(flag string) string { return cmp.Or(flag, os.Getenv("RECOUNT_DATABASE")) }

func newWorkerCommand(a *app) *cobra.Command {
	o := serveOptions{config: server.Config{Worker: true}}
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Share the work of servers that use PostgreSQL",
		Long: `worker fetches and counts teams for the servers that use the same database, and
serves no pages. Give it the same hosts, git credentials and model as they have.`,
		Example: `  recount serve worker --database postgres://recount@db.example.edu/recount`,
		Args:    noArgs,
		RunE:    func(*cobra.Command, []string) error { return a.work(o) },
	}
	cmd.Flags().StringVar(&o.config.Database, "database", "", databaseHelp)
	o.addPolicyFlags(cmd)
	return cmd
}

func (a *app) work(o serveOptions) error {
	o.config.Database = databaseURL(o.config.Database)
	if o.config.Database == "" {
		return errors.New("name the servers' database with --database URL")
	}
	config, err := a.serverConfig(o)
	if err != nil {
		return err
	}
	var cleanup func()
	if config.ClonesDir, cleanup, err = a.clonesDir(); err != nil {
		return err
	}
	defer cleanup()
	s, err := server.Open(a.ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()
	fmt.Fprintf(a.stdout, "Working for %s\n", s.Location())
	return s.Work(a.ctx)
}

func newCopyCommand(a *app) *cobra.Command {
	var dir, database string
	cmd := &cobra.Command{
		Use:   "copy",
		Short: "Copy a server's data folder into PostgreSQL",
		Long: `copy copies everything in a data folder into a PostgreSQL database that has no
course yet. Tokens and links go on working. Stop the server first.`,
		Example: `  recount serve copy --data recount-data --database postgres://recount@db.example.edu/recount`,
		Args:    noArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.copyStore(dir, databaseURL(database))
		},
	}
	cmd.Flags().StringVar(&dir, "data", "recount-data", "copy the data folder `DIR`")
	cmd.Flags().StringVar(&database, "database", "", databaseHelp)
	_ = cmd.MarkFlagDirname("data")
	return cmd
}

// noArgs is cobra.NoArgs, but does not repeat a URL, which may hold a password.
func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && strings.Contains(args[0], "://") {
		return errors.New("a URL needs a flag before it, such as --database")
	}
	return cobra.NoArgs(cmd, args)
}

func (a *app) copyStore(dir, database string) error {
	switch {
	case a.dryRun:
		return errors.New("copy has no --dry-run")
	case database == "":
		return errors.New("name the database to copy into with --database URL")
	}
	to, err := store.Connect(a.ctx, database)
	if err != nil {
		return err
	}
	defer to.Close()
	courses, err := store.Copy(a.ctx, dir, to, time.Now())
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Copied %s into %s. Start the server with --database.\n%s still holds the same data; "+
		"delete it when you no longer need it.\n", text.Count(courses, "course"), to.Location(), dir)
	return nil
}
