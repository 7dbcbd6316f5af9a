package publish

import (
	"io/fs"

	"example.com/recount/internal/publish/cifiles"
	"example.com/recount/internal/publish/forge"
)

// CIFiles is forge.CIFiles.
//
//go:fix inline
func CIFiles(name, source string, project fs.FS) ([]cifiles.File, []string, error) {
	return forge.CIFiles(name, source, project)
}
