// Package code reads what a change does to files, symbols, dependencies and the
// imports between modules. It starts from a range of a repository (FromRange) or
// from the text of a diff (FromPatch), and needs no configuration.
package code

import (
	"cmp"
	"context"
	"io"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/change/public"
	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

// maxCommitsForRules bounds the commits in the changeset that rules are given.
const maxCommitsForRules = 200

// Diff is what a change does to the built-in asset types. Every list is sorted.
type Diff struct {
	// Range is zero for a diff text, unless it is one commit of the repository.
	Range git.Range
	// Commits are oldest first; TotalCommits also counts those left unread for rules.
	Commits      []diff.Commit
	TotalCommits int

	Files        []*File
	Symbols      []SymbolChange
	Dependencies []DependencyChange
	Runtimes     []RuntimeChange
	Surfaces     surfaces.Changes
	// Names are the changes to what code outside the repository can use.
	Names []public.Change
	// Omissions name the files that could not be read in full depth.
	Omissions []report.Omission

	contents *contentSource
}

// Depth says what to read beyond the files and their counts.
type Depth struct {
	Symbols, Dependencies bool
	// Surfaces lists the types of surface to read.
	Surfaces []string
	// ForRules keeps a change from hiding its files from the rules that check it.
	// .gitattributes files are taken from before the change, and a file that was
	// read before it is still read, even if it now looks generated.
	ForRules bool
}

// DepthFor is how deep a diff must be read to give rules the changes of these types.
func DepthFor(types []string) Depth {
	return Depth{
		Symbols:      slices.Contains(types, config.SymbolType),
		Dependencies: slices.Contains(types, config.DependencyType),
		Surfaces:     slices.DeleteFunc(surfaces.Types(), func(name string) bool { return !slices.Contains(types, name) }),
		ForRules:     true,
	}
}

// FullDepth reads everything.
var FullDepth = Depth{Symbols: true, Dependencies: true, Surfaces: surfaces.Types()}

// FromRange reads the change between two trees of a repository.
func FromRange(ctx context.Context, repo *git.Repo, span git.Range, depth Depth) (*Diff, error) {
	data, err := patchText(repo, span)
	if err != nil {
		return nil, err
	}
	patch, err := diff.Parse(data, nil)
	if err != nil {
		return nil, err
	}
	limit := math.MaxInt
	if depth.ForRules {
		limit = maxCommitsForRules
	}
	commits, total, err := repo.Commits(span, limit)
	if err != nil {
		return nil, err
	}
	d := &Diff{Range: span, TotalCommits: total, contents: newContentSource(repo, span.Head, true)}
	if depth.ForRules && (span.Tip != "" || span.Base != repo.EmptyTree()) {
		d.contents.attributesFrom = cmp.Or(span.Tip, span.Base)
	}
	for _, commit := range commits {
		d.Commits = append(d.Commits, diff.Commit{
			ID: commit.ID, Subject: commit.Subject, Body: commit.Body, Merge: len(commit.Parents) > 1,
		})
	}
	return d, d.readFiles(ctx, patch.Files, depth)
}

// Repo returns the repository that the change was read from. It may be nil for a diff text.
func (d *Diff) Repo() *git.Repo {
	if d.contents == nil {
		return nil
	}
	return d.contents.repo
}

func patchText(repo *git.Repo, span git.Range) (data []byte, err error) {
	err = repo.Patch(span.Base, span.Head, func(r io.Reader) error {
		data, err = diff.ReadAll(r)
		return err
	})
	return data, err
}

// readFiles reads each file in parallel, and then does the work that spans files, such as
// following a symbol from one to another.
func (d *Diff) readFiles(ctx context.Context, files []*diff.File, depth Depth) error {
	reader := &fileReader{contents: d.contents, attributes: d.contents.attributes(files), depth: depth}
	reader.surfaces = surfaces.NewComparison(depth.Surfaces)
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for _, changed := range files {
		file := &File{File: changed}
		d.Files = append(d.Files, file)
		group.Go(func() error { return reader.read(groupCtx, file) })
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
	if slices.ContainsFunc(d.Files, func(f *File) bool { return f.usesVariables || len(f.changedVariables) > 0 }) {
		before, after := d.revisions(ctx)
		d.followVariables(before, after)
		for _, gap := range slices.Concat(before.Gaps(), after.Gaps()) {
			d.Omissions = append(d.Omissions, report.Omission{Subject: gap.File, Reason: gap.Reason})
		}
	}
	d.Dependencies = joinMovesToCatalogs(d.Dependencies)
	if len(depth.Surfaces) > 0 {
		d.Surfaces = reader.surfaces.Finish(d.revisions(ctx))
		d.Omissions = append(d.Omissions, d.Surfaces.Omissions()...)
	}
	d.Symbols = pairSymbols(d.Files)
	d.readPublicNames(ctx, depth.ForRules)
	slices.SortStableFunc(d.Symbols, func(a, b SymbolChange) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Symbol().StartLine, b.Symbol().StartLine))
	})
	return nil
}
