package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// openProject reads the rules in the working tree. The caller closes it.
func (a *app) openProject() (*project.Project, error) {
	repo, err := a.repo()
	if err != nil {
		return nil, err
	}
	return project.Open(repo)
}

// openProjectWithModel is openProject for a command that may use a model.
func (a *app) openProjectWithModel() (*project.Project, error) {
	proj, err := a.openProject()
	if err != nil {
		return nil, err
	}
	if proj.Model, err = a.model(); err != nil {
		proj.Close()
		return nil, err
	}
	proj.Cache = a.cache()
	proj.Progress = func(step string) { a.notef("%s", step) }
	return proj, nil
}

// completeRuleIDs offers the ids of the rules to a shell.
func (a *app) completeRuleIDs(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	proj, err := a.openProject()
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	defer proj.Close()
	return proj.Catalog.IDs(), cobra.ShellCompDirectiveNoFileComp
}

// writeTextOrJSON writes a report that has those two formats.
func (a *app) writeTextOrJSON(format string, rep interface{ Text() string }) error {
	return a.writeReport(func(w io.Writer) error {
		if format == "json" {
			return report.JSON(w, rep)
		}
		_, err := io.WriteString(w, rep.Text())
		return err
	})
}

// outcome is the exit of a command whose report has been written.
func outcome(failed, complete bool) error {
	switch {
	case failed:
		return exitFailed
	case !complete:
		return exitIncomplete
	}
	return nil
}

// errNoAnswer is a question asked when stdin has ended.
var errNoAnswer = errors.New("there is nobody to ask; pass --yes to go ahead")

// confirm asks on stderr, and reads yes or no from stdin. An empty line is yes.
func (a *app) confirm(question string) (bool, error) {
	fmt.Fprint(a.stderr, text.OneLine(question), " [Y/n] ")
	answers := make(chan string, 1)
	// Reading stdin cannot be interrupted, so it is left behind on Ctrl-C.
	go func() {
		line, _ := bufio.NewReader(a.stdin).ReadString('\n')
		answers <- line
	}()
	select {
	case <-a.ctx.Done():
		return false, a.ctx.Err()
	case line := <-answers:
		if line == "" || !isTerminal(a.stdin) {
			fmt.Fprintln(a.stderr)
		}
		if line == "" {
			return false, errNoAnswer
		}
		answer := strings.ToLower(strings.TrimSpace(line))
		return answer == "" || answer == "y" || answer == "yes", nil
	}
}

// checkBetween refuses a flag's number that is out of bounds.
func checkBetween(flag string, value, least, most int) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be from %d to %s, not %d", flag, least, text.Number(most), value)
	}
	return nil
}
