// Package filefilter decides which files earn credit, and gives the text of those that do.
package filefilter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/notebook"
)

// The largest files that are read. A notebook is mostly output, which is dropped.
const (
	MaxFileBytes     = 4 << 20
	MaxNotebookBytes = 64 << 20
)

// Reasons for excluding a file, beside those that classify gives.
const (
	ExcludedByUser = "excluded"
	OtherWork      = "other work"
	Binary         = "binary"
	TooLarge       = "too large"
	Missing        = "missing"
	Link           = "link"
	Submodule      = "submodule"
)

// Filter overrules what is excluded. As in .gitignore, a glob without a slash
// matches at any depth, and a folder stands for all that it holds.
type Filter struct {
	// Include wins over Exclude, and over the detection of scaffolding and data.
	Include, Exclude []string
	// Handouts is no part of Key: it is heeded only when lines are counted.
	Handouts Handouts
}

// Handouts holds, in order, the fingerprints of the files that other teams of the course hold too.
type Handouts []uint64

// Check refuses a malformed glob.
func (f Filter) Check() error {
	for _, glob := range slices.Concat(f.Include, f.Exclude) {
		if glob == "" || !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob; write it like src/**/*.js", glob)
		}
	}
	return nil
}

// Key stands for the filter in a cache key.
func (f Filter) Key() string {
	return fmt.Sprintf("%q%q", f.Include, f.Exclude)
}

// Matches reports whether a glob of a Filter matches a path.
func Matches(glob, file string) bool {
	glob = strings.TrimSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

// Includes reports whether the user asked for a file to be counted.
func (f Filter) Includes(file string) bool {
	return slices.ContainsFunc(f.Include, func(glob string) bool { return Matches(glob, file) })
}

// ByPath gives the reason for excluding a file without reading it, or "".
func (f Filter) ByPath(file string) string {
	switch {
	case f.Includes(file):
		return ""
	case slices.ContainsFunc(f.Exclude, func(glob string) bool { return Matches(glob, file) }):
		return ExcludedByUser
	}
	if reason := classify.ToolFolder(file); reason != "" {
		return string(reason)
	}
	if classify.IsEditorFile(file) {
		return OtherWork
	}
	classifier := classify.For(file)
	reason := ByKind(classifier.Explain(nil))
	if reason == "" && !classifier.MayBeHandWritten() {
		return OtherWork
	}
	return reason
}

// ContentFilter gives the reason, beside that of ByPath, for excluding one version of a file, or "".
// It is not safe for concurrent use.
type ContentFilter func(content []byte) string

// ByContent returns the filter for the versions of a file.
func (f Filter) ByContent(file string) ContentFilter {
	classifier := classify.For(file)
	pathDecides := f.Includes(file) || notebook.Is(file) || !classifier.MayBeHandWritten()
	return func(content []byte) string {
		switch {
		case classify.IsBinary(content):
			return Binary
		case pathDecides:
			return ""
		case classifier.IsToolOutput(content):
			return string(classify.Generated)
		}
		reason := ByKind(classifier.Explain(content))
		if reason == "" && !classifier.IsHandWritten(content) {
			return OtherWork
		}
		return reason
	}
}

// ByKind returns reason if files of this kind are excluded, and otherwise "".
func ByKind(kind classify.Kind, reason string) string {
	switch kind {
	case classify.Source, classify.Test, classify.Docs, classify.Config:
		return ""
	}
	return reason
}
