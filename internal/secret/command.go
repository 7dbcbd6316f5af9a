package secret

import (
	"slices"
	"strings"
)

// argument returns the value at token i of a command line.
func (s *scanner) argument(i int) span {
	for i < len(s.tokens) && (s.isMark(i, `, \ - =`) || s.at(i).kind == newline && s.isMark(i-1, `, \`)) {
		i++
	}
	if s.at(i).kind == newline && s.isMark(i+1, "-") {
		i += 2 // the next item of a YAML list
	}
	if s.at(i).kind == quoted {
		return s.at(i).span
	}
	return s.until(s.at(i).start, " \t\"'`")
}

// readFlag masks the value of --password x, -px and -u name:x.
func (s *scanner) readFlag(i int) {
	flag := s.textOf(i)
	if len(flag) < 2 || flag[0] != '-' || !isName(flag) || s.kindAt(i) == code && s.at(i).kind == word {
		return
	}
	value := s.argument(i + 1)
	isLong := flag[1] == '-' || s.rate(i) == strong && len(flag) > 3 && !s.isMark(i+1, binders) && !s.at(i).leads
	if !isLong && len(flag) > 2 {
		value = s.until(s.tokens[i].start+2, " \t\"'`")
	}
	written := s.in(value)
	switch {
	case written == "" || written[0] == '-':
	case oneOf(flag, "-u -U -a --user --auth --proxy-user") && strings.Contains(written, ":"):
		value.start += strings.IndexByte(written, ':') + 1
		s.maskIfSecret(strong, value)
	case isLong:
		s.maskIfSecret(s.rate(i), value)
	case strings.IndexByte("pPaw", flag[1]) < 0, s.tokens[i].start == 0, s.text[s.tokens[i].start-1] == '\n':
	case takesPassword(s.lineBefore(s.tokens[i].start), flag[1]):
		if strings.Trim(written, digits+":.") != "" || len(written) > 5 && !strings.Contains(written, ":") {
			s.maskIfSecret(strong, value)
		}
	case flag[1]|0x20 == 'p' && !strings.ContainsAny(written, "/:=") && (len(flag) == 2 || !strings.Contains(written, "-")):
		s.maskIfSecret(weak, value)
	}
}

// takesPassword reports whether a command so far is one in which this flag gives a password.
func takesPassword(command string, flag byte) bool {
	signs := map[byte]string{
		'p': "mysql mysqldump mysqladmin mariadb mongo mongosh sshpass login u user username",
		'P': "sqlcmd bcp zip unzip u",
		'a': "redis",
		'w': "ldapsearch ldapadd ldapmodify",
	}
	return slices.ContainsFunc(splitName(command), func(part string) bool { return oneOf(part, signs[flag]) })
}

// readUserInfo masks the password of name:password@host, given the offset of the @.
func (s *scanner) readUserInfo(at int) {
	before := s.lineBefore(at)
	before = before[strings.LastIndexAny(before, " \t\"'`(<")+1:]
	_, userInfo, isURL := strings.Cut(before, "://")
	if !isURL {
		userInfo = before[strings.LastIndexByte(before, '=')+1:]
	}
	separator := ":"
	if strings.Contains(before, "oracle:") || strings.Contains(s.lineBefore(at), "sqlplus ") {
		separator = "/"
	}
	user, password, found := strings.Cut(userInfo, separator)
	port, _, hasPath := strings.Cut(password, "/")
	switch {
	case !found, strings.Contains(user, "/"), hasPath && strings.Trim(port, digits) == "":
	case !isURL && (oneOf(user, "mailto npm xmpp sip") || strings.HasPrefix(s.text[at:], "@sha256")):
	case isURL || separator == "/" || strings.HasPrefix(s.text[at:], "@tcp("):
		s.maskIfSecret(strong, span{at - len(password), at})
	default:
		s.maskIfSecret(weak, span{at - len(password), at})
	}
}

// readSentence masks a password that follows its name with no mark between,
// as in "requirepass x" and "set the password to x".
func (s *scanner) readSentence(i int) {
	if s.kindAt(i) == code || s.at(i).kind != word || s.at(i+1).kind == mark && !s.isMark(i+1, "| ( *") {
		return
	}
	const mostWords = 6
	start := s.tokens[i].end
	for count := range mostWords {
		gap := strings.IndexFunc(s.text[start:], func(r rune) bool { return r != ' ' && r != '\t' })
		if gap < 0 || s.text[start+gap] == '\n' || s.text[start+gap] == '\r' {
			return
		}
		value := s.bareWord(start + gap)
		start = max(s.until(value.start, " \t").end, value.start+1)
		isLast := s.in(s.until(start, "#")) == ""
		isDirective := count == 0 && isLast && s.kindAt(i) == settings && !s.at(i).inComment
		isStated := count == 1 && isLast && oneOf(s.textOf(i+1), "is to") && !isDescription(s.in(value))
		if isDirective || isStated || count == 0 && oneOf(s.textOf(i-1), "ENV set setenv") && s.at(i-1).leads {
			s.maskIfSecret(strong, value)
		} else if !strings.Contains(s.in(value), "=") {
			s.maskIfSecret(weak, value)
		}
	}
}

// isDescription tells "the password is required" from a password that is stated.
func isDescription(last string) bool {
	for _, ending := range []string{"ed", "ing", "id", "ble", "ect", "ent", "al", "ty", "ong", "ort"} {
		if strings.HasSuffix(last, ending) {
			return true
		}
	}
	return len(last) < 6 || strings.ContainsAny(last, "._(")
}

// readLoginCall masks the later arguments of a call such as login("admin", "x").
func (s *scanner) readLoginCall(i int) {
	opener := i + 1
	if s.isMark(opener, "= : =>") {
		opener++ // auth=("admin", "x")
	}
	if !s.isMark(opener, "( [") {
		return
	}
	parts := splitName(s.textOf(i))
	logsIn := slices.ContainsFunc(parts[max(len(parts)-2, 0):], func(part string) bool {
		return oneOf(part, "login logon signin sign connect connection auth authenticate authentication credential "+
			"credentials mysqli pdo begin bind user")
	})
	depth := 0
	for next := opener; next < min(opener+lookahead, len(s.tokens)); next++ {
		if s.isMark(next, "( [ {") {
			depth++
		} else if s.isMark(next, ") ] }") {
			depth--
		}
		if depth == 0 {
			return
		}
		comma := next - 1
		if s.at(comma).kind == newline {
			comma--
		}
		if depth > 1 || s.tokens[next].kind != quoted || !s.isMark(comma, ",") || s.isMark(next+1, ": =>") {
			continue
		}
		if logsIn && !strings.Contains(s.textOf(next), " ") && !isAddress(s.textOf(next)) {
			s.maskIfSecret(strong, s.tokens[next].span)
		} else if previous := s.textOf(comma - 1); isAddress(previous) || oneOf(previous, "admin root sa user username") {
			s.maskIfSecret(weak, s.tokens[next].span)
		}
	}
}

// readInsert masks the strings of an SQL INSERT that names a secret column.
func (s *scanner) readInsert(i int) {
	if !strings.EqualFold(s.textOf(i), "values") || s.tokens[i].start < s.blockEnd {
		return
	}
	last := i - 1
	if s.at(last).kind == newline {
		last--
	}
	var columns []rating
	for column := last - 1; s.isMark(last, ")") && column > max(last-lookahead, 0) && !s.isMark(column, "("); column-- {
		if s.at(column).kind == word || s.at(column).kind == quoted {
			columns = append(columns, s.rate(column))
		}
	}
	if !slices.Contains(columns, strong) {
		return
	}
	slices.Reverse(columns)
	depth, column := 0, 0
	for next := i + 1; next < len(s.tokens) && !s.isMark(next, ";"); next++ {
		s.blockEnd = s.tokens[next].end
		switch {
		case s.isMark(next, "("):
			depth++
		case s.isMark(next, ")"):
			depth--
		case depth == 0 && s.tokens[next].kind == word:
			return
		case depth == 0:
			column = 0
		case depth == 1 && s.isMark(next, ","):
			column++
		case s.tokens[next].kind == quoted && column < len(columns):
			s.maskIfSecret(columns[column], s.tokens[next].span)
		}
	}
}
