package migration

import (
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

type tokenKind int

const (
	wordToken tokenKind = iota + 1
	quotedName
	stringToken
	symbolToken
	// batchEnd is SQL Server's GO, or the delimiter that a MySQL script has chosen.
	batchEnd
	// unclosed is a string or comment that runs to the end of the text.
	unclosed
)

type token struct {
	kind tokenKind
	// text has no quotes.
	text string
	// keyword is a word or symbol in upper case, and otherwise empty.
	keyword string
	line    int
}

func (t token) is(keywords ...string) bool { return slices.Contains(keywords, t.keyword) }

func (t token) isName() bool { return t.kind == wordToken || t.kind == quotedName }

var (
	// A word may hold placeholders: ours, Flyway's, a template's or those of printf.
	wordPattern   = text.LazyRegexp(`^(?:[\pL\pN_@]|#+\pL|\$?\{\{?[^{}\n]{0,80}\}\}?|%[sIv]|%\(\w+\)s)+`)
	placeholder   = text.LazyRegexp(`\$?\{\{?[^{}\n]*\}\}?|%[sIv]|%\(\w+\)s`)
	dollarQuote   = text.LazyRegexp(`^\$(?:[A-Za-z_]\w{0,62})?\$`)
	bracketedName = text.LazyRegexp(`^\[[\pL_#{][^\[\]\n']{0,128}\]`)
	goLine        = text.LazyRegexp(`^(?i:GO)[ \t;\d]*(?:--.*)?\r?(?:\n|$)`)
	delimiterLine = text.LazyRegexp(`^(?i:DELIMITER)[ \t]+(\S{1,8})`)
)

// lexer splits SQL of any dialect into tokens, without comments.
type lexer struct {
	rest      string
	line      int
	midLine   bool
	delimiter string
	tokens    []token
}

func tokenize(sql string, firstLine int) []token {
	l := lexer{rest: sql, line: firstLine}
	for l.rest != "" {
		l.next()
	}
	return l.tokens
}

func (l *lexer) next() {
	first := l.rest[0]
	if first <= ' ' {
		l.midLine = l.midLine && first != '\n'
		l.skip(1)
		return
	}
	startsLine := !l.midLine
	l.midLine = true
	if startsLine && l.clientCommand() {
		return
	}
	switch {
	case l.delimiter != "" && strings.HasPrefix(l.rest, l.delimiter):
		l.emit(batchEnd, "", len(l.delimiter))
	case strings.HasPrefix(l.rest, "--"), strings.HasPrefix(l.rest, "# ") && l.afterSeparator():
		l.skipLine()
	case strings.HasPrefix(l.rest, "/*"):
		l.blockComment()
	case first == '\'':
		l.quoted(stringToken)
	case first == '"' || first == '`':
		l.quoted(quotedName)
	default:
		l.unquoted()
	}
}

// afterSeparator tells MySQL's comment from PostgreSQL's operator, which are both "#".
func (l *lexer) afterSeparator() bool {
	return len(l.tokens) > 0 && l.tokens[len(l.tokens)-1].is(";", ",", "(")
}

// clientCommand reads a line that is meant for the database's client, not for its server.
func (l *lexer) clientCommand() bool {
	if match := delimiterLine().FindStringSubmatch(l.rest); match != nil {
		l.delimiter = match[1]
		if l.delimiter == ";" {
			l.delimiter = ""
		}
		l.emit(batchEnd, "", len(match[0]))
		return true
	}
	if match := goLine().FindString(l.rest); match != "" {
		l.emit(batchEnd, "", len(strings.TrimRight(match, "\n")))
		return true
	}
	if l.rest[0] == '#' && l.rest[min(1, len(l.rest)-1)] != '>' {
		l.skipLine()
		return true
	}
	if l.rest[0] == '\\' {
		command, _, _ := strings.Cut(l.rest, "\n")
		l.emit(batchEnd, "", 0)
		l.emit(wordToken, strings.Fields(command)[0], len(command))
		l.emit(batchEnd, "", 0)
		return true
	}
	return false
}

func (l *lexer) blockComment() {
	end := strings.Index(l.rest[2:], "*/")
	if end < 0 {
		l.emit(unclosed, "", len(l.rest))
		return
	}
	l.skip(end + 4)
}

func (l *lexer) quoted(kind tokenKind) {
	quote := l.rest[0]
	for i := 1; i < len(l.rest); i++ {
		after := l.rest[i+1:]
		switch {
		case l.rest[i] == '\\' && !closesString(after, quote):
			i++
		case l.rest[i] != quote:
		case after != "" && after[0] == quote:
			i++
		default:
			text := strings.ReplaceAll(l.rest[1:i], string([]byte{quote, quote}), string(quote))
			l.emit(kind, text, i+1)
			return
		}
	}
	l.emit(unclosed, "", len(l.rest))
}

// closesString decides whether the quote after a backslash ends the string, as in
// PostgreSQL's '\', or is escaped, as in MySQL's 'it\'s'.
func closesString(after string, quote byte) bool {
	if after == "" || after[0] != quote {
		return false
	}
	next := strings.TrimLeft(after[1:], " ")
	return next == "" || strings.ContainsRune(",);|+\r\n", rune(next[0]))
}

func (l *lexer) unquoted() {
	if tag := dollarQuote().FindString(l.rest); tag != "" {
		body, _, closed := strings.Cut(l.rest[len(tag):], tag)
		if !closed {
			l.emit(unclosed, "", len(l.rest))
			return
		}
		l.emit(stringToken, body, len(body)+2*len(tag))
		return
	}
	if name := bracketedName().FindString(l.rest); name != "" {
		l.emit(quotedName, name[1:len(name)-1], len(name))
		return
	}
	if word := wordPattern().FindString(l.rest); word != "" {
		l.emit(wordToken, word, len(word))
		return
	}
	l.emit(symbolToken, l.rest[:1], 1)
}

func (l *lexer) emit(kind tokenKind, text string, length int) {
	t := token{kind: kind, text: text, line: l.line}
	if kind == wordToken || kind == symbolToken {
		t.keyword = strings.ToUpper(text)
	}
	l.tokens = append(l.tokens, t)
	l.skip(length)
}

func (l *lexer) skip(length int) {
	l.line += strings.Count(l.rest[:length], "\n")
	l.rest = l.rest[length:]
}

func (l *lexer) skipLine() {
	line, _, _ := strings.Cut(l.rest, "\n")
	l.skip(len(line))
}
