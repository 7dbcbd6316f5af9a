package course

import (
	"slices"

	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/report"
)

// noteCorrections records how the corrections fared in a team.
func (r *runner) noteCorrections(outcomes []correction.Outcome) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for _, outcome := range outcomes {
		r.corrections[outcome.Index] = append(r.corrections[outcome.Index], outcome)
	}
}

// noteUnapplied names the corrections that were applied in no team, unless a team's report has done so.
func (r *runner) noteUnapplied(result *Report) {
	for i, c := range r.Input.Corrections {
		named := false
		for _, outcome := range r.corrections[i] {
			named = named || !outcome.Foreign
			if outcome.Problem != "" && !outcome.Foreign {
				result.BadCorrections = append(result.BadCorrections, c.Errorf("%s", outcome.Problem))
			}
		}
		if named {
			continue
		}
		reason, mistake := r.whyUnapplied(c, r.corrections[i], result)
		result.Omit(report.Omission{Subject: c.Label(), Reason: "it was not applied: " + reason})
		if mistake {
			result.Complete = false
			result.BadCorrections = append(result.BadCorrections, c.Errorf("%s", reason))
		}
	}
}

// whyUnapplied takes the outcomes in the teams that have the correction's commit or path, and lack its people.
func (r *runner) whyUnapplied(
	c correction.Correction, foreign []correction.Outcome, result *Report,
) (reason string, mistake bool) {
	unread := slices.ContainsFunc(result.Failed, func(team Failure) bool { return c.IsFor(team.Name) })
	read := slices.ContainsFunc(result.Teams, func(team TeamReport) bool { return c.IsFor(team.Name) })
	switch {
	case unread:
		return "it may be for a team that could not be read", false
	case len(foreign) == 1:
		return foreign[0].Problem, true
	case len(foreign) > 1:
		return "no team that has its commit or path has all the people in its credit; check their addresses", true
	case !read && len(result.Teams) == 1 && r.Teams[0].Name == "":
		// A course's file may be used to look into one of its teams.
		return "it is for the team " + c.Team + " and this one is called " + result.Teams[0].Name +
			"; if it is for this one, remove its team, or run with --teams", false
	case !read:
		return "no team is called " + c.Team + "; write it as in the list of teams", true
	}
	return c.Unmatched(), true
}
