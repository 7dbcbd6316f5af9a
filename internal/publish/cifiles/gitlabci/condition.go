package gitlabci

import (
	"regexp"
	"strings"

	"example.com/recount/internal/text"
)

// answer is a truth value that may depend on what only a real pipeline knows.
// They are ordered, so min is "and" and max is "or".
type answer int

const (
	no answer = iota
	maybe
	yes
)

func (a answer) not() answer { return yes - a }

func answerOf(truth bool) answer {
	if truth {
		return yes
	}
	return no
}

// operand is a string or pattern in a condition. An unset variable is "".
type operand struct {
	text  string
	known bool
}

var conditionToken = text.LazyRegexp(
	`\$\{?\w+\}?|"[^"]*"|'[^']*'|/(?:\\.|[^/\\])*/[a-z]*|[=!][=~]|&&|\|\||\w+|\S`)

// condition evaluates the expression of an "if".
type condition struct {
	tokens    []string
	variables map[string]string
	invalid   bool
}

// evaluate answers maybe for an expression that it cannot read.
func evaluate(expression string, variables map[string]string) answer {
	c := &condition{tokens: conditionToken().FindAllString(expression, -1), variables: variables}
	if len(c.tokens) > maxListItems {
		return maybe
	}
	result := c.or()
	if c.invalid || len(c.tokens) > 0 {
		return maybe
	}
	return result
}

func (c *condition) take(token string) bool {
	if len(c.tokens) == 0 || c.tokens[0] != token {
		return false
	}
	c.tokens = c.tokens[1:]
	return true
}

func (c *condition) or() answer {
	result := c.and()
	for c.take("||") {
		result = max(result, c.and())
	}
	return result
}

func (c *condition) and() answer {
	result := c.comparison()
	for c.take("&&") {
		result = min(result, c.comparison())
	}
	return result
}

func (c *condition) comparison() answer {
	if c.take("!") {
		return c.comparison().not()
	}
	if c.take("(") {
		result := c.or()
		if !c.take(")") {
			c.invalid = true
		}
		return result
	}
	left := c.operand()
	switch {
	case c.take("=="):
		return equal(left, c.operand())
	case c.take("!="):
		return equal(left, c.operand()).not()
	case c.take("=~"):
		return matches(left, c.operand())
	case c.take("!~"):
		return matches(left, c.operand()).not()
	}
	return equal(left, operand{known: true}).not()
}

func (c *condition) operand() operand {
	if len(c.tokens) == 0 {
		c.invalid = true
		return operand{}
	}
	token := c.tokens[0]
	c.tokens = c.tokens[1:]
	switch {
	case token == "null":
		return operand{known: true}
	case len(token) < 2:
		// A stray character.
	case token[0] == '$':
		return lookUp(c.variables, strings.Trim(token, "${}"))
	case token[0] == '/':
		return operand{token, true}
	case token[0] == '"' || token[0] == '\'':
		return operand{token[1 : len(token)-1], true}
	}
	c.invalid = true
	return operand{}
}

func lookUp(variables map[string]string, name string) operand {
	value, known := variables[name]
	if strings.HasPrefix(name, "CI_MERGE_REQUEST_") && variables["CI_MERGE_REQUEST_IID"] == "" {
		known = true // only a merge request pipeline sets these
	}
	return operand{value, known}
}

func equal(left, right operand) answer {
	if !left.known || !right.known {
		return maybe
	}
	return answerOf(left.text == right.text)
}

// matches takes a pattern as /TEXT/FLAGS.
func matches(value, pattern operand) answer {
	end := strings.LastIndexByte(pattern.text, '/')
	if !value.known || !pattern.known || end < 1 {
		return maybe
	}
	compiled, err := regexp.Compile("(?" + pattern.text[end+1:] + ":" + pattern.text[1:end] + ")")
	if err != nil {
		return maybe
	}
	return answerOf(compiled.MatchString(value.text))
}
