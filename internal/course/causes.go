package course

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// What fails for many teams at once, such as a git host, is one concern and not one for each.

// minAlike is how many teams it takes to be named together.
const minAlike = 3

var (
	// fetchFailure finds the host, git's words and the remedy in an error of Clones.
	fetchFailure = text.LazyRegexp(`could not fetch (?:\w+://)?(?:\S*@)?([^/:\s]+(?::\d+)?)\S* \((.*?)\); ([^;]*)`)
	// particulars are the parts of git's words that differ from one repository to the next.
	particulars = text.LazyRegexp(` '[^']*/[^']*'| after \d+ (ms|milliseconds)`)
)

// fetchCause returns why a fetch failed, in words that name no repository, or "" for any other reason.
func fetchCause(reason string) string {
	found := fetchFailure().FindStringSubmatch(reason)
	if found == nil {
		return ""
	}
	return fmt.Sprintf("Their repositories could not be fetched from %s (%s); %s.",
		found[1], particulars().ReplaceAllString(found[2], ""), strings.TrimSuffix(found[3], "."))
}

// commonFailures returns a concern for each cause that kept several teams from being fetched, and those teams.
func (r *Report) commonFailures() (concerns []Concern, covered map[string]bool) {
	var causes []string
	teams := map[string][]string{}
	add := func(team, reason string) {
		cause := fetchCause(reason)
		if cause == "" || slices.Contains(teams[cause], team) {
			return
		}
		if teams[cause] == nil {
			causes = append(causes, cause)
		}
		teams[cause] = append(teams[cause], team)
	}
	for _, failure := range r.Failed {
		add(failure.Name, failure.Reason)
	}
	for _, team := range r.Teams {
		for _, omission := range team.Omissions {
			add(team.Name, omission.Reason)
		}
	}
	covered = map[string]bool{}
	for _, cause := range causes {
		if len(teams[cause]) < minAlike {
			continue
		}
		sentence := cause + " Any figures that they have lack the newest work."
		concerns = append(concerns, teamConcern(text.ListSome(teams[cause], 6), FlagFailed, sentence))
		for _, team := range teams[cause] {
			covered[team] = true
		}
	}
	return concerns, covered
}
