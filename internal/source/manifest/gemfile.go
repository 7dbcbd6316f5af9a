package manifest

import (
	"slices"
	"strings"
)

func readGemfile(r *reader) error {
	// devBlocks says, for each open block, whether its gems are for development.
	devBlocks := []bool{false}
	var statement strings.Builder
	number := 0
	first := 1 // the line on which the statement starts
	for line := range strings.Lines(string(r.content) + "\n") {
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
			groups := slices.Concat(call.options["group"], call.options["groups"])
			dev = dev || allDev(groups)
			r.addDependency(Dependency{Name: call.values[0], Version: call.gemVersion(), Line: first, Dev: dev})
		case keyword == "ruby":
			r.addRuntime("Ruby", strings.Join(call.values, ", "), first)
		case opensBlock(keyword, line):
			devBlocks = append(devBlocks, dev || keyword == "group" && allDev(call.values))
		}
		statement.Reset()
		first = number + 1
	}
	return nil
}

// opensBlock reports whether a statement needs an "end" on a later line.
func opensBlock(keyword, line string) bool {
	if strings.HasSuffix(line, " do") || strings.Contains(line, " do |") {
		return true
	}
	return slices.Contains([]string{"if", "unless", "case", "begin", "def"}, keyword) && !strings.HasSuffix(line, " end")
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
	option := "" // the key that the next values belong to
	inWordList := false
	for rest := arguments; rest != ""; {
		var value string
		word, after := cutName(strings.TrimPrefix(rest, ":"))
		switch {
		case rest[0] == '"' || rest[0] == '\'':
			value, rest, _ = strings.Cut(rest[1:], rest[:1])
		case strings.HasPrefix(rest, "%i[") || strings.HasPrefix(rest, "%w["):
			inWordList = true
			rest = rest[3:]
		case word == "":
			inWordList = inWordList && rest[0] != ']'
			rest = rest[1:]
		case word == "if" || word == "unless":
			return call
		case strings.HasPrefix(after, ":") || strings.HasPrefix(strings.TrimSpace(after), "=>"):
			option = word
			rest = after[1:]
		case rest[0] == ':' || inWordList:
			value = word
			rest = after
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
