package history

import (
	"iter"
	"runtime"
	"slices"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/contrib/identity"
)

// replayer applies commits in order, and so builds each version of each file as a list of lines.
// Whatever it keeps from one commit to the next belongs in its checkpoint.
type replayer struct {
	graph.View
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

func newReplayer(v graph.View) *replayer {
	r := replayerFrom(v, 0)
	r.table = provenance.NewTable(diffsOf(v.Commits))
	return r
}

// replayerFrom returns a replayer that is to go on after some commits. It lacks its table, and knows nothing of them.
func replayerFrom(v graph.View, done int) *replayer {
	for _, commit := range v.Commits {
		commit.LaterCoAuthors = nil
	}
	r := &replayer{
		View:     v,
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
		r.apply(r.Commits[r.done])
	}
}

// finish frees the edits, once the table is finished and the graph saved.
func (r *replayer) finish() {
	const manyLines = 1 << 20
	r.Graph.ForgetEdits()
	r.pool = linePool{}
	// Counting needs as much again, and would otherwise take it before this is free.
	if len(r.table.Lines) > manyLines {
		runtime.GC()
	}
}

// sitting is commits that one author made in a row, with no long pause.
type sitting struct {
	last   *graph.Commit
	sweeps provenance.Sweeps
}

// sweepsBefore returns the replacements of the sitting that a commit
// continues, since a find-and-replace may be committed file by file.
func (r *replayer) sweepsBefore(commit *graph.Commit) provenance.Sweeps {
	const maxPause = 60 * 60
	current := r.sittings[commit.Author]
	if current.last == nil || current.last != commit.FirstParent() || commit.Authored-current.last.Authored > maxPause {
		current.sweeps = provenance.Sweeps{}
	}
	r.sittings[commit.Author] = sitting{commit, current.sweeps}
	return current.sweeps
}

func diffsOf(commits []*graph.Commit) iter.Seq[provenance.Diff] {
	return func(yield func(provenance.Diff) bool) {
		for _, commit := range commits {
			for i := range commit.Changes {
				if !yield(provenance.Diff{Path: commit.Changes[i].Path, Result: commit.Changes[i].Diff}) {
					return
				}
			}
		}
	}
}

func (r *replayer) apply(commit *graph.Commit) {
	r.listRemoved(commit)
	r.diffs = r.diffs[:0]
	for i := range commit.Changes {
		r.diffs = append(r.diffs, commit.Changes[i].Diff)
	}
	r.table.BeginCommit(provenance.Commit{
		Author: commit.Author, Authored: commit.Authored, SelfIgnored: commit.SelfIgnored,
		Diffs: r.diffs, Sweeps: r.sweepsBefore(commit),
	})

	added := provenance.Range{First: r.table.NextID()}
	for i := range commit.Changes {
		if commit.Changes[i].IsBuilt() {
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
func (r *replayer) listRemoved(commit *graph.Commit) {
	table := r.table
	table.Removed = table.Removed[:0]
	remove := func(ids []provenance.ID, path graph.PathID) {
		for _, id := range ids {
			if table.Lines[id].Class != Blank {
				table.Removed = append(table.Removed, provenance.RemovedLine{ID: id, Path: path})
			}
		}
	}
	renamed := map[graph.PathID]bool{}
	for i := range commit.Changes {
		file := &commit.Changes[i]
		for _, from := range file.Sources {
			if from.Path != file.Path {
				renamed[from.Path] = true
			}
			if old, ok := r.sourceLines(commit, from); ok {
				for _, edit := range from.Edits {
					remove(old[edit.OldStart:edit.OldStart+edit.OldLines], file.Path)
				}
			}
		}
	}
	for i := range commit.Changes {
		if old := commit.Dropped(&commit.Changes[i]); old != nil && !renamed[old.Path] {
			remove(r.linesOf(old), old.Path)
		}
	}
}

// sourceLines returns the lines of a commit's source. It has none to give if it was excluded under an earlier name.
func (r *replayer) sourceLines(commit *graph.Commit, s graph.Source) (ids []provenance.ID, ok bool) {
	ids = r.linesOf(s.In(commit))
	if len(ids) != int(s.Length) {
		return nil, false
	}
	return ids, true
}

// buildVersion gives one of a commit's changes its lines.
func (r *replayer) buildVersion(commit *graph.Commit, index int32) {
	file := &commit.Changes[index]
	traced := provenance.File{
		Path:    file.Path,
		Diff:    file.Diff,
		Lines:   r.pool.get(int(file.Diff.Length)),
		Sources: len(file.Sources),
		Edits:   file.FirstEdits(),
	}
	if len(file.Sources) > 0 {
		traced.OldLines, _ = r.sourceLines(commit, file.Sources[0])
	}
	r.copyUnchanged(commit, index, traced.Lines)

	traced.Added.First = r.table.NextID()
	added := file.Diff.Added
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
func (r *replayer) copyUnchanged(commit *graph.Commit, index int32, ids []provenance.ID) {
	file := &commit.Changes[index]
	// Later sources go first, so that earlier ones overwrite them.
	for _, from := range slices.Backward(file.Sources) {
		old, ok := r.sourceLines(commit, from)
		for run := range linediff.Unchanged(from.Edits, file.Diff.Length) {
			if !ok {
				for at := run.New; at < run.New+run.Length; at++ {
					ids[at] = r.table.Add(linediff.Line{Kind: linediff.Generated}, index, at)
				}
				continue
			}
			target := ids[run.New : run.New+run.Length]
			if len(file.Sources) > 1 {
				r.recordOverwritten(commit, file.Path, target, old[run.Old:])
			}
			copy(target, old[run.Old:])
		}
	}
}

// originalLines returns the lines that the first copy of a commit added, if it wrote the same version of a file.
func (r *replayer) originalLines(commit *graph.Commit, file *graph.Change) provenance.Range {
	if commit.CopyOf == nil {
		return provenance.Range{}
	}
	original := commit.CopyOf.Files().Get(file.Path)
	if original == nil || original.Blob != file.Blob || original.Identical {
		return provenance.Range{}
	}
	return r.versionOf(original).added
}
