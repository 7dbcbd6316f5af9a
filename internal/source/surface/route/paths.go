package route

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// anyRest ends the path of a route that answers everything below it.
const anyRest = "{*}"

// maxPathBytes is far above any real path. Constants that are built from each other could
// otherwise double in length at each step.
const maxPathBytes = 4096

const tooComplex = "this application is too complex to follow, so some routes were not read"

var httpMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT"}

func isMethod(word string) bool { return slices.Contains(httpMethods, word) }

// concatenate joins two parts of a string in source code.
func concatenate(a, b string) string {
	if len(a)+len(b) > maxPathBytes {
		return UnknownPrefix
	}
	return a + b
}

var namedParameter = text.LazyRegexp(`\{[^?{}][^{}]*\}`)

// Shape is a path without the names of its parameters, which a client never sees.
func Shape(path string) string { return namedParameter().ReplaceAllString(path, "{}") }

// SamePath reports whether two paths differ at most in the names of their parameters.
func SamePath(a, b string) bool { return Shape(a) == Shape(b) }

// regexpPath turns a regular expression such as ^plots/(?P<plot>\d+)/$ into plots/{plot}/.
// One that cannot be parsed is kept as it is.
func regexpPath(pattern string) string {
	parsed, err := syntax.Parse(strings.ReplaceAll(pattern, UnknownPrefix, `\{\?\}`), syntax.Perl)
	if err != nil {
		return strings.TrimSuffix(strings.TrimPrefix(pattern, "^"), "$")
	}
	return regexpPart(parsed)
}

func regexpPart(part *syntax.Regexp) string {
	switch part.Op {
	case syntax.OpLiteral:
		return string(part.Rune)
	case syntax.OpAnyCharNotNL:
		return "." // as in robots.txt, where the dot is seldom escaped
	case syntax.OpBeginText, syntax.OpEndText, syntax.OpEmptyMatch:
		return ""
	case syntax.OpCapture:
		if part.Name != "" {
			return "{" + part.Name + "}"
		}
	case syntax.OpConcat, syntax.OpQuest:
		var joined strings.Builder
		for _, inner := range part.Sub {
			joined.WriteString(regexpPart(inner))
		}
		return joined.String()
	}
	return "{arg}"
}

// distinctRoutes drops the repeats that come of following one statement from several callers.
func distinctRoutes(routes []Route) []Route {
	seen := map[string]bool{}
	return slices.DeleteFunc(routes, func(r Route) bool {
		key := fmt.Sprint(r.Name(), r.Place, distinct(slices.Clone(r.Guards)))
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
