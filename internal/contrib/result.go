package contrib

import (
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/report"
)

// Result is the report on one team, worded from the facts alone.
type Result struct {
	Team Team
	// Complete is false when the history has gaps, or a model failed.
	Complete  bool
	Omissions []report.Omission
	// Corrections says how those of Input.Corrections fared that name something in the team's history.
	Corrections []correction.Outcome
	// Sprints is parallel to Input.Sprints. Weekly is empty unless Input asks for it.
	Sprints, Weekly []Period
	// Evidence is empty unless Input has a Model.
	Evidence TeamEvidence
}

// Omit records something that the reader should know was left out or is in doubt.
func (r *Result) Omit(subject, reason string) {
	r.Omissions = append(r.Omissions, report.Omission{Subject: subject, Reason: reason})
}

// Fail is Omit for something that leaves the report incomplete.
func (r *Result) Fail(subject, reason string) {
	r.Complete = false
	r.Omit(subject, reason)
}

// MaxWeeks is the most weeks of one team that get a report of their own.
const MaxWeeks = 53

// Period is the part of a team's report that was written in a week or a sprint. People, features and
// the fate of each line are those of the whole report, so periods that cover it add up to it.
type Period struct {
	// Team has no Files, Excluded or ledgers, which only the whole report has.
	Team Team
	// Evidence is parallel to Team.People. It is empty unless Input has a Model.
	Evidence []PersonEvidence
}
