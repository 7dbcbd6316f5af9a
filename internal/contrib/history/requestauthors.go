package history

import (
	"slices"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/identity"
)

// SoleAuthorSquashes returns the squashed pull requests whose commits all have one author.
func (h *History) SoleAuthorSquashes() []identity.Squash {
	heads := map[string]*graph.Commit{}
	for _, request := range h.Graph.Requests {
		heads[request.Number] = h.Graph.Commit(request.Commit)
	}
	var squashes []identity.Squash
	for _, c := range h.Commits {
		if !c.Merged || c.IsMerge() || c.Request() == "" {
			continue
		}
		if writer, found := soleAuthor(heads[c.Request()]); found {
			squashes = append(squashes, identity.Squash{
				Writer: writer, Opener: c.Author, NamesWriter: slices.Contains(c.CoAuthors, writer),
			})
		}
	}
	return squashes
}

// soleAuthor returns who wrote all the unmerged commits below head, merges aside.
func soleAuthor(head *graph.Commit) (author identity.Signature, found bool) {
	// Requests that are stacked on one long branch would each walk all of it.
	const maxCommits = 250
	for n, c := 0, head; c != nil && !c.Merged; n, c = n+1, c.FirstParent() {
		switch {
		case n == maxCommits, found && !c.IsMerge() && c.Author != author:
			return identity.Signature{}, false
		case !c.IsMerge():
			author, found = c.Author, true
		}
	}
	return author, found
}
