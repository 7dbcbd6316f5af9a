package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/recount/internal/check"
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
	addFormatFlag(cmd, &flags.format, check.Formats()...)
	addChoiceFlag(cmd, &flags.options.FailOn, "fail-on", "the least severity that fails the gate", append(rule.Severities(), check.Never)...)
	cmd.Flags().BoolVar(&flags.options.All, "all", false, "audit every asset, not only the changed ones")
	cmd.Flags().BoolVar(&flags.options.RequireModel, "require-model", false, "with no model, exit 3 even for judgement rules that cannot block")
	cmd.Flags().BoolVar(&flags.options.AllowNewWaivers, "allow-new-waivers", false, "let waivers that arrive with the change clear findings below CRITICAL")
	cmd.Flags().StringVar(&flags.rulesFrom, "rules-from", "", "read .recount/ from `REV`, or from \"worktree\"")
	cmd.Flags().StringVar(&flags.options.Today, "today", "", "the `DATE` that rules and waivers see, as YYYY-MM-DD")
	addPostFlags(cmd, &flags.post)
	return cmd
}

func (a *app) check(flags checkFlags, args []string) error {
	spec, err := withRangeArgument(flags.spec, args)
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
	if flags.format == "github" {
		a.allowLogCommands()
	}
	if options.Model, err = a.model(); err != nil {
		return err
	}
	options.NoModel = a.noModel
	if options.Model != nil {
		options.Cache = a.cache()
	}
	result, err := a.runCheck(spec, flags.rulesFrom, options)
	if err != nil {
		return err
	}
	if err := a.writeReport(func(w io.Writer) error { return check.Render(w, result, flags.format, a.colour()) }); err != nil {
		return err
	}
	if flags.format != "text" || a.toFile() || a.dryRun {
		a.remarkOnCheck(result, flags.format)
	}
	var verdict error
	switch result.Gate {
	case check.Fail:
		verdict = exitFailed
	case check.Incomplete:
		verdict = exitIncomplete
	}
	return postReport(post, result, verdict)
}

func (a *app) runCheck(spec git.RangeSpec, rulesFrom string, options check.Options) (*check.Report, error) {
	repo, err := a.repo()
	if err != nil {
		return nil, err
	}
	var span git.Range
	if options.All && spec.IsDefault() {
		span, err = auditRange(repo)
	} else {
		span, err = repo.Range(spec)
	}
	if err != nil {
		return nil, err
	}
	rules, err := check.LoadRules(a.ctx, repo, span, rulesFrom)
	if _, statErr := os.Stat(config.Dir); errors.Is(err, check.ErrNoRules) && statErr == nil && realPath(".") != realPath(repo.Root) {
		return nil, fmt.Errorf("%s/ is read only at the top of the repository, %s; move it there, or make this folder a repository of its own", config.Dir, repo.Root)
	} else if err != nil {
		return nil, err
	}
	checker := check.New(repo, rules.Catalog)
	defer checker.Close()
	return checker.Run(a.ctx, span, rules.Apply(options))
}

// auditRange is the working tree with no change to it. It needs no merge base,
// which a shallow clone may lack.
func auditRange(repo *git.Repo) (git.Range, error) {
	head, err := repo.Resolve("HEAD")
	if err != nil && (repo.Bare || !errors.Is(err, git.ErrMissing)) {
		return git.Range{}, err
	}
	if repo.Bare {
		return git.Range{Base: head, Head: head, HeadName: head, HeadCommit: head, Label: "commit " + git.Short(head)}, nil
	}
	tree, err := repo.WorktreeTree()
	return git.Range{Base: tree, Head: tree, HeadName: git.HeadWorktree, HeadCommit: head, Label: "the working tree"}, err
}

// remarkOnCheck tells people what a report for a machine would hide from them.
func (a *app) remarkOnCheck(result *check.Report, format string) {
	a.notef("%s.", result.Scope())
	if a.dryRun || slices.Contains([]string{"rdjson", "gitlab"}, format) {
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
	}
	a.notef("%s.", result.Verdict())
}
