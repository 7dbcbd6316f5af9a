package secret

import (
	"strings"
	"unicode"
)

const (
	digits          = "0123456789"
	passwordSymbols = "!@#$%^&*"
)

// isSecretValue reports whether a literal is a secret, given the rating of its name.
func isSecretValue(name rating, value string) bool {
	value = strings.TrimSpace(value)
	if name == ordinary || isHarmless(value) {
		return false
	}
	return name == strong || couldBePassword(value)
}

// isHarmless reports whether a value is no secret under any name.
func isHarmless(value string) bool {
	if len(value) < 3 || value == Placeholder || value == NewPlaceholder {
		return true
	}
	if !strings.ContainsFunc(value, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return true
	}
	if len(value) < 16 && vocabulary().keywords[strings.ToLower(value)] {
		return true
	}
	return isPath(value) || isReference(strings.TrimPrefix(value, "Bearer "))
}

// isPath leaves out absolute paths with capitals, since base64 may start with a slash.
func isPath(value string) bool {
	isRelative := strings.HasPrefix(value, "./") || strings.HasPrefix(value, "../") || strings.HasPrefix(value, "~/")
	return isRelative || value[0] == '/' && strings.Count(value, "/") > 1 && value == strings.ToLower(value)
}

// isReference reports whether a value only says where the secret comes from.
func isReference(value string) bool {
	if strings.HasPrefix(value, "$") && isName(value) && !strings.ContainsAny(value[1:], "$@#") {
		return value == strings.ToUpper(value) || !strings.ContainsAny(value, digits)
	}
	brackets := [][2]string{
		{"${{", "}}"}, {"{{", "}}"}, {"${", "}"}, {"#{", "}"}, {"$(", ")"},
		{"%(", ")s"}, {"{", "}"}, {"<", ">"}, {"%", "%"},
	}
	for _, pair := range brackets {
		inside, opens := strings.CutPrefix(value, pair[0])
		inside, closes := strings.CutSuffix(inside, pair[1])
		if opens && closes {
			inside, _, _ = strings.Cut(inside, "?") // what follows is an error message
			return !strings.ContainsAny(strings.TrimSuffix(inside, ":"), `:'"=`) && !strings.Contains(inside, "echo ")
		}
	}
	return false
}

// couldBePassword reports whether a value is more than words, a number, a version or a path.
func couldBePassword(value string) bool {
	if len(value) < 6 || !strings.ContainsAny(value, digits+passwordSymbols) {
		return false
	}
	if strings.ContainsAny(value, " \t(){}[]<>") || isHarmless(value) {
		return false
	}
	if strings.Contains(value, "://") || strings.ContainsAny(value[:1], "/.~-") || isEmailLike(value) {
		return false
	}
	letters := 0
	for i := range len(value) {
		if isLetter(value[i]) {
			letters++
		}
	}
	if letters < 3 {
		return false
	}
	if strings.ContainsAny(strings.Trim(value, "!@#$%&*"), passwordSymbols) {
		return true
	}
	for _, part := range nameParts(value) {
		if isDigit(part[0]) && !isCommonNumber(part) {
			return !oneOf(nameParts(value)[0], "oauth argon pbkdf sqlite")
		}
	}
	return false
}

// looksLikePassword reports whether a whole value meets the usual rules for a
// password, as Summer2024! does. It needs no name.
func looksLikePassword(value string) bool {
	if len(value) < 8 || len(value) > 64 || strings.ContainsAny(value, " \t\n(){}[]<>/\\,;:|=\"'") {
		return false
	}
	hasSymbolAndDigit := strings.ContainsAny(value[1:], passwordSymbols) && strings.ContainsAny(value, digits)
	if !hasSymbolAndDigit || !strings.ContainsFunc(value, unicode.IsLower) {
		return false
	}
	isFormatOrEscape := strings.Count(value, "%") >= 2 || value[0] == '%'
	isPackageName := !strings.ContainsFunc(value, unicode.IsUpper) && strings.ContainsAny(value, "@.-")
	return !isFormatOrEscape && !isPackageName && !isEmailLike(value)
}

// isEmailLike reports whether a value is an email address or a package at a version.
func isEmailLike(value string) bool {
	_, host, found := strings.Cut(value, "@")
	return found && strings.Contains(host, ".") && !strings.ContainsAny(host, passwordSymbols)
}

// isCommonNumber reports whether a number is often part of a name, as in sha256.
func isCommonNumber(number string) bool {
	return oneOf(number, "8 16 32 64 128 256 384 512 509")
}
