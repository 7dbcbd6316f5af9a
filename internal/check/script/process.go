package script

import (
	"bytes"
	"encoding/gob"
	"io"
	"os/exec"
	"strings"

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
	// records are those of the chunk that is being filled.
	records []byte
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
