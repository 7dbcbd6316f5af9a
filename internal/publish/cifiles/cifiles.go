// Package cifiles prepares the files that `recount init --ci` writes, which make
// a forge run recount on every pull request. Each forge brings its Generator.
package cifiles

import (
	"io/fs"
	"slices"
)

// File is a file to add to the project.
type File struct {
	Path    string
	Content []byte
}

// Generator returns one forge's files for a project, and the steps that are left
// to the user. The first file is the one that names the source.
type Generator func(source Source, project fs.FS) (files []File, steps []string, err error)

// Generate runs a generator. source is the address of recount's repository, with
// an optional "#REF". Without it, the files hold a placeholder.
func Generate(generator Generator, source string, project fs.FS) (files []File, steps []string, err error) {
	from, err := parseSource(source)
	if err != nil {
		return nil, nil, err
	}
	files, steps, err = generator(from, project)
	if err != nil {
		return nil, nil, err
	}
	if from.Address == PlaceholderSource {
		step := "In " + files[0].Path + ", replace OWNER/recount with the repository that you got recount from."
		steps = slices.Insert(steps, 0, step)
	}
	return files, steps, nil
}
