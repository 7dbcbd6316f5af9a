package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/summary"
	"example.com/recount/internal/text"
)

func init() { register(newSummarizeCommand) }

const (
	defaultSummaryWords      = 150
	defaultArchitectureWords = 100
	maxCommentsBytes         = 4 << 20
)

type summarizeFlags struct {
	input                       changeInput
	post                        postFlags
	release                     releaseFlags
	title, commentsFile, format string
}

func newSummarizeCommand(a *app) *cobra.Command {
	var flags summarizeFlags
	cmd := &cobra.Command{
		Use:     "summarize [RANGE] [-- PATH...]",
		Aliases: []string{"summarise"},
		Short:   "Say what a change does",
		Long: `Say what a change does: a summary, its effect on the architecture, whether tests
changed, and its size. The change is the first of --diff, a RANGE, and a diff
piped to stdin.

` + rangeHelp + "\n\n" + pathsHelp,
		Example: `  recount summarize --commit HEAD
  recount summarize main...feature --format markdown
  recount summarize v1.2.0..v1.3.0 -- src/billing
  recount summarize v1.4.0..HEAD --release-notes
  recount summarize --pr https://github.com/OWNER/NAME/pull/12
  git diff | recount summarize --title "Add password reset"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.input.readArguments(cmd, args); err != nil {
				return err
			}
			namesChange := !flags.input.spec.IsDefault() || flags.input.diffFile != "" || cmd.Flags().Changed("pr")
			since, err := flags.release.start(namesChange)
			if err != nil {
				return err
			}
			flags.input.spec.Since = since
			return a.summarize(flags)
		},
	}
	addChangeFlags(cmd, &flags.input)
	addPostFlags(cmd, &flags.post)
	addReleaseFlags(cmd, &flags.release)
	addFormatFlag(cmd, &flags.format, summary.FormatNames()...)
	cmd.Flags().StringVar(&flags.title, "title", "", "the change's `TITLE`")
	cmd.Flags().StringVar(&flags.commentsFile, "comments", "", "a text `FILE` of reviewer comments")
	return cmd
}

func (a *app) summarize(flags summarizeFlags) error {
	spec := &flags.input.spec
	if flags.input.diffFile != "" {
		spec = nil
	}
	namesNoChange := spec != nil && spec.IsDefault()
	// The request's title and comments would head a report on something else. openPost reports a bad value.
	if _, address, _ := flags.post.pull.parse(); address != nil && !namesNoChange {
		return errors.New("--pr URL names the change by itself; leave out the RANGE, --commit, --staged or --diff")
	}
	// This comes first, because it turns the model off for a fork's pull request.
	post, err := a.openPost(flags.post, spec)
	if err != nil {
		return err
	}
	if post != nil && namesNoChange {
		flags.input.pullRequest = post.run.Name()
	}
	options, err := a.summaryOptions(flags)
	if err != nil {
		return err
	}
	options.Title = cmp.Or(options.Title, post.title())
	if post != nil {
		options.Description = post.run.Description()
	}
	if flags.commentsFile == "" {
		options.Comments = post.reviewerComments()
	}
	changes, err := a.readChange(flags.input, code.FullDepth)
	if err != nil {
		return err
	}
	options.Assets = a.changedAssets(changes)
	repo, _ := a.changeRepo() // a diff text needs none
	options.Private = changes.PrivateFiles(repo)
	result, err := a.writeSummary(changes, options, summary.FormatNamed(flags.format))
	if err != nil {
		return err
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

// writeSummary makes the report and writes it, between the format's log lines if
// it has them.
func (a *app) writeSummary(
	changes *code.Diff, options summary.Options, format summary.Format,
) (*summary.Report, error) {
	stats := summary.Count(changes)
	counts := fmt.Sprintf("files_changed=%d | lines_added=%d | lines_removed=%d",
		stats.FilesChanged, stats.LinesAdded, stats.LinesRemoved)
	logged := format.LogsProgress && stats.FilesChanged > 0
	if logged {
		fmt.Fprintln(a.stdout, "Diff read | "+counts)
	}
	result := summary.Summarize(a.ctx, changes, options)
	err := a.writeReport(func(w io.Writer) error {
		to := summary.Destination{TerminalWidth: a.terminalWidth(), Colour: a.colour(), IsFile: a.toFile()}
		return format.Write(w, result, to)
	})
	if err != nil {
		return nil, err
	}
	if logged && !a.dryRun {
		testFlag := "False"
		if result.TestCoverageFlag {
			testFlag = "True"
		}
		fmt.Fprintf(a.stdout, "Summary generated | %s | test_flag=%s\n", counts, testFlag)
	}
	return result, nil
}

// changedAssets reads the catalogs, if there are any. A summary is worth having
// without them, so a config that does not load is only an omission.
func (a *app) changedAssets(changes *code.Diff) *catalog.Bundle {
	repo, err := a.changeRepo()
	if err != nil || changes.Range.Head == "" || len(changes.Files) == 0 {
		return nil
	}
	assets, err := catalog.ChangedAssets(a.ctx, repo, changes.Range)
	if err != nil {
		omission := report.Omission{Subject: "catalog assets", Reason: "not read: " + text.OneLine(err.Error())}
		return &catalog.Bundle{Omissions: []report.Omission{omission}}
	}
	return assets
}

func (a *app) summaryOptions(flags summarizeFlags) (options summary.Options, err error) {
	options.Title = flags.title
	options.ReleaseNotes = flags.release.notes
	options.Model, err = a.model()
	if err != nil {
		return options, err
	}
	options.SummaryWords, err = llm.WholeNumber(a.setting, "SUMMARY_MAX_WORDS", defaultSummaryWords, 1)
	if err != nil {
		return options, err
	}
	options.ArchitectureWords, err = llm.WholeNumber(a.setting, "ARCH_MAX_WORDS", defaultArchitectureWords, 1)
	if err != nil || flags.commentsFile == "" {
		return options, err
	}
	comments, err := readFlagFile("--comments", flags.commentsFile, maxCommentsBytes)
	if errors.Is(err, fs.ErrNotExist) {
		a.warnf("%v; going on without reviewer comments", err)
		return options, nil
	}
	options.Comments = text.UnixLines(string(text.Decode(comments)))
	return options, err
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
