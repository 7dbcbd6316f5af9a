package history

import (
	"bytes"
	"slices"
	"strings"
)

// isIdentifier tells a name that somebody chose from a value, a keyword or
// wording, where a swap changes what the program does.
func (n swappedName) isIdentifier(line []byte, class Class) bool {
	lead := line[:n.end-len(n.old)]
	switch {
	case isQuoted(line, n.end-1), isLogicWord(n.old), isLogicWord(n.changed):
		return false
	case class == Style:
		return leadsToStyleName(lead)
	case class == Markup:
		return !leadsToProse(lead)
	}
	return true
}

func isQuoted(line []byte, place int) bool {
	for at := 0; at < place; at++ {
		if line[at] == '"' || line[at] == '\'' {
			if at = max(at, stringEnd(line, at)-1); at > place {
				return true
			}
		}
	}
	return false
}

func isOneOf(word []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return len(word) == len(other) && hasPrefixFold(word, other) })
}

func isConstant(word []byte) bool {
	return isOneOf(word, "true", "false", "null", "none", "nil")
}

func isLogicWord(word []byte) bool {
	return isConstant(word) || isOneOf(word, "and", "or", "not", "if", "elif", "while", "break", "continue", "return")
}

// leadsToStyleName reports whether a selector or a variable follows, and not a property or its value.
func leadsToStyleName(lead []byte) bool {
	start := len(lead)
	for start > 0 && (isWordByte(lead[start-1]) || lead[start-1] == '-') {
		start--
	}
	sign := byteAt(lead, start-1)
	if sign == '#' {
		return bytes.LastIndexByte(lead, ':') <= bytes.LastIndexByte(lead, '}')
	}
	return strings.IndexByte(".$@%", sign) >= 0 || bytes.HasPrefix(lead[start:], []byte("--"))
}

// leadsToProse reports whether what follows is outside every tag and template expression.
func leadsToProse(lead []byte) bool {
	if strings.IndexByte(".$@", byteAt(lead, len(lead)-1)) >= 0 {
		return false
	}
	at := bytes.LastIndexAny(lead, "<>{}")
	return at < 0 || lead[at] == '}' || lead[at] == '>' && byteAt(lead, at-1) != '='
}
