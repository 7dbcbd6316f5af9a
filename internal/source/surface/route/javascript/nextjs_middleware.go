package javascript

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

// nextMiddleware is an application's middleware.ts, or its newer name proxy.ts.
type nextMiddleware struct {
	guards []string
	// everywhere is true if it has no matcher.
	everywhere bool
	matchers   []nextMatcher
}

// nextMatcher is a matcher as a regular expression. Go's have no negative lookahead, so each
// one is an empty group in pattern, and an entry of excluded under that group's number.
type nextMatcher struct {
	pattern  *regexp.Regexp
	excluded map[int]*regexp.Regexp
}

func readNextMiddleware(p *jsProject, root string) nextMiddleware {
	for _, name := range []string{"middleware.ts", "middleware.js", "proxy.ts", "proxy.js"} {
		for _, file := range []string{path.Join(root, name), path.Join(root, "src", name)} {
			if p.revision.File(file) != nil {
				return readNextMiddlewareFile(p, file)
			}
		}
	}
	return nextMiddleware{}
}

func readNextMiddlewareFile(p *jsProject, file string) nextMiddleware {
	exports := p.exportsOf(file)
	// Both files give one name, so that moving to the newer one loses no guard.
	middleware := nextMiddleware{guards: []string{"middleware"}}
	for _, name := range []string{"default", "middleware", "proxy"} {
		middleware.guards = append(middleware.guards, nextWrappers(exports.field(name))...)
	}
	matchers := exports.field("config").field("matcher").list()
	middleware.everywhere = len(matchers) == 0
	for _, v := range matchers {
		if v.resolved().object != nil {
			v = v.field("source")
		}
		if matcher, understood := compileNextMatcher(v.textOrUnknown()); understood {
			middleware.matchers = append(middleware.matchers, matcher)
		} else {
			p.revision.AddGap(surface.Place{File: file, Line: v.source.Line()},
				"this matcher was not understood, so the routes that the middleware guards are not known")
		}
	}
	return middleware
}

func (m nextMiddleware) guardsOn(url string) []string {
	if m.everywhere || slices.ContainsFunc(m.matchers, func(matcher nextMatcher) bool { return matcher.matches(url) }) {
		return m.guards
	}
	return nil
}

var (
	nextNamedGroup = text.LazyRegexp(`/:\w+\(`)
	nextRepeated   = text.LazyRegexp(`/:\w+([*+?])`)
	nextParameter  = text.LazyRegexp(`/:\w+`)
)

func compileNextMatcher(source string) (matcher nextMatcher, understood bool) {
	if !strings.HasPrefix(source, "/") {
		return matcher, false
	}
	source = nextNamedGroup().ReplaceAllString(source, "/(")
	source = nextRepeated().ReplaceAllString(source, "(?:/[^/]+)$1")
	source = nextParameter().ReplaceAllString(source, "/[^/]+")
	var lookaheads []*regexp.Regexp
	for strings.Contains(source, "(?!") {
		before, rest, _ := strings.Cut(source, "(?!")
		end := nextGroupEnd(rest)
		if end < 0 {
			return matcher, false
		}
		lookahead, err := regexp.Compile("^(?:" + rest[:end] + ")")
		if err != nil {
			return matcher, false
		}
		lookaheads = append(lookaheads, lookahead)
		source = before + "(?P<lookahead>)" + rest[end+1:]
	}
	pattern, err := regexp.Compile("^(?:" + source + ")/?$")
	if err != nil {
		return matcher, false
	}
	matcher = nextMatcher{pattern: pattern, excluded: map[int]*regexp.Regexp{}}
	for i, name := range pattern.SubexpNames() {
		if name == "lookahead" && len(lookaheads) > 0 {
			matcher.excluded[i], lookaheads = lookaheads[0], lookaheads[1:]
		}
	}
	return matcher, true
}

// nextGroupEnd finds the bracket that closes a group which was opened before the text.
func nextGroupEnd(text string) int {
	depth := 1
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

func (m nextMatcher) matches(url string) bool {
	groups := m.pattern.FindStringSubmatchIndex(url)
	if groups == nil {
		return false
	}
	for group, excluded := range m.excluded {
		if start := groups[2*group]; start >= 0 && excluded.MatchString(url[start:]) {
			return false
		}
	}
	return true
}
