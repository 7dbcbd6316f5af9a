package history

import (
	"cmp"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/contrib/history/slab"
)

// countRest counts the origins that no tip has and the lines that were never
// new work, lists the changes to excluded files, and gives each commit its Additions.
func (c *counter) countRest() {
	var memory slab.Slab[Addition]
	var additions []Addition
	c.h.additions = make([][]Addition, 0, len(c.Commits))
	// The table holds lines in the order of their commits and changes.
	lines := provenance.Range{End: 1}
	for _, commit := range c.Commits {
		additions = additions[:0]
		for i := range commit.Changes {
			file := &commit.Changes[i]
			lines.First = lines.End
			for lines.End < c.table.NextID() && c.isNextOf(lines.End, commit, i) {
				lines.End++
			}
			c.forgetKeys()
			if c.excludedAs[file.Path] == "" {
				c.countRestOf(commit, file, lines)
			}
			if file.Blob != "" && !commit.IsMerge() && !commit.Boundary {
				c.countUncredited(commit, file)
			}
			additions = c.appendAdditions(additions, file, lines)
		}
		c.h.additions = append(c.h.additions, memory.Clone(additions))
	}
}

// isNextOf reports whether a line of the table belongs to a change. A reclassified
// entry names the commit of the line that it stands for, and belongs wherever it is.
func (c *counter) isNextOf(id provenance.ID, commit *graph.Commit, change int) bool {
	line := &c.table.Lines[id]
	return line.Is(provenance.Reclassified) || int(line.Commit) == commit.Index && int(line.Change) == change
}

// forgetKeys keeps the look-up small and quick: no two changes share a Work of the rest.
func (c *counter) forgetKeys() {
	const few = 8
	if len(c.byKey) > few {
		c.byKey = map[WorkKey]WorkIndex{}
	}
	clear(c.byKey)
}

func (c *counter) countRestOf(commit *graph.Commit, file *graph.Change, lines provenance.Range) {
	var blob int32
	for id := lines.First; id < lines.End; id++ {
		line := &c.table.Lines[id]
		if line.Class == Blank || line.Is(provenance.Reclassified) || c.workOf[id] != NoWork {
			continue
		}
		key := plainKey(commit, file, line.Class, cmp.Or(fateOfKind[line.Kind], c.given[file.Version]))
		if !c.isWork(id) {
			c.workOf[id] = c.add(key, 1, noLine)
			continue
		}
		if blob == 0 {
			blob = c.addBlob(file)
		}
		key.blob, key.Fate = blob, Removed
		if !line.Is(provenance.Merged) {
			key.Fate, key.tip = Abandoned, key.Commit
		}
		if key.removal = c.removalOf(id); key.removal != 0 {
			removal := c.removals[key.removal]
			key.Path, key.RemovedBy = removal.path, CommitIndex(removal.commit.Index)
		}
		if c.excludedAs[key.Path] == "" {
			c.workOf[id] = c.add(key, 1, line.At)
		}
	}
}

// plainKey is for lines that are in no version, on no branch, and that nobody removed.
func plainKey(commit *graph.Commit, file *graph.Change, class Class, fate Fate) WorkKey {
	return WorkKey{
		Commit: CommitIndex(commit.Index), Path: file.Path, Class: class, Fate: fate, RemovedBy: NoCommit, tip: NoCommit,
	}
}

// removalOf returns the index in removals of what took a line out, or 0.
func (c *counter) removalOf(id provenance.ID) int32 {
	return cmp.Or(c.table.Lines[c.followJoins(id)].Removal, c.table.Lines[id].Removal)
}

// countUncredited counts a change of white space or a renamed file, or lists a change to an excluded file.
func (c *counter) countUncredited(commit *graph.Commit, file *graph.Change) {
	reason := c.excluded(file)
	switch {
	case reason != "":
		c.h.Skipped = append(c.h.Skipped, Skipped{
			Commit: commit, Path: file.Path, Reason: reason, Blob: file.Blob,
			Given: c.excludedAs[file.Path] != "" || c.given[file.Version] != 0,
		})
	case file.Respaced > 0:
		c.add(plainKey(commit, file, Logic, Reformatted), file.Respaced, noLine)
	case file.Identical && file.Sources[0].Path != file.Path:
		c.add(plainKey(commit, file, Logic, Moved), 0, noLine)
	}
}
