package analysis

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/git"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// minReassignedLines is how much code has to change hands for a note.
const minReassignedLines = 20

// maxListed is how many commits or requests a note names.
const maxListed = 3

// noteHistory says where a repository was not read as one might expect.
func (t *tally) noteHistory(s *source) {
	for _, note := range s.history.Notes {
		t.Omit(s.Name+": "+note.Subject, note.Reason)
	}
	if len(s.Refs.Published) > 0 {
		t.Omit(s.Name+": branch "+s.Refs.Published[0].Name,
			"it holds a built site, so its commits are counted and its files are not")
	}
	t.noteDelivered(s)
	t.noteRequests(s)
	pulled := 0
	for _, c := range s.history.Commits {
		if c.Pulled {
			pulled++
		}
	}
	if pulled > 0 {
		t.Omit(s.Name+": lines owned", fmt.Sprintf("they leave out %s that reached %s in time and that a later "+
			"`git pull` merge took off its first-parent line; credited lines include that work",
			text.Count(pulled, "commit"), s.Refs.Default.Name))
	}
}

func (t *tally) noteDelivered(s *source) {
	var names []string
	for _, branch := range s.Refs.Delivered {
		names = append(names, secret.Mask(branch.Name))
	}
	if len(names) > 0 {
		t.Omit(s.Name+": lines owned", fmt.Sprintf("they and the list of files cover %s alone; "+
			"credited lines also include %s", s.Refs.Default.Name, text.List(names)))
	}
}

// noteRequests names the pull requests that were left out, or says how to get those that a clone lacks.
func (t *tally) noteRequests(s *source) {
	var outside []string
	for _, request := range s.history.Graph.OutsideRequests {
		outside = append(outside, request.Number)
	}
	if len(outside) > 0 {
		first := s.history.Graph.OutsideRequests[0]
		t.Omit(s.Name+": pull requests", fmt.Sprintf("%s of people with no commit on any branch, never merged, "+
			"did not count (%s); to count one, make it a branch: git branch request-%s %s",
			text.Count(len(outside), "request"), text.ListSome(outside, maxListed), first.Number, first.Ref))
	}
	if len(s.Refs.Requests) > 0 || !strings.Contains(s.URL, "github") {
		return
	}
	traced := map[*graph.Commit]bool{}
	for _, link := range s.history.SquashLinks {
		traced[link.By] = true
	}
	squashes := 0
	for _, c := range s.history.Commits {
		if c.Merged && !c.Starter && !c.IsMerge() && c.Request() != "" && !traced[c] {
			squashes++
		}
	}
	if squashes > 0 {
		t.Omit(s.Name+": pull requests", fmt.Sprintf("this clone lacks them, so what looks squashed (%s) counts as "+
			"it was committed; to credit each author, run git fetch origin '+refs/pull/*/head:refs/pull/*/head'",
			text.Count(squashes, "commit")))
	}
}

// checkStarter explains a report in which everything is starter code. The team
// may not have begun. But if --starter names the default branch, that is a mistake.
func (t *tally) checkStarter() error {
	for _, s := range t.sources {
		if len(s.Refs.Starter) == 0 || s.history.Head == nil || !s.history.Head.Starter {
			continue
		}
		branch := s.Refs.Default.Name
		moving := slices.IndexFunc(t.in.Starter, func(revision string) bool {
			return slices.Contains([]string{branch, "HEAD"}, strings.TrimPrefix(revision, "origin/"))
		})
		if moving >= 0 && !slices.ContainsFunc(s.history.Commits, func(c *graph.Commit) bool { return !c.Starter }) {
			return fmt.Errorf("--starter %s takes in every commit of %s, so nothing could be credited; "+
				"name the last commit of the starter code, by its id or a tag", t.in.Starter[moving], s.Name)
		}
		t.Omit(s.Name, fmt.Sprintf("--starter takes in every commit of %s, so nothing there is credited", branch))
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
			from, by := &s.commits[link.From.Index], &s.commits[link.By.Index]
			if !from.counts || from.Starter || link.IsDeclared() {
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
			t.Omit(s.Name+": branch "+key.branch, fmt.Sprintf("%s that %s committed to %s (first in %s) count for %s, "+
				"whose unmerged commit %s has them with an earlier date; git cannot prove a date",
				text.Count(lines[key], "line"), key.committer.Name, s.Refs.Default.Name, git.Short(link.By.ID),
				key.credited.Name, git.Short(link.From.ID)))
		}
	}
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
