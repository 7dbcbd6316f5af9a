package secret

import (
	"slices"
)

// readCall masks the arguments that hold a password by their position: the later
// ones of login("admin", "x"), one after a user name, and the input of a hash.
func (s *scanner) readCall(i int) {
	if s.textOf(i) == ".toCharArray" && s.token(i-1).kind == quoted { // how Java passes a password
		s.maskIfSecret(strong, s.token(i-1).span)
	}
	opener := i + 1
	if s.isPunct(opener, "= : =>") {
		opener++ // auth=("admin", "x")
	}
	if !s.isPunct(opener, "( [") {
		return
	}
	if !s.hasString(opener, lookahead) {
		return
	}
	parts := nameParts(s.textOf(i))
	nameHas := func(list string) bool {
		return slices.ContainsFunc(parts[max(len(parts)-3, 0):], func(part string) bool { return oneOf(part, list) })
	}
	isCrypto := nameHas("bcrypt hashpw argon scrypt pbkdf hmac cipher encrypt fernet crypt md sha") ||
		s.textOf(i) == "cookieParser"
	isSoleAuthArgument := s.textOf(i) == "auth" && s.isPunct(opener+2, ")")
	if (isCrypto || isSoleAuthArgument) && s.token(opener+1).kind == quoted {
		s.maskIfSecret(strong, s.token(opener+1).span)
	}
	logsIn := nameHas("login logon signin sign connect connection auth authenticate authentication credential " +
		"credentials mysqli pdo begin hmac ftp smtp imap ldap pw password encrypt decrypt")
	depth := 0
	for next := opener; next < min(opener+lookahead, len(s.tokens)); next++ {
		depth += s.nesting(next)
		if depth == 0 {
			return
		}
		if depth > 1 || s.tokens[next].kind != quoted || s.isPunct(next+1, ": =>") || isEmailLike(s.textOf(next)) {
			continue
		}
		comma := next - 1
		if s.token(comma).kind == newline {
			comma--
		}
		previous := s.textOf(comma - 1)
		followsAccount := isEmailLike(previous) || oneOf(previous, accountNames)
		if s.isPunct(comma, ",") && (logsIn || followsAccount && s.isPunct(opener, "(")) {
			s.maskIfSecret(strong, s.tokens[next].span)
		}
	}
}

// nesting is 1 for an opening bracket and -1 for a closing one.
func (s *scanner) nesting(i int) int {
	switch {
	case s.isPunct(i, "( [ {"):
		return 1
	case s.isPunct(i, ") ] }"):
		return -1
	}
	return 0
}

// readMultipleAssignment masks the strings that are assigned to several names at once, as
// in user, password = "a", "x".
func (s *scanner) readMultipleAssignment(i int) {
	if !s.isPunct(i-1, ",") && !s.isPunct(i+1, ",") {
		return
	}
	isListed := func(at int) bool { return s.token(at).kind == word || s.isPunct(at, ", [ ] $") }
	first, last := i, i
	for first > i-lookahead && isListed(first-1) {
		first--
	}
	for last < i+lookahead && isListed(last+1) {
		last++
	}
	if !s.token(first).startsLine || !s.isPunct(last+1, "= :=") {
		return
	}
	for next := last + 2; next < last+lookahead && !s.endsLine(next); next++ {
		if s.token(next).kind == quoted {
			s.readOperand(next, strong, 0)
		}
	}
}
