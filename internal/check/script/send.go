package script

import (
	"cmp"
	"iter"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

// inputKey identifies an input that the worker has been sent.
type inputKey struct {
	// batch and set are set only if they have no key.
	batch     *Batch
	set       *AssetSet
	key, list string
	filter    filter
}

type sentInput struct {
	id int
	// used is true if a job has read the input since the last Trim.
	used bool
}

// maxFilters is how often a type's assets are filtered. A small change makes a few queries, and
// is spared the rest of the catalog. After that, it is quicker to send and index it all.
const maxFilters = 12

// sendInput sends what the worker requested, or only its id if it was sent before.
func (w *workerProcess) sendInput(j Job, wanted request) error {
	switch wanted.Kind {
	case sourceInput:
		return w.sendSource(j, wanted.Index)
	case assetsInput:
		return w.sendAssets(j.Head, wanted)
	case baseAssetsInput:
		return w.sendAssets(cmp.Or(j.Base, j.Head), wanted)
	case listInput:
		list, err := j.Head.List(wanted.Name)
		if err != nil {
			return w.encoder.Encode(chunk{Failure: err.Error()})
		}
		return w.sendOnce(inputKey{key: "list", list: list.Encoded()}, slices.Values([]change.Change{}))
	}
	key := inputKey{key: j.Batch.Key}
	if key.key == "" {
		key.batch = j.Batch
	}
	return w.sendOnce(key, slices.Values(j.Batch.Changes))
}

// sendAssets sends a type's assets, each as an added change.
func (w *workerProcess) sendAssets(snapshot Snapshot, wanted request) error {
	set, err := snapshot.Assets(wanted.Name)
	if err != nil {
		return w.encoder.Encode(chunk{Failure: err.Error()})
	}
	key := inputKey{key: set.Key, filter: wanted.Filter}
	if key.key == "" {
		key.set = set
	}
	if w.sent[key] == nil && w.countFilters(key) >= maxFilters {
		key.filter = filter{}
	}
	return w.sendOnce(key, func(yield func(change.Change) bool) {
		for _, a := range key.filter.apply(set.Assets) {
			if !yield(change.New(wanted.Name, nil, a)) {
				return
			}
		}
	})
}

func (w *workerProcess) countFilters(of inputKey) (count int) {
	for key := range w.sent {
		if key.key == of.key && key.set == of.set && key.filter != (filter{}) {
			count++
		}
	}
	return count
}

// filter picks the assets that may have enough of some values. The zero filter picks all.
type filter struct {
	// Values is an encoded list.
	Values string
	Enough int
}

func newFilter(values []string, enough int) filter {
	// Each value is a search of the whole catalog, so many cost more than indexing it does.
	const maxSearches = 32
	if len(values) > maxSearches {
		return filter{}
	}
	return filter{asset.Of(values).Encoded(), enough}
}

// apply keeps all the assets with a name or none, since one of them may hide the others.
func (f filter) apply(assets []*asset.Asset) []*asset.Asset {
	if f == (filter{}) {
		return assets
	}
	var tests []func(asset.Value) bool
	for _, value := range asset.Decode(f.Values).Strings() {
		tests = append(tests, asset.MayHold(value))
	}
	isPicked := map[string]bool{}
	for _, a := range assets {
		held := 0
		for i := 0; held < f.Enough && held+len(tests)-i >= f.Enough; i++ {
			if tests[i](a.Definition) {
				held++
			}
		}
		if held == f.Enough {
			isPicked[a.Name] = true
		}
	}
	var picked []*asset.Asset
	for _, a := range assets {
		if isPicked[a.Name] {
			picked = append(picked, a)
		}
	}
	return picked
}

// sendOnce keeps each message small, so that neither side holds a catalog twice.
func (w *workerProcess) sendOnce(key inputKey, changes iter.Seq[change.Change]) error {
	if entry := w.sent[key]; entry != nil {
		entry.used = true
		return w.encoder.Encode(chunk{ID: entry.id})
	}
	w.lastID++
	w.sent[key] = &sentInput{id: w.lastID, used: true}
	const chunkBytes = 60 << 10
	part := chunk{
		ID: w.lastID, Filtered: key.filter != filter{}, List: key.list, Comparisons: map[int]*comparison{}, More: true,
	}
	for c := range changes {
		if len(c.Fields) > 0 || len(c.Differences) > 0 || c.Compared {
			part.Comparisons[part.Count] = &comparison{Fields: c.Fields, Differences: c.Differences, Compared: c.Compared}
		}
		w.records = appendRecord(w.records, &c)
		part.Count++
		if len(w.records) <= chunkBytes {
			continue
		}
		if err := w.sendChunk(part); err != nil {
			return err
		}
		part.Count = 0
		clear(part.Comparisons)
	}
	part.More = false
	return w.sendChunk(part)
}

func (w *workerProcess) sendChunk(part chunk) error {
	records := w.records
	w.records = records[:0]
	part.Size = len(records)
	if err := w.encoder.Encode(part); err != nil {
		return err
	}
	_, err := w.stdin.Write(records)
	return err
}
