package linediff

import (
	"slices"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/linescan"
)

// Version is the text of a file at some commit.
type Version struct {
	lines   diff.Blob
	scanner *linescan.Scanner
	// scan has each line's class. It is empty until it is first needed.
	scan    []linescan.Line
	scratch []byte
}

// Reset gives the version new content, and reuses its memory. Lines that it
// shares with similar, which may be nil, are not hashed again.
func (v *Version) Reset(content []byte, scanner *linescan.Scanner, similar *Version) {
	var similarLines *diff.Blob
	if similar != nil {
		similarLines = &similar.lines
	}
	v.lines.Reset(content, similarLines)
	v.scanner = scanner.Dialect(content)
	v.scan = v.scan[:0]
}

// Content returns the whole text.
func (v *Version) Content() []byte {
	return v.lines.Content
}

// Blob returns the text by lines.
func (v *Version) Blob() *diff.Blob {
	return &v.lines
}

// Len returns the number of lines.
func (v *Version) Len() int32 {
	return int32(v.lines.Len())
}

// EditsFrom returns the edits that turn old into v, ignoring white space.
func (v *Version) EditsFrom(old *Version) []diff.Edit {
	return diff.Compare(&old.lines, &v.lines)
}

func (v *Version) ensureScanned() {
	if len(v.scan) == 0 {
		v.scan = slices.Grow(v.scan, v.lines.Len())
		v.scanUpTo(v.Len())
	}
}

// scanUpTo extends the scan to the lines before end.
func (v *Version) scanUpTo(end int32) {
	scan := v.scan
	state := stateAfter(scan)
	for len(scan) < int(end) {
		line := v.scanner.Scan(v.lines.Line(len(scan)), state, nil)
		scan = append(scan, line)
		state = line.State
	}
	v.scan = scan
}

// scanFrom scans only what the edits can have affected, and copies the rest from
// old. It returns the unchanged lines whose class differs.
func (v *Version) scanFrom(old *Version, edits []diff.Edit) []Reclassified {
	var reclassified []Reclassified
	v.scan = slices.Grow(v.scan[:0], v.lines.Len())
	for run := range Unchanged(edits, v.Len()) {
		v.scanUpTo(run.New)
		for n := range run.Length {
			if v.scanner == old.scanner && stateAfter(v.scan) == stateAfter(old.scan[:run.Old+n]) {
				v.scan = append(v.scan, old.scan[run.Old+n:run.Old+run.Length]...)
				break
			}
			at := run.New + n
			v.scanUpTo(at + 1)
			if v.class(at) != old.class(run.Old+n) {
				reclassified = append(reclassified, Reclassified{at, v.class(at)})
			}
		}
	}
	v.scanUpTo(v.Len())
	return reclassified
}

func stateAfter(scan []linescan.Line) linescan.State {
	if len(scan) == 0 {
		return linescan.State{}
	}
	return scan[len(scan)-1].State
}

func (v *Version) class(at int32) linescan.Class {
	return v.scan[at].Class
}

// hasContent reports whether a line is code or documentation, and not blank or a comment.
func (v *Version) hasContent(at int32) bool {
	return v.scan[at].Class > linescan.Comment
}

// code returns a line without the comments beside its code. The result is valid until the next call.
func (v *Version) code(at int32) []byte {
	line := v.lines.Line(int(at))
	if !v.scan[at].Commented {
		return line
	}
	v.scratch = v.scratch[:0]
	v.scanner.Scan(line, stateAfter(v.scan[:at]), &v.scratch)
	return v.scratch
}
