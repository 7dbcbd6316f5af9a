package provenance

import "example.com/recount/internal/contrib/history/linediff"

// fixIndex knows each spelling that fixes have given a line. All have the same key, so
// it takes this to see that a fix was cherry-picked, squashed or reverted.
type fixIndex struct {
	fixCounts linediff.FixCounts
	// firstSpelling gives, for a fixed line, the origin of the line as it was first written.
	firstSpelling map[ID]ID
	spellings     map[spelling]ID
}

type spelling struct {
	first ID
	hash  uint32
}

// followFixes makes new work of the lines that only looked reformatted.
func (t *Table) followFixes(file *File) {
	for _, fix := range file.Diff.Fixes {
		old, id := t.Origins[file.OldLines[fix.Old]], file.Lines[fix.New]
		if id < file.Added.First || t.Lines[id].Kind != linediff.Reformatted || !t.fixCounts.Confirms(fix) {
			continue
		}
		first, fixedBefore := t.firstSpelling[old]
		if !fixedBefore {
			first = old
		}
		t.spellings[spelling{first, fix.Before}] = old
		if earlier, found := t.spellings[spelling{first, fix.After}]; found {
			t.setOrigin(id, earlier, linediff.Repeated)
			continue
		}
		t.Lines[id].Kind = linediff.Written
		t.Origins[id] = id
		t.firstSpelling[id] = first
		t.spellings[spelling{first, fix.After}] = id
	}
}
