package secret

import "strings"

type tokenKind byte

const (
	// endOfText is what lies beyond the first and last tokens.
	endOfText tokenKind = iota
	word
	quoted
	// tripleQuote opens or closes a string of several lines.
	tripleQuote
	punctuation
	newline
)

// token is a word, string or punctuation mark in any language. A string's span
// leaves out its quotes.
type token struct {
	span
	kind tokenKind
	// startsLine is true if nothing comes before it on its line but an indent,
	// a list's dash or a comment marker.
	startsLine bool
	inComment  bool
}

// tokenize cuts text by the rules that most languages share. No token passes
// the end of its line, so a stray quote spoils one line at most.
func tokenize(text string) []token {
	tokens := make([]token, 0, len(text)/4+1)
	startsLine, inComment := true, false
	for i := 0; i < len(text); {
		c := text[i]
		if c == ' ' || c == '\t' || c == '\r' {
			i++
			continue
		}
		next := token{span: span{i, i + 1}, kind: punctuation, startsLine: startsLine, inComment: inComment}
		resume := 0
		switch {
		case c == '\n':
			next.kind = newline
		case c == '\\' && i+1 < len(text) && strings.IndexByte("nrt", text[i+1]) >= 0:
			next.end++
		case strings.HasPrefix(text[i:], `"""`), strings.HasPrefix(text[i:], "'''"), strings.HasPrefix(text[i:], "```"):
			next.kind = tripleQuote
			next.end = i + 3
		case strings.HasPrefix(text[i:], `\"`):
			next.kind = quoted
			next.span, resume = readQuoted(text, i, `\"`)
		case c == '"', c == '`', c == '\'' && !isApostrophe(text, i):
			next.kind = quoted
			next.span, resume = readQuoted(text, i, text[i:i+1])
		case isWordByte(c) && (c != '-' || i+1 < len(text) && isWordByte(text[i+1])):
			next.kind = word
			for next.end < len(text) && isWordByte(text[next.end]) {
				next.end++
			}
		case isOperatorByte(c):
			for next.end < len(text) && next.end < i+3 && continuesOperator(c, text[next.end]) {
				next.end++
			}
		}
		tokens = append(tokens, next)
		isCommentMark := c == '#' || c == '/' || c == '*' && startsLine
		opensComment := next.kind == punctuation && isCommentMark || text[next.start:next.end] == "--"
		inComment = c != '\n' && (inComment || opensComment)
		isLinePrefix := opensComment || next.kind == punctuation && strings.IndexByte("+-;", c) >= 0
		startsLine = c == '\n' || startsLine && isLinePrefix
		i = max(resume, next.end)
	}
	return tokens
}

// readQuoted returns the inside of the string that opens at start, and where to
// go on. A string that is not closed ends with its line.
func readQuoted(text string, start int, quote string) (inside span, resume int) {
	start += len(quote)
	i := start
	for ; i < len(text) && text[i] != '\n'; i++ {
		if strings.HasPrefix(text[i:], quote) {
			return span{start, i}, i + len(quote)
		}
		if text[i] == '\\' && i+1 < len(text) && text[i+1] != '\n' {
			i++
		}
	}
	return span{start, i}, i
}

// isApostrophe tells "it's" and Rust's lifetimes from strings such as b'x' and -p'x'.
func isApostrophe(text string, i int) bool {
	if i == 0 {
		return false
	}
	if text[i-1] == '&' || text[i-1] == '<' {
		return true
	}
	isPrefix := strings.IndexByte("bfrupNE", text[i-1]) >= 0 && (i == 1 || !isAlphanumeric(text[i-2]))
	return isAlphanumeric(text[i-1]) && !isPrefix
}

func isWordByte(c byte) bool {
	return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' || c >= 0x80
}

func isOperatorByte(c byte) bool {
	return strings.IndexByte("=:!?|&<+", c) >= 0
}

// continuesOperator joins operators such as := and =>, but leaves the start of a value alone.
func continuesOperator(first, c byte) bool {
	return c == '=' || c == first || first == '=' && c == '>' || first == '?' && c == ':' || first == '<' && c == '-'
}
