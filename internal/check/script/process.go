package script

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/gob"
	"io"
	"os/exec"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// workerProcess is the parent's side of a worker.
type workerProcess struct {
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	encoder *gob.Encoder
	decoder *gob.Decoder
	stderr  firstBytes
	sent    map[inputKey]*sentInput
	lastID  int
	// forget lists the inputs to drop, which go with the next job.
	forget []int
}

// inputKey identifies an input that the worker has been sent.
type inputKey struct {
	batch     *Batch
	key, list string
}

type sentInput struct {
	id int
	// used is true if a job has read the input since the last Trim.
	used bool
}

// firstBytes keeps the start of a crash report.
type firstBytes struct{ kept bytes.Buffer }

func (b *firstBytes) Write(data []byte) (int, error) {
	b.kept.Write(data[:min(len(data), 1024-b.kept.Len())])
	return len(data), nil
}

func (w *workerProcess) crashReason(limits Limits) string {
	const crashed = "the script crashed its process: "
	for line := range strings.Lines(w.stderr.kept.String()) {
		if strings.Contains(line, "out of memory") || strings.Contains(line, "cannot allocate memory") {
			return limits.overMemory()
		}
		if strings.HasPrefix(line, "fatal error") || strings.HasPrefix(line, "panic") {
			return crashed + text.OneLine(line)
		}
	}
	return crashed + w.cmd.ProcessState.String()
}

// run sends a job, answers the worker's requests, and returns its final reply.
func (w *workerProcess) run(j Job, limits Limits) (reply, error) {
	err := w.encoder.Encode(job{
		Name:    j.Name,
		Source:  j.Source,
		Params:  j.Params.Encoded(),
		Today:   j.Today,
		Types:   j.Types,
		Lists:   j.Lists,
		Indexes: j.Indexes,
		Limits:  limits,
		Forget:  w.forget,
	})
	w.forget = nil
	if err != nil {
		return reply{}, err
	}
	for {
		var next reply
		if err := w.decoder.Decode(&next); err != nil {
			return reply{}, err
		}
		if next.Request.Kind == 0 {
			return next, nil
		}
		if err := w.sendInput(j, next.Request); err != nil {
			return reply{}, err
		}
	}
}

// sendInput sends what the worker requested, or only its id if it was sent before.
func (w *workerProcess) sendInput(j Job, wanted request) error {
	batch := j.Batch
	var list asset.Value
	var err error
	switch wanted.Kind {
	case sourceInput:
		return w.sendSource(j, wanted.Index)
	case assetsInput:
		batch, err = j.Head.Assets(wanted.Name)
	case baseAssetsInput:
		batch, err = cmp.Or(j.Base, j.Head).Assets(wanted.Name)
	case listInput:
		list, err = j.Head.List(wanted.Name)
		batch = &Batch{Key: "list"}
	}
	if err != nil {
		return w.encoder.Encode(chunk{Failure: err.Error()})
	}
	key := inputKey{key: batch.Key, list: list.Encoded()}
	if batch.Key == "" {
		key.batch = batch
	}
	if entry := w.sent[key]; entry != nil {
		entry.used = true
		return w.encoder.Encode(chunk{ID: entry.id})
	}
	w.lastID++
	w.sent[key] = &sentInput{id: w.lastID, used: true}
	return w.sendChunks(w.lastID, batch, list)
}

// sendChunks keeps each message small, so that neither side holds a catalog twice.
func (w *workerProcess) sendChunks(id int, batch *Batch, list asset.Value) error {
	const chunkBytes = 256 << 10
	part := chunk{ID: id, List: list.Encoded(), More: true}
	var values []byte
	for i := range batch.Changes {
		c := &batch.Changes[i]
		part.Records = append(part.Records, newRecord(c))
		part.Sizes = append(part.Sizes, len(c.Before.Encoded()), len(c.After.Encoded()))
		values = append(append(values, c.Before.Encoded()...), c.After.Encoded()...)
		if len(values) <= chunkBytes {
			continue
		}
		if err := w.sendChunk(part, values); err != nil {
			return err
		}
		part.Records, part.Sizes, values = part.Records[:0], part.Sizes[:0], values[:0]
	}
	part.More = false
	return w.sendChunk(part, values)
}

func (w *workerProcess) sendChunk(part chunk, values []byte) error {
	if err := w.encoder.Encode(part); err != nil {
		return err
	}
	_, err := w.stdin.Write(values)
	return err
}

func newRecord(c *change.Change) record {
	return record{
		Type:    c.Type,
		Name:    c.Name,
		OldName: c.OldName,
		Scope:   c.Scope,
		Kind:    string(c.Kind),
		Path:    c.Path,
		OldPath: c.OldPath,
		Line:    c.Line,
		Fields:  c.Fields,

		Differences: c.Differences,
		Compared:    c.Compared,
	}
}
