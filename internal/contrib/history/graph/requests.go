package graph

import (
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// Request returns the number of the pull request whose squash the subject says this is, or "".
func (c *Commit) Request() string {
	rest, ok := strings.CutSuffix(c.Subject, ")")
	before := strings.TrimRight(rest, "0123456789")
	if !ok || !strings.HasSuffix(before, " (#") {
		return ""
	}
	return rest[len(before):]
}

// requestBranches returns the team's pull requests as branches, under their full names.
func (g *Graph) requestBranches() []Ref {
	var branches []Ref
	for _, request := range g.Requests {
		branches = append(branches, Ref{text.OneLine(request.Ref), request.Commit})
	}
	return branches
}

// withTeamRequests returns refs without the pull requests of outsiders, who are
// not to become members by proposing a change that the team never took.
func (g *Graph) withTeamRequests(refs *Refs) *Refs {
	kept := *refs
	kept.Requests = nil
	if len(refs.Requests) == 0 {
		return &kept
	}
	team := g.surveyBranches(kept.Tips())
	for _, request := range refs.Requests {
		head := g.byID[request.Commit]
		switch {
		case head == nil:
			g.missingRequests = append(g.missingRequests, request)
		case team.squashed[request.Number] || team.owns(head):
			kept.Requests = append(kept.Requests, request)
		default:
			g.OutsideRequests = append(g.OutsideRequests, request)
		}
	}
	g.Requests = kept.Requests
	return &kept
}

// branchWork is what a repository's branches hold.
type branchWork struct {
	commits map[*Commit]bool
	// people holds names and addresses in lower case, and squashed the numbers of pull requests.
	people, blobs, squashed map[string]bool
}

func (g *Graph) surveyBranches(tips []string) branchWork {
	work := branchWork{map[*Commit]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	visit := func(commit *Commit) bool {
		if commit == nil || work.commits[commit] {
			return false
		}
		work.commits[commit] = true
		work.squashed[commit.Request()] = true
		for _, who := range append(slices.Clip(commit.CoAuthors), commit.Author) {
			work.people[strings.ToLower(who.Name)] = who.Name != ""
			work.people[strings.ToLower(who.Email)] = who.Email != ""
		}
		for i := range commit.Changes {
			work.blobs[commit.Changes[i].Blob] = true
		}
		return true
	}
	for _, tip := range tips {
		walkAncestors(g.byID[tip], visit)
	}
	delete(work.blobs, "")
	return work
}

// owns reports whether a pull request is on a branch, has a commit by
// somebody who is, or wrote a version of a file that reached one.
func (w branchWork) owns(head *Commit) bool {
	if w.commits[head] {
		return true
	}
	for commit := head; commit != nil && !w.commits[commit]; commit = commit.FirstParent() {
		if w.people[strings.ToLower(commit.Author.Name)] || w.people[strings.ToLower(commit.Author.Email)] {
			return true
		}
		// A merge brings in the branches' own files.
		if !commit.IsMerge() && slices.ContainsFunc(commit.Changes, w.holds) {
			return true
		}
	}
	return false
}

func (w branchWork) holds(file Change) bool {
	return w.blobs[file.Blob]
}
