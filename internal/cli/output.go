package cli

import (
	"bytes"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"example.com/recount/internal/cache"
)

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
	if err := a.ctx.Err(); err != nil {
		return err
	}
	if a.repository != nil && a.repository.Failure() != nil {
		return a.repository.Failure()
	}
	if !a.toFile() {
		_, err := a.stdout.Write(report.Bytes())
		return err
	}
	write := cache.WriteFile
	// Replacing a device, a pipe or a link would not reach what it stands for.
	if info, err := os.Lstat(a.output); err == nil && !info.Mode().IsRegular() {
		write = os.WriteFile
	}
	if err := write(a.output, report.Bytes(), 0o666); err != nil {
		return fileError("--output", a.output, err)
	}
	return nil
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
