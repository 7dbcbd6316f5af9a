package contrib

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// minReassignedLines is how much code has to change hands for a note.
const minReassignedLines = 20

// noteHistory says where a repository was not read as one might expect.
func (t *tally) noteHistory(s *source) {
	for _, note := range s.history.Notes {
		t.Omit(s.name+": "+note.Subject, note.Reason)
	}
	if len(s.refs.Published) > 0 {
		t.Omit(s.name+": branch "+s.refs.Published[0].Name,
			"it holds a built site, so its commits are counted and its files are not")
	}
	pulled := 0
	for _, c := range s.history.Commits {
		if c.Pulled {
			pulled++
		}
	}
	if pulled > 0 {
		t.Omit(s.name+": lines owned", fmt.Sprintf("they leave out %s that reached %s in time and that a later "+
			"`git pull` merge took off its first-parent line; credited lines include that work",
			text.Count(pulled, "commit"), s.refs.Default.Name))
	}
}

// checkStarter explains a report in which everything is starter code. The team
// may not have begun. But if --starter names the default branch, that is a mistake.
func (t *tally) checkStarter() error {
	for _, s := range t.sources {
		if len(s.refs.Starter) == 0 || s.history.Head == nil || !s.history.Head.Starter {
			continue
		}
		branch := s.refs.Default.Name
		moving := slices.IndexFunc(t.in.Starter, func(revision string) bool {
			return slices.Contains([]string{branch, "HEAD"}, strings.TrimPrefix(revision, "origin/"))
		})
		if moving >= 0 && !slices.ContainsFunc(s.history.Commits, func(c *history.Commit) bool { return !c.Starter }) {
			return fmt.Errorf("--starter %s takes in every commit of %s, so nothing could be credited; "+
				"name the last commit of the starter code, by its id or a tag", t.in.Starter[moving], s.name)
		}
		t.Omit(s.name, fmt.Sprintf("--starter takes in every commit of %s, so nothing there is credited", branch))
	}
	return nil
}

// noteReassignedLines points out merged code that is credited to somebody other
// than who committed it, only because their unmerged commit has an earlier date.
// Anybody can set a commit's date.
func (t *tally) noteReassignedLines() {
	type reassignment struct {
		credited, committer *member
		branch              string
	}
	keyOf := func(link history.SquashLink) reassignment {
		return reassignment{t.bySignature[link.From.Author], t.bySignature[link.By.Author], link.Branch}
	}
	for _, s := range t.sources {
		var firstLinks []history.SquashLink
		lines := map[reassignment]int{}
		for _, link := range s.history.SquashLinks {
			key := keyOf(link)
			from, by := t.byCommit[link.From], t.byCommit[link.By]
			if !from.counts || from.Starter || isSquash(by.Subject) {
				continue
			}
			if len(by.writers) == 0 || slices.Contains(by.writers, key.credited) {
				continue
			}
			if lines[key] == 0 {
				firstLinks = append(firstLinks, link)
			}
			lines[key] += link.Lines
		}
		for _, link := range firstLinks {
			key := keyOf(link)
			if lines[key] < minReassignedLines {
				continue
			}
			t.Omit(s.name+": branch "+key.branch, fmt.Sprintf("%s that %s committed to %s (first in %s) count for %s, "+
				"whose unmerged commit %s has them with an earlier date; git cannot prove a date",
				text.Count(lines[key], "line"), key.committer.Name, s.refs.Default.Name, git.Short(link.By.ID),
				key.credited.Name, git.Short(link.From.ID)))
		}
	}
}

// isSquash recognises the subjects that git and GitHub give to a squashed branch.
func isSquash(subject string) bool {
	endsWithPullRequest := strings.HasSuffix(subject, ")") && strings.Contains(subject, " (#")
	return endsWithPullRequest || strings.HasPrefix(strings.ToLower(subject), "squash")
}

// noteUnusedGlobs points out what is most likely a typing error.
func (t *tally) noteUnusedGlobs() {
	for flag, globs := range map[string][]string{"--include": t.in.Include, "--exclude": t.in.Exclude} {
		for _, glob := range globs {
			used := false
			for _, s := range t.sources {
				for _, file := range s.history.Files {
					used = used || filefilter.Matches(glob, file.Path)
				}
			}
			if !used {
				t.Omit(flag+" "+glob, "it matches no file of the default branch")
			}
		}
	}
}
