package asset

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// Limits on one file.
const (
	MaxBytes = 64 << 20
	MaxDepth = 200
)

// Format is a file's syntax.
type Format string

// The formats that hold assets.
const (
	JSON Format = "json"
	YAML Format = "yaml"
)

// FormatOf returns a file's format by its extension or, failing that, by its first character.
func FormatOf(file string, content []byte) Format {
	switch strings.ToLower(path.Ext(file)) {
	case ".json", ".jsonc":
		return JSON
	case ".yaml", ".yml":
		return YAML
	}
	start := bytes.TrimSpace(text.Decode(content[:min(len(content), 256)]))
	if len(start) > 0 && strings.IndexByte("{[/", start[0]) >= 0 {
		return JSON
	}
	return YAML
}

// Document is a parsed file.
type Document struct {
	// Roots has one value for each document in the file; an empty file has none.
	Roots []Value
	// Duplicates are keys given twice in one map. The last one counts.
	Duplicates []Duplicate
}

// Root returns the first document, which is absent in an empty file.
func (d *Document) Root() Value {
	if len(d.Roots) == 0 {
		return Value{}
	}
	return d.Roots[0]
}

// Duplicate is a key that its map already had.
type Duplicate struct {
	// Path is the key, after those of the maps that enclose it.
	Path      string
	Line      int
	FirstLine int
}

// SyntaxError is a file that cannot be read.
type SyntaxError struct {
	Line   int
	Reason string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d: %s", e.Line, e.Reason)
}

// TooLarge is the error for a file over MaxBytes.
func TooLarge() *SyntaxError {
	return &SyntaxError{1, fmt.Sprintf("the file is over the limit of %d MiB; split it", MaxBytes>>20)}
}

func tooDeep(line int) *SyntaxError {
	return &SyntaxError{line, fmt.Sprintf("nesting goes past the limit of %d levels", MaxDepth)}
}

// Parse reads a file in any common encoding. JSON may have comments and
// trailing commas. An error is always a *SyntaxError.
func Parse(content []byte, format Format) (*Document, error) {
	if format == JSON {
		return parseWith(content, parseJSON)
	}
	return parseWith(content, parseYAML)
}

func parseWith(content []byte, parse func([]byte) (*Document, *SyntaxError)) (*Document, error) {
	if len(content) > MaxBytes {
		return nil, TooLarge()
	}
	content = text.Decode(content)
	if bytes.IndexByte(content, '\n') < 0 {
		content = bytes.ReplaceAll(content, []byte("\r"), []byte("\n"))
	}
	document, err := parse(content)
	if err != nil {
		if line := conflictMarker(content); line > 0 {
			return nil, &SyntaxError{line, "an unresolved merge conflict starts here"}
		}
		if line := noBreakSpaceNear(content, err.Line); line > 0 && !strings.Contains(err.Reason, "no-break") {
			err.Reason += fmt.Sprintf("; line %d has a no-break space (U+00A0), where a plain one may be meant", line)
		}
		return nil, err
	}
	return document, nil
}

const noBreakSpace = "\u00a0"

func noBreakSpaceError(line int) *SyntaxError {
	return &SyntaxError{line, "a no-break space (U+00A0) stands where a space belongs; replace it with a plain one"}
}

// noBreakSpaceNear returns the nearest line with a no-break space, or 0. A parser notices
// one up to a few lines late.
func noBreakSpaceNear(content []byte, failed int) (nearest int) {
	const linesBefore = 3
	number := 0
	for line := range bytes.Lines(content) {
		number++
		if number > failed+1 || number > failed && nearest > 0 {
			break
		}
		if number >= failed-linesBefore && bytes.Contains(line, []byte(noBreakSpace)) {
			nearest = number
		}
	}
	return nearest
}

func conflictMarker(content []byte) (line int) {
	const marker = "<<<<<<< "
	if bytes.HasPrefix(content, []byte(marker)) {
		return 1
	}
	if before, _, found := bytes.Cut(content, []byte("\n"+marker)); found {
		return bytes.Count(before, []byte("\n")) + 2
	}
	return 0
}

// documentBuilder is a builder that notices repeated keys.
type documentBuilder struct {
	builder
	// keys lead from the root to the value being written.
	keys       []string
	duplicates []Duplicate
	scratch    []string
}

// closeMap ends the map at start, keeping only the last of equal keys.
func (b *documentBuilder) closeMap(start, count, line int) {
	b.close(start, count)
	written := b.view(start, line)
	if count < 2 || !b.mayRepeatKey(written) {
		return
	}
	var fields []Field
	position := map[string]int{}
	for key, field := range written.Fields() {
		i, seen := position[key]
		if !seen {
			position[key] = len(fields)
			fields = append(fields, Field{key, field})
			continue
		}
		path := strings.Clone(strings.Join(append(b.keys, key), "."))
		b.duplicates = append(b.duplicates, Duplicate{path, field.line, fields[i].Value.line})
		fields[i].Value = field
	}
	b.data = append(b.data[:start], mapAt(line, fields).data...)
}

var hashSeed = maphash.MakeSeed()

func (b *documentBuilder) mayRepeatKey(v Value) bool {
	if v.Len() > 24 {
		hashes := make([]uint64, 0, v.Len())
		for key := range v.Fields() {
			hashes = append(hashes, maphash.String(hashSeed, key))
		}
		slices.Sort(hashes)
		return len(slices.Compact(hashes)) < v.Len()
	}
	b.scratch = b.scratch[:0]
	for key := range v.Fields() {
		if slices.Contains(b.scratch, key) {
			return true
		}
		b.scratch = append(b.scratch, key)
	}
	return false
}
