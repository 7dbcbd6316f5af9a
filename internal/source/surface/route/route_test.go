package route_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"

	// Each of these registers its frameworks.
	_ "example.com/recount/internal/source/surface/route/controllers"
	_ "example.com/recount/internal/source/surface/route/golang"
	_ "example.com/recount/internal/source/surface/route/javascript"
	_ "example.com/recount/internal/source/surface/route/php"
	_ "example.com/recount/internal/source/surface/route/python"
	_ "example.com/recount/internal/source/surface/route/ruby"
)

// routesIn reads a whole project, and words each route as "GET /path guard, guard".
func routesIn(t *testing.T, framework string, files surface.Files) []string {
	t.Helper()
	revision := surface.NewRevision(t.Context(), files, nil)
	return describe(readChanged(framework, revision, slices.Sorted(maps.Keys(files))...))
}

// readChanged reads a framework's routes as if the files were new.
func readChanged(name string, revision *surface.Revision, paths ...string) []route.Route {
	var framework *route.Framework
	var changed []string
	for _, path := range paths {
		for _, affected := range route.Affected(nil, revision.File(path)) {
			if affected.Name == name {
				framework, changed = affected, append(changed, path)
			}
		}
	}
	if framework == nil {
		return nil
	}
	return framework.Read(revision, changed)
}

func describe(routes []route.Route) []string {
	var lines []string
	for _, r := range routes {
		lines = append(lines, strings.TrimSpace(r.Name()+" "+strings.Join(r.Guards, ", ")))
	}
	slices.Sort(lines)
	return lines
}

func expectRoutes(t *testing.T, got []string, want ...string) {
	t.Helper()
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
