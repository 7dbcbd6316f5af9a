package script

import (
	"errors"
	"io"
	"sync"
	"unsafe"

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
		if err = w.readValues(part); err != nil {
			break
		}
		if w.inputs[part.ID] == nil {
			w.inputs[part.ID] = &input{}
		}
		w.watchdog.allow(w.inputs[part.ID].add(w, part))
		if !part.More {
			return w.inputs[part.ID], nil
		}
	}
	return nil, err
}

// readValues gives a chunk's records the values that follow it.
func (w *worker) readValues(part chunk) error {
	total := 0
	for _, size := range part.Sizes {
		total += size
	}
	buffer := make([]byte, total)
	if _, err := io.ReadFull(w.in, buffer); err != nil {
		return err
	}
	values := unsafe.String(unsafe.SliceData(buffer), total)
	for i := range part.Records {
		before, after := part.Sizes[2*i], part.Sizes[2*i+1]
		part.Records[i].Before, part.Records[i].After = values[:before], values[before:before+after]
		values = values[before+after:]
	}
	return nil
}

// input is what the worker has received of a batch, a type's assets or a list.
type input struct {
	changes []*changeValue
	list    *listValue
	// views holds the assets that each scope sees.
	views   map[string]*assetsValue
	byScope map[string][]*changeValue
	byType  map[string]starlark.Tuple
	// allowance is the memory that the input may take.
	allowance int64
}

// add takes in a chunk, and returns the memory that it may need once scripts
// have converted and indexed all of it.
func (s *input) add(w *worker, part chunk) int64 {
	const perRecord, perByte = 2048, 16
	allowance := int64(perByte * len(part.List))
	if part.List != "" {
		s.list = &listValue{entries: asset.Decode(part.List)}
	}
	changes := make([]changeValue, len(part.Records))
	for i := range part.Records {
		changes[i] = changeValue{record: &part.Records[i], worker: w, index: len(s.changes)}
		s.changes = append(s.changes, &changes[i])
		allowance += int64(perRecord + perByte*(len(changes[i].Before)+len(changes[i].After)))
	}
	s.allowance += allowance
	return allowance
}
