package history

import (
	"bytes"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/notebook"
	"example.com/recount/internal/diff"
)

// scanState is what one line leaves open for the next.
type scanState struct {
	// span is one more than the place of the open span in its language, or 0.
	span uint8
	// asString is true when that span is a string, not a comment.
	asString bool
	// continued is true when the last code left an expression unfinished.
	continued bool
	// inside is Logic within <script>, and Style within <style>.
	inside Class
}

// scannedLine is a line's class and the state after it.
type scannedLine struct {
	class Class
	state scanState
	// commented is true for code with a comment beside it.
	commented bool
}

func (l *language) scanAll(buffer []scannedLine, blob *diff.Blob) []scannedLine {
	scan := slices.Grow(buffer[:0], blob.Len())[:blob.Len()]
	var state scanState
	for i := range scan {
		scan[i] = l.scanLine(blob.Line(i), state, nil)
		state = scan[i].state
	}
	return scan
}

// rescan is scanAll for a blob that differs by edits from one already scanned.
// It also returns the unchanged lines whose class is another now.
func (l *language) rescan(buffer []scannedLine, blob *diff.Blob, old []scannedLine, edits []diff.Edit, sameLanguage bool) ([]scannedLine, []reclassedLine) {
	scan := slices.Grow(buffer[:0], blob.Len())
	var reclassed []reclassedLine
	stateAfter := func(lines []scannedLine) scanState {
		if len(lines) == 0 {
			return scanState{}
		}
		return lines[len(lines)-1].state
	}
	scanUpTo := func(end int32) {
		for len(scan) < int(end) {
			scan = append(scan, l.scanLine(blob.Line(len(scan)), stateAfter(scan), nil))
		}
	}
	for shared := range unchanged(edits, int32(blob.Len())) {
		scanUpTo(shared.after)
		for n := range shared.length {
			if sameLanguage && stateAfter(scan) == stateAfter(old[:shared.before+n]) {
				scan = append(scan, old[shared.before+n:shared.before+shared.length]...)
				break
			}
			at := shared.after + n
			if scanUpTo(at + 1); scan[at].class != old[shared.before+n].class {
				reclassed = append(reclassed, reclassedLine{at, scan[at].class})
			}
		}
	}
	scanUpTo(int32(blob.Len()))
	return scan, reclassed
}

// scanLine classifies one line. If code is not nil, what is not comment is appended to it.
func (l *language) scanLine(line []byte, state scanState, code *[]byte) scannedLine {
	trimmed := bytes.TrimSpace(line)
	switch {
	case len(trimmed) == 0, isConflictMarker(line):
		return scannedLine{class: Blank, state: state}
	case l.notebook && bytes.HasPrefix(line, []byte(notebook.ProsePrefix)):
		return scannedLine{class: Docs, state: state}
	}
	active := l
	if state.inside != Blank && hasPrefixFold(trimmed, "</script", "</style") {
		state = scanState{}
	} else if state.inside == Logic {
		active = languages().script
	} else if state.inside == Style {
		active = languages().style
	}
	first, last, commented := active.scanCode(line, &state, code)
	if first < 0 && l.class != Docs {
		return scannedLine{class: Comment, state: state}
	}
	class := active.class
	if first >= 0 && state.span == 0 {
		state.continued = strings.IndexByte(`([{,=\+%`, line[last]) >= 0
		if active.tags && looksLikeElement(line[first:last+1]) {
			class = Markup
		}
		if active.embeds && line[last] == '>' && !bytes.Contains(line, []byte("</")) {
			if hasPrefixFold(line[first:], "<script") {
				state.inside = Logic
			} else if hasPrefixFold(line[first:], "<style") {
				state.inside = Style
			}
		}
	}
	return scannedLine{class, state, commented && first >= 0}
}

