// Package script runs the Starlark scripts of deterministic rules. They run in
// a child process, because Starlark cannot bound its own memory or interrupt a
// built-in function.
package script

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Guide describes the interface of scripts, in Markdown.
//
//go:embed guide.md
var Guide string

// Batch is a list of changes, which is sent to the worker once however many
// scripts read it.
type Batch struct {
	// Key, if set, is the same for batches with the same changes.
	Key     string
	Changes []bundle.Change
}

// World is what a script may look up.
type World interface {
	// Assets returns every asset of a type, each as an added change.
	Assets(assetType string) (*Batch, error)
	List(name string) (asset.Value, error)
}

// Job is one script over some changes.
type Job struct {
	// Name is the script's file, for tracebacks.
	Name, Source string
	Params       asset.Value
	// Today is a date, as YYYY-MM-DD.
	Today string
	World World
	// Before is the world before the change. If it is nil, World stands in.
	Before World
	// Types and Lists are the names that World knows.
	Types, Lists []string
	Batch        *Batch
	// Indexes picks the changes to check.
	Indexes []int
}

// Outcome is what came of a Job.
type Outcome struct {
	// Results has only the changes with findings or a failure.
	Results []Result
	// Skipped are the Indexes that were not run, and Stopped says why.
	Skipped []int
	Stopped string
}

// Runner runs jobs one at a time. It must be closed.
type Runner struct {
	Limits Limits
	worker *workerProcess
}

// NewRunner returns a runner with the default limits.
func NewRunner() *Runner {
	return &Runner{Limits: DefaultLimits()}
}

type workerProcess struct {
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	encoder *gob.Encoder
	decoder *gob.Decoder
	stderr  firstBytes
	held    map[heldKey]*held
	lastID  int
	forget  []int
}

// heldKey identifies something that the worker has been sent.
type heldKey struct {
	batch     *Batch
	key, list string
}

type held struct {
	id   int
	used bool
}

// firstBytes keeps the start of a crash report.
type firstBytes struct{ kept bytes.Buffer }

func (b *firstBytes) Write(data []byte) (int, error) {
	b.kept.Write(data[:min(len(data), 1024-b.kept.Len())])
	return len(data), nil
}

// Start readies the worker, so that it can start up while the caller reads the
// catalog. Run does so itself if need be.
func (r *Runner) Start() error {
	if r.worker != nil {
		return nil
	}
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("starting the process that runs scripts: %w", err)
	}
	w := &workerProcess{cmd: exec.Command(program, workerArgument), held: map[heldKey]*held{}}
	// Scripts have no use for the environment, which may hold keys.
	w.cmd.Env, w.cmd.Stderr = []string{}, &w.stderr
	stdout, err := w.cmd.StdoutPipe()
	if err == nil {
		w.stdin, err = w.cmd.StdinPipe()
	}
	if err == nil {
		err = w.cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("starting the process that runs scripts: %w", err)
	}
	w.encoder, w.decoder = gob.NewEncoder(w.stdin), gob.NewDecoder(bufio.NewReaderSize(stdout, 64<<10))
	r.worker = w
	return nil
}

// Close stops the worker. The runner starts another if it is used again.
func (r *Runner) Close() {
	if r.worker != nil {
		_ = r.worker.cmd.Process.Kill()
		_ = r.worker.cmd.Wait()
		r.worker = nil
	}
}

// Trim lets the worker drop what no job has used since the last Trim.
func (r *Runner) Trim() {
	if r.worker == nil {
		return
	}
	for key, entry := range r.worker.held {
		if !entry.used {
			r.worker.forget = append(r.worker.forget, entry.id)
			delete(r.worker.held, key)
		}
		entry.used = false
	}
}

// Run runs a job. Whatever a script does is in the Outcome; an error is the
// end of ctx, or a worker that cannot be started.
func (r *Runner) Run(ctx context.Context, j Job) (Outcome, error) {
	if len(j.Indexes) == 0 {
		return Outcome{}, nil
	}
	if err := r.Start(); err != nil {
		return Outcome{}, err
	}
	w := r.worker
	defer context.AfterFunc(ctx, func() { _ = w.cmd.Process.Kill() })()
	final, err := w.converse(j, r.Limits)
	if err != nil || final.Exiting {
		r.Close()
	}
	if ctx.Err() != nil {
		r.Close()
		return Outcome{}, ctx.Err()
	}
	if err != nil {
		final = reply{Stopped: w.causeOfDeath(r.Limits)}
	}
	return Outcome{Results: final.Results, Skipped: j.Indexes[final.Checked:], Stopped: final.Stopped}, nil
}

func (w *workerProcess) causeOfDeath(limits Limits) string {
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

func (w *workerProcess) converse(j Job, limits Limits) (reply, error) {
	err := w.encoder.Encode(job{
		Name: j.Name, Source: j.Source, Params: j.Params.Encoded(), Today: j.Today,
		Types: j.Types, Lists: j.Lists, Indexes: j.Indexes, Limits: limits, Forget: w.forget,
	})
	for w.forget = nil; err == nil; {
		var next reply
		if err = w.decoder.Decode(&next); err != nil || next.Need.Kind == 0 {
			return next, err
		}
		err = w.supply(j, next.Need)
	}
	return reply{}, err
}

func (w *workerProcess) supply(j Job, wanted need) error {
	batch, list, err := j.Batch, asset.Value{}, error(nil)
	switch wanted.Kind {
	case needAssets:
		batch, err = j.World.Assets(wanted.Name)
	case needAssetsBefore:
		batch, err = cmp.Or(j.Before, j.World).Assets(wanted.Name)
	case needList:
		list, err = j.World.List(wanted.Name)
		batch = &Batch{Key: "list"}
	}
	if err != nil {
		return w.encoder.Encode(supply{Failure: err.Error()})
	}
	key := heldKey{key: batch.Key, list: list.Encoded()}
	if batch.Key == "" {
		key.batch = batch
	}
	if entry := w.held[key]; entry != nil {
		entry.used = true
		return w.encoder.Encode(supply{ID: entry.id})
	}
	w.lastID++
	w.held[key] = &held{w.lastID, true}

	// Small pieces keep either side from holding a catalog twice over.
	const pieceBytes = 256 << 10
	piece, size := supply{ID: w.lastID, List: list.Encoded(), More: true}, 0
	for i := range batch.Changes {
		c := &batch.Changes[i]
		piece.Records = append(piece.Records, record{
			c.Type, c.Name, c.OldName, c.Scope, string(c.Kind), c.Path, c.OldPath, c.Line, c.Fields, c.Before.Encoded(), c.After.Encoded(),
		})
		if size += len(c.Before.Encoded()) + len(c.After.Encoded()); size > pieceBytes {
			if err := w.encoder.Encode(piece); err != nil {
				return err
			}
			piece.Records, size = piece.Records[:0], 0
		}
	}
	piece.More = false
	return w.encoder.Encode(piece)
}
