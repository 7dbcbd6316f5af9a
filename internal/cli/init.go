package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"example.com/recount/internal/check/setup"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/text"
)

func init() { register(newInitCommand) }

type initOptions struct {
	yes, skill   bool
	ci, ciSource string
	format       string
}

func newInitCommand(a *app) *cobra.Command {
	var options initOptions
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Find the repository's catalogs, set up rules for them and audit them",
		Long: `Init finds the JSON and YAML catalogs in the repository, proposes asset types for
them, and writes .recount/ with the rules that apply. It recognises OpenAPI, dbt,
Glean and Segment plans. With no catalog, it sets up rules for code.

It needs no model, overwrites nothing, and exits 0 whatever its audit finds.`,
		Example: `  recount init
  recount init --yes --ci github --skill`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.setUp(options) },
	}
	cmd.Flags().BoolVarP(&options.yes, "yes", "y", false, "write without asking")
	cmd.Flags().BoolVar(&options.skill, "skill", false, "also install a skill that makes a coding agent run check")
	addChoiceFlag(cmd, &options.ci, "ci", "also write the files that run recount on each pull request", forge.Names()...)
	cmd.Flags().StringVar(&options.ciSource, "ci-source", "",
		"the repository that CI gets recount from, as `URL[#TAG]`; for --ci github, on github.com")
	addFormatFlag(cmd, &options.format, "text", "json")
	return cmd
}

func (a *app) setUp(options initOptions) error {
	if options.ciSource != "" && options.ci == "" {
		return errors.New("--ci-source goes with --ci github or --ci gitlab")
	}
	repo, err := a.repo()
	if err != nil {
		return err
	}
	hasModel := !a.noModel && a.setting("LLM_PROVIDER") != ""
	plan, err := setup.Propose(a.ctx, repo, hasModel)
	if err != nil {
		return err
	}
	if err := addExtras(plan, repo.Root, options); err != nil {
		return err
	}
	if a.dryRun {
		a.notef("%s\nWould write: %s", plan.Proposal(), text.List(plan.Written))
		return nil
	}
	asks := !options.yes && len(plan.Written) > 0
	if asks {
		a.notef("%s", plan.Proposal())
		agreed, err := a.confirm(fmt.Sprintf("Write %s?", text.Count(len(plan.Written), "new file")))
		if !agreed {
			a.notef("Nothing was written.")
			return err
		}
	}
	if err := plan.Write(a.ctx); err != nil {
		return err
	}
	if asks && options.format == "text" && !a.toFile() {
		_, err := io.WriteString(a.stdout, plan.Outcome())
		return err
	}
	return a.writeTextOrJSON(options.format, plan)
}

// addExtras adds the files of --skill and --ci to the plan.
func addExtras(plan *setup.Plan, root string, options initOptions) error {
	if options.skill {
		plan.Add(setup.SkillPath, setup.Skill())
	}
	if options.ci == "" {
		if len(plan.Steps) > 0 {
			plan.Steps = append(plan.Steps, "Run it on every pull request: recount init --ci github (or gitlab)")
		}
		return nil
	}
	// An include must not lead out of the repository.
	worktree, err := os.OpenRoot(root)
	if err != nil {
		return err
	}
	defer worktree.Close()
	files, steps, err := forge.CIFiles(options.ci, options.ciSource, worktree.FS())
	for _, file := range files {
		if !plan.Add(file.Path, file.Content) {
			step := file.Path + " exists. To get the current one, move it away and run this again."
			plan.Steps = append(plan.Steps, step)
		}
	}
	plan.Steps = append(plan.Steps, steps...)
	return err
}
