package secret

import "strings"

// readNameValuePair handles a name and a value under two keys, as in
// {name: DB_PASSWORD, value: x}, and a value below its name, as in
// variable "password" {default = "x"}.
func (s *scanner) readNameValuePair(i int) {
	isLabelled := s.isPunct(i-1, "= : => >") && isLabelName(s.textOf(i-2))
	// The value comes first in setValue("x", forKey: "password").
	if s.isPunct(i-1, ":") && strings.HasPrefix(s.textOf(i-2), "for") && s.token(i-4).kind == quoted {
		s.maskIfSecret(strong, s.token(i-4).span)
	}
	valueIsMap := s.isPunct(i+2, "{") || s.endsLine(i+2) && s.token(i).startsLine
	opensMap := s.isPunct(i+1, "{") || s.isPunct(i+1, assignmentOperators) && valueIsMap
	if !isLabelled && !opensMap {
		return
	}
	for next := i + 1; next < min(i+lookahead, len(s.tokens)); next++ {
		if s.readValueKey(next) {
			return
		}
		if s.endsEntry(next) || isLabelled && s.isPunct(next+1, "= :") && s.textOf(next) == s.textOf(i-2) {
			break
		}
	}
	if !isLabelled {
		return
	}
	for previous := i - 3; previous >= max(i-lookahead/4, 0); previous-- {
		if s.endsEntry(previous) || s.isPunct(previous, "{") || s.readValueKey(previous) {
			return
		}
	}
}

// endsEntry reports whether token i separates two entries of a list.
func (s *scanner) endsEntry(i int) bool {
	isItem := s.isPunct(i, "-") && s.token(i).startsLine && (s.kind != mixed || s.token(i+1).start == s.token(i).end+1)
	return isItem || s.isPunct(i, "}") || s.isPunct(i, "/") && s.isPunct(i+1, ">")
}

// readValueKey masks the value of the key at i if that is one such as "value".
func (s *scanner) readValueKey(i int) bool {
	isTag := s.isPunct(i-1, "<") && s.isPunct(i+1, ">")
	switch {
	case isTag && (isValueName(s.textOf(i)) || s.textOf(i) == "string"):
		s.readXMLElement(i)
	case s.isPunct(i+1, assignmentOperators) && isValueName(s.textOf(i)):
		s.readValue(i, i+2, strong, false)
	default:
		return false
	}
	return true
}
