package excerpt

import (
	"fmt"
	"hash/fnv"
	"strings"

	"example.com/recount/internal/diff"
)

// contextLines is how many unchanged lines a diff shows on each side of an edit.
const contextLines = 10

// Pair is an asset's lines before and after a change. A side where it is absent is empty.
type Pair struct {
	Before, After Excerpt
}

// Line is one line of a file, without its line end.
type Line struct {
	Number int
	Text   string
}

// ChangedLines returns the lines that the change adds and removes.
func (p Pair) ChangedLines() (added, removed []Line) {
	for _, edit := range p.edits() {
		added = p.After.appendLines(added, edit.NewStart, edit.NewLines)
		removed = p.Before.appendLines(removed, edit.OldStart, edit.OldLines)
	}
	return added, removed
}

func (e Excerpt) appendLines(lines []Line, start, count int32) []Line {
	for i := int(start); i < int(start+count); i++ {
		lines = append(lines, Line{Number: e.First + i, Text: e.Lines[i]})
	}
	return lines
}

func (p Pair) edits() []diff.Edit {
	return diff.Compare(p.Before.blob(), p.After.blob())
}

// blob replaces diff's own hashes, which ignore white space.
func (e Excerpt) blob() *diff.Blob {
	blob := diff.NewBlob([]byte(e.Text()), nil)
	for i, line := range e.Lines {
		hash := fnv.New64a()
		hash.Write([]byte(line))
		blob.Hashes[i] = hash.Sum64()
	}
	return blob
}

// MaskedDiff writes the change as a unified diff without headers, with secrets masked.
func (p Pair) MaskedDiff() string {
	before := p.Before.Masked().Lines
	after := p.After.Masked().Lines
	var out strings.Builder
	write := func(mark string, lines []string) {
		for _, line := range lines {
			out.WriteString(mark + line + "\n")
		}
	}
	writeUnchanged := func(lines []string) {
		if len(lines) <= 2*contextLines+1 {
			write(" ", lines)
			return
		}
		write(" ", lines[:contextLines])
		fmt.Fprintf(&out, "@@ %d unchanged lines @@\n", len(lines)-2*contextLines)
		write(" ", lines[len(lines)-contextLines:])
	}
	var next int32
	for _, edit := range p.edits() {
		writeUnchanged(after[next:edit.NewStart])
		write("-", before[edit.OldStart:][:edit.OldLines])
		write("+", after[edit.NewStart:][:edit.NewLines])
		next = edit.NewStart + edit.NewLines
	}
	writeUnchanged(after[next:])
	return out.String()
}
