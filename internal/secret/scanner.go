package secret

import "strings"

const (
	// lookahead bounds the tokens that are read after each name, which keeps the cost linear.
	lookahead = 80
	// longestValue bounds, for the same reason, the bytes that are searched for a value's end.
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
}

func findByPosition(text string, kind textKind, depth int) []span {
	s := &scanner{text: text, kind: kind, tokens: tokenize(text), ratings: map[string]rating{}}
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
			s.readLoginCall(i)
			s.readInsert(i)
		case mark:
			s.readMark(i)
		default:
		}
	}
	return s.spans
}

func declaresSecretObject(text string) bool {
	for _, written := range []string{"kind: Secret", `kind: "Secret"`, "kind: 'Secret'", `"kind": "Secret"`, `"kind":"Secret"`, "type: Opaque"} {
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
	for _, found := range findByPosition(inside, prose, depth+1) {
		s.mask(span{offset + found.start, offset + found.end})
	}
}

func (s *scanner) readMark(i int) {
	switch s.textOf(i) {
	case "@":
		s.readUserInfo(s.tokens[i].start)
	case "=", ":":
		if s.kindAt(i) != code && s.at(i+1).kind == word {
			if value := s.bareWord(s.tokens[i+1].start); looksLikePassword(s.in(value)) {
				s.mask(value)
			}
		}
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
	return s.at(i).kind == mark && oneOf(s.textOf(i), marks)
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
	if kind := s.at(i).kind; kind != word && (kind != quoted || !isName(name) && !s.isMark(i+1, ": =>")) {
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
	end := start
	for end < min(len(s.text), start+longestValue) && s.text[end] != '\n' && strings.IndexByte(stops, s.text[end]) < 0 {
		end++
	}
	return span{start, start + len(strings.TrimRight(s.text[start:end], " \t\r"))}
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
