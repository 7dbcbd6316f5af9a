package graph

import (
	"cmp"
	"errors"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/given"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/linescan"
)

// input is one version of a file, kept only while comparisons need it.
type input struct {
	path PathID
	blob string
	// uses counts the comparisons that still need it.
	uses     int
	loaded   bool
	excluded string
	buffers
}

// buffers is the memory of an input, which later ones reuse.
type buffers struct {
	raw []byte
	// text is nil when the file is not text.
	text *linediff.Version
}

// compareAll reads one file's versions together. Each is then a small step from
// the last, both for git's deltas and for hashing, and few are held at a time.
func (r *reader) compareAll(byPath [][]comparison) error {
	var ids []string
	for _, comparisons := range byPath {
		ids = append(ids, assignInputs(comparisons)...)
	}
	return r.repo.StreamBlobs(ids, func(blobs *git.BlobStream) error {
		for _, comparisons := range byPath {
			clear(r.fileReaders)
			for _, next := range comparisons {
				if err := r.loadInputs(next, blobs); err != nil {
					return err
				}
				countLoaded(next)
				r.compare(next)
				r.releaseInputs(next)
				if err := r.ctx.Err(); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// assignInputs gives the comparisons of one path their inputs, and returns the
// blobs in the order in which they are first needed.
func assignInputs(comparisons []comparison) (ids []string) {
	type key struct {
		path PathID
		blob string
	}
	inputs := make(map[key]*input, len(comparisons))
	use := func(file *Change) *input {
		in := inputs[key{file.Path, file.Blob}]
		if in == nil {
			in = &input{path: file.Path, blob: file.Blob}
			inputs[key{file.Path, file.Blob}] = in
			ids = append(ids, file.Blob)
		}
		in.uses++
		return in
	}
	for i := range comparisons {
		next := &comparisons[i]
		for _, from := range next.file.Sources {
			next.inputs = append(next.inputs, use(from.In(next.commit)))
		}
		next.inputs = append(next.inputs, use(next.file))
	}
	return ids
}

func (r *reader) loadInputs(next comparison, blobs *git.BlobStream) error {
	var similar *linediff.Version
	for _, in := range next.inputs {
		if !in.loaded {
			if err := r.load(in, blobs, similar); err != nil {
				return err
			}
		}
		if in.excluded == filefilter.Missing {
			next.commit.noteMissing(in.path, in.blob)
		}
		if similar == nil {
			similar = in.text
		}
	}
	return nil
}

// load fills in an input from the next blob of the stream.
func (r *reader) load(in *input, blobs *git.BlobStream, similar *linediff.Version) error {
	file := r.fileReader(in.path)
	spare := r.takeBuffers()
	raw, err := blobs.Next(file.sizeLimit, spare.raw)
	in.loaded = true
	switch {
	case errors.Is(err, git.ErrTooLarge):
		in.excluded = filefilter.TooLarge
		return nil
	case errors.Is(err, git.ErrDamaged):
		in.excluded = filefilter.Missing
		return nil
	case err != nil:
		return err
	}
	content := filefilter.Text(r.graph.paths[in.path], raw)
	in.excluded = cmp.Or(file.excluded(content), r.excludedByPath(in.path))
	if in.excluded != filefilter.Binary {
		in.buffers = buffers{raw, spare.text}
		in.text.Reset(content, file.scanner, similar)
	}
	return nil
}

// fileReader is how the versions at one path are read.
type fileReader struct {
	sizeLimit int64
	excluded  filefilter.ContentFilter
	scanner   *linescan.Scanner
}

func (r *reader) fileReader(id PathID) *fileReader {
	if r.fileReaders[id] == nil {
		name := r.graph.paths[id]
		r.fileReaders[id] = &fileReader{filefilter.SizeLimit(name), r.filter.ByContent(name), filefilter.Scanner(name)}
	}
	return r.fileReaders[id]
}

func (r *reader) takeBuffers() buffers {
	if len(r.spare) == 0 {
		return buffers{text: &linediff.Version{}}
	}
	last := r.spare[len(r.spare)-1]
	r.spare = r.spare[:len(r.spare)-1]
	return last
}

func (r *reader) releaseInputs(done comparison) {
	const maxSpare = 16
	for _, in := range done.inputs {
		in.uses--
		if in.uses > 0 {
			continue
		}
		if len(r.spare) < maxSpare && in.text != nil && cap(in.raw) < filefilter.MaxFileBytes {
			r.spare = append(r.spare, in.buffers)
		}
		in.buffers = buffers{}
	}
}

// compare fills in a change from its inputs. Sources that turn out to be excluded are dropped.
func (r *reader) compare(next comparison) {
	file := next.file
	after := next.inputs[len(next.inputs)-1]
	planned := file.Sources
	name := r.graph.paths[file.Path]
	file.Sources = nil
	file.Excluded = after.excluded
	if len(planned) == 0 && after.text != nil {
		file.Birth = &birth{Clues: given.ReadClues(name, after.text.Content())}
	}
	if file.Excluded != "" {
		return
	}
	compared := linediff.Change{
		Path:         name,
		Version:      after.text,
		Created:      len(planned) == 0,
		CreatedPaths: next.createdPaths,
		Included:     r.filter.Includes(name),
		Merge:        next.commit.IsMerge(),
		Ignored:      r.ignored.has(next.commit.ID),
		Boundary:     next.commit.Boundary,
	}
	for i, from := range planned {
		before := next.inputs[i]
		switch {
		case before.excluded == "":
			from.Length = before.text.Len()
			from.Edits = after.text.EditsFrom(before.text)
			file.Sources = append(file.Sources, from)
			compared.Sources = append(compared.Sources, linediff.Source{Version: before.text, Edits: from.Edits})
		case before.excluded == filefilter.Missing, before.text != nil:
			compared.Excluded = append(compared.Excluded, before.text)
		}
	}
	file.Diff = new(r.comparer.Compare(&compared))
}
