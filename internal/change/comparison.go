package change

import (
	"context"
	"fmt"
	"io/fs"

	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// Comparison is Go code that understands one kind of definition, such as JSON Schema.
// A source names it with its compare key, and scripts get its results as change.differences.
type Comparison struct {
	// Parse, if set, reads the source's files in place of the JSON and YAML parsers.
	// Its error is an *asset.SyntaxError.
	Parse func(content []byte) (*asset.Document, error)
	// Extract, if set, finds the assets of one file in place of the source's select. It may read
	// other files, so it runs on all the source's files in every change. An *asset.SyntaxError
	// makes the file a broken one.
	Extract func(tree Tree, assetType string, source *asset.Source, file string) ([]asset.Asset, error)
	// Compare runs once for all the types that name the comparison, if any file differs.
	Compare func(ctx context.Context, diff *Diff) error
}

// ErrLink is an fs.ErrNotExist for a path that leads through a symbolic link or a submodule.
var ErrLink = fmt.Errorf("links are not followed: %w", fs.ErrNotExist)

// Tree is one revision, as a Comparison reads it. It is safe for concurrent use.
type Tree interface {
	// Read returns a file's content. The error is fs.ErrNotExist for a missing file, a
	// symbolic link, or a path that leaves the repository.
	Read(file string) ([]byte, error)
	// Document parses a JSON or YAML file. It fails as Read does, or with an *asset.SyntaxError.
	Document(file string) (*asset.Document, error)
	// Paths lists every file, sorted.
	Paths() ([]string, error)
	// Search lists the files that hold any of the words, among those that match a glob.
	Search(words, globs []string) ([]string, error)
	// Files lists the files that a type's sources cover, and Assets lists its assets.
	Files(assetType string) ([]string, error)
	Assets(assetType string) ([]*asset.Asset, error)
	// Once returns what compute gave the first time that it was called with this key.
	Once(key string, compute func() (any, error)) (any, error)
}

// Diff is what a Comparison is given, and where it leaves its results.
type Diff struct {
	Base, Head Tree
	// Types are those that name the comparison.
	Types []string
	// Paths lists the files that differ, anywhere in the repository.
	Paths []string
	// Changes starts as the assets of Types whose own definitions differ. The comparison sets
	// their Differences, and adds the assets that changed through another file.
	Changes []Change
	// Problems become built-in findings.
	Problems []Problem
	// Omissions are left out by design. Failures leave the gate incomplete.
	Omissions, Failures []report.Omission
	// Read lists the files that the comparison read, besides those that the sources cover.
	Read []string
}

// Difference is one thing that a change does to an asset, as a Comparison understands it.
type Difference struct {
	// ID is the kind of difference, such as property-removed.
	ID string `json:"id"`
	// Field is the part of the asset that differs, or "".
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
	// Breaking is true if what relied on the old definition may fail.
	Breaking bool `json:"breaking"`
	// Path and Line are at the head, unless the asset is removed. They may be in another
	// file than the asset's.
	Path string `json:"path"`
	Line int    `json:"line"`
}

// At is the difference's place, which a script returns to point a finding there.
func (d Difference) At() string {
	return fmt.Sprintf("%s:%d", d.Path, d.Line)
}

// Locate returns the place of the difference whose At is at.
func (c *Change) Locate(at string) (file string, line int, found bool) {
	for _, d := range c.Differences {
		if d.Path != "" && d.At() == at {
			return d.Path, d.Line, true
		}
	}
	return "", 0, false
}
