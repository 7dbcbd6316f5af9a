package script

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Taking over here, and not in main, lets any program that links this package
// be its own worker, test binaries included. It also spares the worker the slow
// start-up of libraries that it has no use for, since Go initializes packages in
// the order of their paths, each as soon as its imports allow.
func init() {
	if len(os.Args) != 2 || os.Args[1] != workerArgument {
		return
	}
	// The watchdog needs a processor while a built-in function holds the other.
	runtime.GOMAXPROCS(min(max(2, runtime.GOMAXPROCS(0)), 4))
	debug.SetMaxStack(256 << 20)
	starlark.CompareLimit = asset.MaxDepth + 10
	go func() {
		serve(os.Stdin, os.Stdout)
		os.Exit(0)
	}()
	select {}
}

// worker is the child's side of a Runner.
type worker struct {
	in      *bufio.Reader
	decoder *gob.Decoder
	// sendLock guards encoder and progress, which the watchdog uses too.
	sendLock sync.Mutex
	encoder  *gob.Encoder
	progress reply

	watchdog *watchdog
	inputs   map[int]*input
	// checks holds each script's function. Its globals are frozen, so one call
	// leaves nothing for the next.
	checks map[scriptKey]starlark.Callable

	job job
	// requested holds the inputs that the job has requested so far.
	requested map[request]func() (*input, error)
	// checked is the change that is being checked. It is nil in a script's top level.
	checked *changeValue
	// source holds the source attributes of the change sourceOf.
	source   starlark.StringDict
	sourceOf *changeValue
}

// workerLocal is the name under which a thread holds its worker.
const workerLocal = "worker"

type scriptKey struct {
	name, source string
}

// serve runs jobs until the Runner goes away.
func serve(in io.Reader, out io.Writer) {
	buffered := bufio.NewReader(in)
	w := &worker{
		in:      buffered,
		decoder: gob.NewDecoder(buffered),
		encoder: gob.NewEncoder(out),
		inputs:  map[int]*input{},
		checks:  map[scriptKey]starlark.Callable{},
	}
	w.watchdog = newWatchdog(w.abandon)
	for {
		w.job = job{}
		if w.decoder.Decode(&w.job) != nil {
			return
		}
		w.runJob()
		w.sendLock.Lock()
		err := w.encoder.Encode(w.progress)
		w.progress = reply{}
		w.sendLock.Unlock()
		if err != nil {
			return
		}
	}
}

// abandon reports what is done and exits, when a script will not stop.
func (w *worker) abandon(reason string) {
	w.sendLock.Lock()
	w.progress.Exiting = true
	w.progress.Stopped = fmt.Sprintf("%s\n%s: inside a built-in function or operator", reason, w.job.Name)
	_ = w.encoder.Encode(w.progress)
	os.Exit(0)
}

func (w *worker) runJob() {
	for _, id := range w.job.Forget {
		w.watchdog.allow(-w.inputs[id].allowance)
		delete(w.inputs, id)
	}
	w.requested = map[request]func() (*input, error){}
	w.sourceOf, w.checked = nil, nil
	batch, err := w.get(request{Kind: batchInput})
	if err != nil {
		w.stop(err.Error())
		return
	}
	thread := &starlark.Thread{
		Print: func(*starlark.Thread, string) {},
		OnMaxSteps: func(*starlark.Thread) {
			w.watchdog.trip(fmt.Sprintf("over the limit of %s steps", text.Number(int(w.job.Limits.Steps))))
		},
	}
	thread.SetLocal(workerLocal, w)
	w.watchdog.begin(thread, w.job.Limits)
	defer w.watchdog.end()
	check, err := w.load(thread)
	if err != nil {
		w.stop(traceback(err))
		return
	}
	params := toStarlark(asset.NewMap())
	if w.job.Params != "" {
		params = toStarlark(asset.Decode(w.job.Params))
	}
	params.Freeze()
	w.checkChanges(thread, check, batch, params)
}

// checkChanges calls check on each change of the job, until it reaches a limit.
func (w *worker) checkChanges(thread *starlark.Thread, check starlark.Callable, batch *input, params starlark.Value) {
	contexts := map[string]*scriptContext{}
	var ctx *scriptContext
	args := make(starlark.Tuple, 2)
	failures := 0
	for _, index := range w.job.Indexes {
		change := batch.changes[index]
		if ctx == nil || ctx.scope != change.Scope {
			if contexts[change.Scope] == nil {
				contexts[change.Scope] = newScriptContext(w, change.Scope, params)
			}
			ctx = contexts[change.Scope]
		}
		w.checked = change
		args[0], args[1] = change, ctx
		result := w.call(thread, check, args)
		result.Index = index
		w.record(result)
		if result.Failure != "" {
			failures++
		}
		if limit := w.watchdog.tripped(); limit != "" {
			w.stop("the rule was stopped at an earlier asset: " + limit)
			return
		}
		if failures == maxFailures {
			w.stop(fmt.Sprintf("the rule was stopped after %d failures", maxFailures))
			return
		}
	}
}

func (w *worker) record(result Result) {
	w.sendLock.Lock()
	defer w.sendLock.Unlock()
	w.progress.Checked++
	if len(result.Findings) > 0 || result.Failure != "" {
		w.progress.Results = append(w.progress.Results, result)
	}
}

func (w *worker) stop(reason string) {
	w.sendLock.Lock()
	defer w.sendLock.Unlock()
	w.progress.Stopped = reason
	// What a stopped script took should not count against the next one.
	w.progress.Exiting = w.watchdog.tripped() != ""
}

// load runs a script's top level once, and returns its check function.
func (w *worker) load(thread *starlark.Thread) (starlark.Callable, error) {
	key := scriptKey{w.job.Name, w.job.Source}
	if check := w.checks[key]; check != nil {
		return check, nil
	}
	w.startCall(thread)
	program, err := compile(w.job.Name, w.job.Source)
	if err != nil {
		return nil, err
	}
	globals, err := program.Init(thread, helpers())
	if err != nil {
		return nil, err
	}
	globals.Freeze()
	check, ok := globals["check"].(starlark.Callable)
	if !ok {
		return nil, fmt.Errorf("%s: check must be a function", w.job.Name)
	}
	w.checks[key] = check
	return check, nil
}

func (w *worker) startCall(thread *starlark.Thread) {
	thread.SetMaxExecutionSteps(thread.ExecutionSteps() + w.job.Limits.Steps)
	w.watchdog.calls.Add(1)
}

func (w *worker) call(thread *starlark.Thread, check starlark.Callable, args starlark.Tuple) Result {
	w.startCall(thread)
	returned, err := starlark.Call(thread, check, args, nil)
	if err != nil {
		return Result{Failure: traceback(err)}
	}
	findings, err := readFindings(returned)
	if err != nil {
		return Result{Failure: fmt.Sprintf("%s: %v", w.job.Name, err)}
	}
	return Result{Findings: findings}
}

// traceback puts the error first, and the innermost calls after it.
func traceback(err error) string {
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return text.Shorten(err.Error(), 1000)
	}
	const maxFrames = 8
	message := strings.TrimPrefix(failure.Msg, "Starlark computation cancelled: ")
	lines := []string{text.Shorten(message, 1000), "Traceback (most recent call last):"}
	for _, frame := range failure.CallStack[max(0, len(failure.CallStack)-maxFrames):] {
		if frame.Pos.Filename() != "<builtin>" {
			lines = append(lines, fmt.Sprintf("  %s: in %s", frame.Pos, frame.Name))
		}
	}
	return strings.Join(lines, "\n")
}
