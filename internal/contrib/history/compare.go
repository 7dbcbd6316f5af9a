package history

import (
	"bytes"
	"iter"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/diff"
)

// stretch is a run of lines that two versions share.
type stretch struct{ before, after, length int32 }

// unchanged yields what lies between edits, in a new version of this length.
func unchanged(edits []diff.Edit, length int32) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		var before, after int32
		for _, edit := range edits {
			if edit.NewStart > after && !yield(stretch{before, after, edit.NewStart - after}) {
				return
			}
			before, after = edit.OldStart+edit.OldLines, edit.NewStart+edit.NewLines
		}
		if after < length {
			yield(stretch{before, after, length - after})
		}
	}
}

// compare fills in a change from its inputs.
func (r *reader) compare(next job) {
	file, after := next.file, next.inputs[len(next.inputs)-1]
	name := r.graph.paths[file.path]
	sources := file.sources
	if file.excluded, file.sources = after.excluded, nil; file.excluded != "" {
		return
	}
	file.length = int32(after.lines.Len())
	r.taken, r.fates = append(r.taken[:0], make([]bool, file.length)...), append(r.fates[:0], make([]Fate, file.length)...)
	taken, fates := r.taken, r.fates
	var first *input
	for i, from := range sources {
		before := next.inputs[i]
		if before.excluded != "" {
			inheritExclusion(before, after, fates)
			continue
		}
		from.length, from.edits = int32(before.lines.Len()), diff.Compare(before.lines, after.lines)
		for shared := range unchanged(from.edits, file.length) {
			fill(taken[shared.after:shared.after+shared.length], true)
		}
		if file.sources = append(file.sources, from); first == nil {
			first = before
		}
	}

	if first == nil {
		after.scanned()
	} else {
		edits := file.sources[0].edits
		after.scan, file.reclassed = after.language.rescan(after.scan, after.lines, first.scanned().scan, edits, after.language == first.language)
		file.heirs = restatements(first, after, edits, fates)
		file.swaps = findSwaps(first, after, edits, file.heirs, fates)
		if r.ignored.has(next.commit.ID) {
			file.guesses = guessHeirs(first.lines, after.lines, edits, file.heirs)
		}
		if !next.commit.IsMerge() {
			file.respaced = countRespaced(first.lines, after.lines, edits)
		}
	}
	fresh := freshPlaces(file, taken)
	freshLines := len(fresh)
	switch {
	case next.commit.boundary:
		fill(fates, Unknown)
	case r.filter.Includes(name):
	case isPasted(name, after.lines, freshLines):
		fill(fates, Scaffolding)
	case len(sources) == 0 || len(file.heirs) == 0 && freshLines*10 >= len(taken)*9:
		// A generator may also overwrite a file.
		markScaffolding(name, after, next.added, fates)
		fallthrough
	default:
		markLiterals(name, after, fresh, fates)
	}
	file.fresh = make([]freshLine, 0, freshLines)
	for _, at := range fresh {
		line := r.describeLine(after, at)
		line.fate = fates[at]
		file.fresh = append(file.fresh, line)
	}
}

// firstEdits returns the edits against the first source, within which all fresh lines lie.
func (c *change) firstEdits() []diff.Edit {
	if len(c.sources) == 0 {
		return []diff.Edit{{NewLines: c.length}}
	}
	return c.sources[0].edits
}

// freshPlaces lists the lines that no source has.
func freshPlaces(file *change, taken []bool) (places []int32) {
	for _, edit := range file.firstEdits() {
		for at := edit.NewStart; at < edit.NewStart+edit.NewLines; at++ {
			if !taken[at] {
				places = append(places, at)
			}
		}
	}
	return places
}

func fill[T any](items []T, value T) {
	if len(items) > 0 {
		items[0] = value
	}
	for done := 1; done < len(items); done *= 2 {
		copy(items[done:], items[:done])
	}
}

// inheritExclusion keeps the lines of an excluded version from becoming the
// work of whoever first commits a version that is not.
func inheritExclusion(before, after *input, fates []Fate) {
	switch {
	case before.excluded == filefilter.Missing:
		fill(fates, Unknown)
	case before.lines != nil:
		edits := diff.Compare(before.lines, after.lines)
		for shared := range unchanged(edits, int32(len(fates))) {
			fill(fates[shared.after:shared.after+shared.length], Generated)
		}
		restatements(before.scanned(), after.scanned(), edits, fates)
	}
}

func countRespaced(before, after *diff.Blob, edits []diff.Edit) (count int32) {
	for shared := range unchanged(edits, int32(after.Len())) {
		i, j, n := int(shared.before), int(shared.after), int(shared.length)
		if bytes.Equal(before.Lines(i, i+n), after.Lines(j, j+n)) {
			continue
		}
		for k := range n {
			if after.Hashes[j+k] != diff.BlankHash && !bytes.Equal(bytes.TrimRight(before.Line(i+k), "\r\n"), bytes.TrimRight(after.Line(j+k), "\r\n")) {
				count++
			}
		}
	}
	return count
}
