package javascript

import (
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/text"
)

var (
	jsOptionalParameter = text.LazyRegexp(`\{([/.]?):(\w+)\}`)
	jsNamedWildcard     = text.LazyRegexp(`\{(/?)\*(\w+)\}|(/|^)\*(\w+)`)
	jsParameter         = text.LazyRegexp(`:([A-Za-z_]\w*)(?:\((?:[^()]|\([^()]*\))*\))?([?*+]?)`)
)

// jsPath rewrites the parameters of Express and NestJS, such as :id(\d+), in braces.
func jsPath(pattern string) string {
	pattern = jsOptionalParameter().ReplaceAllString(pattern, "$1:$2?")
	pattern = jsNamedWildcard().ReplaceAllString(pattern, "$1$3{*$2$4}")
	return jsParameter().ReplaceAllString(pattern, "{$1$2}")
}

// jsPaths returns the paths in a string, a regular expression or an array of them.
func jsPaths(v jsValue) []string {
	var paths []string
	for _, item := range v.list() {
		if item.source.Is("regex") {
			paths = append(paths, "/{"+item.source.Field("pattern").Text()+"}")
		} else {
			paths = append(paths, jsPath(item.textOrUnknown()))
		}
	}
	return paths
}

// jsWithoutLastSlash drops a slash that these frameworks ignore.
func jsWithoutLastSlash(path string) string {
	if path == "/" {
		return path
	}
	return strings.TrimSuffix(path, "/")
}

// jsPathMatches reports whether a pattern covers a path or, with orBelow, a path above it.
func jsPathMatches(pattern, path string, orBelow bool) bool {
	isSlash := func(r rune) bool { return r == '/' }
	wanted, segments := strings.FieldsFunc(pattern, isSlash), strings.FieldsFunc(path, isSlash)
	for i, want := range wanted {
		segment := ""
		if i < len(segments) {
			segment = segments[i]
		}
		isParameter := strings.HasPrefix(want, "{") && want != route.UnknownPrefix
		if star := strings.Index(want, "*"); star >= 0 {
			return isParameter || strings.HasPrefix(segment, strings.TrimRight(want[:star], "(."))
		}
		if segment == "" || !isParameter && want != segment {
			return false
		}
	}
	return orBelow || len(wanted) == len(segments)
}
