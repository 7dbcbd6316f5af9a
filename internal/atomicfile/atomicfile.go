// Package atomicfile replaces files in one step, so that a reader never sees a partial one.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path in one step, making its folder if need
// be: a reader, or a crash, sees the old content or the new. An existing file
// keeps its permissions, and a new one gets perm less the umask.
func Write(path string, data []byte, perm fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return replace(path, perm, true, data)
}

// WriteUnsynced writes parts in order to a file whose folder exists. It does not wait for
// the disk, so it is faster than Write, but a power cut may leave the file damaged.
func WriteUnsynced(path string, perm fs.FileMode, parts ...[]byte) error {
	return replace(path, perm, false, parts...)
}

func replace(path string, perm fs.FileMode, durable bool, parts ...[]byte) error {
	name := filepath.Join(filepath.Dir(path), ".tmp-"+rand.Text())
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if old, statErr := os.Lstat(path); statErr == nil && old.Mode().IsRegular() {
		err = temp.Chmod(old.Mode().Perm())
	}
	for _, part := range parts {
		_, writeErr := temp.Write(part)
		err = errors.Join(err, writeErr)
	}
	if durable {
		err = errors.Join(err, temp.Sync())
	}
	err = errors.Join(err, temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
	}
	return err
}
