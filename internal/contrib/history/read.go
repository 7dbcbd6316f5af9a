package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// reader gives new commits their edits.
type reader struct {
	ctx     context.Context
	repo    *git.Repo
	graph   *graph
	filter  filefilter.Filter
	ignored revisions

	newCommits int
	gaps       []report.Omission
	// pathReasons remembers Filter.ByPath.
	pathReasons map[pathID]string
	// spare holds inputs that are done with, so that their memory is used again.
	spare []input
	// taken, fates and bare are scratch space for compare.
	bare  []byte
	taken []bool
	fates []Fate
	// languages remembers languageOf.
	languages map[pathID]*language
}

// job is a change that has to be compared with its sources.
type job struct {
	commit *Commit
	file   *change
	// added holds the paths that the commit adds, which tell scaffolding.
	added map[string]bool
	// inputs are the sources and then the file itself.
	inputs []*input
}

// input is one version of a file, kept only while jobs need it.
type input struct {
	path     pathID
	blob     string
	uses     int
	loaded   bool
	excluded string
	raw      []byte
	// lines is nil when the file is not text.
	lines *diff.Blob
	// scan is empty until its first use.
	scan     []scannedLine
	language *language
	scratch  []byte
}

// scanned makes sure that the version has its scan.
func (in *input) scanned() *input {
	if len(in.scan) == 0 {
		in.scan = in.language.scanAll(in.scan, in.lines)
	}
	return in
}

