package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
	"example.com/recount/internal/check/governing"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

func init() { register(newWaiveCommand) }

type waiveFlags struct {
	spec            git.RangeSpec
	all             bool
	reason, expires string
}

func newWaiveCommand(a *app) *cobra.Command {
	var flags waiveFlags
	cmd := &cobra.Command{
		Use:   "waive [FINDING [RANGE]] --reason TEXT",
		Short: "Accept one finding of check, in .recount/waivers.yaml",
		Long: `Waive checks a change as check does, and writes a waiver for one of its findings.

FINDING is the id that check shows, a rule's id, an asset's name or PATH:LINE. It
may be left out if only one finding blocks. Without --reason, the findings are listed.

Commit the waiver with the change. It takes effect in that pull request once a
maintainer sets the label ` + config.DefaultWaiverLabel + `, and for everybody once it is merged.`,
		Example: `  recount waive                    list the findings
  recount waive 5f0c2a7e --reason "No client has sent it since March"
  recount waive type_changed origin/release --reason "Not yet released"`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(_ *cobra.Command, args []string) error { return a.waive(flags, args) },
	}
	addRangeFlags(cmd, &flags.spec)
	cmd.Flags().BoolVar(&flags.all, "all", false, "look among the findings of every asset")
	cmd.Flags().StringVar(&flags.reason, "reason", "", "why the finding is accepted, as `TEXT`")
	cmd.Flags().StringVar(&flags.expires, "expires", "", "the last `DATE` on which it holds, as YYYY-MM-DD")
	return cmd
}

func (a *app) waive(flags waiveFlags, args []string) error {
	words := ""
	if len(args) > 0 {
		words = args[0]
		args = args[1:]
	}
	spec, err := withCheckRange(flags.spec, args)
	if err != nil {
		return err
	}
	if err := checkExpiry(flags.expires); err != nil {
		return err
	}
	result, findings, err := a.findWaivable(spec, flags.all, words)
	if err != nil {
		return err
	}
	reason := strings.TrimSpace(flags.reason)
	switch {
	case len(findings) == 0:
		return noWaivableError(result, words)
	case words == "" && reason == "":
		_, err := fmt.Fprint(a.stdout, format.WithIDs(findings))
		a.notef("Nothing was written. To accept one, run: recount waive ID --reason WHY")
		return err
	case len(findings) > 1:
		return fmt.Errorf("a waiver is for one finding, and there are %s; name it by its id:\n%s",
			text.Number(len(findings)), strings.TrimSpace(format.WithIDs(findings)))
	case reason == "":
		return errors.New("a waiver needs a reason; say why the finding is accepted with --reason")
	}
	fmt.Fprint(a.stdout, format.WithIDs(findings))
	if a.dryRun {
		a.notef("Nothing was written, since this is a dry run.")
		return nil
	}
	repo, err := a.repo()
	if err != nil {
		return err
	}
	if err := project.AddWaiver(a.ctx, repo, project.WaiverFor(findings[0], reason, flags.expires)); err != nil {
		return err
	}
	next := "Merge it before the change."
	if result.WaiverLabel != "" {
		next = "Commit it, and have a maintainer set the label " + text.OneLine(result.WaiverLabel) + " on the pull request."
	}
	a.notef("Wrote its waiver to %s/%s. %s", config.Dir, config.WaiversFile, next)
	return nil
}

func checkExpiry(date string) error {
	if date == "" {
		return nil
	}
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return fmt.Errorf("--expires must be a date written as YYYY-MM-DD, not %q", date)
	}
	if date < time.Now().UTC().Format(time.DateOnly) {
		return fmt.Errorf("--expires %s is in the past, so the waiver would clear nothing", date)
	}
	return nil
}

// findWaivable checks the change. With no range it also tries the branch by the default
// branch's rules, as CI does, since those may be newer than the working tree's.
func (a *app) findWaivable(spec git.RangeSpec, all bool, words string) (*check.Report, []check.Finding, error) {
	options := check.Options{All: all, FailOn: string(rule.Important), NoModel: a.noModel}
	var err error
	if options.Model, err = a.model(); err != nil {
		return nil, nil, err
	}
	if options.Model != nil {
		options.Cache = a.cache()
	}
	result, err := a.runCheck(spec, "", options)
	var findings []check.Finding
	if err == nil {
		findings = project.Waivable(result, words)
	}
	mayBeBehind := err == nil || errors.Is(err, governing.ErrNoRules)
	if len(findings) > 0 || !mayBeBehind || all || !spec.IsDefault() {
		return result, findings, err
	}
	repo, _ := a.repo() // the check has opened it
	_, target, _ := repo.DefaultBranch()
	byTarget, targetErr := a.runCheck(git.RangeSpec{Range: cmp.Or(target, "HEAD")}, "", options)
	if targetErr != nil {
		return result, nil, err
	}
	return cmp.Or(result, byTarget), project.Waivable(byTarget, words), nil
}

func noWaivableError(result *check.Report, words string) error {
	what := "there is no new finding to waive"
	if words != "" {
		what = fmt.Sprintf("no finding that needs a waiver goes by %q", words)
	}
	remedy := "fetch the target branch, or name the change as for check: recount waive FINDING RANGE"
	if len(result.NotEvaluated) > 0 {
		remedy += ". Some rules were not evaluated, and `recount check` says why"
	}
	return fmt.Errorf("%s in %s; %s", what, result.Range, remedy)
}
