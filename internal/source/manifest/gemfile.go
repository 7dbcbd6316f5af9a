package manifest

import (
	"slices"
	"strings"
)

func readGemfile(s *source) error {
	// devBlocks says, for each open block, whether its gems are for development.
	devBlocks := []bool{false}
	var statement strings.Builder
	number, first := 0, 1
	for line := range strings.Lines(string(s.content) + "\n") {
		number++
		line = strings.TrimSpace(withoutComment(line))
		statement.WriteString(line)
		if strings.HasSuffix(line, ",") || strings.HasSuffix(line, "(") {
			continue
		}
		keyword, rest := cutName(statement.String())
		call := parseRubyCall(rest)
		dev := devBlocks[len(devBlocks)-1]
		switch {
		case keyword == "end" && len(devBlocks) > 1:
			devBlocks = devBlocks[:len(devBlocks)-1]
		case keyword == "gem" && len(call.values) > 0:
			s.depend(Dependency{Name: call.values[0], Version: call.gemVersion(), Line: first,
				Dev: dev || allDev(append(call.options["group"], call.options["groups"]...))})
		case keyword == "ruby":
			s.needs("Ruby", strings.Join(call.values, ", "), first)
		case slices.Contains([]string{"if", "unless", "case", "begin", "def"}, keyword) && !strings.HasSuffix(line, " end"),
			strings.HasSuffix(line, " do"), strings.Contains(line, " do |"):
			devBlocks = append(devBlocks, dev || keyword == "group" && allDev(call.values))
		}
		statement.Reset()
		first = number + 1
	}
	return nil
}

func allDev(groups []string) bool {
	return len(groups) > 0 && !slices.ContainsFunc(groups, func(group string) bool { return !isDevName(group) })
}

// rubyCall holds the strings and symbols among a call's arguments.
type rubyCall struct {
	values  []string
	options map[string][]string
}

func parseRubyCall(arguments string) rubyCall {
	call := rubyCall{options: map[string][]string{}}
	option, inWordList := "", false
	for rest := arguments; rest != ""; {
		var value string
		switch word, after := cutName(strings.TrimPrefix(rest, ":")); {
		case rest[0] == '"' || rest[0] == '\'':
			value, rest, _ = strings.Cut(rest[1:], rest[:1])
		case strings.HasPrefix(rest, "%i[") || strings.HasPrefix(rest, "%w["):
			inWordList, rest = true, rest[3:]
		case word == "":
			inWordList, rest = inWordList && rest[0] != ']', rest[1:]
		case word == "if" || word == "unless":
			return call
		case strings.HasPrefix(after, ":") || strings.HasPrefix(strings.TrimSpace(after), "=>"):
			option, rest = word, after[1:]
		case rest[0] == ':' || inWordList:
			value, rest = word, after
		default:
			rest = after
		}
		if value != "" && option == "" {
			call.values = append(call.values, value)
		} else if value != "" {
			call.options[option] = append(call.options[option], value)
		}
	}
	return call
}

func (c rubyCall) gemVersion() string {
	parts := slices.Clone(c.values[1:])
	for _, option := range []string{"git", "github", "path", "ref", "tag", "branch"} {
		parts = append(parts, c.options[option]...)
	}
	return strings.Join(parts, ", ")
}
