package history

import (
	"slices"

	"example.com/recount/internal/contrib/history/given"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/source/linescan"
)

// outline is what every run needs to know of a change. Its edits and
// its commit's tree take much more memory, and only the replay needs those.
type outline struct {
	// length counts the lines of the new version, and addedLines those that no source has.
	length, addedLines int32
	// writtenCode counts the added lines of code that reading took for new work.
	writtenCode int32
	// respaced counts the lines in which only white space changed.
	respaced int32
	// sameAs is the change that first wrote an identical file.
	sameAs *change
	// birth is set for a file that no parent has, under any name.
	birth *birth
}

// birth is what the content of a new file says of its origin.
type birth struct {
	clues given.Clues
	// fingerprint stands for the text, whatever its name, line ends and layout.
	// It is 0 for a file so short that two teams might write the same.
	fingerprint uint64
}

// outlineNewCommits runs once the new commits have their edits.
func (g *graph) outlineNewCommits() {
	madeFrom := map[PathID][]PathID{}
	for _, commit := range g.commits {
		if !commit.unread {
			continue
		}
		for i := range commit.changes {
			file := &commit.changes[i]
			if _, known := madeFrom[file.path]; !known {
				madeFrom[file.path] = g.idsOf(given.SourcesOf(g.paths[file.path]))
			}
			file.setOutline(commit, madeFrom[file.path])
		}
	}
}

// idsOf leaves out the paths that no commit has.
func (g *graph) idsOf(paths []string) (ids []PathID) {
	for _, path := range paths {
		if id, exists := g.pathIDs[path]; exists {
			ids = append(ids, id)
		}
	}
	return ids
}

func (c *change) setOutline(commit *Commit, madeFrom []PathID) {
	c.length, c.addedLines, c.respaced = c.diff.Length, int32(len(c.diff.Added)), c.diff.Respaced
	for _, line := range c.diff.Added {
		if line.Kind == linediff.Written && line.Class.IsCode() {
			c.writtenCode++
		}
	}
	c.rendered = slices.ContainsFunc(madeFrom, func(id PathID) bool {
		source := commit.files().get(id)
		return source != nil && (len(c.sources) == 0 || source != commit.parents[0].files().get(id))
	})
	if c.identical {
		c.sameAs = c.sources[0].in(commit).original()
	}
	hasPath := func(parent *Commit) bool { return parent.files().get(c.path) != nil }
	if c.blob == "" || len(c.sources) > 0 || slices.ContainsFunc(commit.parents, hasPath) {
		c.birth = nil
		return
	}
	if c.birth == nil {
		c.birth = &birth{}
	}
	c.birth.fingerprint = fingerprintOf(c.diff.Added)
}

// original returns the change that first wrote this version of a file.
func (c *change) original() *change {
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
