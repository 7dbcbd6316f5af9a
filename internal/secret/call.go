package secret

import (
	"slices"
)

// readCall masks the arguments that hold a password by their place: the later
// ones of login("admin", "x"), any after an account, and what is hashed.
func (s *scanner) readCall(i int) {
	if s.textOf(i) == ".toCharArray" && s.at(i-1).kind == quoted { // how Java passes a password
		s.maskIfSecret(strong, s.at(i-1).span)
	}
	opener := i + 1
	if s.isMark(opener, "= : =>") {
		opener++ // auth=("admin", "x")
	}
	if !s.isMark(opener, "( [") {
		return
	}
	if !s.hasString(opener, lookahead) {
		return
	}
	parts := splitName(s.textOf(i))
	isAbout := func(list string) bool {
		return slices.ContainsFunc(parts[max(len(parts)-3, 0):], func(part string) bool { return oneOf(part, list) })
	}
	if isAbout("bcrypt hashpw argon scrypt pbkdf hmac cipher encrypt fernet") && s.at(opener+1).kind == quoted ||
		s.textOf(i) == "auth" && s.at(opener+1).kind == quoted && s.isMark(opener+2, ")") {
		s.maskIfSecret(strong, s.at(opener+1).span)
	}
	logsIn := isAbout("login logon signin sign connect connection auth authenticate authentication credential " +
		"credentials mysqli pdo begin hmac ftp smtp imap ldap")
	depth := 0
	for next := opener; next < min(opener+lookahead, len(s.tokens)); next++ {
		if depth += s.nesting(next); depth == 0 {
			return
		}
		if depth > 1 || s.tokens[next].kind != quoted || s.isMark(next+1, ": =>") || isAddress(s.textOf(next)) {
			continue
		}
		comma := next - 1
		if s.at(comma).kind == newline {
			comma--
		}
		previous := s.textOf(comma - 1)
		followsAccount := isAddress(previous) || oneOf(previous, "admin root sa postgres username ssid")
		if s.isMark(comma, ",") && (logsIn || followsAccount && s.isMark(opener, "(")) {
			s.maskIfSecret(strong, s.tokens[next].span)
		}
	}
}

// nesting is 1 for an opening bracket and -1 for a closing one.
func (s *scanner) nesting(i int) int {
	switch {
	case s.isMark(i, "( [ {"):
		return 1
	case s.isMark(i, ") ] }"):
		return -1
	}
	return 0
}

// readNameList masks the strings that are assigned to several names at once, as
// in user, password = "a", "x".
func (s *scanner) readNameList(i int) {
	if !s.isMark(i-1, ",") && !s.isMark(i+1, ",") {
		return
	}
	isListed := func(at int) bool { return s.at(at).kind == word || s.isMark(at, ", [ ] $") }
	first, last := i, i
	for first > i-lookahead && isListed(first-1) {
		first--
	}
	for last < i+lookahead && isListed(last+1) {
		last++
	}
	if !s.at(first).leads || !s.isMark(last+1, "= :=") {
		return
	}
	for next := last + 2; next < last+lookahead && !s.endsLine(next); next++ {
		if s.at(next).kind == quoted {
			s.readOperand(next, strong, 0)
		}
	}
}
