package cli

import (
	"bytes"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/git"
	"example.com/recount/internal/publish"
	"example.com/recount/internal/publish/cienv"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// postFlags are --post and --pr.
type postFlags struct {
	to   []string
	pull pullFlag
	// forGate is set for check.
	forGate bool
}

func addPostFlags(cmd *cobra.Command, flags *postFlags) {
	flags.forGate = cmd.Name() == "check"
	names := cienv.TargetNames()
	usage := "post the report to `" + strings.Join(names, "|") + "` (a forge and slack: repeat the flag)"
	cmd.Flags().StringSliceVar(&flags.to, "post", nil, usage)
	cmd.Flags().Var(&flags.pull, "pr", "the pull request's `NUMBER|URL`; in CI it comes from the environment")
	_ = cmd.RegisterFlagCompletionFunc("post", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// ciEnv returns what the run knows of CI. Call it only after the flags are parsed.
func (a *app) ciEnv() *cienv.Env {
	a.ci.Getenv = os.Getenv
	a.ci.Settings = a.settings
	a.ci.Repo = a.repo
	a.ci.Notef = a.notef
	a.ci.NoModel = a.noModel
	return &a.ci
}

// jobRange names the change that this CI job is for, or is "".
func (a *app) jobRange() (string, error) {
	return a.ciEnv().JobRange(a.ctx)
}

// guardActionsLog keeps what is printed from running as a workflow command.
func (a *app) guardActionsLog() {
	if cienv.InActions(os.Getenv) {
		a.ci.Log.Commands = a.stderr
		a.stdout = &text.LogGuard{To: a.stdout}
		a.stderr = &text.LogGuard{To: a.stderr}
	}
}

// allowLogCommands lifts the guard from stdout, for a report that is made of
// annotations and escapes its own text.
func (a *app) allowLogCommands() {
	if guard, ok := a.stdout.(*text.LogGuard); ok {
		a.stdout = guard.To
		a.ci.Log.HasAnnotations = !a.toFile()
	}
}

// posting is a run with --post or --pr. It is nil for a run with neither, and its
// methods allow for that.
type posting struct {
	ctx    context.Context
	run    *cienv.Run
	dryRun bool
}

// openPost finds the pull request; call it before opening the model. If spec
// is not nil and names no change, it becomes the pull request's.
func (a *app) openPost(flags postFlags, spec *git.RangeSpec) (*posting, error) {
	number, address, err := flags.pull.parse()
	if err != nil {
		return nil, err
	}
	if len(flags.to) == 0 && number == 0 {
		return nil, nil
	}
	targets, err := cienv.ParseTargets(flags.to)
	if err != nil {
		return nil, err
	}
	needsRange := spec != nil && spec.IsDefault()
	request := cienv.Request{
		Targets: targets, Number: number, URL: address, NeedsRange: needsRange, ForGate: flags.forGate,
	}
	run, err := a.ciEnv().Open(a.ctx, request)
	if err != nil {
		return nil, err
	}
	if needsRange {
		spec.Range = run.Range
		a.temporaryRepo = run.TemporaryRepo()
	}
	return &posting{ctx: a.ctx, run: run, dryRun: a.dryRun}, nil
}

// title is the pull request's, or "".
func (p *posting) title() string {
	if p == nil {
		return ""
	}
	return p.run.Title()
}

// reviewerComments returns what people wrote, one comment a line.
func (p *posting) reviewerComments() string {
	if p == nil {
		return ""
	}
	return p.run.ReviewerComments(p.ctx)
}

// postReport posts a report that has been printed. verdict is what the command
// would return otherwise; a failed post turns nil into exit 3. The report goes
// through its JSON form, so that a saved one is posted in exactly the same way.
func postReport[Report any](p *posting, value Report, verdict error) error {
	if p == nil || p.dryRun || p.run.Targets == (cienv.Targets{}) {
		return verdict
	}
	var saved bytes.Buffer
	if err := report.JSON(&saved, value); err != nil {
		return err
	}
	post, err := publish.Load(saved.Bytes())
	if err != nil {
		return err
	}
	posted := p.run.Post(p.ctx, post)
	if verdict == nil && !posted {
		return exitIncomplete
	}
	return verdict
}
