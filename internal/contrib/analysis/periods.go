package analysis

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history/slab"
	"example.com/recount/internal/text"
)

// uncountedMembers returns the members as they are between identify and any counting.
func (t *tally) uncountedMembers() []member {
	members := make([]member, len(t.members))
	for i, m := range t.members {
		members[i] = *m
	}
	return members
}

// addPeriods reports on each sprint and each week. It must run last, since it counts into the same members and commits.
func (t *tally) addPeriods(ctx context.Context, uncounted []member) error {
	if t.in.Lines != "" { // the listing takes the report's place
		return nil
	}
	var windows []contrib.Window
	for _, sprint := range t.in.Sprints {
		windows = append(windows, t.sprintWindow(sprint))
	}
	if t.in.Weekly {
		windows = append(windows, t.weekWindows()...)
	}
	for i, window := range windows {
		if err := ctx.Err(); err != nil {
			return err
		}
		period := t.countPeriod(window, uncounted)
		if i < len(t.in.Sprints) {
			t.Sprints = append(t.Sprints, period)
		} else {
			t.Weekly = append(t.Weekly, period)
		}
	}
	return nil
}

func (t *tally) sprintWindow(sprint contrib.Sprint) contrib.Window {
	window := t.in.Window.Narrowed(sprint.Since, sprint.Until)
	cutShort := sprint.Since != "" && window.Since != sprint.Since || sprint.Until != "" && window.Until != sprint.Until
	switch {
	case window.IsEmpty():
		t.Omit("sprint "+sprint.Name, "it lies outside the report's dates, so nothing counts in it; widen them")
	case cutShort:
		t.Omit("sprint "+sprint.Name, "only its days within the report's dates count; widen them to count the rest")
	}
	return window
}

func (t *tally) weekWindows() []contrib.Window {
	weeks := t.Team.Weeks
	if extra := len(weeks) - contrib.MaxWeeks; extra > 0 {
		weeks = weeks[extra:]
		t.Omit("weekly reports", fmt.Sprintf(
			"only the last %d weeks have one, and %s before them do not; choose others with --since and --until",
			contrib.MaxWeeks, text.Count(extra, "week")))
	}
	var windows []contrib.Window
	for _, week := range weeks {
		monday, err := time.Parse(time.DateOnly, week.Start)
		if err != nil {
			t.Omit("weekly reports", fmt.Sprintf("the week of %s has none, since no clock that is right gives that date; "+
				"its work is in the whole report", week.Start))
			continue
		}
		windows = append(windows, t.in.Window.Narrowed(week.Start, monday.AddDate(0, 0, 6).Format(time.DateOnly)))
	}
	return windows
}

// countPeriod adds up again what the whole analysis found, for the commits of some days.
func (t *tally) countPeriod(window contrib.Window, uncounted []member) contrib.Period {
	for i, m := range t.members {
		*m = uncounted[i]
		m.lateCommits = 0
	}
	part := *t
	part.in.Window = window
	part.commits, part.pieces, part.pieceMemory = nil, nil, slab.Slab[piece]{}
	// Flags say by when work was not merged, which is the end of the whole report.
	part.Result = &contrib.Result{Team: contrib.Team{Name: t.Team.Name, Until: t.Team.Until, Unmatched: t.Team.Unmatched}}
	part.countCommits()
	part.countLines()
	part.countOtherWork()
	part.takeFeatures(t.pieces)
	part.addPeople()
	part.findDoubts()
	part.raiseFlags()
	part.addActivity()
	team := part.Team
	team.Since, team.Until = window.Since, window.Until
	team.Summary = contrib.TeamSummary(&team)
	team.Rewrites = slices.DeleteFunc(slices.Clone(t.Team.Rewrites), func(r contrib.Rewrite) bool {
		return window.Narrowed(r.Date, r.Date).IsEmpty()
	})
	return contrib.Period{Team: team, Evidence: part.Evidence.People}
}

// takeFeatures replaces a period's pieces with the same ones from the whole report, which have their features.
// Somebody wrote most of a feature in the period only if they did so without their other periods.
func (t *tally) takeFeatures(whole []*piece) {
	all, own := map[*featureWork]float64{}, map[featurePart]float64{}
	t.pieces = nil
	for _, original := range whole {
		all[original.feature] += original.Credited + original.Docs
		if original.commit.counts {
			own[featurePart{original.feature, original.member}] += original.Credited + original.Docs
			t.pieces = append(t.pieces, t.pieceMemory.New(*original))
		}
	}
	for _, p := range t.pieces {
		p.mainWriter = p.mainWriter && own[featurePart{p.feature, p.member}] > all[p.feature]/2
	}
	t.listFeatures()
}
