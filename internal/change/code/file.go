package code

import (
	"cmp"
	"context"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
)

// File is a changed file, with what its content shows.
type File struct {
	*diff.File
	Kind classify.Kind
	// Parsed is true when both sides were parsed whole. Otherwise the file's
	// symbols come from its hunks.
	Parsed bool
	// CommentsOnly is true when nothing but comments and blank lines changed.
	CommentsOnly bool

	// kindBefore is the file's kind before the change if that matters, or else Kind.
	kindBefore classify.Kind
	// omission says why the file was not read in full depth, or is "".
	omission string

	imports      importChanges
	symbols      []SymbolChange
	dependencies []DependencyChange
	runtimes     []RuntimeChange
	// changedVariables and usesVariables are set for a manifest.
	changedVariables []string
	usesVariables    bool
	names            fileNames
}

// PathBefore is where the file was, or for a new file where it is.
func (f *File) PathBefore() string {
	return cmp.Or(f.OldPath, f.Path)
}

// ByNameOnly reports whether the file is reported by name, without a look inside:
// a lock file, or a generated, vendored or media file.
func (f *File) ByNameOnly() bool {
	return isOpaque(f.Kind)
}

// isOpaque reports whether files of this kind are not written for people to read.
func isOpaque(kind classify.Kind) bool {
	return kind == classify.Lock || kind == classify.Generated || kind == classify.Vendored || kind == classify.Media
}

// A contentReader compares one aspect of a file's two sides, and records the result
// in the File. It is called for every file that is worth reading, and returns at
// once if the file or the depth is not its business. Files are read in parallel.
type contentReader func(ctx context.Context, f *File, content sides, depth Depth) error

// contentReaders run in this order on each file.
var contentReaders = []contentReader{readDependencies, readSymbols, markRemainingNames}

// fileReader reads the files of one change.
type fileReader struct {
	contents   *contentSource
	attributes *classify.Attributes
	depth      Depth
	surfaces   *surfaces.Comparison
}

// read classifies a file, first by path and then by content. If it is worth reading
// by both, each of contentReaders gets its two sides.
func (r *fileReader) read(ctx context.Context, f *File) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	worthLoading := r.classifyByPath(f)
	if r.depth.Dependencies {
		f.readPlatforms()
	}
	if !worthLoading {
		return nil
	}
	if r.depth.ForRules && f.Binary {
		r.contents.countLinesOfBinary(f.File)
	}
	content, err := r.contents.load(f.File)
	if err != nil {
		return err
	}
	if worthReading := r.classifyByContent(f, content); !worthReading {
		return nil
	}
	for _, read := range contentReaders {
		if err := read(ctx, f, content, r.depth); err != nil {
			return err
		}
	}
	r.surfaces.ReadFile(changedFile(ctx, f, content))
	return nil
}

// earlierKindCounts reports whether the file must be read if it was read before the
// change. Otherwise a change could escape its rules by adding a "generated" header
// to a file, or by moving it into vendor/.
func (r *fileReader) earlierKindCounts(f *File) bool {
	return r.depth.ForRules && (f.Status == diff.Modified || f.Status == diff.Renamed)
}

// classifyByPath sets the file's kinds from what is known without loading it.
func (r *fileReader) classifyByPath(f *File) (worthReading bool) {
	f.Kind = r.attributes.Apply(f.Path, classify.Path(f.Path))
	f.kindBefore = f.Kind
	if r.earlierKindCounts(f) {
		f.kindBefore = r.attributes.Apply(f.PathBefore(), classify.Path(f.PathBefore()))
	}
	switch {
	case f.Uncounted:
		f.omission = "diff only names it, so its lines are not counted; run diff with -N"
		return false
	case f.IsSubmodule():
		f.Kind = classify.Vendored
		return false
	case f.NewMode == git.ModeSymlink:
		return false
	}
	return !isOpaque(f.Kind) || !isOpaque(f.kindBefore)
}

// classifyByContent corrects the kinds that classifyByPath set.
func (r *fileReader) classifyByContent(f *File, content sides) (worthReading bool) {
	kindByPath := f.Kind
	available := content.unavailable == nil
	f.Kind = r.attributes.Apply(f.Path, classify.File(f.Path, content.sample(f.File)))
	if !r.earlierKindCounts(f) {
		f.kindBefore = f.Kind
	} else if f.Kind != classify.Source && available {
		f.kindBefore = r.attributes.Apply(f.PathBefore(), classify.File(f.PathBefore(), content.before))
	}
	if !isOpaque(f.Kind) {
		return true
	}
	if !isOpaque(f.kindBefore) && available {
		f.Kind = f.kindBefore
		return true
	}
	if r.isNewAndHiddenFromRules(f, kindByPath) {
		f.omission = "its content marks it as " + string(f.Kind) + ", so rules do not see inside it; confirm that it is"
	}
	return false
}

// isNewAndHiddenFromRules reports whether a file is new, and rules would have seen
// inside it but for its content. An audit, where every file is new, does not count.
func (r *fileReader) isNewAndHiddenFromRules(f *File, kindByPath classify.Kind) bool {
	hasBase := r.contents.attributesFrom != ""
	if f.Status != diff.Added || !hasBase || isOpaque(kindByPath) {
		return false
	}
	return r.depth.Symbols && kindByPath == classify.Source || r.depth.Dependencies && manifest.Supported(f.Path)
}
