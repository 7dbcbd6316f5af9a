package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"example.com/recount/internal/atomicfile"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/report/overwrite"
)

// checkOutput refuses, before any work, an --output that would destroy an input.
func (a *app) checkOutput(cmd *cobra.Command, args []string) error {
	if !a.toFile() {
		return nil
	}
	err := overwrite.Check(a.ctx, a.output, a.namedInputs(cmd, args), a.repo)
	if err != nil || !readsWorktree(cmd, args) {
		return err
	}
	repo, err := a.repo()
	if err != nil {
		return nil //nolint:nilerr // The command reports this.
	}
	return overwrite.CheckUncommitted(repo, a.output)
}

// readsWorktree reports whether a command may report on uncommitted changes,
// which a piped diff often holds too.
func readsWorktree(cmd *cobra.Command, args []string) bool {
	flags := cmd.Flags()
	namesChange := len(args) > 0 || flags.Changed("commit") || flags.Changed("diff")
	return slices.Contains([]string{"summarize", "check", "bundle"}, cmd.Name()) && !namesChange
}

// namedInputs lists the files that the command line and the environment name. A
// flag names one if its usage calls the value `FILE`.
func (a *app) namedInputs(cmd *cobra.Command, args []string) []overwrite.Input {
	var inputs []overwrite.Input
	add := func(path, role string) { inputs = append(inputs, overwrite.Input{Path: path, Role: role}) }
	add(".env", "the settings file")
	add(os.Getenv(forge.GitHubEventVariable), "the event that started this job")
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		placeholder, _ := pflag.UnquoteUsage(flag)
		if placeholder == "FILE" && flag.Name != "output" {
			add(flag.Value.String(), "the file that --"+flag.Name+" reads")
		}
	})
	if cmd.Name() == "post" {
		for _, arg := range args {
			add(arg, "the report that is to be posted")
		}
	}
	if stdin, ok := a.stdin.(*os.File); ok {
		inputs = append(inputs, overwrite.Input{File: stdin, Role: "the file on stdin"})
	}
	return inputs
}

// writeReport sends what render writes to --output, or else to stdout. Nothing
// is written if render fails, or in a dry run.
func (a *app) writeReport(render func(io.Writer) error) error {
	if a.dryRun {
		return nil
	}
	var report bytes.Buffer
	if err := render(&report); err != nil {
		return err
	}
	return a.streamReport(atomicfile.Bytes(report.Bytes()))
}

// streamReport is writeReport for a report that may be too large to hold, and that fails only if it cannot be written.
func (a *app) streamReport(render func(io.Writer) error) error {
	if a.dryRun {
		return nil
	}
	if err := a.ctx.Err(); err != nil {
		return err
	}
	if a.repository != nil && a.repository.Failure() != nil {
		return a.repository.Failure()
	}
	buffered := func(w io.Writer) error {
		const pipeBytes = 64 << 10
		buffer := bufio.NewWriterSize(w, pipeBytes)
		err := render(buffer)
		// A failed write comes again from Flush, without the words that an encoder adds.
		return cmp.Or(buffer.Flush(), err)
	}
	if !a.toFile() {
		return buffered(a.stdout)
	}
	write := atomicfile.Write
	// Replacing a device, a pipe or a link would not write to what is behind it.
	if info, err := os.Lstat(a.output); err == nil && !info.Mode().IsRegular() {
		write = writeInPlace
	}
	if err := write(a.output, 0o666, buffered); err != nil {
		return fileError("--output", a.output, err)
	}
	return nil
}

func writeInPlace(path string, perm os.FileMode, content atomicfile.Content) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, perm)
	if err != nil {
		return err
	}
	return cmp.Or(content(file), file.Close())
}

func (a *app) toFile() bool {
	return a.output != "" && a.output != "-"
}

// terminalWidth is the width of the terminal that the report goes to, or 0 if
// it goes elsewhere.
func (a *app) terminalWidth() int {
	if a.toFile() || !isTerminal(a.stdout) {
		return 0
	}
	width, _, err := term.GetSize(int(a.stdout.(*os.File).Fd()))
	if err != nil || width < 20 {
		return 80
	}
	return width
}

// colour reports whether the report may be coloured.
func (a *app) colour() bool {
	return a.terminalWidth() > 0 && os.Getenv("NO_COLOR") == "" && !strings.EqualFold(os.Getenv("TERM"), "dumb")
}

func isTerminal[T any](stream T) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
