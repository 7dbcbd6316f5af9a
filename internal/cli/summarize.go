package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/summary"
	"example.com/recount/internal/text"
)

func init() { register(newSummarizeCommand) }

// The default word limits.
const summaryWords, architectureWords = 150, 100

type summarizeFlags struct {
	input                       changeInput
	post                        postFlags
	title, commentsFile, format string
}

func newSummarizeCommand(a *app) *cobra.Command {
	var flags summarizeFlags
	cmd := &cobra.Command{
		Use:     "summarize [RANGE]",
		Aliases: []string{"summarise"},
		Short:   "Say what a change does",
		Long: `Say what a change does: a summary, its effect on the architecture, whether tests
changed, and its size. The change is the first of --diff, a RANGE, and a diff
piped to stdin.

` + rangeHelp,
		Example: `  recount summarize --commit HEAD
  recount summarize main...feature --format markdown
  git diff | recount summarize --title "Add password reset"`,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if flags.input.spec, err = withRangeArgument(flags.input.spec, args); err != nil {
				return err
			}
			return a.summarize(flags)
		},
	}
	addChangeFlags(cmd, &flags.input)
	addPostFlags(cmd, &flags.post)
	addFormatFlag(cmd, &flags.format, "text", "markdown", "json")
	cmd.Flags().StringVar(&flags.title, "title", "", "the change's `TITLE`")
	cmd.Flags().StringVar(&flags.commentsFile, "comments", "", "a text `FILE` of reviewer comments")
	return cmd
}

func (a *app) summarize(flags summarizeFlags) error {
	spec := &flags.input.spec
	if flags.input.diffFile != "" {
		spec = nil
	}
	post, err := a.openPost(flags.post, spec) // before the model, which a fork's run must do without
	if err != nil {
		return err
	}
	options, err := a.summaryOptions(flags)
	if err != nil {
		return err
	}
	options.Title = cmp.Or(options.Title, post.title())
	if flags.commentsFile == "" {
		options.Comments = post.reviewerComments()
	}
	change, err := a.readChange(flags.input, bundle.FullDepth)
	if err != nil {
		return err
	}
	options.Assets = a.changedAssets(change)
	repo, _ := a.repo() // a diff text needs none
	options.Private = change.PrivateFiles(repo)
	stats := summary.Count(change)
	counts := fmt.Sprintf("files_changed=%d | lines_added=%d | lines_removed=%d", stats.FilesChanged, stats.LinesAdded, stats.LinesRemoved)
	logged := flags.format == "text" && stats.FilesChanged > 0
	if logged {
		fmt.Fprintln(a.stdout, "Diff read | "+counts)
	}
	result := summary.Summarize(a.ctx, change, options)
	if err := a.writeReport(func(w io.Writer) error { return a.renderSummary(w, result, flags.format) }); err != nil {
		return err
	}
	if logged && !a.dryRun {
		fmt.Fprintf(a.stdout, "Summary generated | %s | test_flag=%s\n", counts, map[bool]string{true: "True", false: "False"}[result.TestCoverageFlag])
	}
	if result.Empty() {
		a.explainEmpty(flags.input, result)
	}
	var verdict error
	if !result.Complete {
		a.notef("recount: the report is incomplete: %s", result.Failure())
		verdict = exitIncomplete
	}
	return postReport(post, result, verdict)
}

// changedAssets reads the catalogs, if there are any. A summary is worth having
// without them, so a config that does not load is only an omission.
func (a *app) changedAssets(change *bundle.Diff) *bundle.Bundle {
	repo, err := a.repo()
	if err != nil || change.Range.Head == "" || len(change.Files) == 0 {
		return nil
	}
	assets, err := bundle.ChangedAssets(a.ctx, repo, change.Range)
	if err != nil {
		return &bundle.Bundle{Omissions: []report.Omission{{Subject: "catalog assets", Reason: "not read: " + text.OneLine(err.Error())}}}
	}
	return assets
}

func (a *app) summaryOptions(flags summarizeFlags) (options summary.Options, err error) {
	options.Title = flags.title
	if options.Model, err = a.model(); err != nil {
		return options, err
	}
	if options.SummaryWords, err = llm.WholeNumber(a.setting, "SUMMARY_MAX_WORDS", summaryWords, 1); err != nil {
		return options, err
	}
	if options.ArchitectureWords, err = llm.WholeNumber(a.setting, "ARCH_MAX_WORDS", architectureWords, 1); err != nil || flags.commentsFile == "" {
		return options, err
	}
	comments, err := readFlagFile("--comments", flags.commentsFile, 4<<20)
	if errors.Is(err, fs.ErrNotExist) {
		a.warnf("%v; going on without reviewer comments", err)
		return options, nil
	}
	options.Comments = text.UnixLines(string(text.Decode(comments)))
	return options, err
}

func (a *app) renderSummary(w io.Writer, result *summary.Report, format string) error {
	var rendered string
	switch width := a.terminalWidth(); {
	case format == "json":
		return report.JSON(w, result)
	case format == "text" && width > 0:
		rendered = summary.Terminal(result, width, a.colour())
	case format == "text" && !a.toFile() && !result.Empty():
		rendered = "\n" + summary.Markdown(result) + "\n" // between the two log lines
	default:
		rendered = summary.Markdown(result)
	}
	_, err := io.WriteString(w, rendered)
	return err
}

// explainEmpty says what was compared, which a newcomer on a clean checkout
// would not guess.
func (a *app) explainEmpty(input changeInput, result *summary.Report) {
	hint := ""
	if input.diffFile == "" && input.spec.IsDefault() {
		hint = " For the last commit, run: recount summarize --commit HEAD"
		if isPipeOrFile(a.stdin) {
			hint = " It was empty; to read the repository instead, give a RANGE or close stdin with </dev/null"
		}
	}
	a.notef("Range: %s.%s", result.Range, hint)
}
