package history

import (
	"math/bits"
	"slices"

	"example.com/recount/internal/contrib/history/filefilter"
)

// lineID is a place in ledger.lines. The first is never used, so 0 is no line.
type lineID int32

// line is one line, as one commit put it into one file.
type line struct {
	freshLine
	// merged is set on an origin once the default branch has held it in any form.
	merged bool
	// reclassed marks a stand-in for a line that went into or out of a comment.
	reclassed bool
	// host marks an origin that others were joined to.
	host bool
	// commit put the line here; owner is the commit that git blame would name.
	commit, owner int32
	// change and at locate the line within its commit.
	change, at int32
	// joinedTo is the origin that took this origin in when lines were joined.
	joinedTo lineID
	// removal is the place of this origin's latest removal in ledger.removals, or 0.
	removal int32
	// previous and next are its latest neighbours that are not blank.
	previous, next lineID
	// olderHere and olderAnywhere chain the lines that have the same key.
	olderHere, olderAnywhere lineID
}

// removal is a commit taking lines out of a file.
type removal struct {
	commit *Commit
	path   pathID
}

// version is the content of a file at some commits.
type version struct {
	lines    []lineID
	excluded string
	// uses counts the changes yet to be replayed that start from it. The lines
	// of a version that is at no tip are let go after the last.
	uses int
	// superseded is true once the default branch has moved on from it knowingly.
	superseded bool
}

// ledger holds every line of a history.
type ledger struct {
	graph   *graph
	commits []*Commit
	lines   []line
	// origins gives, for each line, the line that first said the same: itself,
	// unless it was moved, copied, repeated or reformatted. Credit goes to
	// origins, each once.
	origins  []lineID
	removals []removal
	// removed holds the lines that the current commit takes out.
	removed []removedLine
	// spare holds the memory of versions that were let go, by the bits of its capacity.
	spare [33][][]lineID
	// carried counts the lines of code that reached the default branch without their commit.
	carried map[carriage]int
	matcher
}

type removedLine struct {
	id   lineID
	path pathID
}

func replay(g *graph, v view) *ledger {
	total, anchors := 1, 0
	for _, commit := range v.commits {
		for i := range commit.changes {
			total += len(commit.changes[i].fresh) + len(commit.changes[i].reclassed)
			for _, fresh := range commit.changes[i].fresh {
				if fresh.weight >= anchorWeight {
					anchors++
				}
			}
		}
		linkVersions(commit)
	}
	for _, tip := range slices.Concat([]*Commit{v.head}, v.pulled, v.tips) {
		var base tree
		if tip != v.head && v.head != nil {
			base = v.head.tree
		}
		if tip != nil {
			tip.tree.differences(base, func(file, _ *change) { file.version.uses++ })
		}
	}
	l := &ledger{graph: g, commits: v.commits, lines: make([]line, 1, total), origins: make([]lineID, 1, total), removals: make([]removal, 1),
		carried: map[carriage]int{}, matcher: newMatcher(total, anchors)}
	for _, commit := range v.commits {
		l.apply(commit)
	}
	return l
}

func linkVersions(commit *Commit) {
	for i := range commit.changes {
		if file := &commit.changes[i]; file.whole {
			file.version = file.sources[0].in(commit).version
		} else if file.blob != "" {
			file.version = &version{excluded: file.excluded}
		}
	}
	eachInput(commit, func(old *version) { old.uses++ })
}

// eachInput visits the versions whose lines a commit's changes read.
func eachInput(commit *Commit, visit func(*version)) {
	for i := range commit.changes {
		file := &commit.changes[i]
		if old := commit.dropped(file); old != nil {
			visit(old.version)
		}
		for _, from := range file.sources {
			if !file.whole {
				visit(from.in(commit).version)
			}
		}
	}
}

// dropped returns the file that a change deletes, or overwrites with an excluded one.
func (c *Commit) dropped(file *change) *change {
	if len(c.parents) != 1 || file.blob != "" && file.excluded == "" || file.excluded == filefilter.Missing {
		return nil
	}
	return c.parents[0].tree.get(file.path)
}

func (l *ledger) apply(commit *Commit) {
	l.collectRemoved(commit)
	l.begin()
	l.countSwaps(commit)
	firstNew := lineID(len(l.lines))
	for i := range commit.changes {
		if file := &commit.changes[i]; file.blob != "" && file.excluded == "" && !file.whole {
			l.write(commit, i)
		}
	}
	added := lineRange{firstNew, lineID(len(l.lines))}
	l.recordRemovals(commit, added)
	if len(commit.CoAuthors) > 0 {
		l.passOnCoAuthors(commit, added)
	}
	eachInput(commit, func(old *version) {
		old.superseded = old.superseded || commit.Merged
		if old.uses--; old.uses == 0 && old.superseded {
			l.release(old)
		}
	})
	if commit.IsMerge() && commit.Merged {
		l.recordDiscardedSides(commit)
	}
}

