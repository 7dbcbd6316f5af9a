package history

import (
	"math/bits"
	"slices"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/history/provenance"
)

// version is the content of a file at some commits.
type version struct {
	// lines is nil while they are packed, and once they are released.
	lines  []provenance.ID
	packed *packedLines
	// added holds the lines that no source has.
	added provenance.Range
	// uses counts the tips that have it, and the changes that start from it and are yet to be replayed.
	uses int32
	// superseded is true once a merged commit has changed or deleted it, and
	// from the start for that of an unmerged commit. No merge can discard it then.
	superseded bool
}

func (r *replayer) versionOf(file *graph.Change) *version {
	return &r.versions[file.Version]
}

// countUses sets up the versions, with the uses of each that remain after the commits that are done.
func (r *replayer) countUses() {
	r.versions = make([]version, r.VersionCount)
	for _, commit := range r.Commits {
		for i := range commit.Changes {
			if file := &commit.Changes[i]; !commit.Merged && !file.Identical {
				r.versionOf(file).superseded = true
			}
		}
		if commit.Index >= r.done {
			r.eachOldVersion(commit, func(old *version) { old.uses++ })
		}
	}
	keep := func(file, _ *graph.Change) { r.versionOf(file).uses++ }
	if r.Head != nil {
		r.Head.Files().Differences(graph.Tree{}, keep)
	}
	for _, tip := range slices.Concat(r.Delivered, r.Pulled, r.Tips) {
		tip.Files().Differences(r.HeadTree(), keep)
	}
}

// eachOldVersion visits the versions whose lines a commit's changes read.
func (r *replayer) eachOldVersion(commit *graph.Commit, visit func(*version)) {
	for i := range commit.Changes {
		file := &commit.Changes[i]
		if old := commit.Dropped(file); old != nil {
			visit(r.versionOf(old))
		}
		if file.Identical {
			continue
		}
		for _, from := range file.Sources {
			visit(r.versionOf(from.In(commit)))
		}
	}
}

// releaseVersions frees the lines of the versions that a commit was the last to need.
func (r *replayer) releaseVersions(commit *graph.Commit) {
	r.eachOldVersion(commit, func(old *version) {
		old.superseded = old.superseded || commit.Merged
		old.uses--
		if old.uses == 0 && old.superseded {
			r.pool.put(old.lines)
			old.lines, old.packed = nil, nil
		}
	})
}

// linePool holds slices for reuse, by the logarithm of their capacity.
type linePool [33][][]provenance.ID

// get returns count zeros.
func (p *linePool) get(count int) []provenance.ID {
	size := bits.Len(uint(max(count, 1) - 1))
	last := len(p[size]) - 1
	if last < 0 {
		return make([]provenance.ID, count, 1<<size)
	}
	ids := p[size][last][:count]
	p[size] = p[size][:last]
	clear(ids)
	return ids
}

func (p *linePool) put(ids []provenance.ID) {
	if ids != nil {
		size := bits.Len(uint(cap(ids) - 1))
		p[size] = append(p[size], ids)
	}
}
