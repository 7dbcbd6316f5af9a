package graph

import (
	"crypto/sha256"
	"errors"
	"slices"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/git"
)

// A graph takes two entries of the cache. One holds the commits and the outlines of their changes, and every
// run loads it. The other holds a record of edits for each commit, and a run loads only those that it replays.

// ErrEditsLost says that the cache gave a graph, and no longer has its edits.
var ErrEditsLost = errors.New("the cached edits are missing or damaged")

// loadGraph returns the commits that an earlier run has read, unless content that it lacked has been fetched since.
func loadGraph(repo *git.Repo, saved Entry) *Graph {
	var paths []string
	var commits []*Commit
	if !saved.Read(func(c *codec.Codec) { codeGraph(c, &paths, &commits) }) {
		return newGraph()
	}
	g := &Graph{
		commits: make([]*Commit, 0, len(commits)), byID: make(map[string]*Commit, len(commits)),
		pathIDs: make(map[string]PathID, len(paths)), stored: commits,
	}
	for _, path := range paths {
		g.intern(path)
	}
	for _, commit := range commits {
		g.add(commit)
	}
	if !g.stillLacksAll(repo) {
		return newGraph()
	}
	g.edits = editsEntry(saved, commits)
	return g
}

// editsEntry ties the edits to their commits, since another run may replace both entries between two reads.
func editsEntry(saved Entry, commits []*Commit) Entry {
	hash := sha256.New()
	_ = codec.Write(hash, func(c *codec.Codec) { // a hash cannot fail
		for _, commit := range commits {
			c.String(&commit.ID)
			c.Count(len(commit.missing))
		}
	})
	saved.kind, saved.version = editsKind, cache.Key(saved.version, string(hash.Sum(nil)))
	return saved
}

// eachRecord visits the stored commits with their records, and reports whether those were whole.
func (g *Graph) eachRecord(visit func(commit *Commit, record []byte) (ok bool)) bool {
	return len(g.stored) == 0 || g.edits.Read(func(c *codec.Codec) {
		var record []byte
		for _, commit := range g.stored {
			if c.Bytes(&record); c.Failed() || !visit(commit, record) {
				c.Fail()
				return
			}
		}
	})
}

// LoadEdits gives these commits their edits.
func (g *Graph) LoadEdits(commits []*Commit) error {
	wanted := map[*Commit]bool{}
	for _, commit := range commits {
		if len(commit.Changes) > 0 && commit.Changes[0].Diff == nil {
			wanted[commit] = true
		}
	}
	load := func(commit *Commit, record []byte) bool {
		return !wanted[commit] || codec.Decode(record, func(c *codec.Codec) { codeEdits(c, commit) })
	}
	if len(wanted) > 0 && !g.eachRecord(load) {
		return ErrEditsLost
	}
	return nil
}

// ForgetEdits frees them, once they are replayed and saved.
func (g *Graph) ForgetEdits() {
	for _, commit := range g.commits {
		for i := range commit.Changes {
			file := &commit.Changes[i]
			if file.Diff == nil {
				break
			}
			file.Diff = nil
			for n := range file.Sources {
				file.Sources[n].Edits = nil
			}
		}
	}
}

// Save stores the commits that a ref reaches: those that were stored before, in their order, and then the new ones.
func (g *Graph) Save() {
	if !g.saved.IsUsable() || !g.isWorthSaving() {
		return
	}
	reached := make(map[*Commit]bool, len(g.commits))
	for _, commit := range g.commits {
		reached[commit] = true
	}
	kept := slices.DeleteFunc(slices.Clone(g.stored), func(commit *Commit) bool { return !reached[commit] })
	added := slices.DeleteFunc(slices.Clone(g.commits), func(commit *Commit) bool { return !commit.unread })
	all := slices.Concat(kept, added)
	hasEdits := editsEntry(g.saved, all).Write(func(c *codec.Codec) {
		copyRecord := func(commit *Commit, record []byte) bool {
			if reached[commit] {
				c.Bytes(&record)
			}
			return true
		}
		if !g.eachRecord(copyRecord) {
			c.Fail()
		}
		var record []byte
		for _, commit := range added {
			record = codec.Encode(record, func(c *codec.Codec) { codeEdits(c, commit) })
			c.Bytes(&record)
		}
	})
	// On a full disk, the earlier graph stays with its edits.
	if hasEdits {
		g.saved.Write(func(c *codec.Codec) { codeGraph(c, &g.paths, &all) })
	}
}

// isWorthSaving reports whether reading the new commits again would soon cost more than writing out the whole graph.
func (g *Graph) isWorthSaving() bool {
	const readingCostsMore = 400
	unread, all := 0, 0
	for _, commit := range g.commits {
		size := commit.storedSize()
		all += size
		if commit.unread {
			unread += size
		}
	}
	return unread*readingCostsMore > all || unread == 0 && g.recounted
}

// storedSize estimates the bytes that a commit takes in the cache.
func (c *Commit) storedSize() int {
	const commitBytes, changeBytes = 250, 100
	size := commitBytes
	for i := range c.Changes {
		size += changeBytes + linediff.LineBytes*int(c.Changes[i].AddedLines)
	}
	return size
}
