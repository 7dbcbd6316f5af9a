package surfaces

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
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
	r.lock.Lock()
	defer r.lock.Unlock()
	if file.Unavailable != nil && route.Covers(file.Diff.Path) {
		reason := "any routes in it were not read, because the file is " + file.Unavailable.Error()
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
		current = append(current, framework.Read(after, paths)...)
	}
	changes.Routes = pair(old, current)
	return r.gaps
}
