package graph

import (
	"hash/maphash"
)

// likeness holds hashes of what a copy of a commit may share with it. Each way of copying keeps other parts.
type likeness struct {
	author, subject uint64
	authored        int64
	// base is one more than the index of the first copy of the first parent.
	base int
	// content stands for the versions that the commit writes, whatever their paths.
	content uint64
}

// markCopies sets CopyOf, for commits in the order of replay.
func markCopies(commits []*Commit) {
	seed := maphash.MakeSeed()
	// latest holds, for each way of copying, the index of the last commit with a likeness.
	var latest [4]map[uint64]int32
	for way := range latest {
		latest[way] = make(map[uint64]int32, len(commits))
	}
	// replace notes a commit's likeness, and returns the commit that had it before.
	replace := func(way int, key likeness, commit *Commit) *Commit {
		hash := maphash.Comparable(seed, key)
		earlier, found := latest[way][hash]
		latest[way][hash] = int32(commit.Index)
		if !found {
			return nil
		}
		return commits[earlier]
	}
	for _, commit := range commits {
		all := commit.likeness(seed)
		rebased := likeness{author: all.author, authored: all.authored, subject: all.subject}
		if earlier := replace(0, rebased, commit); earlier != nil && !inSameSecond(earlier, commit) {
			commit.CopyOf = earlier.firstCopy()
		}
		if all.content == 0 {
			continue
		}
		// These outlast a change of the author, the message or the dates.
		for way, key := range [...]likeness{
			{content: all.content, authored: all.authored, subject: all.subject},
			{content: all.content, authored: all.authored, base: all.base},
			{content: all.content, subject: all.subject, base: all.base},
		} {
			if earlier := replace(1+way, key, commit); earlier != nil && commit.CopyOf == nil {
				commit.CopyOf = earlier.firstCopy()
			}
		}
	}
}

// inSameSecond reports whether two commits with one author, date and subject are different
// ones that a script made. A filter keeps the dates too, but then the parents are copies as well.
func inSameSecond(a, b *Commit) bool {
	return a.Merged && b.Merged && a.Committed == b.Committed && a.base() != b.base()
}

func (c *Commit) likeness(seed maphash.Seed) likeness {
	all := likeness{
		author: maphash.Comparable(seed, c.Author), subject: maphash.String(seed, c.Subject), authored: c.Authored,
	}
	if base := c.base(); base != nil {
		all.base = base.Index + 1
	}
	for i := range c.Changes {
		if blob := c.Changes[i].Blob; blob != "" {
			all.content += maphash.String(seed, blob)
		} else {
			all.content += maphash.Comparable(seed, c.Changes[i].Path)
		}
	}
	return all
}

func (c *Commit) firstCopy() *Commit {
	if c.CopyOf != nil {
		return c.CopyOf
	}
	return c
}

func (c *Commit) base() *Commit {
	if len(c.Parents) == 0 {
		return nil
	}
	return c.Parents[0].firstCopy()
}
