package secret

import "strings"

const (
	// lookahead bounds the tokens that are read after each name, which keeps the cost linear.
	lookahead = 80
	// nearby is how many tokens after a name in a sentence still belong to it.
	nearby = 7
	// longestBare and longestValue bound, for the same reason, the bytes that are
	// searched for the end of a value on its line, and of one of several lines.
	longestBare  = 512
	longestValue = 8 << 10
	// deepestString is how many strings within strings are read.
	deepestString = 3
)

// scanner finds the values that stand beside secret-like names.
type scanner struct {
	text   string
	kind   textKind
	tokens []token
	spans  []span
	// ratings caches rateName.
	ratings map[string]rating
	// hasSecretObject is true if the text holds a Kubernetes Secret.
	hasSecretObject bool
	// blockEnd is where the last block that was masked whole ends.
	blockEnd int
	// longLineEnd is where the last line that was masked to its end ends.
	longLineEnd int
}

func findByPosition(text string, kind textKind, depth int, ratings map[string]rating) []span {
	s := &scanner{text: text, kind: kind, tokens: tokenize(text), ratings: ratings}
	s.hasSecretObject = declaresSecretObject(text)
	for i, t := range s.tokens {
		switch t.kind {
		case quoted:
			s.readString(i, depth)
			s.readFlag(i)
			s.readName(i)
		case word:
			s.readName(i)
			s.readFlag(i)
			s.readBarePassword(i)
			s.readCall(i)
			s.readCommand(i)
			s.readInsert(i)
		case mark:
			if s.text[t.start] == '@' {
				s.readUserInfo(t.start)
			}
		default:
		}
	}
	return s.spans
}

func declaresSecretObject(text string) bool {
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
	if looksLikePassword(inside) {
		s.mask(s.tokens[i].span)
		return
	}
	if depth == deepestString || len(inside) < 6 || !strings.ContainsAny(inside, " =:>@") {
		return
	}
	offset := s.tokens[i].start
	for _, found := range findByPosition(inside, prose, depth+1, s.ratings) {
		s.mask(span{offset + found.start, offset + found.end})
	}
}

// readBarePassword masks an unquoted word that has the shape of a password.
func (s *scanner) readBarePassword(i int) {
	t := s.tokens[i]
	if s.kindAt(i) == code || t.end == len(s.text) || strings.IndexByte(passwordSymbols, s.text[t.end]) < 0 {
		return
	}
	if t.start > 0 && strings.IndexByte(" \t\n=:", s.text[t.start-1]) < 0 {
		return
	}
	value := s.bareWord(t.start)
	written := s.in(value)
	isSetting := s.kind == settings && s.isMark(i-1, "= :")
	// Elsewhere, name$1, width*2 and project#12 are more likely.
	if looksLikePassword(written) && (isSetting || strings.ContainsAny(written, "!@%^&")) {
		s.mask(value)
	}
}

// at returns token i, which need not exist.
func (s *scanner) at(i int) token {
	if i < 0 {
		return token{}
	}
	if i >= len(s.tokens) {
		return token{span: span{len(s.text), len(s.text)}}
	}
	return s.tokens[i]
}

func (s *scanner) in(where span) string {
	return s.text[where.start:where.end]
}

func (s *scanner) textOf(i int) string {
	return s.in(s.at(i).span)
}

// isMark reports whether token i is among the marks, which are parted by spaces.
func (s *scanner) isMark(i int, marks string) bool {
	if i < 0 || i >= len(s.tokens) || s.tokens[i].kind != mark {
		return false
	}
	t := s.tokens[i]
	return strings.IndexByte(marks, s.text[t.start]) >= 0 && oneOf(s.in(t.span), marks)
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
	return s.at(i).kind == newline || s.at(i).kind == endOfText
}

// kindAt is the kind of text at token i: a comment in code may hold anything.
func (s *scanner) kindAt(i int) textKind {
	if s.kind == code && s.at(i).inComment {
		return mixed
	}
	return s.kind
}

func (s *scanner) rate(i int) rating {
	name := s.textOf(i)
	if s.at(i).kind == quoted && !isName(name) && (!s.isMark(i+1, ": =>") || strings.Contains(name, "/")) {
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
	if where.end-where.start > longestBare/2 && where.end > s.longLineEnd {
		// The search for its end may have given up, so the rest of the line goes too.
		rest, _, _ := strings.Cut(s.text[where.end:], "\n")
		where.end += len(rest)
		s.longLineEnd = where.end
	}
	if where.start < where.end && s.in(where) != Placeholder {
		s.spans = append(s.spans, where)
	}
}

func (s *scanner) maskIfSecret(name rating, value span) {
	if isSecretValue(name, s.in(value)) {
		s.mask(value)
	}
}

// until returns the text from start up to one of the stop bytes or the end of the line.
func (s *scanner) until(start int, stops string) span {
	start = min(start, len(s.text))
	value, _, _ := strings.Cut(s.text[start:min(len(s.text), start+longestBare)], "\n")
	for i := range len(stops) {
		value, _, _ = strings.Cut(value, stops[i:i+1])
	}
	return span{start, start + len(strings.TrimRight(value, " \t\r"))}
}

// bareWord returns the unquoted value at start, without the punctuation after it.
func (s *scanner) bareWord(start int) span {
	value := s.until(start, " \t\"'`\\")
	value.end = start + len(strings.TrimRight(s.in(value), ".,;)"))
	return value
}

// lineBefore returns the last bytes of the line before an offset.
func (s *scanner) lineBefore(offset int) string {
	before := s.text[max(offset-256, 0):offset]
	return before[strings.LastIndexByte(before, '\n')+1:]
}
