package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/recount/internal/check/author"
)

func init() { registerRules(newCompileCommand) }

func newCompileCommand(a *app) *cobra.Command {
	var options author.CompileOptions
	var format string
	cmd := &cobra.Command{
		Use:   "compile [ID...]",
		Short: "Turn rules' prose into scripts and instructions",
		Long: `Compiles what is stale or missing in .recount/compiled/.

A model writes a deterministic rule's script. The script is kept only if it
parses, fills the message, passes the rule's examples and runs over the whole
catalog. A rule with no example that breaks it gets proposed ones, marked as
model-labelled.

Judgement rules are folded into one instruction file for each asset type, which
needs no model.`,
		Example: `  recount rules compile
  recount rules compile --check     # in CI: exit 1 if anything is stale or missing`,
		ValidArgsFunction: a.completeRuleIDs,
		RunE: func(_ *cobra.Command, ids []string) error {
			options.IDs = ids
			options.SkipScripts = a.noModel
			return a.compileRules(options, format)
		},
	}
	cmd.Flags().BoolVar(&options.Check, "check", false, "write nothing, and exit 1 if anything is stale or missing")
	cmd.Flags().BoolVar(&options.Force, "force", false, "also replace fresh, hand-written and edited files")
	addTriesFlag(cmd, &options.Tries)
	addFormatFlag(cmd, &format, "text", "json")
	return cmd
}

const maxTries = 20

func addTriesFlag(cmd *cobra.Command, tries *int) {
	cmd.Flags().IntVar(tries, "tries", author.DefaultTries, "give up on a script after `N` answers of the model")
}

func (a *app) compileRules(options author.CompileOptions, format string) error {
	if options.Check && options.Force {
		return errors.New("--check writes nothing, so it does not go with --force")
	}
	if err := checkBetween("--tries", options.Tries, 1, maxTries); err != nil {
		return err
	}
	open := a.openProjectWithModel
	if options.Check {
		open = a.openProject
	}
	proj, err := open()
	if err != nil {
		return err
	}
	defer proj.Close()
	rep, edits, err := author.New(proj).Compile(a.ctx, options)
	if err != nil || a.dryRun {
		return err
	}
	if err := proj.Write(a.ctx, edits); err != nil {
		return err
	}
	if err := a.writeTextOrJSON(format, rep); err != nil {
		return err
	}
	outdated := options.Check && rep.Count(author.Pending) > 0
	return outcome(rep.Count(author.Failed) > 0 || outdated, rep.Complete)
}
