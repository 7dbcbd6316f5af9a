package asset

import (
	"bytes"
	"hash/maphash"
	"sync"
)

// Two versions of a large JSON file mostly have the same text. So the parser notes runs of
// consecutive entries, and in the next version each run that is still there is replaced by a
// placeholder. What is left is parsed, and the runs are copied in as they were encoded.

// Versions parses the versions of one file, each with the help of the one before.
// The zero value is ready, and is safe for concurrent use.
type Versions struct {
	lock sync.Mutex
	last *runIndex
}

// Parse gives the same result as the function Parse.
func (v *Versions) Parse(content []byte, format Format) (*Document, error) {
	const minBytes = 256 << 10
	if format != JSON || len(content) < minBytes {
		return Parse(content, format)
	}
	return parseWith(content, func(content []byte) (*Document, *SyntaxError) { return v.parseJSON(content, 4<<10) })
}

// parseJSON notes runs of at least runBytes of text.
func (v *Versions) parseJSON(content []byte, runBytes int) (*Document, *SyntaxError) {
	v.lock.Lock()
	defer v.lock.Unlock()
	p := newJSONParser(content)
	p.runBytes = runBytes
	if v.last != nil {
		p.content, p.placeholders = v.last.shorten(content)
	}
	document, err := p.parse()
	// A run that was not met as entries was found in the wrong place, such as inside a string.
	if err != nil || len(p.placeholders) > 0 {
		return parseJSON(content)
	}
	// Dropping a repeated key moves the encoded entries.
	if len(document.Duplicates) == 0 {
		v.last = newRunIndex(p.runs, document.Root(), runBytes)
	}
	return document, nil
}

// run is some consecutive entries of a list or map.
type run struct {
	kind         Kind
	depth, count int
	// size, lineBreaks and the hashes describe the text. startHash is that of its first bytes.
	size, lineBreaks int
	startHash, hash  uint64
	// The entries are encoded from start to end of their document.
	start, end int
}

// startBytes is how much of a run's text identifies it, nearly always.
func startBytes(runBytes int) int { return min(runBytes, 256) }

// runIndex holds the runs of one version by their startHash.
type runIndex struct {
	runs       map[uint64]*run
	root       Value
	startBytes int
}

func newRunIndex(runs []run, root Value, runBytes int) *runIndex {
	index := &runIndex{make(map[uint64]*run, len(runs)), root, startBytes(runBytes)}
	for i := range runs {
		index.runs[runs[i].startHash] = &runs[i]
	}
	return index
}

// placeholder stands for a run at an offset of a shortened text.
type placeholder struct {
	run
	offset  int
	entries string
}

// shorten replaces each known run that follows a comma by one empty entry.
func (x *runIndex) shorten(content []byte) (short []byte, placeholders []placeholder) {
	copied := 0
	for at := 0; ; {
		comma := bytes.IndexByte(content[at:], ',')
		if comma < 0 {
			break
		}
		at = len(content) - len(bytes.TrimLeft(content[at+comma+1:], " \t\r\n"))
		found := x.runAt(content[at:])
		if found == nil {
			continue
		}
		short = append(short, content[copied:at]...)
		placeholders = append(placeholders, placeholder{*found, len(short), x.root.data[found.start:found.end]})
		if found.kind == Map {
			short = append(short, `"":`...)
		}
		short = append(short, `""`...)
		at += found.size
		copied = at
	}
	if copied == 0 {
		return content, nil
	}
	return append(short, content[copied:]...), placeholders
}

// runAt returns the run that text starts with, or nil.
func (x *runIndex) runAt(text []byte) *run {
	found := x.runs[maphash.Bytes(hashSeed, text[:min(len(text), x.startBytes)])]
	if found == nil || found.size > len(text) || found.hash != maphash.Bytes(hashSeed, text[:found.size]) {
		return nil
	}
	return found
}

// copyRun writes the run whose placeholder comes next, with its first entry this many lines
// below the container. It returns how many entries that was: 0 if no placeholder is there.
func (p *jsonParser) copyRun(kind Kind, depth, linesDown int) (count int, err error) {
	if len(p.placeholders) == 0 {
		return 0, nil
	}
	next := &p.placeholders[0]
	if next.offset != p.offset || next.kind != kind || next.depth < depth {
		return 0, nil
	}
	p.placeholders = p.placeholders[1:]
	if _, err = p.decoder.ReadValue(); err == nil && kind == Map {
		_, err = p.decoder.ReadValue()
	}
	copied := next.run
	copied.start = len(p.data)
	container := Value{data: string([]byte{byte(kind)})}
	_, first, _ := container.entry(next.entries)
	for rest := next.entries; rest != ""; {
		var entry Field
		entry.Key, entry.Value, rest = container.entry(rest)
		p.item(linesDown + entry.Value.line - first.line)
		if kind == Map {
			p.text(entry.Key)
		}
		p.data = append(p.data, entry.Value.data...)
	}
	copied.end = len(p.data)
	p.runs = append(p.runs, copied)
	p.line += copied.lineBreaks
	p.copiedRuns++
	return copied.count, err
}

// position is how far the parser had come at the start of an entry.
type position struct {
	offset, encoded, entries int
	runs, copiedRuns         int
}

func (p *jsonParser) position(entries int) position {
	return position{p.offset, len(p.data), entries, len(p.runs), p.copiedRuns}
}

// noteRun is called after each entry, with the start of that and of the run that it would
// extend. It reports whether the next entry starts a new run.
func (p *jsonParser) noteRun(kind Kind, depth int, runStart, entryStart position) bool {
	end := int(p.decoder.InputOffset())
	if p.runBytes == 0 || end-runStart.offset < p.runBytes && p.copiedRuns == runStart.copiedRuns {
		return false
	}
	// A large entry is better served by the runs inside it.
	if end-entryStart.offset > 16*p.runBytes || p.copiedRuns != runStart.copiedRuns {
		return true
	}
	text := p.content[runStart.offset:end]
	p.runs = append(p.runs[:runStart.runs], run{
		kind: kind, depth: depth, count: entryStart.entries + 1 - runStart.entries,
		size: len(text), lineBreaks: bytes.Count(text, []byte("\n")),
		startHash: maphash.Bytes(hashSeed, text[:startBytes(p.runBytes)]), hash: maphash.Bytes(hashSeed, text),
		start: runStart.encoded, end: len(p.data),
	})
	return true
}
