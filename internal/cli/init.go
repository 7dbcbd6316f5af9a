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
	setup.Options
	yes, skill   bool
	ci, ciSource string
	format       string
}

func newInitCommand(a *app) *cobra.Command {
	var options initOptions
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Find the repository's catalogs, set up rules for them and audit them",
		Long: `Init finds the catalogs in the repository, proposes asset types for them, and writes
.recount/ with the rules that apply. It recognises OpenAPI, Protobuf, dbt, JSON Schema,
Glean and Segment plans, and other JSON and YAML by its shape. Code gets rules too.

It replays recent commits, and writes a convention that the team does not keep as
advice. Run again, it offers the catalogs that are new.

It needs no model, overwrites nothing, and exits 0 whatever its audit finds.`,
		Example: `  recount init
  recount init --yes --ci github --skill`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.setUp(options) },
	}
	cmd.Flags().BoolVarP(&options.yes, "yes", "y", false, "write without asking")
	cmd.Flags().BoolVar(&options.skill, "skill", false, "also install a skill that makes a coding agent run check")
	cmd.Flags().BoolVar(&options.AddNew, "add", false, "add the catalogs that an existing config does not read")
	cmd.Flags().DurationVar(&options.Budget, "budget", setup.DefaultBudget,
		"stop replaying history after `TIME`")
	addChoiceFlag(cmd, &options.ci, "ci", "also write the files that run recount on each pull request", forge.Names()...)
	cmd.Flags().StringVar(&options.ciSource, "ci-source", "",
		"the repository that CI gets recount from, as `URL[#REF]`; for --ci github, on github.com")
	addFormatFlag(cmd, &options.format, "text", "json")
	return cmd
}

func (a *app) setUp(options initOptions) error {
	if options.ciSource != "" && options.ci == "" {
		return errors.New("--ci-source goes with --ci github or --ci gitlab")
	}
	if options.Budget < 0 {
		return errors.New("--budget cannot be negative; give a time such as 30s, or 0 to replay no commits")
	}
	repo, err := a.repo()
	if err != nil {
		return err
	}
	options.HasModel = !a.noModel && a.setting("LLM_PROVIDER") != ""
	options.Progress = a.replayProgress
	plan, err := setup.Propose(a.ctx, repo, options.Options)
	if err != nil {
		return err
	}
	if err := addExtras(plan, repo.Root, options); err != nil {
		return err
	}
	if a.dryRun {
		a.notef("%s\nWould write: %s", plan.Proposal(), text.List(plan.Files()))
		return nil
	}
	asks := !options.yes && len(plan.Files()) > 0
	if asks {
		a.notef("%s", plan.Proposal())
		agreed, err := a.confirm(fmt.Sprintf("Write %s?", text.Count(len(plan.Files()), "file")))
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
