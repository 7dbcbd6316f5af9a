package script

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"example.com/recount/internal/source/asset"
)

// get returns an input, asking the Runner the first time.
func (w *worker) get(wanted request) (*input, error) {
	if w.requested[wanted] == nil {
		w.requested[wanted] = sync.OnceValues(func() (*input, error) { return w.ask(wanted) })
	}
	return w.requested[wanted]()
}

func (w *worker) ask(wanted request) (*input, error) {
	resume := w.watchdog.pause()
	defer resume()
	w.sendLock.Lock()
	err := w.encoder.Encode(reply{Request: wanted})
	w.sendLock.Unlock()
	for err == nil {
		var part chunk
		if err = w.decoder.Decode(&part); err != nil {
			break
		}
		if part.Failure != "" {
			return nil, errors.New(part.Failure)
		}
		records := make([]byte, part.Size)
		if _, err = io.ReadFull(w.in, records); err != nil {
			break
		}
		if w.inputs[part.ID] == nil {
			w.inputs[part.ID] = &input{filtered: part.Filtered}
		}
		w.watchdog.allow(w.inputs[part.ID].add(w, part, records))
		if !part.More {
			return w.inputs[part.ID], nil
		}
	}
	return nil, err
}

// input is what the worker has received of a batch, a type's assets or a list.
type input struct {
	changes []*changeValue
	list    *listValue
	// filtered is true if these are only some of a type's assets.
	filtered bool
	// views holds the assets that each scope sees.
	views map[string]*assetsValue
	// byScope is empty if no asset has a scope.
	byScope map[string][]*changeValue
	byType  map[string]starlark.Tuple
	// allowance is the memory that the input may take.
	allowance int64
}

// add takes in a chunk, and returns the memory that it may need once scripts
// have converted and indexed all of it.
func (s *input) add(w *worker, part chunk, records []byte) int64 {
	const perRecord, perByte = 2048, 16
	allowance := int64(perByte * len(part.List))
	if part.List != "" {
		s.list = &listValue{entries: asset.Decode(part.List)}
	}
	changes := make([]changeValue, part.Count)
	none := &comparison{}
	for i := range changes {
		c := &changes[i]
		records = c.read(records)
		c.comparison = cmp.Or(part.Comparisons[i], none)
		c.worker, c.index = w, len(s.changes)
		s.changes = append(s.changes, c)
		allowance += int64(perRecord + perByte*(len(c.Before)+len(c.After)))
	}
	s.allowance += allowance
	return allowance
}

// view returns the assets that a scope sees: its own, and those with no scope.
// A change with no scope sees them all.
func (s *input) view(scope string) *assetsValue {
	if s.views == nil {
		s.views = map[string]*assetsValue{}
		s.byScope = map[string][]*changeValue{}
		if slices.ContainsFunc(s.changes, func(change *changeValue) bool { return change.Scope != "" }) {
			for _, change := range s.changes {
				s.byScope[change.Scope] = append(s.byScope[change.Scope], change)
			}
		}
	}
	if len(s.byScope) == 0 {
		scope = ""
	}
	if s.views[scope] == nil {
		visible := s.changes
		if scope != "" {
			visible = slices.Concat(s.byScope[scope], s.byScope[""])
		}
		s.views[scope] = newAssetsValue(visible)
	}
	return s.views[scope]
}
