package cienv

import (
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/recount/internal/publish"
	"example.com/recount/internal/userfile"
)

// maxStepSummary is GitHub's limit, past which a step's summary is dropped whole.
const maxStepSummary = 1 << 20

// InActions reports whether GitHub Actions reads the run's output, and so would
// run any workflow command in it.
func InActions(getenv func(name string) string) bool { return getenv("GITHUB_ACTIONS") == "true" }

// ActionsLog is how a run sends workflow commands to GitHub Actions.
type ActionsLog struct {
	// Commands is unguarded stderr, which leaves stdout to the report. It is nil
	// outside Actions.
	Commands io.Writer
	// HasAnnotations says that the report itself went to the log as annotations.
	HasAnnotations bool
}

// showInActions writes the step's summary and, if there is no comment to show the
// findings, their annotations.
func (r *Run) showInActions(post *publish.Post, noComment bool) {
	if !r.pull.forge.UsesActions {
		return
	}
	if path := r.env.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		if err := appendStepSummary(path, post); err != nil {
			r.env.warnf("%v", userfile.Error("GITHUB_STEP_SUMMARY", path, err))
		}
	}
	log := r.env.Log
	if log.Commands == nil || !noComment {
		return
	}
	const warning = "::warning title=recount %s::No comment was posted. The report is in this run's summary.\n"
	fmt.Fprintf(log.Commands, warning, post.Command)
	if !log.HasAnnotations {
		fmt.Fprint(log.Commands, post.Annotations())
	}
}

// appendStepSummary takes at most half of the room that is left, since the
// step's next command needs some too.
func appendStepSummary(path string, post *publish.Post) (err error) {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	room := (maxStepSummary - int(info.Size())) / 2
	if room < publish.MinLimit {
		return errors.New("the step's summary is full")
	}
	_, err = file.WriteString(post.Comment(room) + "\n")
	return err
}
