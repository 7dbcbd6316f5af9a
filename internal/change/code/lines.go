package code

import "iter"

// Line is a line that a change adds or removes.
type Line struct {
	// Mark is '+' or '-'.
	Mark byte
	Text []byte
	// Number counts in the new file, where a removed line has that of the line after it.
	// OldNumber counts likewise in the old file.
	Number, OldNumber int
}

// ChangedLines yields the file's added and removed lines.
func (f *File) ChangedLines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for _, hunk := range f.Hunks {
			number, oldNumber := hunk.NewStart, hunk.OldStart
			for mark, text := range hunk.Lines() {
				if mark != ' ' && !yield(Line{mark, text, number, oldNumber}) {
					return
				}
				if mark != '-' {
					number++
				}
				if mark != '+' {
					oldNumber++
				}
			}
		}
	}
}
