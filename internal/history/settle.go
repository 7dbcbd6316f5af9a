package history

import (
	"cmp"
	"slices"

	"example.com/recount/internal/text"
)

// settlement sorts every line of a ledger into Work.
type settlement struct {
	*ledger
	history *History
	// late holds the reasons from lateExclusions, by path.
	late []string
	// names holds the paths as valid UTF-8.
	names []string
	// placed gives, for each origin that is counted, one more than its place in History.Work.
	placed []int32
	byKey  map[workKey]int
	last   workKey
	lastAt int
}

type workKey struct {
	commit, removal int32
	path            pathID
	class           Class
	fate            Fate
	blob, branch    string
}

func (l *ledger) settle(h *History, v view, late []string) {
	s := &settlement{ledger: l, history: h, late: late, placed: make([]int32, len(l.lines)), byKey: map[workKey]int{}}
	for _, path := range l.graph.paths {
		s.names = append(s.names, text.Valid(path))
	}
	var base tree
	if v.head != nil {
		base = v.head.tree
		files := s.filesOf(v.head, tree{})
		for _, file := range files {
			h.Files = append(h.Files, s.describe(file))
		}
		s.place(files, Surviving, "")
	}
	s.placeJoined()
	for _, tip := range v.tips {
		s.place(s.filesOf(tip, base), Unmerged, tip.heldBy)
	}
	s.placeJoined()
	s.placeRest()
	s.listSkipped()
}

// filesOf returns the files in which a commit differs from base, by path.
func (s *settlement) filesOf(commit *Commit, base tree) []*change {
	var files []*change
	commit.tree.differences(base, func(file, _ *change) { files = append(files, file) })
	slices.SortFunc(files, func(a, b *change) int { return cmp.Compare(s.names[a.path], s.names[b.path]) })
	return files
}

func (s *settlement) describe(file *change) File {
	described := File{Path: s.names[file.path], Blob: file.blob, Excluded: cmp.Or(file.version.excluded, s.late[file.path])}
	if described.Excluded == "" {
		described.Owners = map[*Commit]int{}
		for _, id := range file.version.lines {
			if own := &s.lines[id]; own.fate != Unknown {
				described.Owners[s.commits[own.owner]]++
			}
		}
	}
	return described
}

// isWork reports whether a line is an origin that somebody wrote.
func (s *settlement) isWork(id lineID) bool {
	own := &s.lines[id]
	return own.origin == id && own.fate == Surviving && own.class != Blank
}

// place counts the origins of the lines in files. An origin that stands in
// several places counts where it was written, or else in the first.
func (s *settlement) place(files []*change, fate Fate, branch string) {
	for _, originals := range []bool{true, false} {
		for _, file := range files {
			if s.late[file.path] != "" {
				continue
			}
			for at, id := range file.version.lines {
				own := &s.lines[id]
				if (own.origin == id) != originals || s.placed[own.origin] != 0 || !s.isWork(own.origin) || own.class == Blank {
					continue
				}
				if origin := &s.lines[own.origin]; fate == Surviving || !origin.merged {
					key := workKey{commit: origin.commit, path: file.path, class: own.class, fate: fate, blob: file.blob, branch: branch}
					s.placed[own.origin] = int32(s.add(key, 1, int32(at)) + 1)
				}
			}
		}
	}
}

// survivor follows a line through the joins that took it in.
func (s *settlement) survivor(id lineID) lineID {
	// Lines may be joined and split in turn, so the chain can loop.
	for range 16 {
		if s.placed[id] != 0 || s.lines[id].joinedTo == 0 {
			break
		}
		id = s.lines[id].joinedTo
	}
	return id
}

// placeJoined counts each line that a formatter joined to a line that is counted.
func (s *settlement) placeJoined() {
	for id := lineID(1); int(id) < len(s.lines); id++ {
		own := &s.lines[id]
		if own.joinedTo == 0 || s.placed[id] != 0 || !s.isWork(id) || s.placed[s.survivor(id)] == 0 {
			continue
		}
		host := s.history.Work[s.placed[s.survivor(id)]-1]
		if host.Fate == Surviving || !own.merged {
			key := workKey{commit: own.commit, path: host.path, class: own.class, fate: host.Fate, blob: host.Blob, branch: host.Branch}
			s.placed[id] = int32(s.add(key, 1, -1) + 1)
		}
	}
}

// placeRest counts the origins that stand nowhere any more, and the lines that
// were never new work.
func (s *settlement) placeRest() {
	for id := lineID(1); int(id) < len(s.lines); id++ {
		own := &s.lines[id]
		file := &s.commits[own.commit].changes[own.change]
		if own.class == Blank || own.reclassed || s.placed[id] != 0 || s.late[file.path] != "" {
			continue
		}
		key := workKey{commit: own.commit, path: file.path, class: own.class, fate: own.fate}
		if !s.isWork(id) {
			s.add(key, 1, -1)
			continue
		}
		key.fate, key.blob, key.branch = Abandoned, file.blob, s.commits[own.commit].heldBy
		if own.merged {
			key.fate, key.branch = Removed, ""
		}
		if key.removal = cmp.Or(s.lines[s.survivor(id)].removal, own.removal); key.removal != 0 {
			key.path = s.removals[key.removal].path
		}
		if s.late[key.path] == "" {
			s.add(key, 1, own.at)
		}
	}
}

func (s *settlement) add(key workKey, lines int, at int32) int {
	if key != s.last || len(s.history.Work) == 0 {
		i, known := s.byKey[key]
		if !known {
			i = len(s.history.Work)
			s.byKey[key] = i
			s.history.Work = append(s.history.Work, Work{
				Commit: s.commits[key.commit], Path: s.names[key.path], Class: key.class, Fate: key.fate,
				RemovedBy: s.removals[key.removal].commit, Branch: key.branch, Blob: key.blob, path: key.path,
			})
		}
		s.last, s.lastAt = key, i
	}
	work := &s.history.Work[s.lastAt]
	if work.Lines += lines; at >= 0 {
		work.At = append(work.At, at)
	}
	return s.lastAt
}

// listSkipped records what commits changed without writing a line that counts.
func (s *settlement) listSkipped() {
	for _, commit := range s.commits {
		for i := range commit.changes {
			file := &commit.changes[i]
			if file.blob == "" || commit.IsMerge() || commit.boundary {
				continue
			}
			reason := cmp.Or(file.version.excluded, s.late[file.path])
			key := workKey{commit: int32(commit.Index), path: file.path, class: Logic, fate: Reformatted}
			switch {
			case reason != "":
				s.history.Skipped = append(s.history.Skipped, Skipped{commit, s.names[file.path], reason})
			case file.respaced > 0:
				s.add(key, int(file.respaced), -1)
			case file.whole && file.sources[0].path != file.path:
				key.fate = Moved
				s.add(key, 0, -1)
			}
		}
	}
}
