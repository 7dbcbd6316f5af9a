package secret

import (
	"strings"
)

// assignmentOperators give a name its value.
const assignmentOperators = "= : := => ?= += ::= ||= <-"

// readName masks what is assigned to token i, if that is a secret-like name.
func (s *scanner) readName(i int) {
	name := s.textOf(i)
	isKubernetesData := name == "data" && s.hasKubernetesSecret || name == "stringData"
	if isKubernetesData && s.isPunct(i+1, ":") {
		s.readAssignment(i, strong, true)
		return
	}
	rated := s.rateWithParent(i)
	if rated == ordinary || s.isPunct(i-1, "[") && name == "secret" {
		return
	}
	isCollection := isCollectionName(name)
	if isCollection && s.kind == settings {
		s.readSection(i)
		rated = strong
	}
	s.readAssignment(i, rated, isCollection)
	if rated == strong {
		s.readNameValuePair(i)
		s.readXMLElement(i)
		s.readSentence(i)
		s.readMultipleAssignment(i)
	}
}

// readAssignment masks the value after the name at i. In a collection, every value
// of a map is a secret.
func (s *scanner) readAssignment(i int, name rating, isCollection bool) {
	next := i + 1
	for s.isPunct(next, "] *") || s.token(i).kind == quoted && s.isPunct(next, ")") {
		next++
	}
	if s.isPunct(next, "{") && s.textOf(next+1) == "get" { // a property in C#
		for next < i+10 && !s.isPunct(next-1, "}") {
			next++
		}
	}
	switch {
	case s.isPunct(next, ","):
		s.readNextArgument(i, next+1, name)
	case s.isPunct(next, assignmentOperators):
		s.readValue(i, next+1, name, isCollection)
	case s.token(i).kind == quoted && next == i+1 && s.isPunct(i-1, "= :"):
		// The name is itself a value, which readNameValuePair deals with.
	case s.kindAt(i) != code && s.token(next).kind == word && !s.hasString(i+1, nearby):
		// A sentence with no string nearby, which readSentence deals with.
	case name == strong && (s.isPassAsVerb(i) || s.isMention(i)):
		s.readExpression(next, weak, false)
	case name == strong || s.token(next).kind != word:
		s.readExpression(next, name, false)
	}
}

// isMention reports whether a sentence only says where the quoted name at i belongs, as in
// "the `Token` of the `Session`".
func (s *scanner) isMention(i int) bool {
	if s.kindAt(i) == code || s.token(i).kind != quoted || !oneOf(s.textOf(i+1), "of in from on") {
		return false
	}
	for next := i + 2; next <= i+2*nearby; next++ {
		if oneOf(s.textOf(next), "is was to as be") || s.isPunct(next, assignmentOperators) {
			return false
		}
		if s.token(next).kind == quoted && s.token(next+1).kind == word && oneOf(s.textOf(next+1), "by and when") {
			break
		}
	}
	return true
}

// isPassAsVerb reports whether the name at i is "pass" in a sentence.
func (s *scanner) isPassAsVerb(i int) bool {
	return strings.EqualFold(s.textOf(i), "pass") && s.kindAt(i) != code && (s.kind != settings || !s.token(i).startsLine)
}

// readNextArgument handles a name and its value side by side, as in define("PASSWORD", "x").
func (s *scanner) readNextArgument(i, next int, name rating) {
	for s.token(next).kind == newline {
		next++
	}
	opener := i - 1
	if s.token(opener).kind == newline {
		opener--
	}
	isFlag := strings.HasPrefix(s.textOf(i), "-")
	opensCall := s.isPunct(opener, "(") && (s.token(opener-1).kind == word || s.isPunct(opener-1, "> !"))
	endsStatement := s.endsLine(next+1) && s.token(next).start < s.spanUntil(s.token(i).end, "").end
	if !isFlag && !opensCall && !endsStatement {
		name = weak // one of a list of names, most likely
	}
	if s.textOf(next) == "default" && s.isPunct(next+1, assignmentOperators) {
		next += 2
	}
	isMessage := s.token(i).kind == word && strings.Contains(s.textOf(next), " ")
	if s.token(next).kind == quoted && !s.isPunct(next+1, ": =>") && !isMessage {
		s.maskIfSecret(name, s.tokens[next].span)
	}
}

