package git

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"example.com/recount/internal/bigbuffer"
)

var (
	// errNotFound is git's answer both for an unknown name and for an object that it cannot read.
	errNotFound    = errors.New("not found")
	errAmbiguousID = errors.New("several objects have ids that start so; give more of the id")
)

// largeObject is the size from which inflating an object takes longer than
// starting another git.
const largeObject = 1 << 20

// batches is a pool of cat-file processes. It has one, and adds a second after the
// first large object, so that both versions of a large file are inflated in parallel.
type batches struct {
	// idle holds those that are free. A nil one has yet to be started.
	idle   chan *batch
	second sync.Once
	// inUse is held for reading during each read.
	inUse sync.RWMutex
}

func newBatches() *batches {
	pool := &batches{idle: make(chan *batch, 2)}
	pool.idle <- nil
	return pool
}

func (pool *batches) read(r *Repo, name string, limit int64) (object Object, err error) {
	pool.inUse.RLock()
	defer pool.inUse.RUnlock()
	b := <-pool.idle
	defer func() { pool.idle <- b }()
	if b == nil {
		b, err = startBatch(r)
		if err != nil {
			return Object{}, err
		}
	}
	object, err = b.request(name, limit)
	if err == nil {
		if object.Size >= largeObject {
			pool.second.Do(func() { pool.idle <- nil })
		}
		data := bigbuffer.Make(int(object.Size) + 1)
		_, err = io.ReadFull(b.stdout, data)
		if err == nil {
			object.Data = data[:object.Size]
		}
	}
	switch {
	case err == nil, errors.Is(err, errNotFound), errors.Is(err, errAmbiguousID):
	case errors.Is(err, ErrTooLarge) && object.Size <= 4<<20:
		_, _ = b.stdout.Discard(int(object.Size) + 1)
	case errors.Is(err, ErrTooLarge):
		// Restarting git is quicker than reading past a huge object.
		_ = b.cmd.Process.Kill()
		_ = b.end()
		b = nil
	default:
		if reason := b.end(); reason != nil {
			err = reason
		}
		b = nil
		err = fmt.Errorf("reading %s: %w", name, err)
	}
	return object, err
}

// stop ends the processes. A later read starts one again.
func (pool *batches) stop() {
	pool.inUse.Lock()
	defer pool.inUse.Unlock()
	for range len(pool.idle) {
		if b := <-pool.idle; b != nil {
			_ = b.end()
		}
		pool.idle <- nil
	}
}

// batch is a running `git cat-file --batch`.
type batch struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *bufio.Reader
	stderr bytes.Buffer
}

func startBatch(r *Repo) (*batch, error) {
	b := &batch{cmd: r.command(r.ctx, "cat-file", "--batch")}
	b.cmd.Stderr = &b.stderr
	stdout, err := b.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if b.stdin, err = b.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if err := b.cmd.Start(); err != nil {
		return nil, commandError(b.cmd, err, "")
	}
	b.stdout = bufio.NewReaderSize(stdout, 64<<10)
	return b, nil
}

func (b *batch) end() error {
	b.stdin.Close()
	_, _ = io.Copy(io.Discard, b.stdout)
	err := b.cmd.Wait()
	return commandError(b.cmd, err, b.stderr.String())
}

// request returns an object without its data, which comes next on stdout.
func (b *batch) request(name string, limit int64) (Object, error) {
	if _, err := io.WriteString(b.stdin, name+"\n"); err != nil {
		return Object{}, err
	}
	header, err := b.stdout.ReadString('\n')
	if err != nil {
		return Object{}, err
	}
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	if fields[len(fields)-1] == "ambiguous" {
		return Object{}, fmt.Errorf("%s: %w", name, errAmbiguousID)
	}
	if err != nil || len(fields) != 3 {
		return Object{}, errNotFound
	}
	object := Object{ID: fields[0], Type: fields[1], Size: size}
	if limit > 0 && size > limit {
		return object, ErrTooLarge
	}
	return object, nil
}
