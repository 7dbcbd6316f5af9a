package script

import (
	"fmt"
	"regexp"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// patterns holds compiled expressions. Scripts run one at a time.
type patterns map[anchoredPattern]*regexp.Regexp

// anchoredPattern is an expression in parts, which are joined only to compile it.
type anchoredPattern struct {
	prefix, pattern, suffix string
}

// regexpModule has the shape of Python's re, over RE2, whose time is linear.
func regexpModule() *starlarkstruct.Module {
	p := patterns{}
	return &starlarkstruct.Module{Name: "re", Members: starlark.StringDict{
		"search":    builtin("re.search", p.matcher("", "")),
		"match":     builtin("re.match", p.matcher(`\A(?:`, `)`)),
		"fullmatch": builtin("re.fullmatch", p.matcher(`\A(?:`, `)\z`)),
		"findall":   builtin("re.findall", p.findAll),
		"split":     builtin("re.split", p.split),
		"sub":       builtin("re.sub", p.sub),
		"escape": builtin("re.escape", func(call arguments) (starlark.Value, error) {
			var literal string
			err := call.unpack("text", &literal)
			return starlark.String(regexp.QuoteMeta(literal)), err
		}),
	}}
}

func (p patterns) compile(pattern anchoredPattern) (*regexp.Regexp, error) {
	const maxPatterns = 4096
	if compiled := p[pattern]; compiled != nil {
		return compiled, nil
	}
	compiled, err := regexp.Compile(pattern.prefix + pattern.pattern + pattern.suffix)
	if err != nil {
		return nil, fmt.Errorf("%w (the syntax is RE2, which has no lookaround or backreferences)", err)
	}
	if len(p) == maxPatterns {
		clear(p)
	}
	p[pattern] = compiled
	return compiled, nil
}

func (p patterns) unpack(call arguments, prefix, suffix string) (*regexp.Regexp, string, error) {
	pattern, subject, err := call.twoTexts("pattern", "text")
	if err != nil {
		return nil, "", err
	}
	compiled, err := p.compile(anchoredPattern{prefix, pattern, suffix})
	return compiled, subject, err
}

func (p patterns) matcher(prefix, suffix string) func(arguments) (starlark.Value, error) {
	return func(call arguments) (starlark.Value, error) {
		compiled, subject, err := p.unpack(call, prefix, suffix)
		if err != nil || !compiled.MatchString(subject) {
			return starlark.None, err
		}
		return &matchValue{pattern: compiled, subject: subject}, nil
	}
}

func (p patterns) findAll(call arguments) (starlark.Value, error) {
	compiled, subject, err := p.unpack(call, "", "")
	if err != nil {
		return nil, err
	}
	var found []starlark.Value
	for _, groups := range compiled.FindAllStringSubmatch(subject, -1) {
		if len(groups) <= 2 {
			found = append(found, starlark.String(groups[len(groups)-1]))
		} else {
			found = append(found, stringTuple(groups[1:]))
		}
	}
	return starlark.NewList(found), nil
}

func stringTuple(texts []string) starlark.Tuple {
	tuple := make(starlark.Tuple, len(texts))
	for i, item := range texts {
		tuple[i] = starlark.String(item)
	}
	return tuple
}

func (p patterns) split(call arguments) (starlark.Value, error) {
	compiled, subject, err := p.unpack(call, "", "")
	if err != nil {
		return nil, err
	}
	return stringList(compiled.Split(subject, -1)), nil
}

func (p patterns) sub(call arguments) (starlark.Value, error) {
	var pattern, replacement, subject string
	if err := call.unpack("pattern", &pattern, "replacement", &replacement, "text", &subject); err != nil {
		return nil, err
	}
	compiled, err := p.compile(anchoredPattern{pattern: pattern})
	if err != nil {
		return nil, err
	}
	// Python writes a group as \1, and Go as ${1}.
	group, _ := p.compile(anchoredPattern{pattern: `\\(\d)`})
	replacement = group.ReplaceAllString(strings.ReplaceAll(replacement, "$", "$$"), "$${$1}")
	return starlark.String(compiled.ReplaceAllString(subject, replacement)), nil
}

// matchValue finds its groups only when asked, since most matches are mere tests.
type matchValue struct {
	readOnly
	pattern *regexp.Regexp
	subject string
}

func (m *matchValue) Type() string        { return "match" }
func (m *matchValue) String() string      { return m.pattern.FindString(m.subject) }
func (m *matchValue) AttrNames() []string { return []string{"group", "groups"} }

func (m *matchValue) Attr(name string) (starlark.Value, error) {
	groups := m.pattern.FindStringSubmatch(m.subject)
	switch name {
	case "groups":
		return builtin(name, func(call arguments) (starlark.Value, error) {
			return stringTuple(groups[1:]), call.unpack()
		}), nil
	case "group":
		return builtin(name, func(call arguments) (starlark.Value, error) {
			var which starlark.Value = starlark.MakeInt(0)
			if err := call.unpack("group?", &which); err != nil {
				return nil, err
			}
			i, err := starlark.AsInt32(which)
			if err != nil {
				i = m.pattern.SubexpIndex(scalarText(which))
			}
			if i < 0 || i >= len(groups) {
				return nil, fmt.Errorf("the pattern has no group %s", which)
			}
			return starlark.String(groups[i]), nil
		}), nil
	}
	return nil, nil
}
