package course

import (
	"context"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/report"
)

const starterMissing = "the team has no such tag, branch or commit, so any starter code that it has may be credited"

// skipMissingStarters takes the course's starter revisions that a team lacks out of its input, with a note.
func skipMissingStarters(ctx context.Context, in *contrib.Input, team *TeamReport) error {
	missing, err := contrib.MissingStarters(ctx, *in)
	for _, revision := range missing {
		team.Omissions = append(team.Omissions, missingStarter(revision))
	}
	in.Starter = slices.DeleteFunc(slices.Clone(in.Starter), func(r string) bool { return slices.Contains(missing, r) })
	return err
}

func missingStarter(revision string) report.Omission {
	return report.Omission{Subject: "starter " + revision, Reason: starterMissing}
}

// noteUnknownStarters marks the teams as incomplete if none has one of the starter revisions, since that is a slip.
func noteUnknownStarters(revisions []string, teams []TeamReport, failures []error) {
	for _, revision := range revisions {
		known := false
		for i, team := range teams {
			known = known || failures[i] == nil && !slices.Contains(team.Omissions, missingStarter(revision))
		}
		for i := 0; !known && i < len(teams); i++ {
			teams[i].Complete, teams[i].OnlyUnworded = false, false
		}
	}
}

// hasUnknownStarter reports whether all teams lack one starter revision. The server stores
// each team's report before it knows of the others, so there noteUnknownStarters has not marked them.
func (r *Report) hasUnknownStarter() bool {
	return len(r.Teams) > 0 && slices.ContainsFunc(r.Teams[0].Omissions, func(omission report.Omission) bool {
		hasRevision := func(team TeamReport) bool { return !slices.Contains(team.Omissions, omission) }
		return omission.Reason == starterMissing && !slices.ContainsFunc(r.Teams, hasRevision)
	})
}
