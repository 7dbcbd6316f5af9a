package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
	"example.com/recount/internal/check/governing"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
)

func init() { register(newCheckCommand) }

type checkFlags struct {
	spec      git.RangeSpec
	format    string
	rulesFrom string
	post      postFlags
	options   check.Options
}

func newCheckCommand(a *app) *cobra.Command {
	flags := checkFlags{options: check.Options{FailOn: string(rule.Important)}}
	cmd := &cobra.Command{
		Use:   "check [RANGE]",
		Short: "Check a change against the rules in .recount/",
		Long: `Check runs the rules in .recount/ on the assets that a change touches. Only what
the change introduces can fail the gate.

` + rangeHelp + `

Given a range, the rules come from A, so that a change cannot weaken its own gate.
If the target has moved on, the rules see the change as it would be merged.

--staged compares the index with the branch's base: where it left the default
branch, or the one given as RANGE.

A judgement rule that can block needs a model; --no-model goes without it.

Exit codes: 0 passed or nothing to check, 1 failed, 2 bad settings, 3 incomplete:
a rule could not decide, or the range is empty and assets have uncommitted edits.`,
		Example: `  recount check                    the working tree
  recount check origin/main        this branch, by the rules on origin/main
  recount check --all              audit the whole catalog
  recount check --format sarif -o recount.sarif`,
		RunE: func(_ *cobra.Command, args []string) error { return a.check(flags, args) },
	}
	addRangeFlags(cmd, &flags.spec)
	addFormatFlag(cmd, &flags.format, format.Names()...)
	thresholds := append(rule.Severities(), check.Never)
	addChoiceFlag(cmd, &flags.options.FailOn, "fail-on", "the least severity that fails the gate", thresholds...)
	cmd.Flags().BoolVar(&flags.options.All, "all", false, "audit every asset, not only the changed ones")
	cmd.Flags().BoolVar(&flags.options.RequireModel, "require-model", false,
		"with no model, exit 3 even for judgement rules that cannot block")
	cmd.Flags().BoolVar(&flags.options.AllowNewWaivers, "allow-new-waivers", false,
		"let waivers that arrive with the change clear findings below CRITICAL")
	cmd.Flags().BoolVar(&flags.options.ApproveWaivers, "approve-waivers", false,
		"let such waivers clear any finding, as a maintainer's label does")
	cmd.Flags().StringVar(&flags.rulesFrom, "rules-from", "", "read .recount/ from `REV`, or from \"worktree\"")
	cmd.Flags().StringVar(&flags.options.Today, "today", "", "the `DATE` that rules and waivers see, as YYYY-MM-DD")
	addPostFlags(cmd, &flags.post)
	return cmd
}

func (a *app) check(flags checkFlags, args []string) error {
	spec, err := withCheckRange(flags.spec, args)
	if err != nil {
		return err
	}
	output, err := format.Find(flags.format)
	if err != nil {
		return err
	}
	options := flags.options
	if _, err := time.Parse(time.DateOnly, options.Today); err != nil && options.Today != "" {
		return fmt.Errorf("--today must be a date written as YYYY-MM-DD, not %q", options.Today)
	}
	post, err := a.openPost(flags.post, &spec)
	if err != nil {
		return err
	}
	// The working tree's rules would be the pull request's own.
	if spec.IsDefault() && !options.All {
		if spec.Range, err = a.jobRange(); err != nil {
			return err
		}
	}
	if output.LogCommands {
		a.allowLogCommands()
	}
	if options.Model, err = a.model(); err != nil {
		return err
	}
	options.PullRequest = func() (*change.Proposal, error) {
		if post != nil {
			return post.run.Proposal(a.ctx)
		}
		return a.ciEnv().Proposal(a.ctx)
	}
	options.Label = func(name string) (check.Label, error) {
		if post != nil {
			return post.run.Label(a.ctx, name)
		}
		return a.ciEnv().Label(a.ctx, name)
	}
	options.NoModel = a.noModel
	if options.Model != nil {
		options.Cache = a.cache()
	}
	result, err := a.runCheck(spec, flags.rulesFrom, options)
	if err != nil {
		return err
	}
	write := func(w io.Writer) error { return output.Write(w, result, a.colour()) }
	if err := a.writeReport(write); err != nil {
		return err
	}
	if flags.format != "text" || a.toFile() || a.dryRun {
		a.printCheckSummary(result, output)
	}
	return postReport(post, result, gateExit(result.Gate))
}

// withCheckRange is withRangeArgument, but --staged may come with the branch to compare with.
func withCheckRange(spec git.RangeSpec, args []string) (git.RangeSpec, error) {
	if !spec.Staged || len(args) != 1 || args[0] == "" || strings.Contains(args[0], "..") {
		return withRangeArgument(spec, args)
	}
	spec, err := withRangeArgument(spec, nil)
	spec.Range = args[0]
	return spec, err
}

// gateExit returns the exit status for a gate, which is nil if it passed.
func gateExit(gate check.Gate) error {
	switch gate {
	case check.Fail:
		return exitFailed
	case check.Incomplete:
		return exitIncomplete
	}
	return nil
}

func (a *app) runCheck(spec git.RangeSpec, rulesFrom string, options check.Options) (*check.Report, error) {
	repo, err := a.changeRepo()
	if err != nil {
		return nil, err
	}
	collectLate()
	result, err := check.RunRange(a.ctx, repo, spec, rulesFrom, options)
	if errors.Is(err, governing.ErrNoRules) && hasRulesInSubfolder(repo) {
		return nil, fmt.Errorf("%s/ is read only at the top of the repository, %s; "+
			"move it there, or make this folder a repository of its own", config.Dir, repo.Root)
	}
	return result, err
}

// hasRulesInSubfolder reports whether the current folder has a .recount/, but is
// not the top of the repository.
func hasRulesInSubfolder(repo *git.Repo) bool {
	_, err := os.Stat(config.Dir)
	return err == nil && realPath(".") != realPath(repo.Root)
}

// printCheckSummary tells people what a report for a machine would hide from them.
func (a *app) printCheckSummary(result *check.Report, output format.Format) {
	a.notef("%s.", result.Scope())
	if a.dryRun || output.FindingsOnly {
		for _, omission := range result.Omissions {
			if !strings.HasPrefix(omission.Reason, llm.ErrDryRun.Error()) {
				a.warnf("%s: %s", omission.Subject, omission.Reason)
			}
		}
		for _, note := range result.Waivers {
			a.warnf("%s", note.Message)
		}
		if len(result.RuleEdits) > 0 {
			a.warnf("this change edits %s", strings.Join(result.RuleEdits, ", "))
		}
		if notice := format.CoverageNotice(result); notice != "" {
			a.notef("%s", notice)
		}
	}
	a.notef("%s.", result.Verdict())
}
