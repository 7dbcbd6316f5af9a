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

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Taking over here, and not in main, lets any program that links this package
// be its own worker, test binaries included.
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
	decoder *gob.Decoder
	// sendLock guards encoder and progress, which the watchdog uses too.
	sendLock sync.Mutex
	encoder  *gob.Encoder
	progress reply

	watchdog *watchdog
	supplies map[int]*supplied
	// checks holds each script's function. Its globals are frozen, so one call
	// leaves nothing for the next.
	checks map[[2]string]starlark.Callable

	job job
	// asked holds what the job has needed so far.
	asked map[need]func() (*supplied, error)
}

func serve(in io.Reader, out io.Writer) {
	w := &worker{
		decoder: gob.NewDecoder(bufio.NewReaderSize(in, 64<<10)), encoder: gob.NewEncoder(out),
		supplies: map[int]*supplied{}, checks: map[[2]string]starlark.Callable{},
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
	w.progress.Exiting, w.progress.Stopped = true, fmt.Sprintf("%s\n%s: inside a built-in function or operator", reason, w.job.Name)
	_ = w.encoder.Encode(w.progress)
	os.Exit(0)
}

func (w *worker) runJob() {
	for _, id := range w.job.Forget {
		w.watchdog.allow(-w.supplies[id].allowance)
		delete(w.supplies, id)
	}
	w.asked = map[need]func() (*supplied, error){}
	batch, err := w.get(need{Kind: needBatch})
	if err != nil {
		w.stop(err.Error())
		return
	}
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}, OnMaxSteps: func(*starlark.Thread) {
		w.watchdog.trip(fmt.Sprintf("over the limit of %s steps", text.Number(int(w.job.Limits.Steps))))
	}}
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
	contexts, failures := map[string]*scriptContext{}, 0
	for _, index := range w.job.Indexes {
		change := batch.changes[index]
		if contexts[change.Scope] == nil {
			contexts[change.Scope] = &scriptContext{worker: w, scope: change.Scope, params: params}
		}
		result := w.call(thread, check, change, contexts[change.Scope])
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

// Recursion and loops are safe under the step limit, and nested assets need them.
var dialect = syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

func compile(name, source string) (*starlark.Program, error) {
	file, program, err := starlark.SourceProgramOptions(&dialect, name, source, helpers().Has)
	if err != nil {
		return nil, err
	}
	if program.NumLoads() > 0 {
		_, position := program.Load(0)
		return nil, fmt.Errorf("%s: a script cannot load other files", position)
	}
	for _, statement := range file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok && def.Name.Name == "check" && len(def.Params) >= 2 {
			return program, nil
		}
	}
	return nil, fmt.Errorf("%s: the script must define check(change, ctx)", name)
}

// CheckSyntax fails for a script that cannot be compiled or has no check
// function. It runs nothing.
func CheckSyntax(name, source string) error {
	_, err := compile(name, source)
	return err
}

// Fault is CheckSyntax as a line and a reason, which is "" for a sound script.
func Fault(source string) (line int, reason string) {
	err := CheckSyntax("", source)
	if failure, ok := errors.AsType[syntax.Error](err); ok {
		return int(failure.Pos.Line), failure.Msg
	} else if failures, ok := errors.AsType[resolve.ErrorList](err); ok {
		return int(failures[0].Pos.Line), failures[0].Msg
	} else if err != nil {
		_, reason, _ = strings.Cut(err.Error(), ": ")
	}
	return 1, reason
}

func (w *worker) load(thread *starlark.Thread) (starlark.Callable, error) {
	key := [2]string{w.job.Name, w.job.Source}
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
	w.watchdog.startCall()
}

func (w *worker) call(thread *starlark.Thread, check starlark.Callable, change *changeValue, ctx *scriptContext) Result {
	w.startCall(thread)
	returned, err := starlark.Call(thread, check, starlark.Tuple{change, ctx}, nil)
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
	lines := []string{text.Shorten(strings.TrimPrefix(failure.Msg, "Starlark computation cancelled: "), 1000), "Traceback (most recent call last):"}
	for _, frame := range failure.CallStack[max(0, len(failure.CallStack)-maxFrames):] {
		if frame.Pos.Filename() != "<builtin>" {
			lines = append(lines, fmt.Sprintf("  %s: in %s", frame.Pos, frame.Name))
		}
	}
	return strings.Join(lines, "\n")
}

// get returns what the job needs, asking the Runner the first time.
func (w *worker) get(wanted need) (*supplied, error) {
	if w.asked[wanted] == nil {
		w.asked[wanted] = sync.OnceValues(func() (*supplied, error) { return w.ask(wanted) })
	}
	return w.asked[wanted]()
}

func (w *worker) ask(wanted need) (*supplied, error) {
	defer w.watchdog.pause()()
	w.sendLock.Lock()
	err := w.encoder.Encode(reply{Need: wanted})
	w.sendLock.Unlock()
	for err == nil {
		var piece supply
		if err = w.decoder.Decode(&piece); err != nil {
			break
		}
		if piece.Failure != "" {
			return nil, errors.New(piece.Failure)
		}
		if w.supplies[piece.ID] == nil {
			w.supplies[piece.ID] = &supplied{}
		}
		w.watchdog.allow(w.supplies[piece.ID].add(piece))
		if !piece.More {
			return w.supplies[piece.ID], nil
		}
	}
	return nil, err
}

// supplied is a batch, a type's assets or a list.
type supplied struct {
	changes []*changeValue
	list    *listValue
	// views holds the assets that each scope sees.
	views     map[string]*assetsValue
	byScope   map[string][]*changeValue
	allowance int64
}

// add takes in a piece, and returns the memory that it may need once scripts
// have converted and indexed all of it.
func (s *supplied) add(piece supply) int64 {
	const perRecord, perByte = 2048, 16
	allowance := int64(perByte * len(piece.List))
	if piece.List != "" {
		s.list = &listValue{entries: asset.Decode(piece.List)}
	}
	changes := make([]changeValue, len(piece.Records))
	for i := range piece.Records {
		changes[i].record = &piece.Records[i]
		s.changes = append(s.changes, &changes[i])
		allowance += int64(perRecord + perByte*(len(changes[i].Before)+len(changes[i].After)))
	}
	s.allowance += allowance
	return allowance
}