// scanCode returns the first and last byte of a line that is neither space nor
// comment, or -1, and whether the line has a comment.
func (l *language) scanCode(line []byte, state *scanState, code *[]byte) (first, last int, commented bool) {
	first, last = -1, -1
	keep := func(from, to int) {
		if code != nil {
			*code = append(*code, line[from:to]...)
		}
		for from < to && line[from] <= ' ' {
			from++
		}
		for from < to && line[to-1] <= ' ' {
			to--
		}
		if from < to {
			if last = to - 1; first < 0 {
				first = from
			}
		}
	}
	for at := 0; at < len(line); {
		if state.span != 0 {
			end, closer := len(line), l.spans[state.span-1].close
			// The closing brace of a JSX comment may stand apart.
			if i := bytes.Index(line[at:], []byte(strings.Replace(closer, "*/}", "*/", 1))); i >= 0 {
				end = min(at+i+len(closer), len(line))
				state.span = 0
			}
			if state.asString {
				keep(at, end)
			} else {
				commented = true
			}
			state.asString = state.asString && state.span != 0
			at = end
			continue
		}
		from := at
		for at < len(line) && !l.opens[line[at]] {
			at++
		}
		if keep(from, at); at == len(line) {
			break
		}
		if i := l.spanAt(line, at); i >= 0 {
			opened := l.spans[i]
			// A prefix such as r may stand before a docstring.
			alone := first < 0 || first == at-1 && strings.IndexByte("rRuUf", line[first]) >= 0
			state.span = uint8(i + 1)
			state.asString = opened.kind == stringSpan || opened.kind == docSpan && (!alone || state.continued)
			if state.asString {
				keep(at, at+len(opened.open))
			} else if opened.kind == docSpan {
				first, last = -1, -1
			}
			at += len(opened.open)
			continue
		}
		if l.commentAt(line, at) {
			return first, last, true
		}
		end := at + 1
		if strings.IndexByte(l.quotes, line[at]) >= 0 && (!l.transposes || !endsOperand(byteAt(line, at-1))) {
			end = max(end, stringEnd(line, at))
		}
		keep(at, end)
		at = end
	}
	return first, last, commented
}

func endsOperand(c byte) bool {
	return isWordByte(c) || c == ')' || c == ']' || c == '.'
}

func (l *language) spanAt(line []byte, at int) int {
	for i, s := range l.spans {
		// After a backslash it is part of a regular expression.
		if bytes.HasPrefix(line[at:], []byte(s.open)) && (at == 0 || s.kind != marginSpan && line[at-1] != '\\') {
			return i
		}
	}
	return -1
}

func (l *language) commentAt(line []byte, at int) bool {
	for _, opening := range l.lineComments {
		if !bytes.HasPrefix(line[at:], []byte(opening)) {
			continue
		}
		if opening == "#" && l.hashIsCode != nil {
			return !l.hashIsCode(bytes.TrimSpace(line[:at]), byteAt(line, at+1))
		}
		if at == 0 || line[at-1] <= ' ' {
			return true
		}
		if opening == "//" {
			return line[at-1] != ':' && line[at-1] != '\\'
		}
		return l.tight || opening == "--"
	}
	return false
}

// stringEnd returns the place after the string that opens at start, or 0 if
// the quote is not closed and so is likely an apostrophe.
func stringEnd(line []byte, start int) int {
	for at := start + 1; at < len(line); at++ {
		switch line[at] {
		case '\\':
			at++
		case line[start]:
			return at + 1
		}
	}
	return 0
}

func isConflictMarker(line []byte) bool {
	return len(line) >= 7 && (bytes.HasPrefix(line, []byte("<<<<<<< ")) || bytes.HasPrefix(line, []byte(">>>>>>> ")) ||
		string(bytes.TrimRight(line, "\r\n")) == "=======")
}

// looksLikeElement recognises a JSX tag, or one of its attributes on a line of its own.
func looksLikeElement(code []byte) bool {
	if code[0] == '<' {
		return !bytes.HasPrefix(code, []byte("<?"))
	}
	if string(code) == ">" || string(code) == "/>" {
		return true
	}
	name, value, _ := bytes.Cut(code, []byte("="))
	return len(value) > 1 && (value[0] == '"' || value[0] == '{') && !bytes.ContainsAny(name, " .(") && code[len(code)-1] != ';'
}

func hasPrefixFold(line []byte, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if len(line) >= len(prefix) && bytes.EqualFold(line[:len(prefix)], []byte(prefix)) {
			return true
		}
	}
	return false
}

// WithoutComments returns the lines of a Text with comments and docstrings taken out.
func WithoutComments(file string, content []byte) []string {
	language := languageOf(file).dialect(content)
	var lines []string
	var state scanState
	var code []byte
	for line := range bytes.Lines(content) {
		code = code[:0]
		state = language.scanLine(line, state, &code).state
		lines = append(lines, string(bytes.TrimRight(code, " \t\r\n")))
	}
	return lines
}
