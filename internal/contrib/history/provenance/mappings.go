package provenance

import "example.com/recount/internal/contrib/history/linediff"

// followReformatted passes the credit for reformatted lines on to the lines that replace them.
func (t *Table) followReformatted(file *File) {
	for _, mapping := range file.Diff.Reformatted {
		old, id := file.OldLines[mapping.Old], file.Lines[mapping.New]
		// At a merge, a line that was not added comes from another parent, and has its own author.
		if id >= file.Added.First {
			t.inherit(id, old)
		} else if file.Sources == 1 {
			t.join(old, id)
		}
	}
}

// followRenames leaves the credit where it was for lines in which only identifiers were renamed.
func (t *Table) followRenames(file *File) {
	renames := file.Diff.Renames
	for len(renames) > 0 {
		mapping := renames[0].LineMapping
		allConfirmed := true
		for len(renames) > 0 && renames[0].LineMapping == mapping {
			allConfirmed = allConfirmed && t.renameScores.Confirms(renames[0])
			renames = renames[1:]
		}
		id := file.Lines[mapping.New]
		if allConfirmed && id >= file.Added.First && t.Lines[id].Kind == linediff.Written {
			t.inherit(id, file.OldLines[mapping.Old])
			t.Lines[id].Kind = linediff.Moved
		}
	}
}

// followSimilar gives the lines of an ignored revision their earlier owners.
// The credit follows only if the commit's own author had it ignored.
func (t *Table) followSimilar(file *File) {
	for _, mapping := range file.Diff.Similar {
		old, id := file.OldLines[mapping.Old], file.Lines[mapping.New]
		if id < file.Added.First {
			continue
		}
		line := &t.Lines[id]
		if line.Owner == line.Commit {
			line.Owner = t.Lines[old].Owner
		}
		if t.commit.SelfIgnored && (line.Kind == linediff.Written || line.Kind == linediff.Reformatted) {
			t.inherit(id, old)
		}
	}
}

// inherit gives an added line the origin of an old one. If it has inherited one already, the two are joined.
func (t *Table) inherit(id, old ID) {
	if t.Origins[id] == id {
		t.Origins[id] = t.Origins[old]
	}
	t.join(old, id)
}

// join makes an old line's credit last as long as another line does.
func (t *Table) join(old, id ID) {
	if t.Origins[old] != t.Origins[id] {
		t.Origin(old).JoinedTo = t.Origins[id]
		t.Origin(id).Set(JoinTarget)
	}
	t.claim(old)
}
