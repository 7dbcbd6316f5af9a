// Package diff reads and computes line differences. Parse reads the text of a unified
// diff into a Patch. Compare finds the edits between two Blobs, as git would.
package diff

import (
	"bytes"
	"fmt"
	"iter"
	"strings"
)

// Patch is a diff that has been read whole. It points into the input.
type Patch struct {
	// Files are sorted by path. A file that several commits touch appears
	// once, with their lines added up.
	Files []*File
	// Commits are those that the text introduces, oldest first.
	Commits []Commit
	// NoFinalNewline is true when the text does not end in a newline, which may be
	// the only sign that a hunk's last line was cut off.
	NoFinalNewline bool
}

// Commit is the header that git show, git log or format-patch puts before a diff.
type Commit struct {
	ID      string
	Subject string
	Body    string
	Merge   bool
	// HasDiff is false if no file followed the header.
	HasDiff bool
}

// Status says what happened to a file.
type Status string

// The statuses of a file, as reports write them.
const (
	Added    Status = "added"
	Removed  Status = "removed"
	Modified Status = "modified"
	Renamed  Status = "renamed"
	Copied   Status = "copied"
)

// File is the change to one file.
type File struct {
	Path string
	// OldPath is set for a renamed or copied file.
	OldPath string
	Status  Status
	// Modes and blob ids are as the diff gives them: an id may be abbreviated,
	// and either may be empty.
	OldMode, NewMode string
	OldID, NewID     string
	Binary           bool
	// Uncounted is true for a file that `diff -r` only names.
	Uncounted      bool
	Added, Removed int
	Hunks          []Hunk

	// commitStarts holds where in Hunks each later commit's hunks begin.
	commitStarts []int
	// commit is the number, from 1, of the last commit that touched the file, or 0.
	commit int
}

const submoduleMode = "160000"

// IsSubmodule reports whether the file is a pointer to another repository.
func (f *File) IsSubmodule() bool {
	return f.OldMode == submoduleMode || f.NewMode == submoduleMode
}

// Hunk is a run of changed lines with its context.
type Hunk struct {
	OldStart, OldLines int
	NewStart, NewLines int
	// Section is what follows the @@ marks, usually the enclosing function.
	Section string
	// Body is the hunk's lines as written, marks included.
	Body []byte
}

// Lines yields each line's mark (' ', '+' or '-') and its text without the line end.
func (h Hunk) Lines() iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for line := range bytes.Lines(h.Body) {
			mark := byte(' ')
			line = trimLineEnd(line)
			if len(line) > 0 {
				mark = line[0]
				line = line[1:]
			}
			if mark != '\\' && !yield(mark, line) {
				return
			}
		}
	}
}

// Lines yields the lines of all hunks.
func (f *File) Lines() iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for _, hunk := range f.Hunks {
			for mark, line := range hunk.Lines() {
				if !yield(mark, line) {
					return
				}
			}
		}
	}
}

// Size is the bytes in all hunks.
func (f *File) Size() int {
	size := 0
	for _, hunk := range f.Hunks {
		size += len(hunk.Body)
	}
	return size
}

// Error is text that is not a whole diff.
type Error struct {
	Line   int
	Reason string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d: %s", e.Line, e.Reason)
}

func trimLineEnd(line []byte) []byte {
	for len(line) > 0 && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r') {
		line = line[:len(line)-1]
	}
	return line
}

// isID reports whether s could be an object id, whole or abbreviated.
func isID(s string) bool {
	return len(s) >= 4 && len(s) <= 64 && strings.Trim(s, "0123456789abcdef") == ""
}
