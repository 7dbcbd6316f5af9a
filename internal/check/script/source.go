package script

import (
	"errors"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"example.com/recount/internal/change/excerpt"
	"example.com/recount/internal/source/syntax"
)

// source is an asset's text, as the worker is sent it.
type source struct {
	Before, After  string
	Added, Removed []excerpt.Line
	// TooLarge, if set, is the error of a script that reads the text nonetheless.
	TooLarge string
}

// sourceAttributes are the attributes of a change that are read only when asked for.
var sourceAttributes = []string{"added_lines", "old_source", "removed_lines", "source", "too_large"}

// sendSource answers the worker's request for the source of one change of the batch.
func (w *workerProcess) sendSource(j Job, index int) error {
	pair, err := j.Excerpts(&j.Batch.Changes[index])
	if errors.Is(err, syntax.ErrTooLarge) {
		return w.encoder.Encode(chunk{Source: source{TooLarge: err.Error()}})
	}
	if err != nil {
		return w.encoder.Encode(chunk{Failure: err.Error()})
	}
	found := source{Before: pair.Before.Text(), After: pair.After.Text()}
	found.Added, found.Removed = pair.ChangedLines()
	return w.encoder.Encode(chunk{Source: found})
}

// sourceAttribute returns one of sourceAttributes. Only one asset's source is kept at a time.
func (w *worker) sourceAttribute(c *changeValue, name string) (starlark.Value, error) {
	if w.sourceOf != c {
		found, err := w.askForSource(c.index)
		if err != nil {
			return nil, err
		}
		if found.TooLarge != "" && name == "too_large" {
			return starlark.True, nil
		}
		if found.TooLarge != "" {
			return nil, errors.New(found.TooLarge)
		}
		w.sourceOf = c
		w.source = starlark.StringDict{
			"source":        starlark.String(found.After),
			"old_source":    starlark.String(found.Before),
			"added_lines":   lineList(found.Added),
			"removed_lines": lineList(found.Removed),
			"too_large":     starlark.False,
		}
		w.source.Freeze()
	}
	return w.source[name], nil
}

func (w *worker) askForSource(index int) (source, error) {
	resume := w.watchdog.pause()
	defer resume()
	w.sendLock.Lock()
	err := w.encoder.Encode(reply{Request: request{Kind: sourceInput, Index: index}})
	w.sendLock.Unlock()
	var part chunk
	if err == nil {
		err = w.decoder.Decode(&part)
	}
	if part.Failure != "" {
		err = errors.New(part.Failure)
	}
	return part.Source, err
}

func lineList(lines []excerpt.Line) *starlark.List {
	items := make([]starlark.Value, len(lines))
	for i, line := range lines {
		items[i] = starlarkstruct.FromStringDict(starlarkstruct.Default, starlark.StringDict{
			"number": starlark.MakeInt(line.Number),
			"text":   starlark.String(line.Text),
		})
	}
	return starlark.NewList(items)
}
