package summary

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// Sizes within a file's entry, in bytes.
const (
	// outlineSize is what every outline may take before any file is shown in full.
	outlineSize = 600
	// largestData is the largest data file that is worth showing in full.
	largestData   = 4 << 10
	longestSample = 160
)

// entry is a file as a prompt shows it.
type entry struct {
	file  *bundle.File
	index int
	// hunks returns about size bytes, at least, of each side's masked lines.
	hunks   func(size int) []maskedLine
	symbols []bundle.SymbolChange
	// most is the deepest that the file may be shown.
	most  Shown
	shown Shown
	text  string
}

func newEntries(known *facts) []*entry {
	change := known.change
	all := make([]*entry, len(change.Files))
	byPath := map[string]*entry{}
	for i, file := range change.Files {
		all[i] = &entry{file: file, index: i, most: ShownFull, hunks: lazyHunks(change, file)}
		switch {
		case file.ByNameOnly(), known.withholds(file), file.Uncounted, file.Binary && !file.Parsed:
			all[i].most = ShownName
		case file.Binary, file.Kind == classify.Data && file.Size() > largestData:
			all[i].most = ShownOutline
		}
		all[i].showName()
		if byPath[file.Path] = all[i]; file.Status == diff.Renamed && byPath[file.OldPath] == nil {
			byPath[file.OldPath] = all[i]
		}
	}
	// Symbols are sorted by path, so most files can share the list.
	for symbols := change.Symbols; len(symbols) > 0; {
		n := 1
		for n < len(symbols) && symbols[n].Path == symbols[0].Path {
			n++
		}
		if owner := byPath[symbols[0].Path]; owner.symbols == nil {
			owner.symbols = symbols[:n:n]
		} else {
			owner.symbols = append(owner.symbols, symbols[:n]...)
		}
		symbols = symbols[n:]
	}
	return all
}

// lazyHunks masks a file when it is first shown, since most of a large diff never is.
func lazyHunks(change *bundle.Diff, file *bundle.File) func(size int) []maskedLine {
	var lines []maskedLine
	limit := 0
	return func(size int) []maskedLine {
		if limit == 0 || size > limit && file.Size() > limit/2 {
			limit = max(size, outlineContext)
			lines = maskHunks(change, file, limit)
		}
		return lines
	}
}

// rank orders files by how much they say about a change; lower is more.
func (e *entry) rank() int {
	if i := slices.Index([]classify.Kind{classify.Source, classify.Config, classify.Docs, classify.Test}, e.file.Kind); i >= 0 {
		return i
	}
	return 4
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
	return text.Shorten(text.OneLine(fmt.Sprintf("## %s (%s %s, %s)", file.Path, file.Kind, status, size)), 500) + "\n"
}

func (e *entry) showName() {
	e.shown, e.text = ShownName, e.heading()
}

// full is the heading and every hunk.
func (e *entry) full() string {
	var out strings.Builder
	out.WriteString(e.heading())
	for _, line := range e.hunks(math.MaxInt) {
		if line.mark == '@' {
			out.WriteString(strings.TrimSpace("@@ "+line.text) + "\n")
		} else {
			out.WriteString(string(line.mark) + line.text + "\n")
		}
	}
	return text.Printable(out.String())
}

// showOutline shows the changed symbols and then the first changed lines, in
// about size bytes. A file that is no longer than that is shown in full.
func (e *entry) showOutline(size int) {
	if e.most == ShownName {
		return
	}
	if e.most == ShownFull && e.file.Size() <= size {
		if full := e.full(); len(full) <= size+len(e.heading()) {
			e.shown, e.text = ShownFull, full
			return
		}
	}
	symbols := e.symbolLines(size)
	e.shown, e.text = ShownOutline, e.heading()+text.Printable(symbols+e.sampleLines(size-len(symbols)))
}

// symbolLines takes the kinds of change in turn, so that many additions cannot
// crowd out a removal.
func (e *entry) symbolLines(size int) string {
	kinds := []bundle.ChangeKind{bundle.Removed, bundle.Added, bundle.Modified, bundle.Renamed, bundle.Moved}
	next, counts := make([]int, len(kinds)), map[bundle.ChangeKind]int{}
	for _, c := range e.symbols {
		counts[c.Kind]++
	}
	lines := make([]string, len(kinds))
	const noteSize = 24
	size -= noteSize * len(counts)
	for progress := true; progress; {
		progress = false
		for k, kind := range kinds {
			for next[k] < len(e.symbols) && e.symbols[next[k]].Kind != kind {
				next[k]++
			}
			if next[k] == len(e.symbols) {
				continue
			}
			if line := symbolLine(e.symbols[next[k]]); len(line) <= size {
				lines[k], size, progress = lines[k]+line, size-len(line), true
				next[k]++
				counts[kind]--
			}
		}
	}
	for k, kind := range kinds {
		if counts[kind] > 0 {
			lines[k] += fmt.Sprintf("%s: %d more\n", kind, counts[kind])
		}
	}
	return strings.Join(lines, "")
}

func symbolLine(c bundle.SymbolChange) string {
	symbol := c.Symbol()
	what := symbol.Name
	switch {
	case c.Kind == bundle.Renamed:
		what = c.Before.Name + " to " + what
	case c.Kind == bundle.Added && !symbol.Test && symbol.Signature != "", c.Kind == bundle.Modified && c.Before.Signature != symbol.Signature:
		what = symbol.Signature
	}
	return fmt.Sprintf("%s: %s\n", c.Kind, text.Shorten(secret.MaskFile(c.Path, what), longestSample))
}

// sampleLines shows the first changed lines. Each side has half the room,
// unless the other has nothing to show.
func (e *entry) sampleLines(size int) string {
	const more = "(more lines not shown)\n"
	size -= len(more)
	room := map[byte]int{'+': size / 2, '-': size / 2}
	if e.file.Added == 0 || e.file.Removed == 0 {
		room['+'], room['-'] = size*min(e.file.Added, 1), size*min(e.file.Removed, 1)
	}
	var out strings.Builder
	for _, masked := range e.hunks(size) {
		mark, line := masked.mark, strings.TrimSpace(masked.text)
		if room['+'] <= 0 && room['-'] <= 0 {
			break
		}
		if room[mark] <= 0 || len(line) < 3 {
			continue
		}
		sample := string(mark) + text.Shorten(line, longestSample) + "\n"
		if room[mark] -= len(sample); room[mark] >= 0 {
			out.WriteString(sample)
		}
	}
	if out.Len() == 0 {
		return ""
	}
	return out.String() + more
}
