package history

// carriage is a merged commit bringing in what an unmerged one wrote.
type carriage struct{ from, by *Commit }

// recordRemovals notes who took lines out, given the lines that the commit added.
func (l *ledger) recordRemovals(commit *Commit, added lineRange) {
	repeated, written := 0, 0
	for _, own := range l.lines[added.first:added.end] {
		if own.reclassed || own.class == Blank {
			continue
		}
		if written++; own.fate == Repeated {
			repeated++
		}
	}
	// A merge or a squash carries out removals that somebody else decided on.
	decides := commit.Merged && !commit.IsMerge() && repeated*2 <= written
	for _, gone := range l.removed {
		if origin := &l.lines[l.origins[gone.id]]; decides || origin.removal == 0 {
			origin.removal = l.removalBy(commit, gone.path)
		}
	}
	for id := added.first; id < added.end && commit.Merged; id++ {
		if origin := &l.lines[l.origins[id]]; !l.lines[id].reclassed {
			if from := l.commits[origin.commit]; !origin.merged && !from.Merged && origin.class.IsCode() && origin.fate == Surviving {
				l.carried[carriage{from, commit}]++
			}
			origin.merged, origin.removal = true, 0
		}
	}
}

func (l *ledger) removalBy(commit *Commit, path pathID) int32 {
	if l.removals[len(l.removals)-1] != (removal{commit, path}) {
		l.removals = append(l.removals, removal{commit, path})
	}
	return int32(len(l.removals) - 1)
}

// recordShadowed notes the lines that a merge drops because an earlier parent
// has the same text from another writer.
func (l *ledger) recordShadowed(commit *Commit, path pathID, shadowed, kept []lineID) {
	for i, id := range shadowed {
		if id != 0 && id != kept[i] && l.origins[id] != l.origins[kept[i]] && l.lines[l.origins[id]].removal == 0 {
			l.lines[l.origins[id]].removal = l.removalBy(commit, path)
		}
	}
}

// recordDiscardedSides notes the lines that a merge drops by taking one side of
// a conflict whole. The mark has no effect on a line that lives on elsewhere.
func (l *ledger) recordDiscardedSides(commit *Commit) {
	for _, parent := range commit.parents {
		parent.tree.differences(commit.tree, func(old, kept *change) {
			if old.version.superseded || kept != nil && kept.version == old.version {
				return
			}
			for _, id := range old.version.lines {
				if origin := &l.lines[l.origins[id]]; origin.removal == 0 {
					origin.removal = l.removalBy(commit, old.path)
				}
			}
		})
	}
}

// passOnCoAuthors gives a commit's co-authors to the one commit of the same
// author that it repeats. A squash of several people's commits passes on nothing.
func (l *ledger) passOnCoAuthors(commit *Commit, added lineRange) {
	var earlier *Commit
	repeated, written := 0, 0
	for id := added.first; id < added.end; id++ {
		own := &l.lines[id]
		if own.class == Blank || own.reclassed {
			continue
		}
		if written++; own.fate != Repeated {
			continue
		}
		switch first := l.commits[l.lines[l.origins[id]].commit]; {
		case first.Author != commit.Author:
			return
		case earlier == nil || earlier == first:
			earlier, repeated = first, repeated+1
		}
	}
	if repeated*2 > written {
		earlier.LaterCoAuthors = append(earlier.LaterCoAuthors, commit.CoAuthors...)
	}
}
