package secret

import "slices"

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
		case s.isPunct(i, "{") && !isCollection && (s.token(i+1).kind != quoted || s.isPunct(i+2, ":")):
			return // a body, or a map whose keys are judged by themselves
		case s.isPunct(i, "( [ {"):
			depth++
		case s.isPunct(i, ") ] }"):
			depth--
		case s.isPunct(i, "; #"):
			return
		case depth == 0 && s.isPunct(i, ", && > <") && !s.isPunct(i+1, "=") && !s.isPunct(i+2, ">"):
			return
		case s.tokens[i].kind == newline && depth == 0 && !s.continuesLine(i):
			return
		case depth == 0 && i > first && s.kind != code && s.isPunct(i+1, "=") && s.token(i+1).start == s.tokens[i].end:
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
	return s.isPunct(i-1, `+ \ || ?? ?: ? =`) || s.isPunct(i+1, "|| ?? ?: ?") || s.isPunct(i+1, "+") && s.kind == code
}

// readOperand masks the string at i, unless it says where to look the secret up.
func (s *scanner) readOperand(i int, name rating, depth int) {
	isKey := depth > 0 && s.isPunct(i+1, ": =>")
	followsName := s.token(i-2).end == s.token(i-1).start && !s.isPunct(i-2, assignmentOperators)
	isSubscript := followsName && s.isPunct(i-1, "[") && s.isPunct(i+1, "]")
	isLookup := s.isPunct(i-1, "(") && isGetter(s.textOf(i-2))
	if isKey || isSubscript || isLookup {
		return
	}
	if depth > 0 && s.isPunct(i-1, "= :") && isMetadataKey(s.textOf(i-2)) {
		name = weak
	}
	s.maskIfSecret(name, s.tokens[i].span)
}

// isGetter reports whether a function, by its name, looks a value up.
func isGetter(function string) bool {
	return slices.ContainsFunc(nameParts(function[max(len(function)-maxNameBytes, 0):]), func(part string) bool {
		return oneOf(part, "get getenv env environ var config fetch lookup find query param header read input prompt "+
			"getpass property require open pop")
	})
}
