package cli

import (
	"io"

	"github.com/spf13/cobra"

	"example.com/recount/internal/publish"
	"example.com/recount/internal/publish/cienv"
)

func init() { register(newPostCommand) }

func newPostCommand(a *app) *cobra.Command {
	var flags postFlags
	cmd := &cobra.Command{
		Use:   "post REPORT.json",
		Short: "Post a saved report to a pull request or to Slack",
		Long: `Post a report that summarize or check saved with --format json ("-" is stdin).

It is meant for a trusted job that follows a fork's run, and needs no clone. The
pull request comes from the environment or --pr, never from the report, whose
content is treated as text. Without --post, the forge is the one in use.

The exit code says whether the report was posted, whatever its gate. With
--dry-run, the comment is printed instead.`,
		Example: `  recount check --pr 12 --format json --output check.json
  recount post check.json --pr 12`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.postSaved(args[0], flags) },
	}
	addPostFlags(cmd, &flags)
	return cmd
}

func (a *app) postSaved(path string, flags postFlags) error {
	post, err := a.loadPost(path)
	if err != nil {
		return err
	}
	if a.dryRun {
		return a.previewPost(post, flags.to)
	}
	if len(flags.to) == 0 {
		flags.to = []string{a.forgeOf(flags.pull).Name}
	}
	p, err := a.openPost(flags, nil)
	if err != nil {
		return err
	}
	if p.run.Targets.Forge != nil && !p.run.HasPullRequest() {
		return cienv.ErrNoPullRequest
	}
	if !p.run.Post(a.ctx, post) {
		return exitIncomplete
	}
	return nil
}

func (a *app) loadPost(path string) (*publish.Post, error) {
	var data []byte
	var err error
	if path == "-" {
		data, err = io.ReadAll(io.LimitReader(a.stdin, publish.MaxReportBytes+1))
	} else {
		data, err = readFlagFile("report", path, publish.MaxReportBytes)
	}
	if err != nil {
		return nil, err
	}
	post, err := publish.Load(data)
	if err != nil {
		return nil, fileError("report", path, err)
	}
	return post, nil
}

func (a *app) previewPost(post *publish.Post, to []string) error {
	targets, err := cienv.ParseTargets(to)
	if err != nil {
		return err
	}
	// The preview is written as a report, and there are no model requests to list.
	a.dryRun = false
	return a.writeReport(func(w io.Writer) error {
		_, err := io.WriteString(w, cienv.Preview(post, targets))
		return err
	})
}
