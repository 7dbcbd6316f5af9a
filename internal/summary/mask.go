package summary

import (
	"math"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/summary/narrate"
	"example.com/recount/internal/text"
)

const (
	// maxMaskedBytes is the largest file that is masked as a whole, which also
	// finds a secret whose name is outside the hunks.
	maxMaskedBytes = 256 << 10
	// outlineMaskedBytes is how much of each side's hunks is masked for an outline.
	outlineMaskedBytes = 16 << 10
	// minLineBytes is far more of a line than an outline shows, so that a secret is seen whole.
	minLineBytes = 1280
)

// lazyHunks masks a file when it is first shown, since most of a large diff never is.
func lazyHunks(changes *code.Diff, file *code.File) func(size int) []narrate.Line {
	var lines []narrate.Line
	limit := 0
	return func(size int) []narrate.Line {
		if limit == 0 || size > limit && file.Size() > limit/2 {
			limit = max(size, outlineMaskedBytes)
			lines = maskHunks(changes, file, limit)
		}
		return lines
	}
}

// side is the old or the new text of a file, as far as it is known.
type side struct {
	content string
	// starts holds the index of each hunk's first line.
	starts []int
	// isWhole is false if content is only the hunks, each after its heading.
	isWhole bool
}

// readSide returns the whole of one side if it is at hand, and else about limit
// bytes of its hunks. mark is '-' for the old side and '+' for the new.
func readSide(file *code.File, whole []byte, mark byte, limit int) side {
	if s := wholeSide(file, whole, mark); s.isWhole {
		return s
	}
	var s side
	var content strings.Builder
	count := 0
	write := func(line string) {
		if room := limit - content.Len(); room > 0 {
			content.WriteString(text.Printable(line[:min(len(line), max(room, minLineBytes))]) + "\n")
		}
		count++
	}
	for _, hunk := range file.Hunks {
		write(hunk.Section)
		s.starts = append(s.starts, count)
		for lineMark, line := range hunk.Lines() {
			if lineMark == ' ' || lineMark == mark {
				write(string(line))
			}
		}
	}
	s.content = content.String()
	return s
}

// wholeSide locates the hunks in the file, and gives up if they do not match it.
func wholeSide(file *code.File, whole []byte, mark byte) side {
	if len(whole) == 0 || len(whole) > maxMaskedBytes {
		return side{}
	}
	lines := strings.Split(string(whole), "\n")
	s := side{content: text.Printable(string(whole)), isWhole: true}
	for _, hunk := range file.Hunks {
		next := hunk.NewStart - 1
		if mark == '-' {
			next = hunk.OldStart - 1
		}
		s.starts = append(s.starts, next)
		for lineMark, line := range hunk.Lines() {
			if lineMark != ' ' && lineMark != mark {
				continue
			}
			wanted := strings.TrimSuffix(string(line), "\r")
			if next < 0 || next >= len(lines) || strings.TrimSuffix(lines[next], "\r") != wanted {
				return side{}
			}
			next++
		}
	}
	s.isWhole = strings.Count(s.content, "\n") == len(lines)-1
	return s
}

func readSides(changes *code.Diff, file *code.File, limit int) (before, after side) {
	var old, current []byte
	if file.Status != diff.Added && file.Status != diff.Removed && file.Size() <= maxMaskedBytes {
		old, current = changes.Sides(file, maxMaskedBytes)
	}
	return readSide(file, old, '-', limit), readSide(file, current, '+', limit)
}

// maskHunks returns a file's hunks with their secrets masked. It leaves out the
// lines of a side that are beyond about limit bytes.
func maskHunks(changes *code.Diff, file *code.File, limit int) []narrate.Line {
	before, after := readSides(changes, file, limit)
	maskedBefore := secret.MaskFile(file.PathBefore(), before.content)
	oldLines := strings.Split(maskedBefore, "\n")
	newLines := strings.Split(secret.MaskFile(file.Path, after.content), "\n")
	var lines []narrate.Line
	for i, hunk := range file.Hunks {
		old := before.starts[i]
		current := after.starts[i]
		heading := ""
		if !before.isWhole && old <= len(oldLines) {
			heading = oldLines[old-1]
		} else if before.isWhole && strings.Contains(maskedBefore, hunk.Section) {
			heading = hunk.Section
		}
		number := max(hunk.NewStart, 1)
		add := func(mark byte, line string) {
			lines = append(lines, narrate.Line{Mark: mark, Text: line, Number: number})
		}
		add('@', heading)
		for mark := range hunk.Lines() {
			hasOld := mark != '+' && old < len(oldLines)
			hasNew := mark != '-' && current < len(newLines)
			switch {
			case mark == '-' && hasOld:
				add(mark, oldLines[old])
			case mark == '+' && hasNew:
				add(mark, newLines[current])
			case hasOld && hasNew:
				add(mark, moreMasked(oldLines[old], newLines[current]))
			}
			if mark != '+' {
				old++
			}
			if mark != '-' {
				current++
				number++
			}
		}
	}
	return lines
}

// moreMasked picks between the two maskings of an unchanged line, since the
// change may have renamed what made it a secret.
func moreMasked(old, current string) string {
	masks := func(line string) int { return strings.Count(line, secret.Placeholder) + strings.Count(line, "***") }
	if masks(old) > masks(current) {
		return old
	}
	return current
}

// secretsIn returns the values that are secrets on either side of a file.
func secretsIn(changes *code.Diff, file *code.File) map[string]bool {
	before, after := readSides(changes, file, math.MaxInt)
	secrets := map[string]bool{}
	old := secret.InFile(file.PathBefore(), before.content)
	current := secret.InFile(file.Path, after.content)
	for _, value := range append(old, current...) {
		secrets[unquote(value)] = true
	}
	return secrets
}
