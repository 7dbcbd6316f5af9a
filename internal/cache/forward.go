package cache

import (
	"io/fs"

	"example.com/recount/internal/atomicfile"
)

// WriteFile is atomicfile.Write.
//
//go:fix inline
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	return atomicfile.Write(path, data, perm)
}
