package diff

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"example.com/recount/internal/text"
)

// hunks reads the hunks that follow a file's header. Each is read by the
// counts in its own header, so content that looks like a diff is only content.
func (p *parser) hunks(file *File) error {
	if !p.at("@@ -") {
		return p.cutOff("no hunk follows the header of " + file.Path)
	}
	for p.at("@@ -") {
		hunk, ok := parseHunkHeader(p.next())
		if !ok && p.atEnd() {
			return p.cutOff("it ends inside a hunk header of " + file.Path)
		}
		if !ok {
			return p.fail("this hunk header of %s is damaged; it should read like @@ -1,4 +1,5 @@", file.Path)
		}
		if err := p.hunkBody(file, &hunk); err != nil {
			return err
		}
		file.Hunks = append(file.Hunks, hunk)
		// Editors and mail programs add blank lines.
		if rest := bytes.TrimLeft(p.rest, "\r\n"); bytes.HasPrefix(rest, []byte("@@ -")) {
			for len(p.rest) > len(rest) {
				p.skip()
			}
		}
	}
	// A mail ends with "-- " and a signature, which is no removed line.
	signature := strings.TrimSpace(p.peek()) == "--"
	if p.at("+") || p.at("-") && !p.at("--- ") && !signature {
		p.skip()
		return p.fail("a hunk of %s has more lines than its header says; if the diff was edited, make it again", file.Path)
	}
	return nil
}

func (p *parser) hunkBody(file *File, hunk *Hunk) error {
	start := p.rest
	headerLine := p.line
	oldLeft := hunk.OldLines
	newLeft := hunk.NewLines
	changed := 0
	for oldLeft > 0 || newLeft > 0 || p.at(`\`) {
		if len(p.rest) == 0 {
			missing := text.Count(max(oldLeft, newLeft), "line")
			return p.cutOff(fmt.Sprintf("the hunk of %s at line %d lacks its last %s", file.Path, headerLine, missing))
		}
		mark := p.rest[0]
		p.skip()
		switch mark {
		case ' ', '\n', '\r': // blank context may have lost its space
			oldLeft--
			newLeft--
		case '-':
			oldLeft--
			changed++
			file.Removed++
		case '+':
			newLeft--
			changed++
			file.Added++
		case '\\': // "No newline at end of file"
		default:
			oldLeft = -1
		}
		if oldLeft < 0 || newLeft < 0 {
			return p.fail("the hunk of %s at line %d does not have the lines that its header says, "+
				"so the diff is cut off, edited or wrapped; make it again, without --word-diff", file.Path, headerLine)
		}
	}
	if changed == 0 {
		return p.fail("the hunk of %s at line %d adds and removes nothing; make the diff again, without --word-diff",
			file.Path, headerLine)
	}
	hunk.Body = start[:len(start)-len(p.rest)]
	return nil
}

func parseHunkHeader(line string) (hunk Hunk, ok bool) {
	ranges, section, closed := strings.Cut(strings.TrimPrefix(line, "@@ -"), " @@")
	before, after, _ := strings.Cut(ranges, " +")
	var oldOK, newOK bool
	hunk.OldStart, hunk.OldLines, oldOK = parseSpan(before)
	hunk.NewStart, hunk.NewLines, newOK = parseSpan(after)
	hunk.Section = strings.TrimSpace(section)
	return hunk, closed && oldOK && newOK
}

func parseSpan(span string) (start, lines int, ok bool) {
	first, count, found := strings.Cut(span, ",")
	if !found {
		count = "1"
	}
	start64, startErr := strconv.ParseUint(first, 10, 31)
	lines64, linesErr := strconv.ParseUint(count, 10, 31)
	return int(start64), int(lines64), startErr == nil && linesErr == nil
}
