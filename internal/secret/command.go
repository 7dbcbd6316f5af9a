package secret

import (
	"slices"
	"strings"
)

// argument returns the value at token i of a command line.
func (s *scanner) argument(i int) span {
	for i < len(s.tokens) && (s.isPunct(i, `, \ - =`) || s.token(i).kind == newline && s.isPunct(i-1, `, \`)) {
		i++
	}
	if s.token(i).kind == newline && s.isPunct(i+1, "-") {
		i += 2 // the next item of a YAML list
	}
	if s.token(i).kind == quoted {
		return s.token(i).span
	}
	return s.spanUntil(s.token(i).start, " \t\"'`")
}

// readFlag masks the value of --password x, -px and -u name:x.
func (s *scanner) readFlag(i int) {
	flag := s.textOf(i)
	if len(flag) < 2 || flag[0] != '-' || !isName(flag) || s.kindAt(i) == code && s.token(i).kind == word {
		return
	}
	value := s.argument(i + 1)
	// Some programs take long flags with one dash, as in -password x.
	isLong := flag[1] == '-' ||
		s.rate(i) == strong && len(flag) > 3 && !s.isPunct(i+1, assignmentOperators) && !s.token(i).startsLine
	if !isLong && len(flag) > 2 {
		value = s.spanUntil(s.tokens[i].start+2, " \t\"'`")
	}
	written := s.slice(value)
	switch {
	case written == "" || written[0] == '-' || strings.HasPrefix(written, "$("):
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
	case strings.ContainsAny(written, "/:="): // a folder, a port or a property
	case flag[1]|0x20 == 'p' && (len(flag) == 2 || !strings.Contains(written, "-")):
		s.maskIfSecret(weak, value)
	}
}

// takesPassword reports whether a command so far is one in which this flag gives a password.
func takesPassword(command string, flag byte) bool {
	commandWords := map[byte]string{
		'p': "mysql mysqldump mysqladmin mariadb mongo mongosh sshpass login u user username",
		'P': "sqlcmd bcp zip unzip u",
		'a': "redis",
		'w': "ldapsearch ldapadd ldapmodify",
	}
	return slices.ContainsFunc(nameParts(command), func(part string) bool { return oneOf(part, commandWords[flag]) })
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

// readCommand masks a password that a command takes by its position alone.
func (s *scanner) readCommand(i int) {
	if s.kindAt(i) == code {
		return
	}
	switch s.textOf(i) {
	case "echo", "printf":
		_, reader, _ := strings.Cut(s.slice(s.spanUntil(s.tokens[i].end, "#")), "| ")
		if rateName(reader) == strong || strings.Contains(reader, "login") || strings.Contains(reader, "sudo -S") {
			s.maskIfSecret(strong, s.spanUntil(s.tokens[i].end+1, "|"))
		}
	case "htpasswd":
		if strings.Contains(s.textOf(i+1), "b") { // -b takes the password as the last argument
			s.maskLaterArguments(i + 2)
		}
	case "add_user", "change_password", "authenticate_user": // rabbitmqctl
		if strings.Contains(s.lineBefore(s.tokens[i].start), "ctl ") {
			s.maskLaterArguments(i + 1)
		}
	case "net", "NET":
		if oneOf(strings.ToLower(s.textOf(i+1)), "use user") {
			s.maskLaterArguments(i + 2)
		}
	case "--from-literal":
		pair := s.argument(i + 1)
		if s.isPunct(i+3, "=") {
			pair = s.argument(i + 3)
		}
		s.maskIfSecret(strong, pair)
	case "admin", "root":
		isPair := s.isPunct(i+1, ":") && s.token(i+2).kind == word && s.token(i+2).start == s.tokens[i].end+1
		if isPair && s.textOf(i+2) != s.textOf(i) {
			s.maskIfSecret(strong, s.spanUntil(s.token(i+2).start, " \t\"'`@"))
		}
	}
}

// maskLaterArguments masks the arguments of a command after the one at token i,
// except switches and network paths.
func (s *scanner) maskLaterArguments(i int) {
	line := s.spanUntil(s.token(i).start, "|>")
	start := line.start
	for argument := range strings.SplitSeq(s.slice(line), " ") {
		if argument == "#" || argument == "&&" {
			return
		}
		if start > line.start && argument != "" && strings.IndexByte(`/\-`, argument[0]) < 0 {
			s.maskIfSecret(strong, span{start, start + len(argument)})
		}
		start += len(argument) + 1
	}
}
