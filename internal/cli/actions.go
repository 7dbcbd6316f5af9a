package cli

import (
	"errors"
	"fmt"
	"os"

	"example.com/recount/internal/publish"
)

// maxStepSummary is GitHub's limit, past which a step's summary is dropped whole.
const maxStepSummary = 1 << 20

// showInActions writes the step's summary and, if there is no comment to show
// the findings, their annotations. The runner reads commands on stderr too,
// which leaves stdout to the report.
func (p *posting) showInActions(post *publish.Post, unposted bool) {
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		if err := appendStepSummary(path, post); err != nil {
			p.warnf("%v", fileError("GITHUB_STEP_SUMMARY", path, err))
		}
	}
	guard, inActions := p.stderr.(*publish.LogGuard)
	if !inActions || !unposted {
		return
	}
	fmt.Fprintf(guard.To, "::warning title=recount %s::No comment was posted. The report is in this run's summary.\n", post.Command)
	// Under --format github, the report is those annotations already.
	if _, guarded := p.stdout.(*publish.LogGuard); guarded || p.toFile() {
		fmt.Fprint(guard.To, post.Annotations())
	}
}

// appendStepSummary takes at most half of the room that is left, since the
// step's next command needs some too.
func appendStepSummary(path string, post *publish.Post) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil {
		if room := (maxStepSummary - int(info.Size())) / 2; room < publish.MinLimit {
			err = errors.New("the step's summary is full")
		} else {
			_, err = file.WriteString(post.Comment(room) + "\n")
		}
	}
	return errors.Join(err, file.Close())
}

// guardActionsLog keeps what is printed from running as a workflow command.
func (a *app) guardActionsLog() {
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		a.stdout, a.stderr = &publish.LogGuard{To: a.stdout}, &publish.LogGuard{To: a.stderr}
	}
}

// allowLogCommands lifts the guard from stdout, for a report that is made of
// workflow commands and escapes its own text.
func (a *app) allowLogCommands() {
	if guard, ok := a.stdout.(*publish.LogGuard); ok {
		a.stdout = guard.To
	}
}
