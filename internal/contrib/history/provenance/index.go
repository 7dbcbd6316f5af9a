package provenance

import "example.com/recount/internal/source/linescan"

// index links the added lines of a file to their neighbours, and makes them findable by key.
func (t *Table) index(file *File) {
	for id := file.Added.First; id < file.Added.End; id++ {
		line := &t.Lines[id]
		if line.Class == linescan.Blank {
			continue
		}
		t.link(t.neighbour(file.Lines, line.At, -1), id)
		t.link(id, t.neighbour(file.Lines, line.At, 1))
		trail := &t.trails[id]
		trail.olderInFile = t.latestInFile.swap(fileKey(file.Path, trail.Key), id)
		if line.Weight >= minAnchorWeight {
			trail.olderAnywhere = t.latestAnywhere.swap(trail.Key, id)
		}
	}
	if file.Sources != 1 {
		return
	}
	// The lines around a deletion become neighbours.
	for _, edit := range file.Edits {
		if edit.NewLines == 0 {
			t.link(t.neighbour(file.Lines, edit.NewStart, -1), t.neighbour(file.Lines, edit.NewStart-1, 1))
		}
	}
}

// fileKey combines a path with a line's key.
func fileKey(path Path, key uint64) uint64 {
	// With the base of a line's key here, one letter's difference could make up for another path.
	const pathMultiplier = 0xbf58476d1ce4e5b9
	return key + uint64(path+1)*pathMultiplier
}

func (t *Table) link(previous, next ID) {
	if previous != 0 {
		t.trails[previous].next = next
	}
	if next != 0 {
		t.trails[next].previous = previous
	}
}

// neighbour returns the nearest line before (step -1) or after (step 1) an index that is not blank, or 0.
func (t *Table) neighbour(lines []ID, at, step int32) ID {
	for at += step; at >= 0 && int(at) < len(lines); at += step {
		if t.Lines[lines[at]].Class != linescan.Blank {
			return lines[at]
		}
	}
	return 0
}
