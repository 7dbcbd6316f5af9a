package claim

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/text"
)

// A name is known by its shape, so these need no list of words.
var (
	codeSpanPattern = text.LazyRegexp("`+([^`]*)`+")
	// tokenPattern is a web address, or a word that may be a path, a flag, a qualified name or a call.
	tokenPattern = text.LazyRegexp(`[a-z]+://[!-~]*[\w/]|` +
		`(?:\B(?:\.{0,2}/|\.|--))?[\pL\pM\d_]+(?:(?:[-./\\@]|::|->|/[:{<]|[}>]/)[\pL\pM\d_]+)*(?:\(\)|[}>])?`)
	// advisoryPattern also matches the names of standards, such as SHA-256.
	advisoryPattern = text.LazyRegexp(`^(?:[A-Z]{2,}(?:-\d+)+|(?i:cve(?:-\d+)+|ghsa(?:-\w{4}){3}))`)
	camelPattern    = text.LazyRegexp(`\p{Ll}\p{Lu}\p{Ll}|^\p{Ll}{4,}\p{Lu}|^\p{Lu}{3,}\p{Ll}{3}`)
	// mixedPattern is a name with a digit in it, or a commit id. "500ms" and "v2" are numbers.
	mixedPattern     = text.LazyRegexp(`^(?:[a-uw-zA-UW-Z]|[vV][a-zA-Z])[a-zA-Z]*\d|^\d[0-9a-f]*[a-f]\d[0-9a-f]{3,}$`)
	dottedPattern    = text.LazyRegexp(`^\pL[\w-]+(?:(?:\.|::|->)\pL[\w-]*)+$|^\.\pL[\w.-]+$`)
	parameterPattern = text.LazyRegexp(`/(?:\{[^/]*|<[^/]*|:\w+)`)
	quantityPattern  = text.LazyRegexp(`^[vV]?\d[\d._]*\pL{0,3}$`)
)

// Missing returns the first number, version, identifier, address, path or
// advisory id of a sentence that the evidence lacks, or "" if it has them all.
func (e *Evidence) Missing(sentence string) string {
	sentence = normalize(sentence)
	missing := ""
	// check blanks a name, so that its digits are not taken for a number.
	check := func(name string, found bool) string {
		if !found && missing == "" {
			missing = name
		}
		return " ; "
	}
	sentence = codeSpanPattern().ReplaceAllStringFunc(sentence, func(span string) string {
		code := strings.Trim(span, "` ")
		if e.has(code) {
			return check(code, true)
		}
		return tokenPattern().ReplaceAllStringFunc(code, func(token string) string {
			if quantityPattern().MatchString(token) {
				return token
			}
			return check(token, e.hasIdentifier(token))
		})
	})
	sentence = tokenPattern().ReplaceAllStringFunc(latinOnly(sentence), func(token string) string {
		if id := advisoryPattern().FindString(token); id != "" {
			return check(id, e.Mentions(id)) + token[len(id):]
		}
		if IsIdentifier(token) && e.hasIdentifier(token) {
			return check(token, true)
		}
		if isPath(token) {
			return check(token, false)
		}
		// What is left may be a compound, as in "API_KEY-Variable" or "read/write".
		words := strings.FieldsFunc(token, func(r rune) bool { return r == '-' || r == '/' })
		for i, word := range words {
			if IsIdentifier(word) {
				words[i] = check(word, e.hasIdentifier(word))
			} else if camelPattern().MatchString(word) || mixedPattern().MatchString(word) {
				words[i] = check(word, e.Mentions(strings.TrimSuffix(word, "s")))
			}
		}
		return strings.Join(words, "-")
	})
	if missing != "" {
		return missing
	}
	return e.numbers().missing(sentence)
}

// latinOnly blanks the letters of other scripts, which may touch a name or a number with no space between.
func latinOnly(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) || unicode.IsMark(r) {
			return ';'
		}
		return r
	}, s)
}

// IsIdentifier reports whether a word can only be something to type: a path, an
// address, a flag, a call, or a name with an underscore or a dot in it.
func IsIdentifier(word string) bool {
	if !strings.ContainsFunc(word, unicode.IsLetter) || quantityPattern().MatchString(word) {
		return false
	}
	return isPath(word) || strings.Contains(word, "_") || strings.HasSuffix(word, "()") ||
		dottedPattern().MatchString(word) && !isLibraryName(word)
}

// isPath tells a path, an address or a flag from words with a slash, such as "and/or".
func isPath(word string) bool {
	if !strings.ContainsFunc(word, unicode.IsLetter) {
		return false
	}
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(word, prefix) }
	return slices.ContainsFunc([]string{"/", "./", "../", "--"}, hasPrefix) ||
		strings.Contains(word, "://") || strings.ContainsAny(word, `@\`) ||
		strings.Contains(word, "/") && isFileName(word)
}

func isFileName(word string) bool {
	return path.Ext(word) != "" && lang.Of(word) != lang.Unknown && !isLibraryName(path.Base(word))
}

// isLibraryName recognises names such as Node.js, which are no files.
func isLibraryName(word string) bool {
	stem, found := strings.CutSuffix(word, ".js")
	return found && stem != "" && unicode.IsUpper(rune(stem[0])) && !camelPattern().MatchString(stem)
}

// hasIdentifier reports whether the evidence has a name as it is spelled. Only a
// route's parameters, and the way in which a name is qualified, may differ.
func (e *Evidence) hasIdentifier(name string) bool {
	name = strings.TrimPrefix(strings.TrimSuffix(name, "()"), "./")
	if e.has(name) {
		return true
	}
	var parts []string
	switch {
	case parameterPattern().MatchString(name):
		parts = parameterPattern().Split(name, -1)
	case strings.HasPrefix(name, "--"):
		// Most libraries declare a flag without its dashes.
		parts = []string{name[len("--"):]}
	case dottedPattern().MatchString(name) && !isFileName(name):
		parts = strings.FieldsFunc(strings.ReplaceAll(name, "->", "."), func(r rune) bool { return r == '.' || r == ':' })
	default:
		name = strings.TrimRight(name, "}>")
		parts = []string{name}
	}
	return !slices.ContainsFunc(parts, func(part string) bool { return part != "" && !e.has(part) })
}

// MarkIdentifiers puts backticks around the identifiers of some prose that have none.
func MarkIdentifiers(prose string) string {
	parts := strings.Split(prose, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = tokenPattern().ReplaceAllStringFunc(parts[i], func(token string) string {
			if IsIdentifier(token) && token == latinOnly(token) {
				return "`" + token + "`"
			}
			return token
		})
	}
	return strings.Join(parts, "`")
}
