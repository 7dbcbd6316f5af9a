package linescan

import (
	"bytes"
	"strings"

	"example.com/recount/internal/source/lang"
)

// lineParts collects the code and the comments of one line.
type lineParts struct {
	line []byte
	// first and last are the ends of what is neither space nor comment, or -1.
	first, last int
	commented   bool
	// code and comments are appended to, unless they are nil.
	code     *[]byte
	comments *[]Span
}

func (p *lineParts) addCode(from, to int) {
	line := p.line
	if p.code != nil {
		*p.code = append(*p.code, line[from:to]...)
	}
	for from < to && line[from] <= ' ' {
		from++
	}
	for from < to && line[to-1] <= ' ' {
		to--
	}
	if from == to {
		return
	}
	if p.first < 0 {
		p.first = from
	}
	p.last = to - 1
}

func (p *lineParts) addComment(from, to int) {
	if p.comments != nil {
		*p.comments = append(*p.comments, Span{from, to})
	}
}

// split divides a line into code and comments, and updates state.
func (s *Scanner) split(parts *lineParts, state *State) {
	line := parts.line
	at := 0
	if state.block != 0 {
		at = s.readBlock(parts, state, 0, 0)
	}
	for at < len(line) {
		from := at
		for at < len(line) && !s.opens[line[at]] {
			at++
		}
		parts.addCode(from, at)
		if at == len(line) {
			return
		}
		if index := s.blockAt(line, at); index >= 0 {
			at = s.openBlock(parts, state, index, at)
			continue
		}
		if s.lineCommentAt(line, at) {
			parts.commented = true
			parts.addComment(at, len(line))
			return
		}
		end := at + 1
		if s.opensString(line, at) {
			end = max(end, StringEnd(line, at))
		}
		parts.addCode(at, end)
		at = end
	}
}

// openBlock reads the block that opens at start, and returns where it ends on this line.
func (s *Scanner) openBlock(parts *lineParts, state *State, index, start int) int {
	block := &s.syntax.Blocks[index]
	state.block = uint8(index + 1)
	state.inString = block.Kind == lang.String
	if block.Kind == lang.Docstring {
		// A prefix such as r may stand before a docstring.
		startsLine := parts.first < 0 || parts.first == start-1 && strings.IndexByte("rRuUf", parts.line[start-1]) >= 0
		state.inString = !startsLine || state.continued
		if !state.inString {
			parts.first, parts.last = -1, -1
		}
	}
	return s.readBlock(parts, state, start, start+len(block.Open))
}

// readBlock reads the part of the open block that starts at start, looking for
// its end from inside on. It returns where that part ends.
func (s *Scanner) readBlock(parts *lineParts, state *State, start, inside int) int {
	line := parts.line
	closer := s.syntax.Blocks[state.block-1].Close
	// The closing brace of a JSX comment may stand apart.
	wanted := strings.Replace(closer, "*/}", "*/", 1)
	end := len(line)
	if i := bytes.Index(line[inside:], []byte(wanted)); i >= 0 {
		end = min(inside+i+len(closer), len(line))
		state.block = 0
	}
	if state.inString {
		parts.addCode(start, end)
		state.inString = state.block != 0
	} else {
		parts.commented = parts.commented || inside < len(line)
		parts.addComment(start, end)
	}
	return end
}

// blockAt returns the index of the block that opens at line[at], or -1.
func (s *Scanner) blockAt(line []byte, at int) int {
	for i := range s.syntax.Blocks {
		block := &s.syntax.Blocks[i]
		if !bytes.HasPrefix(line[at:], []byte(block.Open)) {
			continue
		}
		// After a backslash it is part of a regular expression.
		if at == 0 || block.Kind != lang.MarginComment && line[at-1] != '\\' {
			return i
		}
	}
	return -1
}

func (s *Scanner) lineCommentAt(line []byte, at int) bool {
	for _, opening := range s.syntax.LineComments {
		switch {
		case !bytes.HasPrefix(line[at:], []byte(opening)):
			continue
		case opening == "#" && s.syntax.Hash != lang.NoHashRule:
			return !hashIsCode(s.syntax.Hash, line, at)
		case at == 0 || line[at-1] <= ' ':
			return true
		case opening == "//": // but not in an address or a regular expression
			return line[at-1] != ':' && line[at-1] != '\\'
		}
		return s.syntax.CommentsTouchCode || opening == "--"
	}
	return false
}

// hashIsCode decides on the # at line[at] from what stands on each side of it.
func hashIsCode(rule lang.HashRule, line []byte, at int) bool {
	before := bytes.TrimSpace(line[:at])
	if len(before) == 0 || at+1 == len(line) || line[at+1] <= ' ' {
		return false
	}
	previous := before[len(before)-1]
	next := line[at+1]
	if rule == lang.SQLHash {
		return strings.IndexByte(";,(", previous) < 0
	}
	return previous == ',' || !isLetter(next)
}

func (s *Scanner) opensString(line []byte, at int) bool {
	if strings.IndexByte(s.syntax.Quotes, line[at]) < 0 {
		return false
	}
	return !s.syntax.QuoteTransposes || at == 0 || !endsOperand(line[at-1])
}

// StringEnd returns the offset after the string that opens at start. It returns
// 0 if the line does not close the quote, which is then likely an apostrophe.
func StringEnd(line []byte, start int) int {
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

func endsOperand(c byte) bool {
	return isLetter(c) || strings.IndexByte("0123456789_)].", c) >= 0
}

// isLetter takes every byte outside ASCII for part of a letter.
func isLetter(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c >= 0x80
}
