package route

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
)

// routesIn reads a whole project, and words each route as "GET /path guard, guard".
func routesIn(t *testing.T, framework string, files surface.Files) []string {
	t.Helper()
	i := slices.IndexFunc(frameworks, func(f *Framework) bool { return f.Name == framework })
	revision := surface.NewRevision(t.Context(), files, nil)
	var changed []string
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if slices.Contains(Affected(nil, revision.File(path)), frameworks[i]) {
			changed = append(changed, path)
		}
	}
	return describe(frameworks[i].Read(revision, changed))
}

func describe(routes []Route) []string {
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

func TestGraphJoinsPrefixesAndGuards(t *testing.T) {
	var g graph
	app, api, loose := g.router("app"), g.router("api"), g.router("loose")
	app.isApplication = true
	api.prefix, api.guards = "/own", []string{"login"}
	api.routes = []Route{{Method: "GET", Path: "plots/", Guards: []string{"login", "owner"}}}
	loose.routes = []Route{{Method: "GET", Path: "/x"}}
	app.mount(mount{child: api, prefix: "/v1/"})
	app.mount(mount{child: api, prefix: "/v2", replacesPrefix: true, guards: []string{"beta"}})
	api.mount(mount{child: api, prefix: "/cycle"})
	expectRoutes(t, describe(g.routes(surface.NewRevision(t.Context(), surface.Files{}, nil))),
		"GET /v1/own/plots/ login, owner", "GET /v2/plots/ beta, login, owner", "GET {?}/x")
}

func TestAnEditInsideAHandlerDoesNotAffectRoutes(t *testing.T) {
	f := Framework{words: []string{".route("}}
	outline := func(source string) string { return f.outline(surface.NewFile(t.Context(), "a.py", []byte(source))) }
	const source = "@app.route('/a')\ndef a():\n    return 1\n"
	if outline(source) != outline(strings.Replace(source, "return 1", "return 2", 1)) {
		t.Error("a handler's body is part of the outline")
	}
	if outline(source) == outline("@login\n"+source) {
		t.Error("a decorator is not part of the outline")
	}
}
