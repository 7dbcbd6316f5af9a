package check

import (
	"errors"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// restoreLines moves the places in a report from the merged tree, which nobody has checked
// out, to the branch's head. Those of removed assets move from the target to the merge base.
func (r *run) restoreLines() error {
	m := r.opts.merge
	toHead := &lineMap{repo: r.repo, from: m.tree, to: m.own.Head}
	toBase := &lineMap{repo: r.repo, from: m.Target, to: m.own.Base}
	toTarget := &lineMap{repo: r.repo, from: m.tree, to: m.Target}
	for i := range r.report.Findings {
		f := &r.report.Findings[i]
		switch {
		case f.change != nil && f.change.IsChangeset():
			// It is at its rule, wherever the rules came from.
		case f.Removed:
			f.InTarget = !toBase.move(&f.Path, &f.Line)
		case !toHead.move(&f.Path, &f.Line):
			f.InTarget = true
			toTarget.move(&f.Path, &f.Line)
		}
	}
	for i := range r.report.Waivers {
		note := &r.report.Waivers[i]
		if note.State == WaiverNew {
			toHead.move(&note.Path, &note.Line)
		}
	}
	return errors.Join(toHead.err, toBase.err, toTarget.err)
}

// lineMap follows lines from one tree to another. It reads them on first use.
type lineMap struct {
	repo     *git.Repo
	from, to string
	// changes and edits are keyed by the path in from.
	changes map[string]git.Change
	edits   map[string][]diff.Edit
	err     error
}

// move changes a place to where the other tree has it. It reports false, and changes
// nothing, if that tree lacks the line.
func (m *lineMap) move(file *string, line *int) bool {
	if m.changes == nil {
		m.readChanges()
	}
	change, differs := m.changes[*file]
	if !differs {
		return true
	}
	if change.New.Path == "" {
		return false
	}
	moved, found := followLine(m.editsOf(change), *line)
	if found {
		*file = change.New.Path
		*line = moved
	}
	return found
}

func (m *lineMap) readChanges() {
	m.changes = map[string]git.Change{}
	m.edits = map[string][]diff.Edit{}
	var changes []git.Change
	changes, m.err = m.repo.ChangesWithRenames(m.from, m.to)
	for _, change := range changes {
		if change.Old.Path != "" {
			m.changes[change.Old.Path] = change
		}
	}
}

func (m *lineMap) editsOf(change git.Change) []diff.Edit {
	edits, known := m.edits[change.Old.Path]
	if known || !change.Old.IsFile() || !change.New.IsFile() {
		return edits
	}
	before, beforeErr := m.repo.Blob(change.Old.ID, asset.MaxBytes)
	after, afterErr := m.repo.Blob(change.New.ID, asset.MaxBytes)
	err := errors.Join(beforeErr, afterErr)
	if err == nil {
		edits = diff.Compare(diff.NewBlob(text.DecodeSource(before), nil), diff.NewBlob(text.DecodeSource(after), nil))
	} else if !errors.Is(err, git.ErrTooLarge) {
		m.err = err
	}
	m.edits[change.Old.Path] = edits
	return edits
}

// followLine returns a line's number after the edits. A line that is replaced goes to its
// replacement, and one that is only removed is not found.
func followLine(edits []diff.Edit, line int) (moved int, found bool) {
	shift := 0
	for _, edit := range edits {
		offset := line - 1 - int(edit.OldStart)
		if offset < 0 {
			break
		}
		if offset < int(edit.OldLines) {
			return int(edit.NewStart) + min(offset+1, int(edit.NewLines)), edit.NewLines > 0
		}
		shift += int(edit.NewLines - edit.OldLines)
	}
	return line + shift, true
}
