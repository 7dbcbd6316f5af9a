// Package userfile reads and locates the files that a user names with a flag or
// a variable.
package userfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Error words a failure to use a file. label is the flag or variable that names it.
func Error(label, path string, err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return fmt.Errorf("%s %s: %w", label, path, err)
}

// Read reads a file, and refuses one over limit bytes. Its errors are those of Error.
func Read(label, path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Error(label, path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, Error(label, path, err)
	}
	if int64(len(data)) > limit {
		return nil, Error(label, path, fmt.Errorf("larger than the limit of %d MiB", limit>>20))
	}
	return data, nil
}

// RealPath is the absolute path with links followed, as far as it exists.
func RealPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}

// Within reports whether path is dir or lies below it. It follows no links.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
