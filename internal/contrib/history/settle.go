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
	// hosts says where those origins stand that are no work themselves, but took others in.
	hosts map[lineID]workKey
	// keys goes with History.Work, and byKey gives the places in both.
	keys  []workKey
	byKey map[workKey]int
	last  int
}

type workKey struct {
	commit, removal int32
	path            pathID
	class           Class
	fate            Fate
	// file holds the lines, and tip is the commit whose branch they are on. Both may be nil.
	file *change
	tip  *Commit
}

func (l *ledger) settle(h *History, v view, late []string) {
	// Growing these step by step would cost more than a generous guess.
	expected := len(l.lines) / 5
	h.Work = make([]Work, 0, expected)
	s := &settlement{
		ledger: l, history: h, late: late, placed: make([]int32, len(l.lines)), hosts: map[lineID]workKey{},
		keys: make([]workKey, 0, expected), byKey: make(map[workKey]int, expected/2),
	}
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
		s.place(files, Surviving, nil)
	}
	for _, tip := range v.pulled {
		s.place(s.filesOf(tip, base), Surviving, tip)
	}
	s.placeJoined()
	for _, tip := range v.tips {
		s.place(s.filesOf(tip, base), Unmerged, tip)
	}
	s.placeJoined()
	s.placeRest()
	s.listSkipped()
	for key, lines := range l.carried {
		h.Carried = append(h.Carried, SquashLink{key.from, key.by, key.from.heldBy, lines})
	}
	slices.SortFunc(h.Carried, func(a, b SquashLink) int { return cmp.Or(a.By.Index-b.By.Index, a.From.Index-b.From.Index) })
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
	return s.origins[id] == id && own.fate == Surviving && own.class != Blank
}

// place counts the origins of the lines in files. An origin that stands in
// several places counts where it was written, or else in the first.
func (s *settlement) place(files []*change, fate Fate, tip *Commit) {
	for _, originals := range []bool{true, false} {
		for _, file := range files {
			if s.late[file.path] != "" {
				continue
			}
			for at, id := range file.version.lines {
				own := &s.lines[id]
				if (s.origins[id] == id) != originals || s.placed[s.origins[id]] != 0 || own.class == Blank {
					continue
				}
				origin := &s.lines[s.origins[id]]
				key := workKey{commit: origin.commit, path: file.path, class: own.class, fate: fate, file: file, tip: tip}
				if !s.isWork(s.origins[id]) {
					if origin.host && s.hosts[s.origins[id]].file == nil {
						s.hosts[s.origins[id]] = key
					}
				} else if s.mayStand(origin, key) {
					s.placed[s.origins[id]] = int32(s.add(key, 1, int32(at)) + 1)
				}
			}
		}
	}
}

// mayStand keeps a line that the head has dropped from living on at another tip.
func (s *settlement) mayStand(origin *line, key workKey) bool {
	if key.fate == Surviving {
		return key.tip == nil || s.commits[origin.commit].Pulled || !s.commits[origin.commit].Merged
	}
	return !origin.merged
}

// standing returns where an origin stands, if it does.
func (s *settlement) standing(id lineID) (key workKey, stands bool) {
	if s.placed[id] != 0 {
		return s.keys[s.placed[id]-1], true
	}
	key, stands = s.hosts[id]
	return key, stands
}

// survivor follows a line through the joins that took it in.
func (s *settlement) survivor(id lineID) lineID {
	// Lines may be joined and split in turn, so the chain can loop.
	for range 16 {
		if s.lines[id].joinedTo == 0 {
			break
		}
		if _, stands := s.standing(id); stands {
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
		if own.joinedTo == 0 || s.placed[id] != 0 || !s.isWork(id) {
			continue
		}
		if key, stands := s.standing(s.survivor(id)); stands && s.mayStand(own, key) {
			key.commit, key.class = own.commit, own.class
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
		key.fate, key.file, key.tip = Abandoned, file, s.commits[own.commit]
		if own.merged {
			key.fate, key.tip = Removed, nil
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
	if len(s.keys) == 0 || key != s.keys[s.last] {
		var known bool
		if s.last, known = s.byKey[key]; !known {
			work := Work{Commit: s.commits[key.commit], Path: s.names[key.path], Class: key.class, Fate: key.fate, RemovedBy: s.removals[key.removal].commit}
			if key.file != nil {
				work.Blob = key.file.blob
			}
			if key.tip != nil {
				work.Branch = key.tip.heldBy
			}
			s.last = len(s.keys)
			s.byKey[key], s.keys, s.history.Work = s.last, append(s.keys, key), append(s.history.Work, work)
		}
	}
	work := &s.history.Work[s.last]
	if work.Lines += lines; at >= 0 {
		work.At = append(work.At, at)
	}
	return s.last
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
