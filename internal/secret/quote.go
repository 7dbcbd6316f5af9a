package secret

import (
	"slices"
	"strings"
	"unicode"
)

// MayQuote reports whether a report may show the value of a setting or a
// constant. value is as it is written, with any quotes and brackets. Reports are
// published, so only what is plainly harmless passes: numbers, versions, paths,
// addresses, and words under a name that suggests no secret.
func MayQuote(name, value string) bool {
	inside := strings.Trim(value, "\"'` ")
	assignment := "x = " + value
	if MaskValue(name, inside) != inside || Mask(assignment) != assignment {
		return false
	}
	if isHarmless(inside) {
		return true
	}
	parts := nameParts(name)
	if len(parts) > 0 && oneOf(parts[len(parts)-1], "key auth cred login otp totp users accounts "+accountNames) {
		isNumber := len(inside) < 6 && strings.Trim(inside, digits) == ""
		return isNumber || len(parts) > 1 && vocabulary().nonSecretKeyPrefixes[parts[len(parts)-2]]
	}
	if introducesName(name) {
		return true
	}
	tokens := strings.FieldsFunc(inside, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\"'`()[]{},;=", r)
	})
	return !slices.ContainsFunc(tokens, func(token string) bool { return !isPlainToken(token) })
}

// isPlainToken reports whether a token is a word, a name, a number, a version, a path or an address.
func isPlainToken(token string) bool {
	if strings.ContainsAny(token, "./") || isHarmless(token) {
		return true
	}
	token = strings.Trim(token, passwordSymbols+"?")
	isColour := len(token) <= len("rrggbbaa") && isHex(token)
	return isColour || !strings.ContainsAny(token, "!@#$^&") && !hasUnexplainedNumber(token)
}
