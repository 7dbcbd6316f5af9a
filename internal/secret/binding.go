package secret

import (
	"slices"
	"strings"
)

// binders are the marks that give a name its value.
const binders = "= : := => ?= += ::= ||= <-"

// readName masks what is bound to token i, if that is a secret-like name.
func (s *scanner) readName(i int) {
	name := s.textOf(i)
	if (name == "data" && s.hasSecretObject || name == "stringData") && s.isMark(i+1, ":") {
		s.readBinding(i, strong, true)
		return
	}
	rated := s.rate(i)
	if rated == ordinary || s.isMark(i-1, "[") && name == "secret" {
		return
	}
	isCollection := isCollectionName(name)
	if isCollection && s.kind == settings {
		s.readSection(i)
		rated = strong
	}
	s.readBinding(i, rated, isCollection)
	if rated == strong {
		s.readNeighbours(i)
		s.readElement(i)
		s.readSentence(i)
		s.readNameList(i)
	}
}

// readBinding masks the value after the name at i. In a collection, every value
// of a map is a secret.
func (s *scanner) readBinding(i int, name rating, isCollection bool) {
	next := i + 1
	for s.isMark(next, "] *") || s.at(i).kind == quoted && s.isMark(next, ")") {
		next++
	}
	if s.isMark(next, "{") && s.textOf(next+1) == "get" { // a property in C#
		for next < i+10 && !s.isMark(next-1, "}") {
			next++
		}
	}
	switch {
	case s.isMark(next, ","):
		s.readNextArgument(i, next+1, name)
	case s.isMark(next, binders):
		s.readValue(i, next+1, name, isCollection)
	case s.at(i).kind == quoted && next == i+1 && s.isMark(i-1, "= :"):
		// The name is itself a value, which readNeighbours deals with.
	case s.kindAt(i) != code && s.at(next).kind == word && !s.hasString(i+1, nearby):
	case name == strong && s.isVerb(i):
		s.readExpression(next, weak, false)
	case name == strong || s.at(next).kind != word:
		s.readExpression(next, name, false)
	}
}

// isVerb reports whether the name at i is "pass" in a sentence.
func (s *scanner) isVerb(i int) bool {
	return strings.EqualFold(s.textOf(i), "pass") && s.kindAt(i) != code && (s.kind != settings || !s.at(i).leads)
}

// readNextArgument handles a name and its value side by side, as in define("PASSWORD", "x").
func (s *scanner) readNextArgument(i, next int, name rating) {
	for s.at(next).kind == newline {
		next++
	}
	opener := i - 1
	if s.at(opener).kind == newline {
		opener--
	}
	isFlag := strings.HasPrefix(s.textOf(i), "-")
	opensCall := s.isMark(opener, "(") && (s.at(opener-1).kind == word || s.isMark(opener-1, "> !"))
	endsStatement := s.endsLine(next+1) && s.at(next).start < s.until(s.at(i).end, "").end
	if !isFlag && !opensCall && !endsStatement {
		name = weak // one of a list of names, most likely
	}
	if s.textOf(next) == "default" && s.isMark(next+1, binders) {
		next += 2
	}
	isMessage := s.at(i).kind == word && strings.Contains(s.textOf(next), " ")
	if s.at(next).kind == quoted && !s.isMark(next+1, ": =>") && !isMessage {
		s.maskIfSecret(name, s.tokens[next].span)
	}
}

// readValue masks the value that starts at token first, for the name at i.
func (s *scanner) readValue(i, first int, name rating, isCollection bool) {
	if name == strong && s.readLongString(first) {
		return
	}
	for s.kind == mixed && s.isMark(first, "*") && s.isMark(i-1, "*") { // **Password:** x
		first++
	}
	opensBlock := s.endsLine(first) || s.isMark(first, "| >") && len(s.in(s.until(s.at(first).start, "#"))) <= 3
	if opensBlock && s.kindAt(i) != code && s.at(i).leads {
		s.readBlock(i, name, isCollection, !s.endsLine(first))
		return
	}
	if s.endsLine(first) && (s.at(i).leads || !s.isMark(first-1, ":")) {
		first++
	}
	if s.at(first).kind != quoted && !s.endsLine(first) {
		s.readBareValue(i, first, name)
	}
	s.readExpression(first, name, isCollection)
}