// readValue masks the value that starts at token first, for the name at i.
func (s *scanner) readValue(i, first int, name rating, isCollection bool) {
	if name == strong && s.readMultilineString(first) {
		return
	}
	for s.kind == mixed && s.isPunct(first, "*") && s.isPunct(i-1, "*") { // **Password:** x
		first++
	}
	// YAML opens a block of text with | or >, and at most two more characters.
	opensText := s.isPunct(first, "| >") && len(s.slice(s.spanUntil(s.token(first).start, "#"))) <= 3
	opensBlock := s.endsLine(first) || opensText
	if opensBlock && s.kindAt(i) != code && s.token(i).startsLine {
		s.readIndentedBlock(i, name, isCollection, !s.endsLine(first))
		return
	}
	if s.endsLine(first) && (s.token(i).startsLine || !s.isPunct(first-1, ":")) {
		first++
	}
	if s.token(first).kind != quoted && !s.endsLine(first) {
		s.readUnquotedValue(i, first, name)
	}
	s.readExpression(first, name, isCollection)
}

// readUnquotedValue masks a value without quotes, unless it is code or a sentence.
func (s *scanner) readUnquotedValue(i, first int, name rating) {
	start := s.token(first).start
	value := s.spanUntil(start, " \t\"'`")
	written := s.slice(value)
	kind := s.kindAt(i)
	if kind == code {
		if number := s.textOf(first); len(number) >= 4 && strings.Trim(number, digits) == "" {
			s.maskIfSecret(name, s.token(first).span)
		}
		return
	}
	line := s.spanUntil(start, "")
	if comment := strings.Index(s.slice(line), " #"); comment >= 0 {
		line.end = start + comment
	}
	isStructure := strings.HasPrefix(written, "{") || strings.HasPrefix(written, "[")
	isLookup := oneOf(written, "!Ref !Sub !GetAtt !secret") || isReference(s.slice(line))
	if isLookup || isStructure && strings.ContainsAny(s.slice(line), `"':`) {
		return
	}
	if strings.HasPrefix(written, "{{") || strings.HasPrefix(written, "${{") || strings.HasPrefix(written, "$(") {
		return
	}
	if oneOf(strings.ToLower(written), "bearer basic token") && value.end < line.end {
		s.maskIfSecret(name, s.unquotedWord(s.token(first+1).start))
		return
	}
	isSpaced := s.token(first-1).end < start
	if kind == settings && s.token(i).startsLine && (isSpaced || !strings.ContainsAny(s.slice(line), `=\$"'`)) {
		s.maskIfSecret(name, line)
		return
	}
	value.end = start + endOfParameter(written)
	if !strings.Contains(written, "{") {
		value.end = start + len(strings.TrimRight(s.slice(value), "}"))
	}
	isSentence := isSpaced && value.end < line.end && s.text[value.end] == ' '
	isTopic := isSpaced && !s.token(i).startsLine && isTopicWord(s.slice(value))
	if (isSentence || isTopic) && kind != settings {
		name = weak
	}
	if kind == mixed && isExpression(written, isSpaced) {
		return
	}
	s.maskIfSecret(name, value)
}

// endOfParameter finds where a value ends in a query or a connection string: before the next name=.
func endOfParameter(written string) int {
	for i := range len(written) {
		if written[i] != '&' && written[i] != ';' {
			continue
		}
		next, _, isPair := strings.Cut(written[i+1:min(len(written), i+maxNameBytes)], "=")
		if isPair && isName(next) {
			return i
		}
	}
	return len(strings.TrimRight(written, `,;)\`))
}

// isExpression reports whether unquoted text of unknown origin reads as code.
func isExpression(written string, isSpaced bool) bool {
	bare := strings.TrimRight(written, ",;)}")
	head, _, isCall := strings.Cut(strings.ReplaceAll(written, "[", "("), "(")
	if isCall {
		return !couldBePassword(head)
	}
	if couldBePassword(bare) || strings.Trim(bare, digits) == "" {
		return false
	}
	endsArgument := bare != written && (isSpaced || !strings.HasSuffix(written, ";"))
	isType := isSpaced && rateName(bare) != ordinary && bare != strings.ToLower(bare)
	isPassedOn := !isSpaced && oneOf(bare, "password token secret")
	return endsArgument || isType || isPassedOn || strings.ContainsAny(strings.TrimSuffix(bare, "."), "._<>")
}
