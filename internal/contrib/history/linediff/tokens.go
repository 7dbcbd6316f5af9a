package linediff

import "unicode/utf8"

// token is a word, a number or a sign. A name such as getUser_2 has a token for each
// of its parts, since a find-and-replace does not stop at the edges of names.
type token struct {
	hash uint32
	// letters is a sum over a word's letters, and 0 for other tokens. Replacing a
	// part of a word changes it by the same amount, whatever the rest of the word is.
	letters uint32
}

func isUpper(c byte) bool  { return c-'A' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isLetter(c byte) bool { return isUpper(c) || isLower(c) }
func isQuote(c byte) bool  { return c == '"' || c == '\'' || c == '`' }

// appendTokens appends the tokens of a line, without what formatters change.
func appendTokens(tokens []token, line []byte) []token {
	for start := 0; start < len(line); {
		c := line[start]
		if byteRoles[c] == droppedByte || isQuote(c) || c == '(' {
			start++
			continue
		}
		end := tokenEnd(line, start)
		var next token
		for _, b := range line[start:end] {
			value := scramble(uint32(normalizedBytes[b].replacement))
			next.hash = next.hash*31 + value
			if isLetter(b) {
				next.letters += value
			}
		}
		tokens = append(tokens, next)
		start = end
	}
	return tokens
}

// tokenEnd takes each character outside ASCII for a token, since many scripts have no spaces.
func tokenEnd(line []byte, start int) int {
	end := start + 1
	switch c := line[start]; {
	case isDigit(c):
		for isDigit(byteAt(line, end)) {
			end++
		}
	case isLetter(c):
		for isUpper(c) && isUpper(byteAt(line, end)) && !isLower(byteAt(line, end+1)) {
			end++
		}
		for isLower(byteAt(line, end)) {
			end++
		}
	case c >= utf8.RuneSelf:
		_, size := utf8.DecodeRune(line[start:])
		end = start + size
	}
	return end
}

// scramble spreads a number over all bits, so that sums of such numbers rarely collide.
func scramble(n uint32) uint32 {
	n *= 0x9e3779b1
	n ^= n >> 15
	n *= 0x85ebca6b
	return n ^ n>>13
}
