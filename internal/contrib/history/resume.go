package history

import (
	"crypto/sha256"
	"iter"
	"slices"

	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/contrib/identity"
)

// A checkpoint is the replayer as it stood after the first commits of a view. A later run goes on
// from it if its own view begins with the same commits in the same state, and if the checkpoint
// holds every version that the other commits need. Otherwise that run replays them all.

// checkpointAt returns after how many of a view's commits the replay is saved, or 0 if it is not.
// resumed is the number of those that the checkpoint in use holds.
//
// A merge or a force push changes recent commits, so the checkpoint stays behind
// those. It moves only once it is twice as far behind, so most pushes write none.
func checkpointAt(v view, resumed int) int {
	const minCommits = 500
	// New commits go before a backdated branch, however long that is.
	end := slices.IndexFunc(v.commits, func(commit *Commit) bool { return !commit.Merged && commit.isBackdated() })
	if end < 0 {
		end = len(v.commits)
	}
	lag := 50 + end/100
	if end < minCommits || end-resumed <= 2*lag {
		return 0
	}
	return end - lag
}

// replayCached replays a view from the entry's checkpoint if it can, and moves that on if it is due.
func replayCached(v view, saved entry) *replayer {
	r := restore(v, saved.get())
	if r == nil {
		r = newReplayer(v)
	}
	if at := checkpointAt(v, r.done); at > 0 && saved.store != nil {
		r.advance(at)
		saved.put(r.checkpoint())
	}
	r.advance(len(v.commits))
	return r
}

func (r *replayer) checkpoint() []byte {
	const bytesPerLine = 14
	c := codec.Writer()
	c.Grow(len(r.table.Lines) * bytesPerLine)
	codec.Number(c, &r.done)
	digest := digestOf(r.commits[:r.done])
	copy(c.Fixed(len(digest)), digest[:])
	r.codeRemovals(c)
	r.table.Save(c, pastOf(r.commits[:r.done]), len(r.removals))
	r.codeCommits(c)
	return c.Bytes()
}

// restore returns the replayer of a checkpoint, or nil if that is damaged or does not fit the view.
func restore(v view, checkpoint []byte) *replayer {
	c := codec.Reader(checkpoint)
	done := 0
	codec.Number(c, &done)
	if done <= 0 || done > len(v.commits) || [sha256.Size]byte(c.Fixed(sha256.Size)) != digestOf(v.commits[:done]) {
		return nil
	}
	r := replayerFrom(v, done)
	r.codeRemovals(c)
	r.table = provenance.Restore(c, pastOf(v.commits[:done]), diffsOf(v.commits[done:]), len(r.removals))
	r.codeCommits(c)
	if !c.Done() {
		return nil
	}
	return r
}

// digestOf stands for all that the replay reads of some commits. Their ids and the
// cache's key settle their edits, but for content that the repository lacked.
func digestOf(commits []*Commit) (digest [sha256.Size]byte) {
	hash := sha256.New()
	for _, commit := range commits {
		c := codec.Writer()
		c.Grow(128 + 8*len(commit.changes))
		copy(c.Fixed(len(commit.ID)), commit.ID)
		c.Flag(&commit.Merged)
		c.Flag(&commit.selfIgnored)
		codec.Number(c, &commit.firstCopy().Index)
		for i := range codec.List(c, &commit.parents) {
			codec.Number(c, &commit.parents[i].Index)
		}
		for i := range codec.List(c, &commit.changes) {
			codec.Number(c, &commit.changes[i].path)
			codec.Number(c, &commit.changes[i].diff.Length)
			c.Count(len(commit.changes[i].diff.Added))
		}
		codeMissing(c, commit)
		hash.Write(c.Bytes())
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

func pastOf(commits []*Commit) iter.Seq[provenance.Past] {
	return func(yield func(provenance.Past) bool) {
		var diffs []provenance.Diff
		for _, commit := range commits {
			diffs = diffs[:0]
			for i := range commit.changes {
				diffs = append(diffs, provenance.Diff{Path: commit.changes[i].path, Result: commit.changes[i].diff})
			}
			if !yield(provenance.Past{Author: commit.Author, Authored: commit.Authored, Diffs: diffs}) {
				return
			}
		}
	}
}

// codeCommit reads or writes a reference to a commit that was replayed.
func (r *replayer) codeCommit(c *codec.Codec, commit **Commit) {
	var index int32
	if !c.Reading() {
		index = int32((*commit).Index)
	}
	codec.Index(c, &index, 0, r.done)
	*commit = r.commits[index]
}

func (r *replayer) codeRemovals(c *codec.Codec) {
	count := c.Count(len(r.removals) - 1)
	if c.Reading() {
		r.removals = make([]removal, 1+count)
	}
	for i := range count {
		removal := &r.removals[1+i]
		r.codeCommit(c, &removal.commit)
		codec.Index(c, &removal.path, 0, len(r.paths))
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
	for _, commit := range r.commits[:r.done] {
		codeSignatures(c, &commit.LaterCoAuthors)
		for i := range commit.changes {
			if file := &commit.changes[i]; file.isBuilt() {
				codec.Index(c, &file.added.First, end, len(r.table.Lines)+1)
				codec.Index(c, &file.added.End, file.added.First, len(r.table.Lines)+1)
				end = file.added.End
				r.codeVersion(c, file)
			}
		}
	}
}

func (r *replayer) codeVersion(c *codec.Codec, file *change) {
	version := file.version
	kept := version.lines != nil
	c.Flag(&version.superseded)
	c.Flag(&kept)
	if c.Reading() && kept {
		version.lines = r.pool.get(int(file.diff.Length))
	}
	// The run that saved the checkpoint could not know of a branch that starts from an old commit.
	if c.Reading() && !kept && (version.uses > 0 || !version.superseded) {
		c.Fail()
	}
	codeLines(c, version.lines, len(r.table.Lines))
}

// codeLines reads or writes ids, which are below limit, as runs of consecutive ones.
func codeLines(c *codec.Codec, ids []provenance.ID, limit int) {
	var last provenance.ID
	for len(ids) > 0 && !c.Failed() {
		var further int32
		for !c.Reading() && int(further)+1 < len(ids) && ids[further+1] == ids[further]+1 {
			further++
		}
		codec.Index(c, &ids[0], last, limit)
		codec.Index(c, &further, 0, min(len(ids), limit-int(ids[0])))
		for i := range further {
			ids[i+1] = ids[i] + 1
		}
		last, ids = ids[further], ids[further+1:]
	}
}
