package course

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/narrate"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// What a report says when the model has not worded all of it.

// FiguresComplete reports whether all of the team was counted, whatever became of the model's wording.
func (t *TeamReport) FiguresComplete() bool { return t.Complete || t.OnlyUnworded }

// NoteUnworded records that the model was not asked about a team.
func (t *TeamReport) NoteUnworded(reason string) {
	omission := narrate.Unworded("all texts", reason)
	whole := t.FiguresComplete()
	t.fail(omission.Subject, omission.Reason)
	t.OnlyUnworded = whole
}

// NoteUnworded records that a number of teams, which may be 0, are without the model's wording.
func (r *Report) NoteUnworded(teams int, reason string) {
	if teams > 0 {
		r.Complete = false
		r.Omit(narrate.Unworded("the texts of "+text.Count(teams, "team"), reason))
	}
}

// modelFailure returns why the model left some of a team's texts as the facts give them, or "".
func (t *TeamReport) modelFailure() string {
	for _, omission := range t.Omissions {
		if cause, _ := narrate.Cause(omission); cause != "" {
			return cause
		}
	}
	return ""
}

// ModelFailed reports whether the model left some of the team's texts as the facts give them.
func (t *TeamReport) ModelFailed() bool { return t.modelFailure() != "" }

// ModelFailure says, once for the whole course, that the model failed and why. It is empty if it did not.
func (r *Report) ModelFailure() string {
	teams := 0
	var reasons []string
	for i := range r.Teams {
		reason := r.Teams[i].modelFailure()
		if reason == "" {
			continue
		}
		teams++
		if !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	if teams == 0 {
		return ""
	}
	return fmt.Sprintf("The model failed on %s of %s: %s. The figures are not affected. "+
		"Run again to ask only for what is missing.", text.Number(teams), text.Count(len(r.Teams), "team"),
		strings.Join(reasons[:min(len(reasons), 2)], "; "))
}

// Byline says who wrote the summaries.
func (r *Report) Byline() string {
	missing := r.ModelFailure() != "" || slices.ContainsFunc(r.Omissions, func(omission report.Omission) bool {
		_, failed := narrate.Cause(omission)
		return failed
	})
	switch {
	case r.Model == nil:
		return "Summaries are written from the figures, without a model."
	case missing:
		return "Summaries are written from the figures, where " + r.Model.Name + " has given no wording."
	}
	return "Summaries are worded by " + r.Model.Name + ", and each claim is checked against the history."
}
