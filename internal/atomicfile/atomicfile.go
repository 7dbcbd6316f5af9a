// Package atomicfile replaces files in one step, so that a reader never sees a partial one.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Content writes what a file is to hold.
type Content func(io.Writer) error

// Bytes is the Content that is data.
func Bytes(data []byte) Content {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Write replaces the file at path in one step, making its folder if need
// be: a reader, or a crash, sees the old content or the new. An existing file
// keeps its permissions, and a new one gets perm less the umask.
func Write(path string, perm fs.FileMode, content Content) error {
	file, err := stage(path, perm, true, content)
	if err != nil {
		return err
	}
	return file.Commit()
}

// WriteUnsynced writes a file whose folder exists. It does not wait for the disk,
// so it is faster than Write, but a power cut may leave the file damaged.
func WriteUnsynced(path string, perm fs.FileMode, content Content) error {
	file, err := stage(path, perm, false, content)
	if err != nil {
		return err
	}
	return file.Commit()
}

// Staged is a file's new content, on the disk under another name.
type Staged struct{ temp, path string }

// Stage is the part of Write that can run out of space. Commit or Discard must follow.
func Stage(path string, data []byte, perm fs.FileMode) (Staged, error) {
	return stage(path, perm, true, Bytes(data))
}

// Commit puts the new content in place.
func (s Staged) Commit() error {
	err := os.Rename(s.temp, s.path)
	if err != nil {
		s.Discard()
	}
	return err
}

// Discard removes the new content. It does nothing after Commit, or to the zero value.
func (s Staged) Discard() {
	if s.temp != "" {
		os.Remove(s.temp)
	}
}

func stage(path string, perm fs.FileMode, durable bool, content Content) (Staged, error) {
	if durable {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return Staged{}, err
		}
	}
	file := Staged{temp: filepath.Join(filepath.Dir(path), ".tmp-"+rand.Text()), path: path}
	temp, err := os.OpenFile(file.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return Staged{}, err
	}
	if old, statErr := os.Lstat(path); statErr == nil && old.Mode().IsRegular() {
		err = temp.Chmod(old.Mode().Perm())
	}
	err = errors.Join(err, content(temp))
	if durable {
		err = errors.Join(err, temp.Sync())
	}
	if err := errors.Join(err, temp.Close()); err != nil {
		file.Discard()
		return Staged{}, err
	}
	return file, nil
}
