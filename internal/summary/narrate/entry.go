package narrate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// Sizes within a file's entry, in bytes.
const (
	// outlineSize is what every outline may take before any file is shown in full.
	outlineSize = 600
	// maxDataFileBytes is the largest data file that is worth showing in full.
	maxDataFileBytes = 4 << 10
	// maxSampleLength is how much of a line an outline shows.
	maxSampleLength = 160
)

// entry is a file as a prompt shows it.
type entry struct {
	file *code.File
	// index is the file's position in the report.
	index int
	// hunks returns about size bytes, at least, of each side's masked lines.
	hunks   func(size int) []Line
	symbols []code.SymbolChange
	// maxShown is the most detail allowed, and shown the detail that text has.
	maxShown Detail
	shown    Detail
	text     string
}

// newEntries returns an entry for each file, shown by name.
func newEntries(in *Input) []*entry {
	entries := make([]*entry, len(in.Changes.Files))
	byPath := map[string]*entry{}
	for i, file := range in.Changes.Files {
		file = in.Changes.ByCells(file)
		e := &entry{file: file, index: i, maxShown: in.maxDetail(file), hunks: in.Hunks(file)}
		e.showName()
		entries[i] = e
		byPath[file.Path] = e
		if file.Status == diff.Renamed && byPath[file.OldPath] == nil {
			byPath[file.OldPath] = e
		}
	}
	// Symbols are sorted by path, so most files can take a slice of the list.
	for symbols := in.Changes.Symbols; len(symbols) > 0; {
		n := 1
		for n < len(symbols) && symbols[n].Path == symbols[0].Path {
			n++
		}
		owner := byPath[symbols[0].Path]
		if owner.symbols == nil {
			owner.symbols = symbols[:n:n]
		} else {
			owner.symbols = append(owner.symbols, symbols[:n]...)
		}
		symbols = symbols[n:]
	}
	return entries
}

// maxDetail decides how much of a file a model may see.
func (in *Input) maxDetail(file *code.File) Detail {
	switch {
	case file.ByNameOnly(), in.Withholds(file), file.Uncounted, file.Binary && !file.Parsed:
		return ByName
	case file.Binary, file.Kind == classify.Data && file.Size() > maxDataFileBytes:
		return InOutline
	}
	return InFull
}

// rank orders files by how much they say about a change. The most telling is 0.
func (e *entry) rank() int {
	order := []classify.Kind{classify.Source, classify.Config, classify.Docs, classify.Test}
	if i := slices.Index(order, e.file.Kind); i >= 0 {
		return i
	}
	return len(order)
}

func (e *entry) changedLines() int {
	return e.file.Added + e.file.Removed
}

func (e *entry) heading() string {
	file := e.file
	status := string(file.Status)
	if file.OldPath != "" {
		status += " from " + text.OneLine(file.OldPath)
	}
	size := fmt.Sprintf("+%d -%d", file.Added, file.Removed)
	if file.Binary {
		size = "binary"
	}
	if file.Status == diff.Modified && file.OldMode != file.NewMode {
		size += ", mode " + text.Shorten(file.OldMode, 6) + " to " + text.Shorten(file.NewMode, 6)
	}
	heading := fmt.Sprintf("## %s (%s %s, %s)", file.Path, file.Kind, status, size)
	return text.Shorten(text.OneLine(heading), 500) + "\n"
}

func (e *entry) show(detail Detail, content string) {
	e.shown = detail
	e.text = content
}

func (e *entry) showName() {
	e.show(ByName, e.heading())
}

// full is the heading and every hunk.
func (e *entry) full() string {
	var out strings.Builder
	out.WriteString(e.heading())
	for _, line := range e.hunks(math.MaxInt) {
		if line.Mark == '@' {
			out.WriteString(strings.TrimSpace("@@ "+line.Text) + "\n")
		} else {
			out.WriteString(string(line.Mark) + line.Text + "\n")
		}
	}
	return text.Printable(out.String())
}

// showOutline shows the changed symbols and then the first changed lines, in
// about size bytes. A file that is no longer than that is shown in full.
func (e *entry) showOutline(size int) {
	if e.maxShown == ByName {
		return
	}
	if e.maxShown == InFull && e.file.Size() <= size {
		if full := e.full(); len(full) <= size+len(e.heading()) {
			e.show(InFull, full)
			return
		}
	}
	symbols := e.symbolLines(size)
	e.show(InOutline, e.heading()+text.Printable(symbols+e.sampleLines(size-len(symbols))))
}

// symbolLines takes the kinds of change in turn, so that many additions cannot
// crowd out a removal.
func (e *entry) symbolLines(size int) string {
	kinds := []change.Kind{change.Removed, change.Added, change.Modified, change.Renamed, change.Moved}
	next := make([]int, len(kinds)) // for each kind, where to look for its next symbol
	unlisted := map[change.Kind]int{}
	for _, c := range e.symbols {
		unlisted[c.Kind]++
	}
	lines := make([]string, len(kinds))
	const noteSize = 24 // room for "removed: 12 more"
	size -= noteSize * len(unlisted)
	for progress := true; progress; {
		progress = false
		for k, kind := range kinds {
			for next[k] < len(e.symbols) && e.symbols[next[k]].Kind != kind {
				next[k]++
			}
			if next[k] == len(e.symbols) {
				continue
			}
			line := symbolLine(e.symbols[next[k]])
			if len(line) <= size {
				lines[k] += line
				size -= len(line)
				progress = true
				next[k]++
				unlisted[kind]--
			}
		}
	}
	for k, kind := range kinds {
		if unlisted[kind] > 0 {
			lines[k] += fmt.Sprintf("%s: %d more\n", kind, unlisted[kind])
		}
	}
	return strings.Join(lines, "")
}

func symbolLine(c code.SymbolChange) string {
	symbol := c.Symbol()
	what := symbol.Name
	switch {
	case c.Kind == change.Renamed:
		what = c.Before.Name + " to " + what
	case c.Kind == change.Added && !symbol.Test && symbol.Signature != "",
		c.Kind == change.Modified && c.Before.Signature != symbol.Signature:
		what = symbol.Signature
	}
	return fmt.Sprintf("%s: %s\n", c.Kind, text.Shorten(secret.MaskFile(c.Path, what), maxSampleLength))
}

// sampleLines shows the first changed lines. Each side has half the room,
// unless the other has nothing to show.
func (e *entry) sampleLines(size int) string {
	const more = "(more lines not shown)\n"
	size -= len(more)
	room := map[byte]int{'+': size / 2, '-': size / 2}
	if e.file.Added == 0 || e.file.Removed == 0 {
		room['+'] = size * min(e.file.Added, 1)
		room['-'] = size * min(e.file.Removed, 1)
	}
	var out strings.Builder
	for _, masked := range e.hunks(size) {
		mark := masked.Mark
		line := strings.TrimSpace(masked.Text)
		if room['+'] <= 0 && room['-'] <= 0 {
			break
		}
		if room[mark] <= 0 || len(line) < 3 {
			continue
		}
		sample := string(mark) + text.Shorten(line, maxSampleLength) + "\n"
		room[mark] -= len(sample)
		if room[mark] >= 0 {
			out.WriteString(sample)
		}
	}
	if out.Len() == 0 {
		return ""
	}
	return out.String() + more
}
