package history

import (
	"cmp"
	"slices"

	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/text"
)

// counter sorts every line of a replayed history into Work.
type counter struct {
	*replayer
	// exclusions holds the reasons from contextExclusions, and names the paths as valid UTF-8. Both go by pathID.
	exclusions, names []string
	// countedIn gives, for each origin that is counted, one more than its index in work.
	countedIn []int32
	// restIn is the same for the lines that no tip has, or that were never new work.
	restIn []int32
	// settled marks the lines that an unmerged tip has. They would fare no better at another.
	settled []bool
	// joinTargets locates the origins that are no work themselves, but that others were joined to.
	joinTargets map[provenance.ID]workKey

	// keys is parallel to work, and byKey gives the index in both. latest is the index last added to.
	work   []Work
	keys   []workKey
	byKey  map[workKey]int
	latest int
}

// workKey is what the lines of one Work share.
type workKey struct {
	commit, removal int32
	path            pathID
	class           Class
	fate            Fate
	// file holds the lines, and tip is the commit whose branch they are on. Both may be nil.
	file *change
	tip  *Commit
}

// noLine stands for the index of a line that Work.At does not list.
const noLine = -1

// countWork fills in the files of a history and what became of its lines. An origin
// counts in the first place that has it: the default branch, another branch, or nowhere.
func countWork(h *History, r *replayer, exclusions []string) {
	c := newCounter(r, exclusions)
	if r.head != nil {
		files := c.changedFiles(r.head, tree{})
		for _, file := range files {
			h.Files = append(h.Files, c.describe(file))
		}
		c.countFiles(files, Surviving, nil)
	}
	for _, tip := range r.delivered {
		c.countFiles(c.changedFiles(tip, r.headTree()), Surviving, nil)
	}
	for _, tip := range r.pulled {
		c.countFiles(c.changedFiles(tip, r.headTree()), Surviving, tip)
	}
	c.countJoined()
	// Old pull requests share most of their files, and there may be thousands.
	visited := map[*change]bool{}
	for _, tip := range r.tips {
		files := slices.DeleteFunc(c.changedFiles(tip, r.headTree()), func(file *change) bool { return visited[file] })
		for _, file := range files {
			visited[file] = true
		}
		c.countFiles(files, Unmerged, tip)
	}
	c.countJoined()
	c.countRest()
	h.Skipped = c.countUncredited()
	h.Work = c.work
	h.Additions = c.additions()
	h.counter = c
	h.SquashLinks = r.squashLinks()
}

func newCounter(r *replayer, exclusions []string) *counter {
	// Growing the slices step by step would cost more than a generous estimate.
	expected := len(r.table.Lines) / 5
	c := &counter{
		replayer:    r,
		exclusions:  exclusions,
		countedIn:   make([]int32, len(r.table.Lines)),
		settled:     make([]bool, len(r.table.Lines)),
		joinTargets: map[provenance.ID]workKey{},
		work:        make([]Work, 0, expected),
		keys:        make([]workKey, 0, expected),
		byKey:       make(map[workKey]int, expected/2),
	}
	for _, path := range r.paths {
		c.names = append(c.names, text.Valid(path))
	}
	return c
}

// changedFiles returns the files in which a commit differs from base, sorted by path.
func (c *counter) changedFiles(commit *Commit, base tree) []*change {
	var files []*change
	commit.tree.differences(base, func(file, _ *change) { files = append(files, file) })
	slices.SortFunc(files, func(a, b *change) int { return cmp.Compare(c.names[a.path], c.names[b.path]) })
	return files
}

func (c *counter) excluded(file *change) string {
	return cmp.Or(file.version.excluded, c.exclusions[file.path])
}

func (c *counter) describe(file *change) File {
	described := File{Path: c.names[file.path], Blob: file.blob, Excluded: c.excluded(file)}
	if described.Excluded != "" {
		return described
	}
	described.Owners = map[*Commit]int{}
	for _, id := range file.version.lines {
		if line := &c.table.Lines[id]; line.Kind != linediff.Unknown {
			described.Owners[c.commits[line.Owner]]++
		}
	}
	return described
}

// isWork reports whether a line is an origin that somebody wrote.
func (c *counter) isWork(id provenance.ID) bool {
	line := &c.table.Lines[id]
	return c.table.Origins[id] == id && line.Kind == linediff.Written && line.Class != Blank &&
		c.commits[line.Commit].changes[line.Change].given == 0
}

// countFiles counts the origins of the lines in files. An origin that is in
// several places counts where it was written, or else in the first.
func (c *counter) countFiles(files []*change, fate Fate, tip *Commit) {
	for _, originals := range []bool{true, false} {
		for _, file := range files {
			if c.exclusions[file.path] != "" {
				continue
			}
			for at, id := range file.version.lines {
				if c.settled[id] {
					continue
				}
				origin := c.table.Origins[id]
				if (origin == id) != originals {
					continue
				}
				c.settled[id] = fate == Unmerged
				if c.countedIn[origin] != 0 || c.table.Lines[id].Class == Blank {
					continue
				}
				key := workKey{path: file.path, class: c.table.Lines[id].Class, fate: fate, file: file, tip: tip}
				c.countOrigin(origin, key, int32(at))
			}
		}
	}
}

