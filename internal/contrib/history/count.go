package history

import (
	"cmp"
	"slices"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/text"
)

// counter sorts every line of a replayed history into Work. This file counts the
// lines that some tip has, and count_rest.go all the others.
type counter struct {
	*replayer
	h *History
	exclusions
	// workOf gives, for each line that is counted, the Work that holds it.
	workOf []WorkIndex
	// found is the last Work whose lines a tip has.
	found WorkIndex
	// settled marks the lines that an unmerged tip need not look at. Old branches have millions.
	settled bitset
	// joinTargets locates the origins that are no work themselves, but that others were joined to.
	joinTargets map[provenance.ID]WorkKey

	// byKey finds a Work, and latest is the one last added to.
	byKey  map[WorkKey]WorkIndex
	latest WorkIndex
	blobs  map[*graph.Change]int32
	places []place
}

// place is where a line of some Work is in its blob.
type place struct {
	work WorkIndex
	at   int32
}

// noLine stands for the index of a line that History.At does not list.
const noLine = -1

// countWork fills in the files of a history and what became of its lines. An origin
// counts in the first place that has it: the default branch, another branch, or nowhere.
func countWork(h *History, r *replayer, excluded exclusions) {
	c := newCounter(h, r, excluded)
	if r.Head != nil {
		files := c.changedFiles(r.Head, graph.Tree{})
		h.Files = c.describe(files)
		c.countFiles(files, Surviving, NoCommit)
	}
	for _, tip := range r.Delivered {
		c.countFiles(c.changedFiles(tip, r.HeadTree()), Surviving, NoCommit)
	}
	for _, tip := range r.Pulled {
		c.countFiles(c.changedFiles(tip, r.HeadTree()), Surviving, CommitIndex(tip.Index))
	}
	c.countJoined()
	c.settleMerged()
	// Old pull requests share most of their files, and there may be thousands.
	visited := map[*graph.Change]bool{}
	for _, tip := range r.Tips {
		files := slices.DeleteFunc(c.changedFiles(tip, r.HeadTree()), func(file *graph.Change) bool { return visited[file] })
		for _, file := range files {
			visited[file] = true
		}
		c.countFiles(files, Unmerged, CommitIndex(tip.Index))
	}
	c.countJoined()
	r.forgetPacked()
	c.countRest()
	c.sortPlaces()
	h.counter = c
	h.SquashLinks = r.squashLinks()
}

func newCounter(h *History, r *replayer, excluded exclusions) *counter {
	lines := len(r.table.Lines)
	// Growing the slices step by step would cost more than a generous estimate.
	h.Work, h.blobs = make([]Work, 0, lines/5), make([]string, 1, lines/16+1)
	h.reasons = []string{"", BlankLines}
	for _, path := range r.Paths {
		h.Paths = append(h.Paths, text.Valid(path))
	}
	return &counter{
		replayer:    r,
		h:           h,
		exclusions:  excluded,
		workOf:      make([]WorkIndex, lines),
		settled:     newBitset(lines),
		joinTargets: map[provenance.ID]WorkKey{},
		byKey:       map[WorkKey]WorkIndex{},
		blobs:       map[*graph.Change]int32{},
		places:      make([]place, 0, lines*3/5),
	}
}

// settleMerged marks the lines whose origins were merged, and so cannot count as unmerged, nor place others that do.
func (c *counter) settleMerged() {
	if len(c.Tips) == 0 {
		return
	}
	for id, origin := range c.table.Origins {
		if line := &c.table.Lines[origin]; line.Is(provenance.Merged) && !line.Is(provenance.JoinTarget) {
			c.settled.add(provenance.ID(id))
		}
	}
}

// changedFiles returns the files in which a commit differs from base, sorted by path.
func (c *counter) changedFiles(commit *graph.Commit, base graph.Tree) []*graph.Change {
	var files []*graph.Change
	commit.Files().Differences(base, func(file, _ *graph.Change) { files = append(files, file) })
	slices.SortFunc(files, func(a, b *graph.Change) int { return cmp.Compare(c.h.Paths[a.Path], c.h.Paths[b.Path]) })
	return files
}

func (c *counter) excluded(file *graph.Change) string {
	return cmp.Or(file.Original().Excluded, c.excludedAs[file.Path])
}

func (c *counter) describe(files []*graph.Change) []File {
	described := make([]File, len(files))
	// owned counts the lines of the file at hand, by commit.
	owned := make([]int32, len(c.Commits))
	for i, file := range files {
		described[i] = File{Path: c.h.Paths[file.Path], ID: file.Path, Blob: file.Blob, Excluded: c.excluded(file)}
		if described[i].Excluded != "" {
			continue
		}
		var owners []Owner
		for _, id := range c.linesOf(file) {
			line := &c.table.Lines[id]
			if line.Kind == linediff.Unknown {
				continue
			}
			if owned[line.Owner] == 0 {
				owners = append(owners, Owner{Commit: CommitIndex(line.Owner)})
			}
			owned[line.Owner]++
		}
		for i, owner := range owners {
			owners[i].Lines, owned[owner.Commit] = owned[owner.Commit], 0
		}
		described[i].Owners = owners
	}
	return described
}

// isWork reports whether a line is an origin that somebody wrote.
func (c *counter) isWork(id provenance.ID) bool {
	line := &c.table.Lines[id]
	return c.table.Origins[id] == id && line.Kind == linediff.Written && line.Class != Blank &&
		c.given[c.Commits[line.Commit].Changes[line.Change].Version] == 0
}

