package secret

import "strings"

const (
	// lookahead bounds the tokens that are read after each name, which keeps the cost linear.
	lookahead = 80
	// nearby is how many tokens after a name in a sentence still belong to it.
	nearby = 7
	// maxLineValueBytes and maxBlockValueBytes bound the search for the end of a
	// value on one line and on several lines. They also keep the cost linear.
	maxLineValueBytes  = 512
	maxBlockValueBytes = 8 << 10
	// maxStringDepth is how many strings within strings are read.
	maxStringDepth = 3
)

// scanner finds the values next to secret-like names. Each of its read methods
// checks for one syntax at a token, and records the spans to mask.
type scanner struct {
	text   string
	kind   textKind
	tokens []token
	spans  []span
	// ratings caches rateName.
	ratings map[string]rating
	// hasKubernetesSecret is true if the text holds a Kubernetes Secret.
	hasKubernetesSecret bool
	// blockEnd is the end of the last block that was masked whole, so that no
	// name inside it causes another scan.
	blockEnd int
	// longLineEnd is the end of the last long line that was masked, likewise.
	longLineEnd int
}

// findByContext finds the secrets that the text around them gives away. depth
// counts the strings that text is nested in.
func findByContext(text string, kind textKind, depth int, ratings map[string]rating) []span {
	s := &scanner{text: text, kind: kind, tokens: tokenize(text), ratings: ratings}
	s.hasKubernetesSecret = declaresKubernetesSecret(text)
	for i, t := range s.tokens {
		switch t.kind {
		case quoted:
			s.readString(i, depth)
			s.readFlag(i)
			s.readName(i)
			s.readAccountPair(i)
			s.readAccountMap(i)
		case word:
			s.readName(i)
			s.readFlag(i)
			s.readUnquotedPassword(i)
			s.readPasswordShape(i)
			s.readAccountPair(i)
			s.readAccountMap(i)
			s.readCall(i)
			s.readCommand(i)
			s.readInsert(i)
		case punctuation:
			if s.text[t.start] == '@' {
				s.readUserInfo(t.start)
			}
		default:
		}
	}
	return s.spans
}

func declaresKubernetesSecret(text string) bool {
	if !strings.Contains(text, "Secret") && !strings.Contains(text, "Opaque") {
		return false
	}
	for _, written := range []string{": Secret", `: "Secret"`, ": 'Secret'", `:"Secret"`, "type: Opaque"} {
		if strings.Contains(text, written) {
			return true
		}
	}
	return false
}

// readString looks inside a string, which may hold a command, a URL or more JSON.
func (s *scanner) readString(i, depth int) {
	inside := s.textOf(i)
	if looksLikePassword(inside) || hasPasswordShape(inside) && !s.isNamePosition(i) {
		s.mask(s.tokens[i].span)
		return
	}
	if depth == maxStringDepth || len(inside) < 6 || !strings.ContainsAny(inside, " =:>@/") {
		return
	}
	offset := s.tokens[i].start
	for _, found := range findByContext(inside, prose, depth+1, s.ratings) {
		s.mask(span{offset + found.start, offset + found.end})
	}
}

// readUnquotedPassword masks an unquoted word that has the shape of a password.
func (s *scanner) readUnquotedPassword(i int) {
	t := s.tokens[i]
	if s.kindAt(i) == code || t.end == len(s.text) || strings.IndexByte(passwordSymbols, s.text[t.end]) < 0 {
		return
	}
	if t.start > 0 && strings.IndexByte(" \t\n=:", s.text[t.start-1]) < 0 {
		return
	}
	value := s.unquotedWord(t.start)
	written := s.slice(value)
	isSetting := s.kind == settings && s.isPunct(i-1, "= :")
	// Elsewhere, name$1, width*2 and project#12 are more likely.
	if looksLikePassword(written) && (isSetting || strings.ContainsAny(written, "!@%^&")) {
		s.mask(value)
	}
}

// token returns token i, or an endOfText token if i is out of range.
func (s *scanner) token(i int) token {
	if i < 0 {
		return token{}
	}
	if i >= len(s.tokens) {
		return token{span: span{len(s.text), len(s.text)}}
	}
	return s.tokens[i]
}

func (s *scanner) slice(where span) string {
	return s.text[where.start:where.end]
}

func (s *scanner) textOf(i int) string {
	return s.slice(s.token(i).span)
}

// isPunct reports whether token i is one of the punctuation marks, which are
// separated by spaces.
func (s *scanner) isPunct(i int, marks string) bool {
	if i < 0 || i >= len(s.tokens) || s.tokens[i].kind != punctuation {
		return false
	}
	t := s.tokens[i]
	return strings.IndexByte(marks, s.text[t.start]) >= 0 && oneOf(s.slice(t.span), marks)
}

// hasString reports whether a string is among count tokens from first.
func (s *scanner) hasString(first, count int) bool {
	for i := first; i < min(first+count, len(s.tokens)); i++ {
		if s.tokens[i].kind == quoted {
			return true
		}
	}
	return false
}

func (s *scanner) endsLine(i int) bool {
	return s.token(i).kind == newline || s.token(i).kind == endOfText
}

// kindAt is the kind of text at token i: a comment in code may hold anything.
func (s *scanner) kindAt(i int) textKind {
	if s.kind == code && s.token(i).inComment {
		return mixed
	}
	return s.kind
}

// rate rates token i as a name. A string counts only if it looks like a name,
// or is the key of a map.
func (s *scanner) rate(i int) rating {
	name := s.textOf(i)
	if s.token(i).kind == quoted && !isName(name) && (!s.isPunct(i+1, ": =>") || strings.Contains(name, "/")) {
		return ordinary
	}
	rated, known := s.ratings[name]
	if !known {
		rated = rateName(name)
		s.ratings[name] = rated
	}
	return rated
}

func (s *scanner) mask(where span) {
	if where.end-where.start > maxLineValueBytes/2 && where.end > s.longLineEnd {
		// The search for its end may have given up, so the rest of the line goes too.
		rest, _, _ := strings.Cut(s.text[where.end:], "\n")
		where.end += len(rest)
		s.longLineEnd = where.end
	}
	if where.start < where.end && s.slice(where) != Placeholder {
		s.spans = append(s.spans, where)
	}
}

func (s *scanner) maskIfSecret(name rating, value span) {
	if isSecretValue(name, s.slice(value)) {
		s.mask(value)
	}
}

// spanUntil returns the text from start up to one of the stop bytes or the end of the line.
func (s *scanner) spanUntil(start int, stops string) span {
	start = min(start, len(s.text))
	value, _, _ := strings.Cut(s.text[start:min(len(s.text), start+maxLineValueBytes)], "\n")
	for i := range len(stops) {
		value, _, _ = strings.Cut(value, stops[i:i+1])
	}
	return span{start, start + len(strings.TrimRight(value, " \t\r"))}
}

// unquotedWord returns the unquoted value at start, without the punctuation after it.
func (s *scanner) unquotedWord(start int) span {
	value := s.spanUntil(start, " \t\"'`\\")
	value.end = start + len(strings.TrimRight(s.slice(value), ".,;)"))
	return value
}

// lineBefore returns the last bytes of the line before an offset.
func (s *scanner) lineBefore(offset int) string {
	before := s.text[max(offset-256, 0):offset]
	return before[strings.LastIndexByte(before, '\n')+1:]
}