func (r *reader) readNewCommits() error {
	r.pathReasons, r.languages = map[pathID]string{}, map[pathID]*language{}
	jobsByPath := make([][]job, len(r.graph.paths))
	renames := &renameFinder{
		repo: r.repo, paths: r.graph.paths, excludedByPath: r.excludedByPath, noteMissing: r.noteMissing,
	}
	for _, commit := range r.graph.commits {
		if !commit.unread {
			continue
		}
		r.newCommits++
		if err := r.markBoundary(commit); err != nil {
			return err
		}
		jobs, err := r.plan(commit, renames)
		if err != nil {
			return err
		}
		for _, planned := range jobs {
			jobsByPath[planned.file.path] = append(jobsByPath[planned.file.path], planned)
		}
	}
	if r.repo.Shallow {
		r.gaps = append(r.gaps, report.Omission{Subject: "shallow clone", Reason: "the history is cut off, so the authors of older " +
			"lines cannot be known and those lines count for nobody; other branches may be absent too; " + git.Unshallow})
	}

	// One file's versions are read together: each is then a small step from the
	// last, both for git's deltas and for hashing, and few are held at a time.
	var ids []string
	for _, jobs := range jobsByPath {
		ids = append(ids, assignInputs(jobs)...)
	}
	return r.repo.StreamBlobs(ids, func(blobs *git.BlobStream) error {
		for _, jobs := range jobsByPath {
			for _, next := range jobs {
				if err := r.run(next, blobs); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (r *reader) markBoundary(commit *Commit) error {
	if !r.repo.Shallow || len(commit.parents) > 0 {
		return nil
	}
	stored, err := r.repo.Commit(commit.ID)
	commit.boundary = len(stored.Parents) > 0
	return err
}

func (r *reader) excludedByPath(id pathID) string {
	reason, known := r.pathReasons[id]
	if !known {
		reason = r.filter.ByPath(r.graph.paths[id])
		r.pathReasons[id] = reason
	}
	return reason
}

func (r *reader) language(id pathID) *language {
	if r.languages[id] == nil {
		r.languages[id] = languageOf(r.graph.paths[id])
	}
	return r.languages[id]
}

// plan finds the sources of a commit's changes, and returns those that need a diff.
func (r *reader) plan(commit *Commit, renames *renameFinder) ([]job, error) {
	var jobs []job
	added := map[string]bool{}
	renames.begin(commit)
	for i := range commit.changes {
		file := &commit.changes[i]
		if file.blob == "" || file.excluded != "" {
			continue
		}
		if file.excluded = r.excludedByPath(file.path); file.excluded != "" {
			continue
		}
		if err := r.findSources(commit, file, renames); err != nil {
			return nil, err
		}
		if len(file.sources) == 0 {
			added[r.graph.paths[file.path]] = true
		}
		if !file.whole {
			jobs = append(jobs, job{commit: commit, file: file, added: added})
		}
	}
	return jobs, nil
}

// findSources follows git blame: a parent with the identical file takes it
// whole, and renames are looked for only in parents that lack the path.
func (r *reader) findSources(commit *Commit, file *change, renames *renameFinder) error {
	found := make([]*change, len(commit.parents))
	for _, renamed := range []bool{false, true} {
		for i, parent := range commit.parents {
			var err error
			if !renamed {
				found[i] = parent.tree.get(file.path)
			} else if found[i] == nil {
				if found[i], err = renames.find(i, file); err != nil {
					return err
				}
			}
			if old := found[i]; old != nil && old.blob == file.blob && r.readAlike(old, file) {
				file.whole, file.sources = true, []source{{parent: int32(i), path: old.path}}
				return nil
			}
		}
	}
	for i, old := range found {
		if old != nil && old.excluded != filefilter.Link && old.excluded != filefilter.Submodule {
			file.sources = append(file.sources, source{parent: int32(i), path: old.path})
		}
	}
	return nil
}

// readAlike reports whether the same blob gives the same lines under both paths.
func (r *reader) readAlike(old, file *change) bool {
	before, after := r.graph.paths[old.path], r.graph.paths[file.path]
	return old.excluded != filefilter.Link && path.Ext(before) == path.Ext(after) && r.excludedByPath(old.path) == "" &&
		r.filter.Includes(before) == r.filter.Includes(after)
}

// assignInputs gives the jobs of one path their inputs, and returns the blobs
// in the order in which they are first needed.
func assignInputs(jobs []job) (ids []string) {
	type key struct {
		path pathID
		blob string
	}
	inputs := make(map[key]*input, len(jobs))
	for i := range jobs {
		need := func(file *change) {
			in := inputs[key{file.path, file.blob}]
			if in == nil {
				in = &input{path: file.path, blob: file.blob}
				inputs[key{file.path, file.blob}], ids = in, append(ids, file.blob)
			}
			in.uses++
			jobs[i].inputs = append(jobs[i].inputs, in)
		}
		for _, from := range jobs[i].file.sources {
			need(from.in(jobs[i].commit))
		}
		need(jobs[i].file)
	}
	return ids
}

func (r *reader) run(next job, blobs *git.BlobStream) error {
	var similar *diff.Blob
	for _, in := range next.inputs {
		if !in.loaded {
			if err := r.load(in, blobs, similar, next.commit); err != nil {
				return err
			}
		}
		if similar == nil {
			similar = in.lines
		}
	}
	r.compare(next)
	for _, in := range next.inputs {
		if in.uses--; in.uses == 0 {
			if len(r.spare) < 16 && in.lines != nil && cap(in.raw) < filefilter.MaxFileBytes {
				r.spare = append(r.spare, *in)
			}
			*in = input{}
		}
	}
	return r.ctx.Err()
}

func (r *reader) load(in *input, blobs *git.BlobStream, similar *diff.Blob, commit *Commit) (err error) {
	name := r.graph.paths[in.path]
	spare := input{lines: &diff.Blob{}}
	if n := len(r.spare); n > 0 {
		spare, r.spare = r.spare[n-1], r.spare[:n-1]
	}
	in.loaded = true
	switch in.raw, err = blobs.Next(filefilter.SizeLimit(name), spare.raw); {
	case errors.Is(err, git.ErrTooLarge):
		in.excluded = filefilter.TooLarge
	case errors.Is(err, git.ErrDamaged):
		in.excluded = filefilter.Missing
		r.noteMissing(name, commit)
	case err != nil:
		return err
	default:
		content := filefilter.Text(name, in.raw)
		if in.excluded = cmp.Or(r.filter.ByContent(name, content), r.excludedByPath(in.path)); in.excluded != filefilter.Binary {
			in.lines, in.scan, in.language = spare.lines, spare.scan[:0], r.language(in.path).dialect(content)
			in.lines.Reset(content, similar)
		}
	}
	return nil
}

func (r *reader) noteMissing(name string, commit *Commit) {
	name = text.Valid(name)
	if !slices.ContainsFunc(r.gaps[max(0, len(r.gaps)-2):], func(gap report.Omission) bool { return gap.Subject == name }) {
		r.gaps = append(r.gaps, report.Omission{Subject: name, Reason: fmt.Sprintf("its content at commit %s is missing from "+
			"the repository, so lines that may date from then count for nobody; fetch or clone the repository again", git.Short(commit.ID))})
	}
}
