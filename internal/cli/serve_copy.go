package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/recount/internal/course/store"
	"example.com/recount/internal/text"
)

const databaseHelp = "use the PostgreSQL database at `URL` (or set RECOUNT_DATABASE)"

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
			return a.copyStore(dir, cmp.Or(database, a.setting("RECOUNT_DATABASE")))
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
