package narrate

import (
	"cmp"
	"maps"
	"slices"

	"example.com/recount/internal/contrib"
)

// wordPeriods rewords the sprints and then the weeks. The latest go first, in case the budget does not reach all.
func (n *narrator) wordPeriods() {
	for i := range slices.Backward(n.Sprints) {
		n.wordPeriod(&n.Sprints[i], cmp.Or(n.in.Sprints[i].Text, n.in.Sprint))
	}
	for i := range slices.Backward(n.Weekly) {
		n.wordPeriod(&n.Weekly[i], n.in.Sprint)
	}
}

// wordPeriod builds on the whole report's descriptions of files, and counts failures with it.
func (n *narrator) wordPeriod(period *contrib.Period, instructions string) {
	result := contrib.Result{Team: period.Team, Evidence: n.Evidence}
	result.Team.Repos, result.Team.Files = n.Team.Repos, n.Team.Files
	result.Evidence.People = period.Evidence
	in := n.in
	in.Sprint = instructions
	part := newNarrator(n.ctx, in, &result)
	part.repos, part.private, part.failed = n.repos, n.private, n.failed
	part.unfinished = maps.Clone(n.unfinished)
	part.describeContributions()
	part.writeSummaries()
	period.Team.Summary, period.Team.People = result.Team.Summary, result.Team.People
	n.drop(result.Team.Dropped...)
	for _, omission := range result.Omissions {
		if !slices.Contains(n.Omissions, omission) {
			n.Omit(omission.Subject, omission.Reason)
		}
	}
}
