package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/publish"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/text"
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
	var data []byte
	var err error
	if path == "-" {
		data, err = io.ReadAll(io.LimitReader(a.stdin, publish.MaxReportBytes+1))
	} else {
		data, err = readFlagFile("report", path, publish.MaxReportBytes)
	}
	if err != nil {
		return err
	}
	post, err := publish.Load(data)
	if err != nil {
		return fileError("report", path, err)
	}
	if a.dryRun {
		a.dryRun = false // this is the whole preview: there are no model requests to list
		return a.writeReport(func(w io.Writer) error {
			_, err := io.WriteString(w, previewPost(post, flags.to))
			return err
		})
	}
	if len(flags.to) == 0 {
		flags.to = []string{a.guessForge()}
	}
	p, err := a.openPost(flags, nil)
	switch {
	case err != nil:
		return err
	case p.toForge && p.pull.NoRequest:
		return errNoPullRequest
	case !p.send(post):
		return exitIncomplete
	}
	return nil
}

// previewPost is what each destination would get.
func previewPost(post *publish.Post, to []string) string {
	names := func(wanted string) bool {
		return slices.ContainsFunc(to, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), wanted) })
	}
	var parts []string
	if names(toGitLab) {
		parts = append(parts, post.Comment(forge.GitLabMaxBody))
	} else if names(toGitHub) || !names(toSlack) {
		parts = append(parts, post.Comment(forge.GitHubMaxBody))
	}
	if names(toSlack) {
		message := post.Slack(forge.PullRequest{})
		parts = append(parts, text.Printable(message.Title+"\n\n"+strings.Join(message.Sections, "\n\n"))+"\n")
	}
	return strings.Join(parts, "\n")
}
