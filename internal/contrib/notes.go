package contrib

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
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
		t.Omit(s.name+": branch "+s.refs.Published[0].Name, "it holds a built site, so its commits are counted and its files are not")
	}
	pulled := 0
	for _, c := range s.history.Commits {
		if c.Pulled {
			pulled++
		}
	}
	if pulled > 0 {
		t.Omit(s.name+": lines owned", fmt.Sprintf("they leave out %s that reached %s in time and that a later `git pull` merge took off its first-parent line; credited lines include that work",
			text.Count(pulled, "commit"), s.refs.Default.Name))
	}
}

// checkStarter explains a report that starter code leaves empty. That may be a
// team that has not begun, unless the starter is a name that moves with the work.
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
			return fmt.Errorf("--starter %s takes in every commit of %s, so nothing could be credited; name the last commit of the starter code, by its id or a tag", t.in.Starter[moving], s.name)
		}
		t.Omit(s.name, fmt.Sprintf("--starter takes in every commit of %s, so nothing there is credited", branch))
	}
	return nil
}

// noteReassignedLines points out merged code that is credited to somebody else on the
// strength of an unmerged commit's dates alone, which git cannot vouch for.
func (t *tally) noteReassignedLines() {
	type handover struct {
		writer, carrier *member
		branch          string
	}
	for _, s := range t.sources {
		var firsts []history.Carried
		lines := map[handover]int{}
		key := func(c history.Carried) handover {
			return handover{t.bySignature[c.From.Author], t.bySignature[c.By.Author], c.Branch}
		}
		for _, carried := range s.history.Carried {
			from, by := t.byCommit[carried.From], t.byCommit[carried.By]
			if !from.counts || from.Starter || isSquash(by.Subject) || len(by.writers) == 0 || slices.Contains(by.writers, key(carried).writer) {
				continue
			}
			if lines[key(carried)] == 0 {
				firsts = append(firsts, carried)
			}
			lines[key(carried)] += carried.Lines
		}
		for _, first := range firsts {
			if h := key(first); lines[h] >= minReassignedLines {
				t.Omit(s.name+": branch "+h.branch, fmt.Sprintf("%s that %s committed to %s (first in %s) count for %s, whose unmerged commit %s has them with an earlier date; git cannot prove a date",
					text.Count(lines[h], "line"), h.carrier.Name, s.refs.Default.Name, git.Short(first.By.ID), h.writer.Name, git.Short(first.From.ID)))
			}
		}
	}
}

// isSquash recognises the subjects that git and GitHub give to a squashed branch.
func isSquash(subject string) bool {
	return strings.HasPrefix(strings.ToLower(subject), "squash") || strings.HasSuffix(subject, ")") && strings.Contains(subject, " (#")
}

// noteUnusedGlobs points out what is most likely a slip of the keyboard.
func (t *tally) noteUnusedGlobs() {
	for flag, globs := range map[string][]string{"--include": t.in.Include, "--exclude": t.in.Exclude} {
		for _, glob := range globs {
			used := false
			for _, s := range t.sources {
				for _, file := range s.history.Files {
					used = used || history.Matches(glob, file.Path)
				}
			}
			if !used {
				t.Omit(flag+" "+glob, "it matches no file of the default branch")
			}
		}
	}
}
