package surfaces

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"

	// Each of these registers its frameworks.
	_ "example.com/recount/internal/source/surface/route/controllers"
	_ "example.com/recount/internal/source/surface/route/golang"
	_ "example.com/recount/internal/source/surface/route/javascript"
	_ "example.com/recount/internal/source/surface/route/php"
	_ "example.com/recount/internal/source/surface/route/python"
	_ "example.com/recount/internal/source/surface/route/ruby"
	"example.com/recount/internal/text"
)

func init() {
	readers[RouteType] = func() reader { return &routeReader{changed: map[*route.Framework][]string{}} }
}

// routeReader notes which frameworks a change can affect, and then reads their routes on
// both sides, since a prefix or a guard may be in another file than the route.
type routeReader struct {
	lock    sync.Mutex
	changed map[*route.Framework][]string
	gaps    []surface.Gap
}

func (r *routeReader) readFile(file ChangedFile) {
	if file.Kind == classify.Test {
		return
	}
	affected := route.Affected(file.Before, file.After)
	lines := func() [][]byte { return routeChangedLines(file.Diff) }
	unread := cmp.Or(route.Unread(file.After, lines), route.Unread(file.Before, lines))
	r.lock.Lock()
	defer r.lock.Unlock()
	if file.Unavailable != nil && route.Covers(file.Diff.Path) {
		reason := "any routes in it were not read, because the file is " + file.Unavailable.Error()
		r.gaps = append(r.gaps, surface.Gap{Place: surface.Place{File: file.Diff.Path}, Reason: reason})
	}
	if unread != "" {
		reason := "its routes may have changed, but " + unread + " is not a framework that recount reads"
		r.gaps = append(r.gaps, surface.Gap{Place: surface.Place{File: file.Diff.Path}, Reason: reason})
	}
	for _, framework := range affected {
		r.changed[framework] = append(r.changed[framework], file.Diff.Path, cmp.Or(file.Diff.OldPath, file.Diff.Path))
	}
}

func (r *routeReader) finish(before, after *surface.Revision, changes *Changes) []surface.Gap {
	byName := func(a, b *route.Framework) int { return cmp.Compare(a.Name, b.Name) }
	var old, current []route.Route
	for _, framework := range slices.SortedFunc(maps.Keys(r.changed), byName) {
		paths := slices.Compact(slices.Sorted(slices.Values(r.changed[framework])))
		old = append(old, framework.Read(before, paths)...)
		routes := framework.Read(after, paths)
		current = append(current, routes...)
		r.gaps = append(r.gaps, computedRouteGaps(routes, paths)...)
	}
	changes.Routes = pairRenamedRoutes(pair(old, current))
	for _, c := range changes.Routes {
		maskGuards(c.Before)
		maskGuards(c.After)
	}
	return append(r.gaps, unknownPathGaps(changes.Routes)...)
}

func routeChangedLines(file *diff.File) [][]byte {
	var lines [][]byte
	for _, hunk := range file.Hunks {
		for mark, line := range hunk.Lines() {
			if mark != ' ' {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

var (
	guardTakesSecret = text.LazyRegexp(`(?i)basic|bearer|jwt|key|passw|secret|session|token`)
	guardString      = text.LazyRegexp(`"(?:[^"\\]|\\.)*"`)
)

// maskGuards hides secrets in guards' arguments. It follows the comparison, since masking is slow.
func maskGuards(r *route.Route) {
	if r == nil {
		return
	}
	for i, guard := range r.Guards {
		if name, _, _ := strings.Cut(guard, "("); guardTakesSecret().MatchString(name) {
			guard = guardString().ReplaceAllStringFunc(guard, func(quoted string) string {
				return `"` + secret.MaskValue("password", strings.Trim(quoted, `"`)) + `"`
			})
		}
		r.Guards[i] = secret.Mask(guard)
	}
}

// computedRouteGaps finds routes in the changed files whose own paths are computed, as from a
// table. They look the same on both sides, whatever happened to the table.
func computedRouteGaps(routes []route.Route, changed []string) []surface.Gap {
	var gaps []surface.Gap
	for _, r := range routes {
		_, isChanged := slices.BinarySearch(changed, r.File)
		if isChanged && strings.HasSuffix(r.Path, route.UnknownPrefix) {
			gaps = append(gaps, unknownPathGap(r))
		}
	}
	return gaps
}

func unknownPathGap(r route.Route) surface.Gap {
	reason := "part of a route's path could not be worked out, and is shown as " + route.UnknownPrefix
	return surface.Gap{Place: surface.Place{File: r.File}, Reason: reason}
}

// unknownPathGaps has one gap for each file with a changed route whose path is not whole.
func unknownPathGaps(changes []Change[route.Route]) []surface.Gap {
	var gaps []surface.Gap
	for _, c := range changes {
		if latest := c.Latest(); strings.Contains(latest.Path, route.UnknownPrefix) {
			gaps = append(gaps, unknownPathGap(latest))
		}
	}
	return gaps
}

// routeIdentity is what a removed route and an added one share if they are the same route.
// It is empty for a route that cannot be recognised that way.
type routeIdentity struct {
	method, shape, file, handler string
	// isUnmounted keeps a router that is taken out of the application from passing for a rename.
	isUnmounted bool
}

// pairRenamedRoutes joins a removed route and an added one if only their parameters' names
// differ, or else if they have the same handler in the same file.
func pairRenamedRoutes(changes []Change[route.Route]) []Change[route.Route] {
	changes = joinRoutes(changes, func(r *route.Route) routeIdentity {
		return routeIdentity{method: r.Method, shape: route.Shape(r.Path)}
	})
	return joinRoutes(changes, func(r *route.Route) routeIdentity {
		if r.Handler == "" {
			return routeIdentity{}
		}
		isUnmounted := strings.HasPrefix(r.Path, route.UnknownPrefix)
		return routeIdentity{method: r.Method, file: r.File, handler: r.Handler, isUnmounted: isUnmounted}
	})
}

func joinRoutes(changes []Change[route.Route], identify func(*route.Route) routeIdentity) []Change[route.Route] {
	removed, added := map[routeIdentity][]int{}, map[routeIdentity][]int{}
	for i, c := range changes {
		if c.After == nil {
			removed[identify(c.Before)] = append(removed[identify(c.Before)], i)
		} else if c.Before == nil {
			added[identify(c.After)] = append(added[identify(c.After)], i)
		}
	}
	delete(removed, routeIdentity{})
	for identity, old := range removed {
		// With unequal numbers, nothing says which became which.
		if len(old) != len(added[identity]) {
			continue
		}
		for n, i := range old {
			changes[added[identity][n]].Before = changes[i].Before
			changes[i].Before = nil
		}
	}
	return slices.DeleteFunc(changes, func(c Change[route.Route]) bool { return c.Before == nil && c.After == nil })
}
