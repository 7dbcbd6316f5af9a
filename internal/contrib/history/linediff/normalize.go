package linediff

import (
	"bytes"
	"slices"

	"example.com/recount/internal/source/linescan"
)

// Normalized text is a line without all that formatters add, drop or swap: white
// space, case, quotes, and most brackets and separators.

// byteRole is what appendNormalized does with a byte.
type byteRole uint8

const (
	// A wordByte is a letter or digit. A byte without a role is kept as it is.
	wordByte byteRole = iota + 1
	capitalByte
	droppedByte
	// What becomes of a contextByte depends on its neighbours.
	contextByte
)

var byteRoles = func() (roles [256]byteRole) {
	for c := range roles {
		switch {
		case 'A' <= c && c <= 'Z':
			roles[c] = capitalByte
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9', c >= 0x80:
			roles[c] = wordByte
		}
	}
	for _, c := range []byte(" \t\r\n`,;){}\\") {
		roles[c] = droppedByte
	}
	for _, c := range []byte(`("'/<.|`) {
		roles[c] = contextByte
	}
	return roles
}()

// normalizedBytes gives each byte's replacement, and its length: 1, or 0 if it is dropped.
var normalizedBytes = func() (table [256]struct{ replacement, length byte }) {
	for c, role := range byteRoles {
		table[c].replacement = byte(c)
		if role == capitalByte {
			table[c].replacement += 'a' - 'A'
		}
		if role != droppedByte {
			table[c].length = 1
		}
	}
	return table
}()

func isDigit(c byte) bool { return c-'0' < 10 }

func isWordByte(c byte) bool {
	return byteRoles[c] == wordByte || byteRoles[c] == capitalByte || c == '_'
}

// byteAt returns a space for an index outside the line.
func byteAt(line []byte, i int) byte {
	if i < 0 || i >= len(line) {
		return ' '
	}
	return line[i]
}

// appendNormalized appends the normalized text of a line.
// Wherever a formatter breaks a line, the parts give the same text as the whole.
func appendNormalized(out, line []byte) []byte {
	// Every changed line passes through here, so the loop has no branch that is hard to predict.
	end := len(out)
	out = slices.Grow(out, len(line))[:end+len(line)]
	for i := 0; i < len(line); i++ {
		c := line[i]
		if byteRoles[c] == contextByte {
			var written []byte
			written, i = appendInContext(out[:end], line, i)
			end = len(written)
			continue
		}
		out[end] = normalizedBytes[c].replacement
		end += int(normalizedBytes[c].length)
	}
	return out[:end]
}

// appendInContext handles the contextByte at line[i], and returns the last index that it read.
// It never writes more than it reads.
func appendInContext(out, line []byte, i int) ([]byte, int) {
	previous, next := byteAt(line, i-1), byteAt(line, i+1)
	keep := false
	switch line[i] {
	case '(':
		// An empty pair of brackets is a call.
		keep = next == ')'
	case '/':
		keep = next != '>'
	case '|':
		// A union type gains a leading bar when it is wrapped.
		keep = previous == '|' || next == '|' || next == '='
	case '<':
		if length := optionalEndTag(line[i:]); length > 0 {
			return out, i + length - 1
		}
		keep = true
	case '.':
		if isDigit(next) || isDigit(previous) && !isWordByte(next) {
			return appendFraction(out, line, i)
		}
		keep = true
	case '"', '\'':
		// Python's u before a quote means nothing.
		if previous == 'u' && !isWordByte(byteAt(line, i-2)) {
			out = bytes.TrimSuffix(out, []byte("u"))
		}
	}
	if keep {
		out = append(out, line[i])
	}
	return out, i
}

// appendFraction spells 0.50 as .5, and both 1.0 and 1. as 1.
func appendFraction(out, line []byte, dot int) ([]byte, int) {
	end := dot + 1
	for isDigit(byteAt(line, end)) {
		end++
	}
	fraction := bytes.TrimRight(line[dot:end], "0")
	switch {
	case len(fraction) > 1:
		if byteAt(line, dot-1) == '0' && !isWordByte(byteAt(line, dot-2)) {
			out = bytes.TrimSuffix(out, []byte("0"))
		}
		out = append(out, fraction...)
	case !isDigit(byteAt(line, dot-1)):
		out = append(out, '0')
	}
	return out, end - 1
}

var optionalEndTags = []string{
	"</p>", "</li>", "</td>", "</th>", "</tr>", "</dt>", "</dd>", "</option>",
	"</thead>", "</tbody>", "</head>", "</body>", "</html>",
}

// optionalEndTag returns the length of an end tag that HTML lets one leave out, or 0.
func optionalEndTag(text []byte) int {
	if byteAt(text, 1) != '/' {
		return 0
	}
	for _, tag := range optionalEndTags {
		if hasPrefixFold(text, tag) {
			return len(tag)
		}
	}
	return 0
}

// appendNormalized appends the normalized text of a line, without any comment beside its code.
func (v *Version) appendNormalized(out []byte, at int32) []byte {
	from := len(out)
	out = appendNormalized(out, v.code(at))
	if v.class(at) != linescan.Docs {
		return out
	}
	// Formatters swap Markdown's bullets and emphasis, and pad its tables.
	kept := out[:from]
	for _, c := range out[from:] {
		if c != '*' && c != '_' && c != '-' && c != '+' {
			kept = append(kept, c)
		}
	}
	return kept
}
