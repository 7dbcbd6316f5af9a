package graph

import (
	"slices"

	"example.com/recount/internal/contrib/history/given"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/source/linescan"
)

// outline is what every run needs to know of a change. Its edits and
// its commit's tree take much more memory, and only the replay needs those.
type outline struct {
	// Length counts the lines of the new version, and AddedLines those that no source has.
	Length, AddedLines int32
	// WrittenCode counts the added lines of code that reading took for new work.
	WrittenCode int32
	// Respaced counts the lines in which only white space changed.
	Respaced int32
	// sameAs is the change that first wrote an identical file.
	sameAs *Change
	// Birth is set for a file that no parent has, under any name.
	Birth *birth
}

// birth is what the content of a new file says of its origin.
type birth struct {
	Clues given.Clues
	// Fingerprint stands for the text, whatever its name, line ends and layout.
	// It is 0 for a file so short that two teams might write the same.
	Fingerprint uint64
}

// outlineNewCommits runs once the new commits have their edits.
func (g *Graph) outlineNewCommits() {
	madeFrom := map[PathID][]PathID{}
	for _, commit := range g.commits {
		if !commit.unread {
			continue
		}
		for i := range commit.Changes {
			file := &commit.Changes[i]
			if _, known := madeFrom[file.Path]; !known {
				madeFrom[file.Path] = g.idsOf(given.SourcesOf(g.paths[file.Path]))
			}
			file.setOutline(commit, madeFrom[file.Path])
		}
	}
}

// idsOf leaves out the paths that no commit has.
func (g *Graph) idsOf(paths []string) (ids []PathID) {
	for _, path := range paths {
		if id, exists := g.pathIDs[path]; exists {
			ids = append(ids, id)
		}
	}
	return ids
}

func (c *Change) setOutline(commit *Commit, madeFrom []PathID) {
	c.Length, c.AddedLines, c.Respaced = c.Diff.Length, int32(len(c.Diff.Added)), c.Diff.Respaced
	for _, line := range c.Diff.Added {
		if line.Kind == linediff.Written && line.Class.IsCode() {
			c.WrittenCode++
		}
	}
	c.Rendered = slices.ContainsFunc(madeFrom, func(id PathID) bool {
		source := commit.Files().Get(id)
		return source != nil && (len(c.Sources) == 0 || source != commit.Parents[0].Files().Get(id))
	})
	if c.Identical {
		c.sameAs = c.Sources[0].In(commit).Original()
	}
	hasPath := func(parent *Commit) bool { return parent.Files().Get(c.Path) != nil }
	if c.Blob == "" || len(c.Sources) > 0 || slices.ContainsFunc(commit.Parents, hasPath) {
		c.Birth = nil
		return
	}
	if c.Birth == nil {
		c.Birth = &birth{}
	}
	c.Birth.Fingerprint = fingerprintOf(c.Diff.Added)
}

// Original returns the change that first wrote this version of a file.
func (c *Change) Original() *Change {
	if c.sameAs != nil {
		return c.sameAs
	}
	return c
}

func fingerprintOf(added []linediff.Line) uint64 {
	const minLines, prime = 10, 1099511628211
	var sum uint64
	lines := 0
	for _, line := range added {
		if line.Class > linescan.Comment && line.Kind != linediff.Unknown {
			sum = (sum ^ line.Key) * prime
			lines++
		}
	}
	if lines < minLines {
		return 0
	}
	return sum
}
