package history

import (
	"iter"
	"runtime"
	"slices"

	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/contrib/identity"
)

// replayer applies commits in order, and so builds each version of each file as a list of lines.
// Whatever it keeps from one commit to the next belongs in its checkpoint.
type replayer struct {
	view
	// done counts the commits that were applied.
	done     int
	table    *provenance.Table
	versions []version
	// removals is what provenance.Line.Removal indexes. The first stands for none.
	removals []removal
	// squashed counts the lines of code that reached the default branch without their commit.
	squashed map[commitPair]int
	// sittings holds each author's latest.
	sittings map[identity.Signature]sitting
	pool     linePool
	// diffs is scratch space.
	diffs []*linediff.Result
}

func newReplayer(v view) *replayer {
	r := replayerFrom(v, 0)
	r.table = provenance.NewTable(diffsOf(v.commits))
	return r
}

// replayerFrom returns a replayer that is to go on after some commits. It lacks its table, and knows nothing of them.
func replayerFrom(v view, done int) *replayer {
	for _, commit := range v.commits {
		commit.LaterCoAuthors = nil
	}
	r := &replayer{
		view:     v,
		done:     done,
		removals: make([]removal, 1),
		squashed: map[commitPair]int{},
		sittings: map[identity.Signature]sitting{},
	}
	r.countUses()
	return r
}

// advance applies the commits up to end.
func (r *replayer) advance(end int) {
	for ; r.done < end; r.done++ {
		r.apply(r.commits[r.done])
	}
}

// finish frees the edits, once the table is finished and the graph saved.
func (r *replayer) finish() {
	const manyLines = 1 << 20
	r.graph.forgetEdits()
	r.pool = linePool{}
	// Counting needs as much again, and would otherwise take it before this is free.
	if len(r.table.Lines) > manyLines {
		runtime.GC()
	}
}

// sitting is commits that one author made in a row, with no long pause.
type sitting struct {
	last   *Commit
	sweeps provenance.Sweeps
}

// sweepsBefore returns the replacements of the sitting that a commit
// continues, since a find-and-replace may be committed file by file.
func (r *replayer) sweepsBefore(commit *Commit) provenance.Sweeps {
	const maxPause = 60 * 60
	current := r.sittings[commit.Author]
	if current.last == nil || current.last != commit.firstParent() || commit.Authored-current.last.Authored > maxPause {
		current.sweeps = provenance.Sweeps{}
	}
	r.sittings[commit.Author] = sitting{commit, current.sweeps}
	return current.sweeps
}

func diffsOf(commits []*Commit) iter.Seq[provenance.Diff] {
	return func(yield func(provenance.Diff) bool) {
		for _, commit := range commits {
			for i := range commit.changes {
				if !yield(provenance.Diff{Path: commit.changes[i].path, Result: commit.changes[i].diff}) {
					return
				}
			}
		}
	}
}

func (r *replayer) apply(commit *Commit) {
	r.listRemoved(commit)
	r.diffs = r.diffs[:0]
	for i := range commit.changes {
		r.diffs = append(r.diffs, commit.changes[i].diff)
	}
	r.table.BeginCommit(provenance.Commit{
		Author: commit.Author, Authored: commit.Authored, SelfIgnored: commit.selfIgnored,
		Diffs: r.diffs, Sweeps: r.sweepsBefore(commit),
	})

	added := provenance.Range{First: r.table.NextID()}
	for i := range commit.changes {
		if commit.changes[i].isBuilt() {
			r.buildVersion(commit, int32(i))
		}
	}
	added.End = r.table.NextID()

	r.recordRemovals(commit, added)
	if commit.Merged {
		r.recordMerged(commit, added)
	}
	if len(commit.CoAuthors) > 0 {
		r.shareCoAuthors(commit, added)
	}
	r.releaseVersions(commit)
	if commit.IsMerge() && commit.Merged {
		r.recordDiscardedSides(commit)
	}
}

// listRemoved gives the table the lines that a commit takes out.
func (r *replayer) listRemoved(commit *Commit) {
	table := r.table
	table.Removed = table.Removed[:0]
	remove := func(ids []provenance.ID, path PathID) {
		for _, id := range ids {
			if table.Lines[id].Class != Blank {
				table.Removed = append(table.Removed, provenance.RemovedLine{ID: id, Path: path})
			}
		}
	}
	renamed := map[PathID]bool{}
	for i := range commit.changes {
		file := &commit.changes[i]
		for _, from := range file.sources {
			if from.path != file.path {
				renamed[from.path] = true
			}
			if old, ok := r.sourceLines(commit, from); ok {
				for _, edit := range from.edits {
					remove(old[edit.OldStart:edit.OldStart+edit.OldLines], file.path)
				}
			}
		}
	}
	for i := range commit.changes {
		if old := commit.dropped(&commit.changes[i]); old != nil && !renamed[old.path] {
			remove(r.linesOf(old), old.path)
		}
	}
}

// sourceLines returns the lines of a commit's source. It has none to give if it was excluded under an earlier name.
func (r *replayer) sourceLines(commit *Commit, s source) (ids []provenance.ID, ok bool) {
	ids = r.linesOf(s.in(commit))
	if len(ids) != int(s.length) {
		return nil, false
	}
	return ids, true
}

// buildVersion gives one of a commit's changes its lines.
func (r *replayer) buildVersion(commit *Commit, index int32) {
	file := &commit.changes[index]
	traced := provenance.File{
		Path:    file.path,
		Diff:    file.diff,
		Lines:   r.pool.get(int(file.diff.Length)),
		Sources: len(file.sources),
		Edits:   file.firstEdits(),
	}
	if len(file.sources) > 0 {
		traced.OldLines, _ = r.sourceLines(commit, file.sources[0])
	}
	r.copyUnchanged(commit, index, traced.Lines)

	traced.Added.First = r.table.NextID()
	added := file.diff.Added
	for _, edit := range traced.Edits {
		for at := edit.NewStart; at < edit.NewStart+edit.NewLines; at++ {
			if traced.Lines[at] == 0 {
				traced.Lines[at] = r.table.Add(added[0], index, at)
				added = added[1:]
			}
		}
	}
	traced.Added.End = r.table.NextID()
	traced.Original = r.originalLines(commit, file)

	r.table.Trace(&traced)
	version := r.versionOf(file)
	version.added, version.lines = traced.Added, traced.Lines
}

// copyUnchanged fills in the lines that a change takes from its sources.
func (r *replayer) copyUnchanged(commit *Commit, index int32, ids []provenance.ID) {
	file := &commit.changes[index]
	// Later sources go first, so that earlier ones overwrite them.
	for _, from := range slices.Backward(file.sources) {
		old, ok := r.sourceLines(commit, from)
		for run := range linediff.Unchanged(from.edits, file.diff.Length) {
			if !ok {
				for at := run.New; at < run.New+run.Length; at++ {
					ids[at] = r.table.Add(linediff.Line{Kind: linediff.Generated}, index, at)
				}
				continue
			}
			target := ids[run.New : run.New+run.Length]
			if len(file.sources) > 1 {
				r.recordOverwritten(commit, file.path, target, old[run.Old:])
			}
			copy(target, old[run.Old:])
		}
	}
}

// originalLines returns the lines that the first copy of a commit added, if it wrote the same version of a file.
func (r *replayer) originalLines(commit *Commit, file *change) provenance.Range {
	if commit.CopyOf == nil {
		return provenance.Range{}
	}
	original := commit.CopyOf.files().get(file.path)
	if original == nil || original.blob != file.blob || original.identical {
		return provenance.Range{}
	}
	return r.versionOf(original).added
}
