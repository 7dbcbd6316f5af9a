package history

import (
	"cmp"
	"slices"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/history/provenance"
)

// removal is a commit taking lines out of a file.
type removal struct {
	commit *graph.Commit
	path   graph.PathID
}

// removalIndex returns the index of a removal in r.removals, and adds it unless it is the latest.
func (r *replayer) removalIndex(commit *graph.Commit, path graph.PathID) int32 {
	if r.removals[len(r.removals)-1] != (removal{commit, path}) {
		r.removals = append(r.removals, removal{commit, path})
	}
	return int32(len(r.removals) - 1)
}

// recordRemovals notes who took lines out, given the lines that the commit added.
func (r *replayer) recordRemovals(commit *graph.Commit, added provenance.Range) {
	// A merge or a squash only carries out removals that somebody else decided on.
	decides := commit.Merged && !commit.IsMerge() && !r.mostlyRepeats(added)
	for _, removed := range r.table.Removed {
		if origin := r.table.Origin(removed.ID); decides || origin.Removal == 0 {
			origin.Removal = r.removalIndex(commit, removed.Path)
		}
	}
}

// recordOverwritten notes the lines that a merge drops because an earlier parent
// has the same text from another author.
func (r *replayer) recordOverwritten(commit *graph.Commit, path graph.PathID, overwritten, kept []provenance.ID) {
	for i, id := range overwritten {
		if id == 0 || id == kept[i] {
			continue
		}
		if origin := r.table.Origin(id); origin != r.table.Origin(kept[i]) && origin.Removal == 0 {
			origin.Removal = r.removalIndex(commit, path)
		}
	}
}

// recordDiscardedSides notes the lines that a merge drops by taking one side of
// a conflict whole. This has no effect on a line that survives elsewhere.
func (r *replayer) recordDiscardedSides(commit *graph.Commit) {
	for _, parent := range commit.Parents {
		var discarded []*graph.Change
		parent.Files().Differences(commit.Files(), func(old, kept *graph.Change) {
			if !r.versionOf(old).superseded && (kept == nil || kept.Version != old.Version) {
				discarded = append(discarded, old)
			}
		})
		// A tree's own order depends on what earlier runs left in the cache.
		slices.SortFunc(discarded, func(a, b *graph.Change) int { return cmp.Compare(r.Paths[a.Path], r.Paths[b.Path]) })
		for _, old := range discarded {
			for _, id := range r.linesOf(old) {
				if origin := r.table.Origin(id); origin.Removal == 0 {
					origin.Removal = r.removalIndex(commit, old.Path)
				}
			}
		}
	}
}
