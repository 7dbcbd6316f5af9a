package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable removes what could control a terminal or disguise text: escape
// sequences, control characters other than newline and tab, and direction
// overrides.
func Printable(s string) string {
	s = Valid(s)
	if strings.IndexFunc(s, IsControl) < 0 {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); {
		if s[i] == 0x1b {
			i += escapeLength(s[i:])
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		i += size
		switch {
		case r == '\r' && !strings.HasPrefix(s[i:], "\n"), r == '\u2028', r == '\u2029':
			out.WriteByte(' ')
		case !IsControl(r):
			out.WriteRune(r)
		}
	}
	return out.String()
}

// IsControl reports whether Printable removes r.
func IsControl(r rune) bool {
	if r < 0xa0 {
		return r < ' ' && r != '\n' && r != '\t' || r >= 0x7f
	}
	return r >= '\u2028' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// escapeLength measures the escape sequence that opens s. One that never ends
// counts as the escape character alone, so that the text after it is kept.
func escapeLength(s string) int {
	const longest = 256
	switch {
	case strings.HasPrefix(s, "\x1b["):
		for i := 2; i < min(len(s), longest) && s[i] >= ' ' && s[i] < 0x7f; i++ {
			if s[i] >= '@' {
				return i + 1
			}
		}
	case strings.HasPrefix(s, "\x1b]"):
		for i := 2; i < min(len(s), longest) && s[i] != '\n'; i++ {
			if s[i] == '\a' {
				return i + 1
			}
			if strings.HasPrefix(s[i:], "\x1b\\") {
				return i + 2
			}
		}
	}
	return 1
}

// OneLine is Printable with every run of white space made one space.
func OneLine(s string) string {
	return strings.Join(strings.Fields(Printable(s)), " ")
}

// Markdown returns s on one line, escaped so that it shows as written in a
// paragraph, list item or table cell. Only characters that could take effect
// are escaped, because people also read the Markdown unrendered.
func Markdown(s string) string {
	runes := []rune(OneLine(s))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	opening := true // still within the digits that could number a list
	for i, r := range runes {
		next := ' '
		if i+1 < len(runes) {
			next = runes[i+1]
		}
		escape := false
		switch r {
		case '\\', '`', '*', '|', '~':
			escape = true
		case '[':
			escape = string(runes[i:min(i+6, len(runes))]) != "[...]" // a final [...] marks truncated text
		case ']':
			escape = next == '('
		case '<':
			escape = next != ' ' && next != '='
		case '&':
			escape = next == '#' || unicode.IsLetter(next)
		case '_':
			escape = !inWord(i-1) || !inWord(i+1)
		case '#', '>', '-', '+', '=', '/':
			escape = i == 0
		case '.', ')':
			escape = opening && i > 0 && next == ' '
		}
		opening = opening && r >= '0' && r <= '9'
		if escape {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Code returns s as a Markdown code span. In a table cell, use CodeCell.
func Code(s string) string {
	s = OneLine(s)
	if s == "" {
		return ""
	}
	fence := "`"
	backticks := 0
	for _, r := range s {
		if r != '`' {
			backticks = 0
			continue
		}
		backticks++
		if backticks == len(fence) {
			fence += "`"
		}
	}
	if len(fence) > 1 {
		s = " " + s + " "
	}
	return fence + s + fence
}

// CodeCell is Code for a table cell, where a bar ends the cell even in a span.
func CodeCell(s string) string {
	return strings.ReplaceAll(Code(s), "|", `\|`)
}

// Cell keeps a CSV cell from being run as a spreadsheet formula.
func Cell(s string) string {
	s = Printable(s)
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, unicode.IsSpace))
	if strings.ContainsRune("=+-@＝＋－＠", first) {
		return "'" + s
	}
	return s
}
