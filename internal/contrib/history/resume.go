package history

import (
	"crypto/sha256"
	"slices"

	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/contrib/identity"
)

// A checkpoint is the replayer as it stood after the first commits of a view. A later run goes on
// from it if its own view begins with the same commits in the same state, and if the checkpoint
// holds every version that the other commits need. Otherwise that run replays them all.

// checkpointKind is the kind of its entry in the cache.
const checkpointKind = "replay"

// checkpointAt returns after how many of a view's commits the replay is saved, or 0 if it is not.
// resumed is the number of those that the checkpoint in use holds.
//
// A merge or a force push changes recent commits, so the checkpoint stays behind
// those. It moves only once it is twice as far behind, so most pushes write none.
func checkpointAt(v graph.View, resumed int) int {
	const minCommits = 500
	// New commits go before a backdated branch, however long that is.
	end := slices.IndexFunc(v.Commits, func(commit *graph.Commit) bool { return !commit.Merged && commit.IsBackdated() })
	if end < 0 {
		end = len(v.Commits)
	}
	lag := 50 + end/100
	if end < minCommits || end-resumed <= 2*lag {
		return 0
	}
	return end - lag
}

// replayCached replays a view from the entry's checkpoint if it can, and moves that on if it is due.
func replayCached(v graph.View, saved graph.Entry) (*replayer, error) {
	var r *replayer
	if !saved.Read(func(c *codec.Codec) { r = restore(c, v) }) {
		if err := v.Graph.LoadEdits(v.Commits); err != nil {
			return nil, err
		}
		r = newReplayer(v)
	}
	if at := checkpointAt(v, r.done); at > 0 && saved.IsUsable() {
		r.advance(at)
		saved.Write(r.checkpoint)
	}
	r.advance(len(v.Commits))
	return r, nil
}

func (r *replayer) checkpoint(c *codec.Codec) {
	codec.Number(c, &r.done)
	digest := r.Digest(r.done)
	copy(c.Fixed(len(digest)), digest[:])
	r.codeRemovals(c)
	r.table.Save(c)
	r.codeCommits(c)
}

// restore returns the replayer of a checkpoint. It fails c if that is damaged or does not fit the view.
func restore(c *codec.Codec, v graph.View) *replayer {
	done := 0
	codec.Number(c, &done)
	digest := [sha256.Size]byte(c.Fixed(sha256.Size))
	fits := done > 0 && done <= len(v.Commits) && digest == v.Digest(done)
	if !fits || v.Graph.LoadEdits(v.Commits[done:]) != nil {
		c.Fail()
		return nil
	}
	r := replayerFrom(v, done)
	r.codeRemovals(c)
	r.table = provenance.Restore(c, r.past(), diffsOf(v.Commits[done:]))
	r.codeCommits(c)
	return r
}

func (r *replayer) past() provenance.Past {
	return provenance.Past{
		Commits:  r.done,
		Removals: len(r.removals),
		Author: func(commit int) (identity.Signature, int64) {
			return r.Commits[commit].Author, r.Commits[commit].Authored
		},
		Path: func(commit, change int32) (graph.PathID, bool) {
			changes := r.Commits[commit].Changes
			if change < 0 || int(change) >= len(changes) {
				return 0, false
			}
			return changes[change].Path, true
		},
	}
}

// codeCommit reads or writes a reference to a commit that was replayed.
func (r *replayer) codeCommit(c *codec.Codec, commit **graph.Commit) {
	var index int32
	if !c.Reading() {
		index = int32((*commit).Index)
	}
	codec.Index(c, &index, 0, r.done)
	*commit = r.Commits[index]
}

func (r *replayer) codeRemovals(c *codec.Codec) {
	count := c.Count(len(r.removals) - 1)
	if c.Reading() {
		r.removals = make([]removal, 1+count)
	}
	for i := range count {
		removal := &r.removals[1+i]
		r.codeCommit(c, &removal.commit)
		codec.Index(c, &removal.path, 0, len(r.Paths))
	}
}

// codeCommits reads or writes what the replay has found out about commits and their changes.
func (r *replayer) codeCommits(c *codec.Codec) {
	codec.Map(c, r.squashed, func(pair *commitPair, lines *int) {
		r.codeCommit(c, &pair.from)
		r.codeCommit(c, &pair.by)
		codec.Number(c, lines)
	})
	codec.Map(c, r.sittings, func(author *identity.Signature, latest *sitting) {
		r.codeCommit(c, &latest.last)
		if c.Reading() {
			*author, latest.sweeps = latest.last.Author, provenance.Sweeps{}
		}
		latest.sweeps.Code(c)
	})
	var end provenance.ID
	for _, commit := range r.Commits[:r.done] {
		for i := range codec.List(c, &commit.LaterCoAuthors) {
			graph.CodeSignature(c, &commit.LaterCoAuthors[i])
		}
		for i := range commit.Changes {
			if file := &commit.Changes[i]; file.IsBuilt() {
				added := &r.versionOf(file).added
				codec.Index(c, &added.First, end, len(r.table.Lines)+1)
				codec.Index(c, &added.End, added.First, len(r.table.Lines)+1)
				end = added.End
				r.codeVersion(c, file)
			}
		}
	}
}

func (r *replayer) codeVersion(c *codec.Codec, file *graph.Change) {
	version := r.versionOf(file)
	kept := version.lines != nil || version.packed != nil
	c.Flag(&version.superseded)
	c.Flag(&kept)
	var runs []byte
	switch {
	case !kept:
		// The run that saved the checkpoint could not know of a branch that starts from an old commit.
		if c.Reading() && (version.uses > 0 || !version.superseded) {
			c.Fail()
		}
	case c.Reading():
		c.Bytes(&runs)
		version.packed = &packedLines{slices.Clone(runs), file.Length, int32(len(r.table.Lines))}
	case version.packed != nil:
		c.Bytes(&version.packed.runs)
	default:
		runs = pack(version.lines)
		c.Bytes(&runs)
	}
}
