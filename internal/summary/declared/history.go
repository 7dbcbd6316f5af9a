package declared

import (
	"slices"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// history is the commits of a change, each after its parents.
type history struct {
	commits []*commit
	byID    map[string]*commit
	claimed map[*commit]bool
}

// readHistory reads the commits' messages and, where there is a repository, their parents
// and files. If git fails, the history is still of use.
func readHistory(changes *code.Diff) (*history, error) {
	h := &history{byID: map[string]*commit{}, claimed: map[*commit]bool{}}
	for _, original := range changes.Commits {
		c := readMessage(original)
		h.commits = append(h.commits, c)
		h.byID[c.ID] = c
	}
	repo := changes.Repo()
	span := changes.Range
	if len(h.commits) == 1 && span.HeadName != git.HeadWorktree && span.HeadName != git.HeadIndex {
		h.commits[0].paths = pathsOf(changes)
	}
	if repo == nil || span.HeadCommit == "" || len(h.commits) < 2 {
		return h, nil
	}
	var ordered []*commit
	query := git.LogQuery{
		Include: []string{span.HeadCommit}, Exclude: []string{span.Base},
		Files: true, NoMergeFiles: true, ParentsFirst: true,
	}
	err := repo.Log(query, func(entry *git.LogEntry) {
		c := h.byID[entry.ID]
		if c == nil {
			c = outsideCommit(entry)
			h.byID[c.ID] = c
		}
		c.parents = entry.Parents
		c.created = entry.Created
		for _, file := range entry.Files {
			c.paths = append(c.paths, file.Path)
		}
		ordered = append(ordered, c)
	})
	if err != nil {
		return h, err
	}
	h.commits = ordered
	h.claim(span.HeadCommit, nil)
	return h, nil
}

func pathsOf(changes *code.Diff) []string {
	var paths []string
	for _, file := range changes.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

// outsideCommit reads a commit that a limit on paths left out. A merge may still name the request of others.
func outsideCommit(entry *git.LogEntry) *commit {
	c := &commit{Commit: diff.Commit{ID: entry.ID}}
	if len(entry.Parents) > 1 {
		subject, body := git.SplitMessage(entry.Message)
		c = readMessage(diff.Commit{ID: entry.ID, Subject: subject, Body: body, Merge: true})
	}
	c.isOutside = true
	return c
}

// claim gives each commit that tip reaches to the innermost pull request that merged it.
// A branch's own line is claimed first, and its merges from the oldest on, so that a request
// does not take what it merged in from its target.
func (h *history) claim(tip string, request *commit) {
	var line []*commit
	for c := h.byID[tip]; c != nil && !h.claimed[c]; {
		h.claimed[c] = true
		line = append(line, c)
		if len(c.parents) == 0 {
			break
		}
		c = h.byID[c.parents[0]]
	}
	for _, c := range slices.Backward(line) {
		if request != nil {
			c.request = request
			request.members = append(request.members, c)
		}
		owner := request
		if c.isRequest {
			owner = c
		}
		for _, parent := range c.parents[min(len(c.parents), 1):] {
			h.claim(parent, owner)
		}
	}
}

// branchTitlePattern matches a title that only names a branch or says that branches meet.
var branchTitlePattern = text.LazyRegexp(`(?i)^(?:dev|develop(?:ment)?|main|master|next|stable|staging|beta)\W*$|` +
	`^(?:release|deploy|sync|merge|promote|backport)\b.*(?:\d\.\d|\b(?:dev|develop|main|master|staging|prod\w*)\b)`)

// isOneChange reports whether a merged request's title can stand for its commits. That
// of a release branch, or of any request that gathers other requests, cannot.
func (c *commit) isOneChange() bool {
	const maxCommits = 100
	requests := 0
	for _, member := range c.members {
		if member.isRequest && member.number != c.number {
			requests++
		}
	}
	_, _, title := cutLabels(withoutCredits(c.Subject))
	return title != "" && requests < 2 && len(c.members) <= maxCommits &&
		!branchTitlePattern().MatchString(title) && choreOfWords(title) != Release
}
