package route

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

// AnyRest ends the path of a route that answers everything below it.
const AnyRest = "{*}"

// maxPathBytes is far above any real path. Constants that are built from each other could
// otherwise double in length at each step.
const maxPathBytes = 4096

const TooComplex = "this application is too complex to follow, so some routes were not read"

var HttpMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT"}

func IsMethod(word string) bool { return slices.Contains(HttpMethods, word) }

// Concatenate joins two parts of a string in source code.
func Concatenate(a, b string) string {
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

// RegexpPath turns a regular expression such as ^plots/(?P<plot>\d+)/$ into plots/{plot}/.
// One that cannot be parsed is kept as it is.
func RegexpPath(pattern string) string {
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

// DistinctRoutes drops the repeats that come of following one statement from several callers.
func DistinctRoutes(routes []Route) []Route {
	seen := map[string]bool{}
	return slices.DeleteFunc(routes, func(r Route) bool {
		key := fmt.Sprint(r.Name(), r.Place, Distinct(slices.Clone(r.Guards)))
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// UpperCaseMethod finds the name of an HTTP method.
var UpperCaseMethod = text.LazyRegexp(`\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE)\b`)

// OrOne returns the values, or the fallback alone if there are none.
func OrOne(values []string, fallback string) []string {
	if len(values) == 0 {
		return []string{fallback}
	}
	return values
}

// VersionsDiffer reports whether a summary of a file is not the same on both sides of the change.
func VersionsDiffer(revision *surface.Revision, path string, summary func(*surface.File) string) bool {
	var summaries [2]string
	own, other := revision.Versions(path)
	for i, file := range []*surface.File{own, other} {
		if file != nil {
			summaries[i] = summary(file)
		}
	}
	return summaries[0] != summaries[1]
}
