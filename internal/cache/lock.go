package cache

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"
)

var (
	// ErrStalled is a lock whose holder shows no sign of life.
	ErrStalled = errors.New("another run of recount holds it and has stopped responding")
	errInUse   = errors.New("in use")
)

// stallLimit is how long a lock's holder may show no sign of life.
const stallLimit = time.Minute

// lock is a held file lock. The system frees it if the process dies.
// A nil lock stands for one that the file system could not give.
type lock struct {
	file *flock.Flock
}

// lockMode is (*flock.Flock).TryLock or TryRLock.
type lockMode func(*flock.Flock) (bool, error)

var (
	exclusive lockMode = (*flock.Flock).TryLock
	shared    lockMode = (*flock.Flock).TryRLock
)

// tryLock fails with errInUse if another holds the lock.
func tryLock(path string, mode lockMode) (*lock, error) {
	file := flock.New(path)
	locked, err := mode(file)
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, errInUse
	}
	held := &lock{file}
	if !held.isCurrent() {
		_ = file.Unlock()
		return nil, errInUse
	}
	return held, nil
}

// isCurrent is false if the file was deleted since it was opened, so that others would lock a new one.
func (l *lock) isCurrent() bool {
	opened, err := l.file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(l.file.Path())
	return err == nil && os.SameFile(opened, named)
}

// waitForLock waits for as long as the holder keeps touching the file. In a folder that
// is read-only or has no locks it returns nil, so that the work goes on without one.
func waitForLock(ctx context.Context, path string, mode lockMode) (*lock, error) {
	var touched time.Time
	lastSign := time.Now()
	for {
		if held, err := tryLock(path, mode); !errors.Is(err, errInUse) {
			return held, nil
		}
		if info, err := os.Stat(path); err == nil && !info.ModTime().Equal(touched) {
			touched, lastSign = info.ModTime(), time.Now()
		}
		if time.Since(lastSign) > stallLimit {
			return nil, ErrStalled
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// keepAlive tells those who wait that the holder still runs, until stop is called.
func (l *lock) keepAlive() (stop func()) {
	if l == nil {
		return func() {}
	}
	ticks, done := time.Tick(stallLimit/10), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticks:
				touch(l.file.Path())
			case <-done:
				return
			}
		}
	}()
	return func() { close(done) }
}

// release frees the lock. The last holder deletes the file.
func (l *lock) release() {
	if l == nil {
		return
	}
	if alone, _ := l.file.TryLock(); alone && l.isCurrent() {
		_ = os.Remove(l.file.Path())
	}
	_ = l.file.Unlock()
}
