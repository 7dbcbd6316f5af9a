package change

import (
	"slices"

	"example.com/recount/internal/source/asset"
)

// Attacher puts differences on the changes of a Diff, for a Comparison that pairs assets itself.
type Attacher struct {
	diff *Diff
	// byOld and byNew hold the index of each change, under its asset at either side.
	byOld, byNew map[assetKey]int
	// replaced holds the additions and removals that turned out to be one modification.
	replaced map[int]bool
}

type assetKey struct {
	assetType, scope, name string
}

// NewAttacher returns an Attacher. Until Finish, nothing else may edit the diff's changes.
func NewAttacher(diff *Diff) *Attacher {
	a := &Attacher{diff: diff, byOld: map[assetKey]int{}, byNew: map[assetKey]int{}, replaced: map[int]bool{}}
	for i := range diff.Changes {
		a.remember(i)
	}
	return a
}

func (a *Attacher) remember(index int) {
	c := &a.diff.Changes[index]
	if c.Old != nil {
		a.byOld[assetKey{c.Type, c.Old.Scope, c.Old.Name}] = index
	}
	if c.New != nil {
		a.byNew[assetKey{c.Type, c.New.Scope, c.New.Name}] = index
	}
}

// Attach gives a difference to the change from old to current, and adds that change if the diff
// lacks it. A nil current means that old is gone. A nil old means that it is not known.
func (a *Attacher) Attach(assetType string, old, current *asset.Asset, difference Difference) {
	c := &a.diff.Changes[a.indexOf(assetType, old, current)]
	if !slices.Contains(c.Differences, difference) {
		c.Differences = append(c.Differences, difference)
	}
}

func (a *Attacher) indexOf(assetType string, old, current *asset.Asset) int {
	var oldIndex, newIndex int
	var hasOld, hasNew bool
	if old != nil {
		oldIndex, hasOld = a.byOld[assetKey{assetType, old.Scope, old.Name}]
	}
	if current != nil {
		newIndex, hasNew = a.byNew[assetKey{assetType, current.Scope, current.Name}]
	}
	switch {
	case current == nil && hasOld:
		return oldIndex
	case hasNew && (old == nil || hasOld && oldIndex == newIndex):
		return newIndex
	case old == nil:
		old = current
	}
	if hasOld && a.diff.Changes[oldIndex].Kind == Removed {
		a.replaced[oldIndex] = true
	}
	if hasNew && a.diff.Changes[newIndex].Kind == Added {
		a.replaced[newIndex] = true
	}
	a.diff.Changes = append(a.diff.Changes, New(assetType, old, current))
	index := len(a.diff.Changes) - 1
	a.remember(index)
	return index
}

// Finish drops the changes that others replaced.
func (a *Attacher) Finish() {
	var kept []Change
	for i, c := range a.diff.Changes {
		if a.replaced[i] && len(c.Differences) == 0 {
			continue
		}
		kept = append(kept, c)
	}
	a.diff.Changes = kept
}