func (l *ledger) release(old *version) {
	if size := bits.Len(uint(cap(old.lines) - 1)); old.lines != nil {
		l.spare[size], old.lines = append(l.spare[size], old.lines), nil
	}
}

// newLines returns count zeros.
func (l *ledger) newLines(count int) []lineID {
	size := bits.Len(uint(max(count, 1) - 1))
	last := len(l.spare[size]) - 1
	if last < 0 {
		return make([]lineID, count, 1<<size)
	}
	ids := l.spare[size][last][:count]
	l.spare[size] = l.spare[size][:last]
	clear(ids)
	return ids
}

func (l *ledger) collectRemoved(commit *Commit) {
	l.removed = l.removed[:0]
	take := func(ids []lineID, path pathID) {
		for _, id := range ids {
			if l.lines[id].class != Blank {
				l.removed = append(l.removed, removedLine{id, path})
			}
		}
	}
	var renamed map[pathID]bool
	for i := range commit.changes {
		file := &commit.changes[i]
		for _, from := range file.sources {
			if from.path != file.path {
				if renamed == nil {
					renamed = map[pathID]bool{}
				}
				renamed[from.path] = true
			}
			if old := from.in(commit).version.lines; len(old) == int(from.length) {
				for _, edit := range from.edits {
					take(old[edit.OldStart:edit.OldStart+edit.OldLines], file.path)
				}
			}
		}
	}
	for i := range commit.changes {
		if old := commit.dropped(&commit.changes[i]); old != nil && !renamed[old.path] {
			take(old.version.lines, old.path)
		}
	}
}

// write builds the version of one change.
func (l *ledger) write(commit *Commit, index int) {
	file := &commit.changes[index]
	ids := l.newLines(int(file.length))
	add := func(at int32, content freshLine) {
		ids[at] = lineID(len(l.lines))
		by := int32(commit.Index)
		l.lines = append(l.lines, line{freshLine: content, commit: by, owner: by, change: int32(index), at: at})
		l.origins = append(l.origins, ids[at])
	}
	// Later sources go first, so that earlier ones overwrite them.
	var first []lineID
	for _, from := range slices.Backward(file.sources) {
		first = from.in(commit).version.lines
		for shared := range unchanged(from.edits, file.length) {
			if len(first) == int(from.length) {
				if len(file.sources) > 1 {
					l.recordShadowed(commit, file.path, ids[shared.after:shared.after+shared.length], first[shared.before:])
				}
				copy(ids[shared.after:shared.after+shared.length], first[shared.before:])
				continue
			}
			// The source was excluded under an earlier name, and has no lines to give.
			for at := shared.after; at < shared.after+shared.length; at++ {
				add(at, freshLine{fate: Generated})
			}
		}
	}
	firstFresh := lineID(len(l.lines))
	rest := file.fresh
	for _, edit := range file.firstEdits() {
		for at := edit.NewStart; at < edit.NewStart+edit.NewLines; at++ {
			if ids[at] == 0 {
				add(at, rest[0])
				rest = rest[1:]
			}
		}
	}
	fresh := lineRange{firstFresh, lineID(len(l.lines))}
	l.grow(len(l.lines) + len(file.reclassed))
	inherits := len(file.sources) > 0 && len(first) == int(file.sources[0].length)
	if inherits {
		l.inherit(file, first, ids, fresh)
	}
	l.match(file, ids, fresh)
	if inherits {
		l.matchRenamed(file, first, ids, fresh)
		l.followGuesses(file, first, ids, fresh, commit.disowned)
	}
	for id := fresh.first; id < fresh.end && commit.disowned; id++ {
		if l.lines[id].fate == Surviving {
			l.lines[id].fate = Reformatted
		}
	}
	for _, changed := range file.reclassed {
		copied := l.lines[ids[changed.at]]
		copied.class, copied.reclassed = changed.class, true
		l.origins = append(l.origins, l.origins[ids[changed.at]])
		ids[changed.at], l.lines = lineID(len(l.lines)), append(l.lines, copied)
	}
	l.index(file, ids, fresh)
	l.matchPasted(ids, fresh)
	file.version.lines = ids
}

// lineRange holds the lines from first up to end.
type lineRange struct{ first, end lineID }