// readBareValue masks a value without quotes, unless it is code or a sentence.
func (s *scanner) readBareValue(i, first int, name rating) {
	start := s.at(first).start
	value := s.until(start, " \t\"'`")
	written := s.in(value)
	kind := s.kindAt(i)
	if kind == code {
		if number := s.textOf(first); len(number) >= 4 && strings.Trim(number, digits) == "" {
			s.maskIfSecret(name, s.at(first).span)
		}
		return
	}
	line := s.until(start, "")
	if comment := strings.Index(s.in(line), " #"); comment >= 0 {
		line.end = start + comment
	}
	isStructure := strings.HasPrefix(written, "{") || strings.HasPrefix(written, "[")
	isLookup := oneOf(written, "!Ref !Sub !GetAtt !secret") || isReference(s.in(line))
	if isLookup || isStructure && strings.ContainsAny(s.in(line), `"':`) {
		return
	}
	if strings.HasPrefix(written, "{{") || strings.HasPrefix(written, "${{") || strings.HasPrefix(written, "$(") {
		return
	}
	if oneOf(strings.ToLower(written), "bearer basic token") && value.end < line.end {
		s.maskIfSecret(name, s.bareWord(s.at(first+1).start))
		return
	}
	isSpaced := s.at(first-1).end < start
	if kind == settings && s.at(i).leads && (isSpaced || !strings.ContainsAny(s.in(line), `=\$"'`)) {
		s.maskIfSecret(name, line)
		return
	}
	value.end = start + endOfPair(written)
	if !strings.Contains(written, "{") {
		value.end = start + len(strings.TrimRight(s.in(value), "}"))
	}
	isSentence := isSpaced && value.end < line.end && s.text[value.end] == ' '
	if isSentence && kind != settings {
		name = weak
	}
	if kind == mixed && isExpression(written, isSpaced) {
		return
	}
	s.maskIfSecret(name, value)
}

// endOfPair finds where a value ends in a query or a connection string: before the next name=.
func endOfPair(written string) int {
	for i := range len(written) {
		if written[i] != '&' && written[i] != ';' {
			continue
		}
		next, _, isPair := strings.Cut(written[i+1:min(len(written), i+longestName)], "=")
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

// readExpression masks the strings from token first to the end of an expression.
func (s *scanner) readExpression(first int, name rating, isCollection bool) {
	if !s.hasString(first, lookahead) {
		return
	}
	depth := 0
	for i := first; i < min(first+lookahead, len(s.tokens)); i++ {
		switch {
		case s.tokens[i].kind == quoted:
			s.readOperand(i, name, depth)
		case s.isMark(i, "{") && !isCollection && (s.at(i+1).kind != quoted || s.isMark(i+2, ":")):
			return // a body, or a map whose keys are judged by themselves
		case s.isMark(i, "( [ {"):
			depth++
		case s.isMark(i, ") ] }"):
			depth--
		case s.isMark(i, "; #"), depth == 0 && s.isMark(i, ", && > <") && !s.isMark(i+1, "=") && !s.isMark(i+2, ">"):
			return
		case s.tokens[i].kind == newline && depth == 0 && !s.continuesLine(i):
			return
		case i > first && s.kind != code && s.isMark(i+1, "=") && s.at(i+1).start == s.tokens[i].end && depth == 0:
			return // the next attribute or variable
		}
		if depth < 0 {
			return
		}
	}
}

// continuesLine reports whether an expression goes on after the newline at i.
func (s *scanner) continuesLine(i int) bool {
	if s.kind == settings {
		return false
	}
	return s.isMark(i-1, `+ \ || ?? ?: ? =`) || s.isMark(i+1, "|| ?? ?: ?") || s.isMark(i+1, "+") && s.kind == code
}

// readOperand masks the string at i, unless it says where to look the secret up.
func (s *scanner) readOperand(i int, name rating, depth int) {
	isKey := depth > 0 && s.isMark(i+1, ": =>")
	followsName := s.at(i-2).end == s.at(i-1).start && !s.isMark(i-2, binders)
	isSubscript := followsName && s.isMark(i-1, "[") && s.isMark(i+1, "]")
	isLookup := s.isMark(i-1, "(") && isGetter(s.textOf(i-2))
	if isKey || isSubscript || isLookup {
		return
	}
	if depth > 0 && s.isMark(i-1, "= :") && isAboutValue(s.textOf(i-2)) {
		name = weak
	}
	s.maskIfSecret(name, s.tokens[i].span)
}

func isGetter(function string) bool {
	return slices.ContainsFunc(splitName(function[max(len(function)-longestName, 0):]), func(part string) bool {
		return oneOf(part, "get getenv env environ var config fetch lookup find query param header read input prompt "+
			"getpass property require open pop")
	})
}

// isAboutValue reports whether a key describes a value, as label and help_text do.
func isAboutValue(key string) bool {
	parts := splitName(key)
	return len(parts) > 0 && words().about[parts[len(parts)-1]]
}