// countOrigin counts an origin that was found at a place, if it is work and may count there.
func (c *counter) countOrigin(id provenance.ID, key workKey, at int32) {
	origin := &c.table.Lines[id]
	key.commit = origin.Commit
	if !c.isWork(id) {
		if origin.JoinTarget && c.joinTargets[id].file == nil {
			c.joinTargets[id] = key
		}
		return
	}
	if c.mayCount(origin, key) {
		index := c.add(key, 1, at)
		c.countedIn[id] = int32(index + 1)
		c.work[index].Unwrapped += origin.Unwrapped()
	}
}

// mayCount keeps a line that the head has dropped from surviving at another tip.
func (c *counter) mayCount(origin *provenance.Line, key workKey) bool {
	if key.fate != Surviving {
		return !origin.Merged
	}
	commit := c.commits[origin.Commit]
	return key.tip == nil || commit.Pulled || !commit.Merged
}

// location returns where an origin was found, if it was.
func (c *counter) location(id provenance.ID) (key workKey, found bool) {
	if c.countedIn[id] != 0 {
		return c.keys[c.countedIn[id]-1], true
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
		if line.JoinedTo == 0 || c.countedIn[id] != 0 || !c.isWork(id) {
			continue
		}
		if key, found := c.location(c.followJoins(id)); found {
			key.class = line.Class
			c.countOrigin(id, key, noLine)
		}
	}
}

// countRest counts the origins that no tip has, and the lines that were never new work.
func (c *counter) countRest() {
	// followJoins goes by countedIn, and must not take these lines for ones that were found.
	c.restIn = make([]int32, len(c.countedIn))
	for id := provenance.ID(1); id < c.table.NextID(); id++ {
		line := &c.table.Lines[id]
		commit := c.commits[line.Commit]
		file := &commit.changes[line.Change]
		if line.Class == Blank || line.Reclassified || c.countedIn[id] != 0 || c.exclusions[file.path] != "" {
			continue
		}
		key := workKey{commit: line.Commit, path: file.path, class: line.Class}
		if !c.isWork(id) {
			key.fate = cmp.Or(fateOfKind[line.Kind], file.given)
			c.restIn[id] = int32(c.add(key, 1, noLine) + 1)
			continue
		}
		key.file = file
		if line.Merged {
			key.fate = Removed
		} else {
			key.fate = Abandoned
			key.tip = commit
		}
		key.removal = cmp.Or(c.table.Lines[c.followJoins(id)].Removal, line.Removal)
		if key.removal != 0 {
			key.path = c.removals[key.removal].path
		}
		if c.exclusions[key.path] == "" {
			c.restIn[id] = int32(c.add(key, 1, line.At) + 1)
		}
	}
}

// countUncredited counts changes of white space and renamed files, and returns the changes to excluded files.
func (c *counter) countUncredited() []Skipped {
	var skipped []Skipped
	for _, commit := range c.commits {
		if commit.IsMerge() || commit.boundary {
			continue
		}
		for i := range commit.changes {
			file := &commit.changes[i]
			if file.blob == "" {
				continue
			}
			reason := c.excluded(file)
			key := workKey{commit: int32(commit.Index), path: file.path, class: Logic}
			switch {
			case reason != "":
				skipped = append(skipped, Skipped{
					Commit: commit, Path: c.names[file.path], Reason: reason, Blob: file.blob,
					Given: c.exclusions[file.path] != "" || file.given != 0,
				})
			case file.diff.Respaced > 0:
				key.fate = Reformatted
				c.add(key, int(file.diff.Respaced), noLine)
			case file.identical && file.sources[0].path != file.path:
				key.fate = Moved
				c.add(key, 0, noLine)
			}
		}
	}
	return skipped
}

// add adds lines to the Work of a key, and returns its index.
func (c *counter) add(key workKey, lines int, at int32) int {
	// Consecutive lines mostly share a key, which spares the look-up.
	if len(c.keys) == 0 || key != c.keys[c.latest] {
		c.latest = c.indexOf(key)
	}
	work := &c.work[c.latest]
	work.Lines += lines
	if at != noLine {
		work.At = append(work.At, at)
	}
	return c.latest
}

// indexOf returns the index of a key's Work, and creates it if need be.
func (c *counter) indexOf(key workKey) int {
	if index, exists := c.byKey[key]; exists {
		return index
	}
	work := Work{
		Commit:    c.commits[key.commit],
		Path:      c.names[key.path],
		Class:     key.class,
		Fate:      key.fate,
		RemovedBy: c.removals[key.removal].commit,
	}
	if key.file != nil {
		work.Blob = key.file.blob
	}
	if key.tip != nil {
		work.Branch = key.tip.unmergedOn
	}
	c.byKey[key] = len(c.keys)
	c.keys = append(c.keys, key)
	c.work = append(c.work, work)
	return len(c.keys) - 1
}
