package script

import (
	"fmt"
	"time"
)

// The Runner and its worker exchange gob messages over the worker's standard
// streams. The Runner sends a job. The worker sends replies until one is final.
// Each of the others requests an input, which the Runner sends in chunks.

// workerArgument makes the program a worker.
const workerArgument = "--run-rule-scripts"

type job struct {
	// Name is the script's file, for tracebacks.
	Name, Source string
	Params       string
	Today        string
	Types, Lists []string
	// Indexes picks the changes of the job's batch to check.
	Indexes []int
	Limits  Limits
	// Forget lists the inputs that will not be used again.
	Forget []int
}

type inputKind byte

const (
	batchInput inputKind = iota + 1
	assetsInput
	baseAssetsInput
	listInput
	sourceInput
)

// request asks for an input. Name is that of a type or a list, and Index is
// the place in the batch of the change whose source is wanted.
type request struct {
	Kind  inputKind
	Name  string
	Index int
	// Filter says which of a type's assets would do. The Runner may send them all.
	Filter filter
}

type reply struct {
	// Request is zero in the final reply.
	Request request
	// Results has only the changes with findings or a failure.
	Results []Result
	// Checked counts the job's Indexes that were run.
	Checked int
	// Stopped says why the others were not.
	Stopped string
	// Exiting is true when the worker cannot go on.
	Exiting bool
}

// chunk is a part of an input. It is only an ID if the worker has the input.
type chunk struct {
	ID int
	// Filtered is true if the input is what the request's Filter picks.
	Filtered bool
	// Count records follow the message, in Size bytes.
	Count, Size int
	// Comparisons are by a record's place in the chunk.
	Comparisons map[int]*comparison
	List        string
	Source      source
	More        bool
	Failure     string
}

// Result is what a script returned for one change.
type Result struct {
	// Index is the change's place in its batch.
	Index int
	// Findings holds the text of each dict that was returned.
	Findings []map[string]string
	// Failure is the error and its traceback, if there was one.
	Failure string
}

// Limits bound a script.
type Limits struct {
	// Steps and CallTime apply to one asset.
	Steps    uint64
	CallTime time.Duration
	// JobTime applies to all the assets of a job together.
	JobTime time.Duration
	// Memory is in bytes, beyond what the inputs take.
	Memory int64
}

// DefaultLimits let a rule walk 200,000 assets, and stop an endless one within
// ten seconds.
func DefaultLimits() Limits {
	return Limits{Steps: 200_000_000, CallTime: 8 * time.Second, JobTime: 2 * time.Minute, Memory: 512 << 20}
}

func (l Limits) overMemory() string {
	return fmt.Sprintf("over the limit of %d MiB of memory", l.Memory>>20)
}

// A script that fails this often, or finds this much in one asset, is broken.
const (
	maxFailures = 100
	maxFindings = 10_000
)
