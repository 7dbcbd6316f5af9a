// Package script runs the Starlark scripts of deterministic rules. They run in
// a child process, because Starlark cannot bound its own memory or interrupt a
// built-in function.
package script

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/excerpt"
	"example.com/recount/internal/source/asset"
)

// Guide describes the interface of scripts, in Markdown.
//
//go:embed guide.md
var Guide string

// DescribeType returns the guide's table row on a built-in type, or "".
func DescribeType(assetType string) string {
	_, table, _ := strings.Cut(Guide, "| Built-in type |")
	for row := range strings.Lines(table) {
		if strings.HasPrefix(row, "| `"+assetType+"` |") {
			return row
		}
	}
	return ""
}

// Batch is a list of changes, which is sent to the worker once however many
// scripts read it.
type Batch struct {
	// Key, if set, is the same for batches with the same changes.
	Key     string
	Changes []change.Change
}

// AssetSet is every asset of one type.
type AssetSet struct {
	// Key, if set, is the same for sets with the same assets, and for a batch in which they are all added.
	Key    string
	Assets []*asset.Asset
}

// Snapshot is what a script may look up at one revision.
type Snapshot interface {
	Assets(assetType string) (*AssetSet, error)
	List(name string) (asset.Value, error)
}

// Job is one script over some changes.
type Job struct {
	// Name is the script's file, for tracebacks.
	Name, Source string
	Params       asset.Value
	// Today is a date, as YYYY-MM-DD.
	Today string
	// Head is the repository after the change, and Base before it. If Base is
	// nil, Head is used for both.
	Head, Base Snapshot
	// Excerpts reads the source of a change of the batch.
	Excerpts func(*change.Change) (excerpt.Pair, error)
	// Types and Lists are the names that the snapshots know.
	Types, Lists []string
	Batch        *Batch
	// Indexes picks the changes to check.
	Indexes []int
}

// Outcome is the result of a Job.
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
	w := &workerProcess{cmd: exec.Command(program, workerArgument), sent: map[inputKey]*sentInput{}}
	// Scripts have no use for the environment, which may hold keys.
	w.cmd.Env = []string{}
	w.cmd.Stderr = &w.stderr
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
	w.encoder = gob.NewEncoder(w.stdin)
	w.decoder = gob.NewDecoder(bufio.NewReaderSize(stdout, 64<<10))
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
	for key, entry := range r.worker.sent {
		if !entry.used {
			r.worker.forget = append(r.worker.forget, entry.id)
			delete(r.worker.sent, key)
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
	stopWatching := context.AfterFunc(ctx, func() { _ = w.cmd.Process.Kill() })
	defer stopWatching()
	final, err := w.run(j, r.Limits)
	if err != nil || final.Exiting {
		r.Close()
	}
	if ctx.Err() != nil {
		r.Close()
		return Outcome{}, ctx.Err()
	}
	if err != nil {
		final = reply{Stopped: w.crashReason(r.Limits)}
	}
	return Outcome{Results: final.Results, Skipped: j.Indexes[final.Checked:], Stopped: final.Stopped}, nil
}
