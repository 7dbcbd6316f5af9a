package check

import (
	"cmp"
	"errors"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/excerpt"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/syntax"
)

// snapshotView is a snapshot as rules see it. It implements script.Snapshot.
type snapshotView struct {
	snapshot *catalog.Snapshot
	// fallback, which may be nil, supplies a list that has no readable version
	// here, so that a change can fix the list.
	fallback *snapshotView
	// before is the view before the change, or nil if there is none.
	before *snapshotView
	// sets holds the types that have been read, and batches those that were wanted as changes.
	sets    map[string]*script.AssetSet
	batches map[string]*script.Batch
	// lists replace the snapshot's, in an example.
	lists map[string]asset.Value
	// byValue indexes each set by its assets' values, for masking.
	byValue map[string]map[string][]*change.Change
	// example is an example's change, which the snapshot does not have.
	example *change.Change
	// exampleSource is that example's source.
	exampleSource excerpt.Pair
	// excerpts holds the source that rules have read.
	excerpts map[*change.Change]excerpt.Pair
	// tooLarge holds the files whose source a rule asked for in vain.
	tooLarge map[string]bool
	// brokenList is the first list that was asked for and cannot be read.
	brokenList *reflist.Error
}

func newSnapshotView(snapshot *catalog.Snapshot, fallback *snapshotView) *snapshotView {
	return &snapshotView{
		snapshot: snapshot,
		fallback: fallback,
		excerpts: map[*change.Change]excerpt.Pair{},
		tooLarge: map[string]bool{},
		sets:     map[string]*script.AssetSet{},
		batches:  map[string]*script.Batch{},
		lists:    map[string]asset.Value{},
		byValue:  map[string]map[string][]*change.Change{},
	}
}

// Assets returns every asset of a type.
func (v *snapshotView) Assets(assetType string) (*script.AssetSet, error) {
	if v.sets[assetType] == nil {
		set, err := v.snapshot.Assets(assetType)
		if err != nil {
			return nil, err
		}
		v.sets[assetType] = &script.AssetSet{Assets: v.withExample(assetType, set.Assets)}
		if v.example == nil || v.example.Type != assetType {
			v.sets[assetType].Key = set.Key
		}
	}
	return v.sets[assetType], nil
}

// allAdded returns every asset of a type, each as an added change.
func (v *snapshotView) allAdded(assetType string) (*script.Batch, error) {
	set, err := v.Assets(assetType)
	if err == nil && v.batches[assetType] == nil {
		v.batches[assetType] = addedBatch(assetType, set)
	}
	return v.batches[assetType], err
}

// Excerpts returns a changed asset's source, before and after.
func (v *snapshotView) Excerpts(c *change.Change) (excerpt.Pair, error) {
	if c == v.example {
		return v.exampleSource, nil
	}
	base := cmp.Or(v.before, v).snapshot
	if c.Base != "" {
		base = base.At(c.Base)
	}
	before, beforeErr := base.Excerpt(c.Type, c.Old)
	after, afterErr := v.snapshot.Excerpt(c.Type, c.New)
	err := cmp.Or(afterErr, beforeErr)
	if errors.Is(err, syntax.ErrTooLarge) {
		v.tooLarge[c.Path] = true
		return excerpt.Pair{}, err
	}
	v.excerpts[c] = excerpt.Pair{Before: before, After: after}
	return v.excerpts[c], err
}

// withExample returns assets as they are after an example's change.
func (v *snapshotView) withExample(assetType string, assets []*asset.Asset) []*asset.Asset {
	if v.example == nil || v.example.Type != assetType {
		return assets
	}
	isReplaced := func(a *asset.Asset) bool { return a.Name == v.example.Name || a.Name == v.example.OldName }
	assets = slices.DeleteFunc(slices.Clone(assets), isReplaced)
	if v.example.New != nil {
		assets = append(assets, v.example.New)
	}
	return assets
}

func addedBatch(assetType string, set *script.AssetSet) *script.Batch {
	batch := &script.Batch{Key: set.Key, Changes: make([]change.Change, len(set.Assets))}
	for i, a := range set.Assets {
		batch.Changes[i] = change.New(assetType, nil, a)
	}
	return batch
}

// List returns the entries of a reference list.
func (v *snapshotView) List(name string) (asset.Value, error) {
	if list, replaced := v.lists[name]; replaced {
		return list, nil
	}
	list, err := v.snapshot.List(name)
	broken, isBroken := errors.AsType[*reflist.Error](err)
	if !isBroken {
		return list, err
	}
	if v.fallback == nil {
		if v.brokenList == nil {
			v.brokenList = broken
		}
		return list, err
	}
	earlier, err := v.snapshot.LastGoodList(broken)
	if err != nil || earlier.Exists() {
		return earlier, err
	}
	return v.fallback.List(name)
}
