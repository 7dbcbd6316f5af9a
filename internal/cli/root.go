// Package cli is the command line: flags and settings in, a report and an exit
// code out. Each command has a file, and registers itself.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/recount/internal/startup"
	"example.com/recount/internal/text"
)

// exitCode is the error of a command that has already printed what went wrong.
// Any other error is printed, and is exit 2.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

const (
	// exitFailed is a gate or a rule test that failed.
	exitFailed exitCode = 1
	// exitUsage is bad usage, settings or input.
	exitUsage exitCode = 2
	// exitIncomplete follows a report that a model, forge or repository left incomplete.
	exitIncomplete  exitCode = 3
	exitInterrupted exitCode = 130
	// exitClosedPipe is what a shell reports of a program that SIGPIPE ended.
	exitClosedPipe exitCode = 141
)

// version is set by the release build.
var version string

var commands []func(*app) *cobra.Command

// register adds a top-level command. Call it from init.
func register(newCommand func(*app) *cobra.Command) {
	commands = append(commands, newCommand)
}

// Main runs the program and exits.
func Main() {
	ending := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // it is ignored under nohup
		ending = append(ending, syscall.SIGHUP)
	}
	// Writing to a closed pipe then fails, where it would kill the program and leave its temporary folders.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), ending...)
	// The first Ctrl-C tidies up; a second one kills.
	context.AfterFunc(ctx, stop)
	os.Exit(Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run runs one command line and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{ctx: ctx, stdin: stdin, stdout: stdout, stderr: stderr}
	a.guardActionsLog()
	defer a.close()
	root := newRootCommand(a)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	ranToTheEnd := err == nil || errors.Is(err, exitFailed) || errors.Is(err, exitIncomplete)
	if a.dryRun && ranToTheEnd {
		err = errors.Join(err, a.printPreviews())
	}
	var code exitCode
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		a.notef("recount: interrupted")
		return int(exitInterrupted)
	case isClosedStdout(err):
		return int(exitClosedPipe)
	case errors.As(err, &code):
		return int(code)
	}
	a.notef("recount: %v", err)
	return int(exitUsage)
}

// isClosedStdout reports whether the reader of the output has gone, as head does once it has enough.
func isClosedStdout(err error) bool {
	var failed *os.PathError
	return errors.As(err, &failed) && failed.Path == os.Stdout.Name() && errors.Is(failed, syscall.EPIPE)
}

func newRootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "recount",
		Short: "Say what a change does, whether it follows your rules, and who did what",
		Long: `recount reads git and answers three questions:

  summarize   What does this change do?
  check       Does it follow our rules?
  contrib     Who did what?

All three work without a model. To use one, set LLM_PROVIDER and LLM_MODEL.

Exit codes: 0 done, 1 the gate or a rule test failed, 2 bad usage, settings or
input, 3 incomplete (all that could be computed was still printed).`,
		Version:       programVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			startup.End()
			if err := os.Chdir(cmp.Or(a.dir, ".")); err != nil {
				return fmt.Errorf("-C %s: %w", a.dir, errors.Unwrap(err))
			}
			return a.checkOutput(cmd, args)
		},
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetUsageFunc(withPlainSwitches(root.UsageFunc()))
	root.SetVersionTemplate("recount {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.StringVarP(&a.dir, "directory", "C", "", "run as if started in `DIR`; summarize then covers only that folder")
	flags.StringVarP(&a.output, "output", "o", "", "write the report to `FILE`")
	flags.BoolVar(&a.noModel, "no-model", false, "use no model, even if one is set")
	flags.BoolVar(&a.noCache, "no-cache", false, "neither read nor write the cache")
	flags.BoolVar(&a.dryRun, "dry-run", false, "print every model request and its token estimate; send nothing")
	_ = root.MarkPersistentFlagDirname("directory")
	for _, newCommand := range commands {
		root.AddCommand(newCommand(a))
	}
	return root
}

func programVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version
	}
	return "development"
}

// notef prints a remark on stderr.
func (a *app) notef(format string, args ...any) {
	a.stderrLock.Lock()
	defer a.stderrLock.Unlock()
	fmt.Fprintln(a.stderr, text.Printable(fmt.Sprintf(format, args...)))
}

// warnf prints a warning on stderr.
func (a *app) warnf(format string, args ...any) {
	a.notef("warning: "+format, args...)
}
