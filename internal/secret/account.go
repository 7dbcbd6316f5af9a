package secret

import "strings"

// readAccountPair masks what stands beside the user name at i, as in
// ("admin", "x") and "log in with admin / x".
func (s *scanner) readAccountPair(i int) {
	if !oneOf(s.textOf(i), accountNames) {
		return
	}
	if s.token(i).kind == quoted {
		isPair := s.isPunct(i-1, "(") && s.isPunct(i+1, ",") && s.token(i+2).kind == quoted && s.isPunct(i+3, ")")
		if isPair && !oneOf(s.textOf(i+2), "password user") {
			s.maskIfSecret(strong, s.token(i+2).span)
		}
		return
	}
	if s.kindAt(i) == code || !s.isPunct(i+1, "/") || s.isPunct(i-1, "/") || s.token(i+2).kind != word {
		return
	}
	before := strings.ToLower(s.lineBefore(s.tokens[i].start))
	for _, cue := range []string{"login", "log in", "sign in", "credentials", "account"} {
		if strings.Contains(before, cue) && !s.isPunct(i+3, "/") {
			s.maskIfSecret(strong, s.unquotedWord(s.token(i+2).start))
			return
		}
	}
}

// readAccountMap masks the values of a map from user names to single words, as
// in USERS = {"ana": "x"}.
func (s *scanner) readAccountMap(i int) {
	opener := i + 1
	if s.isPunct(opener, assignmentOperators) {
		opener++
	}
	if !s.isPunct(opener, "{ [") || !isAccountsName(s.textOf(i)) {
		return
	}
	depth := 0
	for next := opener; next < min(i+lookahead, len(s.tokens)); next++ {
		depth += s.nesting(next)
		if depth == 0 {
			return
		}
		isValue := depth == 1 && s.tokens[next].kind == quoted && s.isPunct(next-1, ": =>")
		value := s.textOf(next)
		if isValue && !isMetadataKey(s.textOf(next-2)) && !strings.Contains(value, " ") && !isEmailLike(value) {
			s.maskIfSecret(strong, s.tokens[next].span)
		}
	}
}

func isAccountsName(name string) bool {
	parts := nameParts(name[max(len(name)-maxNameBytes, 0):])
	return len(parts) > 0 && oneOf(parts[len(parts)-1], "users accounts logins admins")
}
