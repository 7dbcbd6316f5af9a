package code

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/notebook"
)

// maxNotebookBytes is the largest notebook that is read by its cells. Plots make them large.
const maxNotebookBytes = 64 << 20

// CellChange is a notebook's cell whose source changed.
type CellChange struct {
	Kind change.Kind
	// Number counts from 1, in the notebook as it is now or, for a removed cell, as it was.
	Number int
	// Before is empty for an added cell, and After for a removed one.
	Before, After notebook.Cell
}

// Cells lists a notebook's changed cells. The list is empty if only outputs or metadata
// changed. ok is false for any other file, and for a notebook that cannot be read whole.
func (d *Diff) Cells(file *File) (changes []CellChange, ok bool) {
	if !notebook.Is(file.Path) || file.ByNameOnly() {
		return nil, false
	}
	oldContent, newContent := d.Sides(file, maxNotebookBytes)
	before, oldOK := notebook.Cells(oldContent)
	after, newOK := notebook.Cells(newContent)
	if !oldOK && file.Status != diff.Added || !newOK && file.Status != diff.Removed {
		return nil, false
	}
	oldList := diff.NewBlob(oneLineEach(before), nil)
	for _, edit := range diff.Compare(oldList, diff.NewBlob(oneLineEach(after), oldList)) {
		changes = append(changes, pairCells(before, after, edit)...)
	}
	return changes, true
}

// oneLineEach lets cells be compared as lines are. It is in hexadecimal because the
// comparison ignores white space, which matters in code.
func oneLineEach(cells []notebook.Cell) []byte {
	var lines []byte
	for _, cell := range cells {
		lines = fmt.Appendf(lines, "%s%x\n", cell.Type, cell.Source)
	}
	return lines
}

// pairCells takes each old cell of an edit as modified into the next new one of its type.
func pairCells(before, after []notebook.Cell, edit diff.Edit) []CellChange {
	var changes []CellChange
	old, oldEnd := int(edit.OldStart), int(edit.OldStart+edit.OldLines)
	current, newEnd := int(edit.NewStart), int(edit.NewStart+edit.NewLines)
	for old < oldEnd || current < newEnd {
		switch {
		case old < oldEnd && current < newEnd && before[old].Type == after[current].Type:
			changes = append(changes, CellChange{change.Modified, current + 1, before[old], after[current]})
			old++
			current++
		case newEnd-current > oldEnd-old:
			changes = append(changes, CellChange{Kind: change.Added, Number: current + 1, After: after[current]})
			current++
		default:
			changes = append(changes, CellChange{Kind: change.Removed, Number: old + 1, Before: before[old]})
			old++
		}
	}
	return changes
}

// ByCells returns a notebook as a file with one hunk for each changed cell, and none for
// outputs. Any other file is returned as it is.
func (d *Diff) ByCells(file *File) *File {
	cells, ok := d.Cells(file)
	if !ok {
		return file
	}
	view := &diff.File{
		Path: file.Path, OldPath: file.OldPath, Status: file.Status,
		OldMode: file.OldMode, NewMode: file.NewMode, OldID: file.OldID, NewID: file.NewID,
	}
	for _, cell := range cells {
		view.Hunks = append(view.Hunks, cellHunk(cell, view))
	}
	if len(cells) == 0 {
		view.Hunks = []diff.Hunk{{Section: "no cell's source changed, only outputs or metadata"}}
	}
	return &File{File: view, Kind: file.Kind}
}

// cellHunk shows a cell whole, so that a secret is seen beside its name. It adds the changed
// lines to the file's counts.
func cellHunk(cell CellChange, file *diff.File) diff.Hunk {
	before := sourceLines(cell.Before.Source)
	after := sourceLines(cell.After.Source)
	hunk := diff.Hunk{
		OldStart: 1, OldLines: len(before), NewStart: 1, NewLines: len(after),
		Section: fmt.Sprintf("%s cell %d, %s", cmp.Or(cell.After.Type, cell.Before.Type), cell.Number, cell.Kind),
	}
	write := func(mark byte, lines []string) {
		for _, line := range lines {
			hunk.Body = append(append(hunk.Body, mark), line...)
		}
	}
	// Lines that Compare takes as equal may differ in white space.
	var old, current int32
	writeEqual := func(until int32) {
		for ; old < until; old, current = old+1, current+1 {
			if before[old] == after[current] {
				write(' ', before[old:old+1])
				continue
			}
			write('-', before[old:old+1])
			write('+', after[current:current+1])
			file.Removed++
			file.Added++
		}
	}
	oldBlob := diff.NewBlob([]byte(strings.Join(before, "")), nil)
	for _, edit := range diff.Compare(oldBlob, diff.NewBlob([]byte(strings.Join(after, "")), oldBlob)) {
		writeEqual(edit.OldStart)
		write('-', before[old:old+edit.OldLines])
		write('+', after[current:current+edit.NewLines])
		old += edit.OldLines
		current += edit.NewLines
		file.Removed += int(edit.OldLines)
		file.Added += int(edit.NewLines)
	}
	writeEqual(int32(len(before)))
	return hunk
}

func sourceLines(source string) []string {
	var lines []string
	for line := range strings.Lines(source) {
		lines = append(lines, strings.TrimRight(line, "\r\n")+"\n")
	}
	return lines
}