// countFiles counts the origins of the lines in files. An origin that is in
// several places counts where it was written, or else in the first.
func (c *counter) countFiles(files []*graph.Change, fate Fate, tip CommitIndex) {
	type copiedLine struct {
		id provenance.ID
		// file is an index into files.
		file, at int32
	}
	var copies []copiedLine
	keys := make([]WorkKey, len(files))
	for i, file := range files {
		if c.excludedAs[file.Path] != "" {
			continue
		}
		keys[i] = WorkKey{Path: file.Path, Fate: fate, RemovedBy: NoCommit, tip: tip, blob: c.blobOf(file)}
		c.withLines(file, func(ids []provenance.ID) {
			for at, id := range ids {
				if c.settled.has(id) {
					continue
				}
				// It would fare no better at another tip.
				if fate == Unmerged {
					c.settled.add(id)
				}
				if origin := c.table.Origins[id]; origin == id {
					c.countLine(id, keys[i], int32(at))
				} else if c.workOf[origin] == NoWork {
					copies = append(copies, copiedLine{id, int32(i), int32(at)})
				}
			}
		})
	}
	for _, line := range copies {
		c.countLine(line.id, keys[line.file], line.at)
	}
}

func (c *counter) blobOf(file *graph.Change) int32 {
	if c.blobs[file] == 0 {
		c.blobs[file] = c.addBlob(file)
	}
	return c.blobs[file]
}

func (c *counter) addBlob(file *graph.Change) int32 {
	c.h.blobs = append(c.h.blobs, file.Blob)
	return int32(len(c.h.blobs) - 1)
}

// countLine counts the origin of a line that was found at a place, unless that is counted already.
func (c *counter) countLine(id provenance.ID, key WorkKey, at int32) {
	origin := c.table.Origins[id]
	if c.workOf[origin] != NoWork {
		return
	}
	if key.Class = c.table.Lines[id].Class; key.Class != Blank {
		c.countOrigin(origin, key, at)
	}
}

// countOrigin counts an origin that was found at a place, if it is work and may count there.
func (c *counter) countOrigin(id provenance.ID, key WorkKey, at int32) {
	origin := &c.table.Lines[id]
	key.Commit = CommitIndex(origin.Commit)
	mayCount := c.mayCount(origin, key)
	if (mayCount || origin.Is(provenance.JoinTarget)) && !c.isWork(id) {
		if _, known := c.joinTargets[id]; origin.Is(provenance.JoinTarget) && !known {
			c.joinTargets[id] = key
		}
		return
	}
	if mayCount {
		c.workOf[id] = c.add(key, 1, at)
		c.found = WorkIndex(len(c.h.Work))
		c.h.WorkAt(c.workOf[id]).Unwrapped += linediff.Unwrapped(origin.Words)
	}
}

// mayCount keeps a line that the head has dropped from surviving at another tip.
func (c *counter) mayCount(origin *provenance.Line, key WorkKey) bool {
	switch {
	case key.Fate != Surviving:
		return !origin.Is(provenance.Merged)
	case key.tip == NoCommit:
		return true
	}
	commit := c.Commits[origin.Commit]
	return commit.Pulled || !commit.Merged
}

// location returns where an origin was found, if it was.
func (c *counter) location(id provenance.ID) (key WorkKey, found bool) {
	if work := c.workOf[id]; work != NoWork && work <= c.found {
		return c.h.WorkAt(work).WorkKey, true
	}
	key, found = c.joinTargets[id]
	return key, found
}

// followJoins follows JoinedTo until it reaches a line that was found, or the end.
func (c *counter) followJoins(id provenance.ID) provenance.ID {
	// Lines may be joined and split in turn, so the chain can loop.
	const maxSteps = 16
	for range maxSteps {
		next := c.table.Lines[id].JoinedTo
		if next == 0 {
			break
		}
		if _, found := c.location(id); found {
			break
		}
		id = next
	}
	return id
}

// countJoined counts each line that a formatter joined to a line that was found.
func (c *counter) countJoined() {
	for id := provenance.ID(1); id < c.table.NextID(); id++ {
		line := &c.table.Lines[id]
		if line.JoinedTo == 0 || c.workOf[id] != NoWork || !c.isWork(id) {
			continue
		}
		if key, found := c.location(c.followJoins(id)); found {
			key.Class = line.Class
			c.countOrigin(id, key, noLine)
		}
	}
}

// add adds lines to the Work of a key, which it creates if need be.
func (c *counter) add(key WorkKey, lines, at int32) WorkIndex {
	// Consecutive lines mostly share a key, which spares the look-up.
	if c.latest == NoWork || key != c.h.WorkAt(c.latest).WorkKey {
		if c.latest = c.byKey[key]; c.latest == NoWork {
			c.h.Work = append(c.h.Work, Work{WorkKey: key})
			c.latest = WorkIndex(len(c.h.Work))
			c.byKey[key] = c.latest
		}
	}
	work := c.h.WorkAt(c.latest)
	work.Lines += lines
	if at != noLine {
		work.places++
		c.places = append(c.places, place{c.latest, at})
	}
	return c.latest
}

// sortPlaces puts those of each Work together.
func (c *counter) sortPlaces() {
	var next int32
	for i := range c.h.Work {
		work := &c.h.Work[i]
		work.firstPlace, work.places, next = next, 0, next+work.places
	}
	c.h.places = make([]int32, next)
	for _, place := range c.places {
		work := c.h.WorkAt(place.work)
		c.h.places[work.firstPlace+work.places] = place.at
		work.places++
	}
	c.places = nil
}
