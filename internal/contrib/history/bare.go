package history

import (
	"bytes"
	"math"
	"slices"
	"sync"
)

// keyBase makes a key a polynomial, so that the key of joined lines follows from theirs.
const keyBase = 0x9e3779b97f4a7c15

// byteRole is what appendBare does with a byte.
type byteRole uint8

const (
	// A wordByte is a letter or digit. A byte without a role is kept as it is.
	wordByte byteRole = iota + 1
	capitalByte
	droppedByte
	// What becomes of a doubtfulByte depends on its neighbours.
	doubtfulByte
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
		roles[c] = doubtfulByte
	}
	return roles
}()

// bareBytes says how a byte is written in bare text, and whether once or not at all.
var bareBytes = func() (table [256]struct{ as, count byte }) {
	for c, role := range byteRoles {
		if table[c].as = byte(c); role == capitalByte {
			table[c].as |= 0x20
		}
		if role != droppedByte {
			table[c].count = 1
		}
	}
	return table
}()

func isDigit(c byte) bool { return c-'0' < 10 }

func isWordByte(c byte) bool {
	return byteRoles[c] == wordByte || byteRoles[c] == capitalByte || c == '_'
}

// byteAt returns a space for a place outside the line.
func byteAt(line []byte, i int) byte {
	if i < 0 || i >= len(line) {
		return ' '
	}
	return line[i]
}

// appendBare appends a line without all that formatters add, drop or swap.
// Wherever a formatter breaks a line, the parts give the same text as the whole.
func appendBare(bare, line []byte) []byte {
	// Every changed line passes through here, so the loop has no branch that is hard to predict.
	end := len(bare)
	bare = slices.Grow(bare, len(line))[:end+len(line)]
	for i := 0; i < len(line); i++ {
		c := line[i]
		if byteRoles[c] == doubtfulByte {
			var written []byte
			written, i = appendDoubtful(bare[:end], line, i)
			end = len(written)
			continue
		}
		bare[end] = bareBytes[c].as
		end += int(bareBytes[c].count)
	}
	return bare[:end]
}

// appendDoubtful deals with line[i], and returns the last place that it read.
// It never writes more than it reads.
func appendDoubtful(bare, line []byte, i int) ([]byte, int) {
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
			return bare, i + length - 1
		}
		keep = true
	case '.':
		if isDigit(next) || isDigit(previous) && !isWordByte(next) {
			return appendFraction(bare, line, i)
		}
		keep = true
	default:
		// Python's u before a quote means nothing.
		if previous == 'u' && !isWordByte(byteAt(line, i-2)) {
			bare = bytes.TrimSuffix(bare, []byte("u"))
		}
	}
	if keep {
		bare = append(bare, line[i])
	}
	return bare, i
}

// appendFraction spells 0.50 as .5, and both 1.0 and 1. as 1.
func appendFraction(bare, line []byte, dot int) ([]byte, int) {
	end := dot + 1
	for isDigit(byteAt(line, end)) {
		end++
	}
	switch fraction := bytes.TrimRight(line[dot:end], "0"); {
	case len(fraction) > 1:
		if byteAt(line, dot-1) == '0' && !isWordByte(byteAt(line, dot-2)) {
			bare = bytes.TrimSuffix(bare, []byte("0"))
		}
		bare = append(bare, fraction...)
	case !isDigit(byteAt(line, dot-1)):
		bare = append(bare, '0')
	}
	return bare, end - 1
}

// optionalEndTag returns the length of an end tag that HTML lets one leave out, or 0.
func optionalEndTag(text []byte) int {
	if byteAt(text, 1) != '/' {
		return 0
	}
	for _, tag := range []string{"</p>", "</li>", "</td>", "</th>", "</tr>", "</dt>", "</dd>", "</option>", "</thead>", "</tbody>", "</head>", "</body>", "</html>"} {
		if hasPrefixFold(text, tag) {
			return len(tag)
		}
	}
	return 0
}

// code returns a line without the comments beside its code. It lasts until the next call.
func (in *input) code(at int32) []byte {
	line := in.lines.Line(int(at))
	if !in.scan[at].commented {
		return line
	}
	var state scanState
	if at > 0 {
		state = in.scan[at-1].state
	}
	in.scratch = in.scratch[:0]
	in.language.scanLine(line, state, &in.scratch)
	return in.scratch
}

// appendBare appends the bare text of a line.
func (in *input) appendBare(bare []byte, at int32) []byte {
	from := len(bare)
	if bare = appendBare(bare, in.code(at)); in.scan[at].class != Docs {
		return bare
	}
	// Formatters swap Markdown's bullets and emphasis, and pad its tables.
	kept := bare[:from]
	for _, c := range bare[from:] {
		if c != '*' && c != '_' && c != '-' && c != '+' {
			kept = append(kept, c)
		}
	}
	return kept
}

// describeLine hashes, measures and weighs a line's bare text.
func (r *reader) describeLine(in *input, at int32) freshLine {
	line := freshLine{class: in.scan[at].class}
	r.bare = in.appendBare(r.bare[:0], at)
	letters := 0
	for _, c := range r.bare {
		if line.key = line.key*keyBase + uint64(c); byteRoles[c] == wordByte {
			letters++
		}
	}
	line.size, line.weight = uint16(min(len(r.bare), math.MaxUint16)), uint8(min(letters, math.MaxUint8))
	if len(r.bare) == 0 {
		// One kind of closing bracket is still told from another.
		line.key = 1
		for _, c := range in.code(at) {
			if c > ' ' && c != ';' && c != ',' {
				line.key = line.key*keyBase + uint64(c)
			}
		}
	}
	return line
}

// joinedText is the key, size and weight of some lines' bare text together.
type joinedText struct {
	key          uint64
	size, weight int
}

// keyPowers holds keyBase to the power of a size's low byte, and of its high byte.
var keyPowers = sync.OnceValue(func() *[2][256]uint64 {
	powers := &[2][256]uint64{{1}, {1}}
	for half, step := 0, uint64(keyBase); half < 2; half++ {
		for i := 1; i < 256; i++ {
			powers[half][i] = powers[half][i-1] * step
		}
		step *= powers[half][255]
	}
	return powers
})

func (t *joinedText) add(line freshLine) {
	if line.size > 0 {
		powers := keyPowers()
		t.key = t.key*powers[0][line.size&0xff]*powers[1][line.size>>8] + line.key
		t.size, t.weight = t.size+int(line.size), t.weight+int(line.weight)
	}
}
