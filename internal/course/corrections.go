package course

import (
	"slices"

	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/report"
)

// noteMatched records the corrections that matched something in a team.
func (r *runner) noteMatched(indexes []int) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.matched = append(r.matched, indexes...)
}

// noteUnmatched names the corrections that matched nothing in any team. They leave the
// report incomplete, unless they are for another team than the only one of the run.
func (r *runner) noteUnmatched(result *Report) {
	for i, c := range r.Input.Corrections {
		if slices.Contains(r.matched, i) {
			continue
		}
		reason, mistake := r.whyUnmatched(c, result)
		result.Omit(report.Omission{Subject: c.Label(), Reason: reason})
		if mistake {
			result.Complete = false
			result.BadCorrections = append(result.BadCorrections, c.Errorf("%s", reason))
		}
	}
}

func (r *runner) whyUnmatched(c correction.Correction, result *Report) (reason string, mistake bool) {
	unread := slices.ContainsFunc(result.Failed, func(team Failure) bool { return c.IsFor(team.Name) })
	read := slices.ContainsFunc(result.Teams, func(team TeamReport) bool { return c.IsFor(team.Name) })
	switch {
	case unread:
		return "it was not applied; it may be for a team that could not be read", false
	case !read && len(r.Teams) == 1 && r.Teams[0].Name == "":
		return "it was not applied, since it is for the team " + c.Team + " and this one is called " +
			result.Teams[0].Name + "; if it is for this one, remove its team, or run with --teams", false
	}
	return c.Unmatched(), true
}
