package linediff

import (
	"bytes"
	"slices"
	"strings"

	"example.com/recount/internal/source/linescan"
)

// nextToken returns the first name, number or sign of some code. It skips what formatters change.
func nextToken(code []byte) (token, rest []byte) {
	for i, c := range code {
		if byteRoles[c] == droppedByte || c == '"' || c == '\'' {
			continue
		}
		end := i + 1
		for isWordByte(c) && end < len(code) && isWordByte(code[end]) {
			end++
		}
		return code[i:end], code[end:]
	}
	return nil, nil
}

func isName(token []byte) bool {
	return len(token) > 0 && isWordByte(token[0]) && !isDigit(token[0])
}

// isIdentifier tells a name that somebody chose from a value, a keyword or prose.
// Replacing one of those changes what the program does.
func (p namePair) isIdentifier(line []byte, class linescan.Class) bool {
	prefix := line[:p.end-len(p.old)]
	switch {
	case isQuoted(line, p.end-1), isKeyword(p.old), isKeyword(p.changed):
		return false
	case class == linescan.Style:
		return precedesStyleName(prefix)
	case class == linescan.Markup:
		return !precedesProse(prefix)
	}
	return true
}

func isQuoted(line []byte, index int) bool {
	for at := 0; at < index; at++ {
		if line[at] == '"' || line[at] == '\'' {
			at = max(at, linescan.StringEnd(line, at)-1)
			if at > index {
				return true
			}
		}
	}
	return false
}

func isOneOf(word []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(other string) bool {
		return len(word) == len(other) && hasPrefixFold(word, other)
	})
}

func hasPrefixFold(line []byte, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if len(line) >= len(prefix) && bytes.EqualFold(line[:len(prefix)], []byte(prefix)) {
			return true
		}
	}
	return false
}

func isConstant(word []byte) bool {
	return isOneOf(word, "true", "false", "null", "none", "nil")
}

func isKeyword(word []byte) bool {
	return isConstant(word) || isOneOf(word, "and", "or", "not", "if", "elif", "while", "break", "continue", "return")
}

// precedesStyleName reports whether a selector or a variable follows, and not a property or its value.
func precedesStyleName(prefix []byte) bool {
	start := len(prefix)
	for start > 0 && (isWordByte(prefix[start-1]) || prefix[start-1] == '-') {
		start--
	}
	sign := byteAt(prefix, start-1)
	if sign == '#' {
		// After a colon, it is a colour.
		return bytes.LastIndexByte(prefix, ':') <= bytes.LastIndexByte(prefix, '}')
	}
	return strings.IndexByte(".$@%", sign) >= 0 || bytes.HasPrefix(prefix[start:], []byte("--"))
}

// precedesProse reports whether what follows is outside every tag and template expression.
func precedesProse(prefix []byte) bool {
	if strings.IndexByte(".$@", byteAt(prefix, len(prefix)-1)) >= 0 {
		return false
	}
	at := bytes.LastIndexAny(prefix, "<>{}")
	return at < 0 || prefix[at] == '}' || prefix[at] == '>' && byteAt(prefix, at-1) != '='
}
