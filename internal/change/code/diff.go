// Package code reads what a change does to files, symbols, dependencies and the
// imports between modules. It starts from a range of a repository (FromRange) or
// from the text of a diff (FromPatch), and needs no configuration.
package code

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
)

// mostCommits bounds the commit messages that are read for a range.
const mostCommits = 200

// Diff is a change, shaped into the built-in types. Every list is sorted.
type Diff struct {
	// Range is zero for a diff text, unless it is one commit of the repository.
	Range git.Range
	// Commits are oldest first; TotalCommits also counts those left unread.
	Commits      []diff.Commit
	TotalCommits int

	Files        []*File
	Symbols      []SymbolChange
	Dependencies []DependencyChange
	Runtimes     []RuntimeChange
	// Omissions name the files that could not be read in full depth.
	Omissions []report.Omission

	contents *contents
}

// File is a changed file, with what its content shows.
type File struct {
	*diff.File
	Kind classify.Kind
	// Parsed is true when both sides were parsed whole. Otherwise the file's
	// symbols come from its hunks.
	Parsed bool
	// CommentsOnly is true when nothing but comments and blank lines changed.
	CommentsOnly bool
	Constants    []ConstantChange
	// Withdrawn are the public names, other than symbols, that the file lost.
	Withdrawn []string

	imports      importChanges
	symbols      []SymbolChange
	dependencies []DependencyChange
	runtimes     []RuntimeChange
	omission     string
	// importPaths are before and after, and the rest are after.
	importPaths [2]string
	passedOn    []string
	aliases     aliases
}

// PathBefore is where the file was, or for a new file where it is.
func (f *File) PathBefore() string {
	return cmp.Or(f.OldPath, f.Path)
}

// Depth says what to read beyond the files and their counts.
type Depth struct {
	Symbols, Dependencies bool
	// ForRules keeps a change from hiding its files from its own gate: attributes
	// come from before it, and a file that was read then is still read.
	ForRules bool
}

// FullDepth reads everything.
var FullDepth = Depth{Symbols: true, Dependencies: true}

// FromRange shapes the change between two trees of a repository.
func FromRange(ctx context.Context, repo *git.Repo, span git.Range, depth Depth) (*Diff, error) {
	data, err := patchText(repo, span)
	if err != nil {
		return nil, err
	}
	patch, err := diff.Parse(data, nil)
	if err != nil {
		return nil, err
	}
	commits, total, err := repo.Commits(span, mostCommits)
	if err != nil {
		return nil, err
	}
	d := &Diff{Range: span, TotalCommits: total, contents: newContents(repo, span.Head, true)}
	if depth.ForRules && (span.Tip != "" || span.Base != repo.EmptyTree()) {
		d.contents.attributesFrom = cmp.Or(span.Tip, span.Base)
	}
	for _, commit := range commits {
		d.Commits = append(d.Commits, diff.Commit{ID: commit.ID, Subject: commit.Subject, Body: commit.Body, Merge: len(commit.Parents) > 1})
	}
	return d, d.shape(ctx, patch.Files, depth)
}

func patchText(repo *git.Repo, span git.Range) (data []byte, err error) {
	err = repo.Patch(span.Base, span.Head, func(r io.Reader) error {
		data, err = diff.ReadAll(r)
		return err
	})
	return data, err
}

func (d *Diff) shape(ctx context.Context, files []*diff.File, depth Depth) error {
	attributes := d.contents.attributes(files)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for _, changed := range files {
		file := &File{File: changed}
		d.Files = append(d.Files, file)
		group.Go(func() error { return file.read(ctx, d.contents, attributes, depth) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, file := range d.Files {
		d.Dependencies = append(d.Dependencies, file.dependencies...)
		d.Runtimes = append(d.Runtimes, file.runtimes...)
		if file.omission != "" {
			d.Omissions = append(d.Omissions, report.Omission{Subject: file.Path, Reason: file.omission})
		}
	}
	d.Symbols = pairSymbols(d.Files)
	if depth.ForRules {
		markLostImports(d.Files, d.Symbols)
		markAliased(d.Files, d.Symbols)
	}
	slices.SortStableFunc(d.Symbols, func(a, b SymbolChange) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Symbol().StartLine, b.Symbol().StartLine))
	})
	return nil
}

// read classifies the file and compares its two sides.
func (f *File) read(ctx context.Context, contents *contents, attributes *classify.Attributes, depth Depth) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	f.Kind = attributes.Apply(f.Path, classify.Path(f.Path))
	byPath, was := f.Kind, f.Kind
	hasPast := depth.ForRules && (f.Status == diff.Modified || f.Status == diff.Renamed)
	if hasPast {
		was = attributes.Apply(f.PathBefore(), classify.Path(f.PathBefore()))
	}
	switch {
	case f.Uncounted:
		f.omission = "diff only names it, so its lines are not counted; run diff with -N"
		return nil
	case f.IsSubmodule():
		f.Kind = classify.Vendored
		return nil
	case f.ByNameOnly() && isByNameOnly(was), f.NewMode == git.ModeSymlink:
		return nil
	}
	if depth.ForRules && f.Binary {
		contents.countHiddenLines(f.File)
	}
	sides, err := contents.load(f.File)
	if err != nil {
		return err
	}
	f.Kind = attributes.Apply(f.Path, classify.File(f.Path, sides.sample(f.File)))
	if !hasPast {
		was = f.Kind
	} else if f.Kind != classify.Source && sides.lack == nil {
		was = attributes.Apply(f.PathBefore(), classify.File(f.PathBefore(), sides.before))
	}
	if f.ByNameOnly() && (isByNameOnly(was) || sides.lack != nil) {
		if isNew := f.Status == diff.Added && contents.attributesFrom != ""; isNew && !isByNameOnly(byPath) && depth.wouldRead(f.Path, byPath) {
			f.omission = "its content marks it as " + string(f.Kind) + ", so rules do not see inside it; confirm that it is"
		}
		return nil
	} else if f.ByNameOnly() {
		f.Kind = was
	}
	if depth.Dependencies && f.Kind != classify.Test {
		f.compareManifests(sides)
	}
	if depth.Symbols && (f.Kind == classify.Source || was == classify.Source || classify.IsTestCode(f.Path)) {
		return f.compareSources(ctx, sides, depth)
	}
	return nil
}

func (d Depth) wouldRead(path string, kind classify.Kind) bool {
	return d.Symbols && kind == classify.Source || d.Dependencies && manifest.Supported(path)
}

// ByNameOnly reports whether nobody wrote the file's lines for people to read.
func (f *File) ByNameOnly() bool {
	return isByNameOnly(f.Kind)
}

func isByNameOnly(kind classify.Kind) bool {
	return kind == classify.Lock || kind == classify.Generated || kind == classify.Vendored || kind == classify.Media
}
