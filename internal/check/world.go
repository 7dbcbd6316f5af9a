package check

import (
	"errors"
	"slices"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/source/asset"
)

// world is a snapshot as scripts see it.
type world struct {
	snapshot *bundle.Snapshot
	// fallback has the lists of which the snapshot has no version that can be
	// read, so that a change can mend one. It may be nil.
	fallback *world
	// before is the world before the change, or nil where there is no other.
	before  *world
	batches map[string]*script.Batch
	// lists replace the snapshot's, in an example.
	lists map[string]asset.Value
	// holders indexes each batch by its assets' values, for masking.
	holders map[string]map[string][]*bundle.Change
	// own is an example's change, which the snapshot does not have.
	own *bundle.Change
	// brokenList is the first list that was asked for and cannot be read.
	brokenList *bundle.ListError
}

func newWorld(snapshot *bundle.Snapshot, fallback *world) *world {
	return &world{
		snapshot: snapshot, fallback: fallback, batches: map[string]*script.Batch{}, lists: map[string]asset.Value{},
		holders: map[string]map[string][]*bundle.Change{},
	}
}

func (w *world) Assets(assetType string) (*script.Batch, error) {
	if w.batches[assetType] == nil {
		set, err := w.snapshot.Assets(assetType)
		if err != nil {
			return nil, err
		}
		w.batches[assetType] = addedBatch(assetType, w.withOwn(assetType, set.Assets))
		if w.own == nil || w.own.Type != assetType {
			w.batches[assetType].Key = set.Key
		}
	}
	return w.batches[assetType], nil
}

// withOwn returns assets as they are after an example's change.
func (w *world) withOwn(assetType string, assets []*asset.Asset) []*asset.Asset {
	if w.own == nil || w.own.Type != assetType {
		return assets
	}
	assets = slices.DeleteFunc(slices.Clone(assets), func(a *asset.Asset) bool { return a.Name == w.own.Name || a.Name == w.own.OldName })
	if w.own.New != nil {
		assets = append(assets, w.own.New)
	}
	return assets
}

func addedBatch(assetType string, assets []*asset.Asset) *script.Batch {
	batch := &script.Batch{Changes: make([]bundle.Change, len(assets))}
	for i, a := range assets {
		batch.Changes[i] = bundle.NewChange(assetType, nil, a)
	}
	return batch
}

func (w *world) List(name string) (asset.Value, error) {
	if list, replaced := w.lists[name]; replaced {
		return list, nil
	}
	list, err := w.snapshot.List(name)
	if broken, ok := errors.AsType[*bundle.ListError](err); ok {
		if w.fallback != nil {
			if earlier, err := w.snapshot.LastGoodList(broken); err != nil || earlier.Exists() {
				return earlier, err
			}
			return w.fallback.List(name)
		}
		if w.brokenList == nil {
			w.brokenList = broken
		}
	}
	return list, err
}
