package history

import (
	"hash/maphash"

	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/contrib/identity"
)

// copyKey holds what two commits must share for one to be a copy of the other.
// Each way of copying keeps other fields, and the rest are left empty.
type copyKey struct {
	author   identity.Signature
	authored int64
	subject  string
	// base is the first copy of the first parent.
	base *Commit
	// content is a hash of the versions that the commit writes, whatever their paths.
	content uint64
}

func (k copyKey) hash(seed maphash.Seed) uint64 {
	return maphash.Comparable(seed, k)
}

// markCopies sets CopyOf, for commits in the order of replay.
func markCopies(commits []*Commit) {
	seed := maphash.MakeSeed()
	// Keys go by their hashes, since a map of them whole is slow.
	latest := make(map[uint64]*Commit, 4*len(commits))
	for _, commit := range commits {
		rebased := copyKey{author: commit.Author, authored: commit.Authored, subject: commit.Subject}.hash(seed)
		if earlier := latest[rebased]; earlier != nil && !inSameSecond(earlier, commit) {
			commit.CopyOf = earlier.firstCopy()
		}
		latest[rebased] = commit
		for _, key := range commit.rewriteKeys(seed) {
			if earlier := latest[key]; earlier != nil && commit.CopyOf == nil {
				commit.CopyOf = earlier.firstCopy()
			}
			latest[key] = commit
		}
	}
}

// inSameSecond reports whether two commits with one author, date and subject are different
// ones that a script made. A filter keeps the dates too, but then the parents are copies as well.
func inSameSecond(a, b *Commit) bool {
	return a.Merged && b.Merged && a.Committed == b.Committed && a.base() != b.base()
}

// rewriteKeys returns the keys that outlast a change of the author, the message or the dates.
func (c *Commit) rewriteKeys(seed maphash.Seed) []uint64 {
	var content uint64
	for i := range c.changes {
		if blob := c.changes[i].blob; blob != "" {
			content += maphash.String(seed, blob)
		} else {
			content += maphash.Comparable(seed, c.changes[i].path)
		}
	}
	if content == 0 {
		return nil
	}
	return []uint64{
		copyKey{content: content, authored: c.Authored, subject: c.Subject}.hash(seed),
		copyKey{content: content, authored: c.Authored, base: c.base()}.hash(seed),
		copyKey{content: content, subject: c.Subject, base: c.base()}.hash(seed),
	}
}

func (c *Commit) firstCopy() *Commit {
	if c.CopyOf != nil {
		return c.CopyOf
	}
	return c
}

func (c *Commit) base() *Commit {
	if len(c.parents) == 0 {
		return nil
	}
	return c.parents[0].firstCopy()
}

// originalLines returns the lines that the first copy of a commit added, if it wrote the same version of a file.
func (c *Commit) originalLines(file *change) provenance.Range {
	if c.CopyOf == nil {
		return provenance.Range{}
	}
	original := c.CopyOf.files().get(file.path)
	if original == nil || original.blob != file.blob {
		return provenance.Range{}
	}
	return original.added
}
