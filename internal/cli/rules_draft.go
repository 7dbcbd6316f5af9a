package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/check/author"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

func init() { registerRules(newDraftCommand) }

func newDraftCommand(a *app) *cobra.Command {
	var options author.DraftOptions
	var spec git.RangeSpec
	var write bool
	var format string
	cmd := &cobra.Command{
		Use:   `draft "WHAT YOU CAUGHT" [RANGE]`,
		Short: "Turn a mistake that you caught by hand into a rule",
		Long: `Draft first says whether an existing rule covers the mistake. If none does, a model
drafts one, with the offending asset as its example, any list that it needs and its
script. It prints a diff, and writes only with --write.

` + rangeHelp,
		Example: `  recount rules draft "refund_amount has no unit; amounts need one" main...feature`,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if len(args) == 0 || len(args) > 2 || strings.TrimSpace(args[0]) == "" {
				return errors.New(`say what you caught as one argument in quotes, such as: ` +
					`recount rules draft "amounts need a unit"`)
			}
			options.Note = args[0]
			if len(options.Note) > author.MaxNoteLength {
				return fmt.Errorf("what you caught is over the limit of %s; say it in a few sentences",
					text.Count(author.MaxNoteLength, "byte"))
			}
			if spec, err = withRangeArgument(spec, args[1:]); err != nil {
				return err
			}
			return a.draftRule(options, spec, write, format)
		},
	}
	cmd.Flags().BoolVar(&write, "write", false, "apply the diff to .recount/")
	cmd.Flags().BoolVar(&options.New, "new", false, "draft a rule even if one seems to cover the mistake")
	addRangeFlags(cmd, &spec)
	addTriesFlag(cmd, &options.Tries)
	addFormatFlag(cmd, &format, "text", "json")
	return cmd
}

func (a *app) draftRule(options author.DraftOptions, spec git.RangeSpec, write bool, format string) error {
	if err := checkBetween("--tries", options.Tries, 1, maxTries); err != nil {
		return err
	}
	repo, err := a.repo()
	if err != nil {
		return err
	}
	proj, err := a.openProjectWithModel()
	if err != nil {
		return err
	}
	defer proj.Close()
	if options.Range, err = repo.Range(spec); err != nil {
		return err
	}
	draft, err := author.New(proj).Draft(a.ctx, options)
	if err != nil || a.dryRun {
		return err
	}
	draft.Written = write && len(draft.Edits()) > 0
	if draft.Written {
		if err := proj.Write(a.ctx, draft.Edits()); err != nil {
			return err
		}
	}
	if err := a.writeTextOrJSON(format, draft); err != nil {
		return err
	}
	return outcome(false, draft.Complete)
}
