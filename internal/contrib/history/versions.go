package history

import (
	"math/bits"
	"slices"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/contrib/history/slab"
)

// version is the content of a file at some commits.
type version struct {
	// lines is nil while they are packed, and once they are released.
	lines  []provenance.ID
	packed *packedLines
	// uses counts the tips that have it, and the changes that start from it and are yet to be replayed.
	uses int32
	// superseded is true once a merged commit has changed or deleted it, and
	// from the start for that of an unmerged commit. No merge can discard it then.
	superseded bool
}

// linkVersions gives each change its version, and counts the uses of each that remain after done commits.
func linkVersions(v view, done int) {
	var memory slab.Slab[version]
	for _, commit := range v.commits {
		for i := range commit.changes {
			file := &commit.changes[i]
			if file.identical {
				file.version = file.sameAs.version
			} else if file.blob != "" {
				file.version = memory.New(version{superseded: !commit.Merged})
			}
		}
		if commit.Index >= done {
			eachOldVersion(commit, func(old *version) { old.uses++ })
		}
	}
	keep := func(file, _ *change) { file.version.uses++ }
	if v.head != nil {
		v.head.files().differences(tree{}, keep)
	}
	for _, tip := range slices.Concat(v.delivered, v.pulled, v.tips) {
		tip.files().differences(v.headTree(), keep)
	}
}

func (v view) headTree() tree {
	if v.head == nil {
		return tree{}
	}
	return v.head.files()
}

// eachOldVersion visits the versions whose lines a commit's changes read.
func eachOldVersion(commit *Commit, visit func(*version)) {
	for i := range commit.changes {
		file := &commit.changes[i]
		if old := commit.dropped(file); old != nil {
			visit(old.version)
		}
		if file.identical {
			continue
		}
		for _, from := range file.sources {
			visit(from.in(commit).version)
		}
	}
}

// dropped returns the file that a change deletes, or overwrites with an excluded one.
func (c *Commit) dropped(file *change) *change {
	stillCounts := file.blob != "" && file.excluded == ""
	if len(c.parents) != 1 || stillCounts || file.excluded == filefilter.Missing {
		return nil
	}
	return c.parents[0].files().get(file.path)
}

// releaseVersions frees the lines of the versions that a commit was the last to need.
func (r *replayer) releaseVersions(commit *Commit) {
	eachOldVersion(commit, func(old *version) {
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
