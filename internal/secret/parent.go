package secret

import "strings"

// rateWithParent rates a bare "key" as the end of its path, so that key below
// wifi counts as wifi_key does. In an item of a list it only names the item.
func (s *scanner) rateWithParent(i int) rating {
	if !strings.EqualFold(s.textOf(i), "key") || !s.isPunct(i+1, assignmentOperators) {
		return s.rate(i)
	}
	return max(s.rate(i), rateName(s.parentOf(i)+".key"))
}

// parentOf returns the name of the map or section that holds the key at i, or "".
func (s *scanner) parentOf(i int) string {
	if s.isPunct(i-1, "-") {
		return ""
	}
	isIndented := s.kind == settings && s.token(i).startsLine
	indent := len(s.lineBefore(s.token(i).start))
	depth := 0
	for at := i - 1; at >= max(i-lookahead, 0); at-- {
		t := s.tokens[at]
		if isIndented && t.startsLine && s.isPunct(at, "[") && s.isPunct(at+2, "]") {
			return s.textOf(at + 1)
		}
		depth += s.nesting(at)
		if depth > 0 && s.isPunct(at, "{ [") && s.isPunct(at-1, assignmentOperators) {
			return s.textOf(at - 2)
		}
		if depth > 0 {
			return ""
		}
		if isIndented && t.startsLine && t.kind != newline && len(s.lineBefore(t.start)) < indent {
			if s.isPunct(at+1, ":") {
				return s.textOf(at)
			}
			if s.isPunct(at, "-") {
				return ""
			}
		}
	}
	return ""
}
