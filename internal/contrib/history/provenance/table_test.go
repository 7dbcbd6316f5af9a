package provenance

import (
	"slices"
	"testing"

	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/source/linescan"
)

// createFile commits a new file with these lines, and returns their IDs.
func createFile(table *Table, path Path, result *linediff.Result) []ID {
	table.BeginCommit(Commit{Authored: int64(table.NextID()), Diffs: []*linediff.Result{result}})
	file := File{Path: path, Diff: result, Added: Range{First: table.NextID()}}
	for at, line := range result.Added {
		file.Lines = append(file.Lines, table.Add(line, 0, int32(at)))
	}
	file.Added.End = table.NextID()
	table.Trace(&file)
	return file.Lines
}

func TestTrace(t *testing.T) {
	for name, c := range map[string]struct {
		lines   int
		path    Path
		removed bool
		want    linediff.Kind
	}{
		"removed by the same commit":  {lines: 2, path: 1, removed: true, want: linediff.Moved},
		"in the same file before":     {lines: 2, path: 0, want: linediff.Repeated},
		"a block of another file":     {lines: 8, path: 1, want: linediff.Copied},
		"too little to count as copy": {lines: 2, path: 1, want: linediff.Written},
	} {
		result := &linediff.Result{}
		for i := range c.lines {
			result.Added = append(result.Added, linediff.Line{Key: uint64(i + 1), Size: 25, Weight: 25, Class: linescan.Logic})
		}
		table := NewTable(slices.Values([]Diff{{0, result}, {c.path, result}}))
		first := createFile(table, 0, result)
		if c.removed {
			for _, id := range first {
				table.Removed = append(table.Removed, RemovedLine{ID: id})
			}
		}
		for i, id := range createFile(table, c.path, result) {
			wantOrigin := first[i]
			if c.want == linediff.Written {
				wantOrigin = id
			}
			if table.Lines[id].Kind != c.want || table.Origins[id] != wantOrigin {
				t.Errorf("%s: line %d has kind %d and origin %d", name, i, table.Lines[id].Kind, table.Origins[id])
			}
		}
	}
}
