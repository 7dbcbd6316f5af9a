package route

import (
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
)

func TestGraphJoinsPrefixesAndGuards(t *testing.T) {
	var g Graph
	app, api, loose := g.Router("app"), g.Router("api"), g.Router("loose")
	app.IsApplication = true
	api.Prefix, api.Guards = "/own", []string{"login"}
	api.Routes = []Route{{Method: "GET", Path: "plots/", Guards: []string{"login", "owner"}}}
	loose.Routes = []Route{{Method: "GET", Path: "/x"}}
	app.Mount(Mount{Child: api, Prefix: "/v1/"})
	app.Mount(Mount{Child: api, Prefix: "/v2", ReplacesPrefix: true, Guards: []string{"beta"}})
	api.Mount(Mount{Child: api, Prefix: "/cycle"})
	var got []string
	for _, r := range g.Routes(surface.NewRevision(t.Context(), surface.Files{}, nil)) {
		got = append(got, r.Name()+" "+strings.Join(r.Guards, ","))
	}
	want := []string{"GET /v1/own/plots/ login,owner", "GET /v2/plots/ beta,login,owner", "GET {?}/x "}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEditInsideAHandlerDoesNotAffectRoutes(t *testing.T) {
	f := Framework{Words: []string{".route("}}
	outline := func(source string) string { return f.outline(surface.NewFile(t.Context(), "a.py", []byte(source))) }
	const source = "@app.route('/a')\ndef a():\n    return 1\n"
	if outline(source) != outline(strings.Replace(source, "return 1", "return 2", 1)) {
		t.Error("a handler's body is part of the outline")
	}
	if outline(source) == outline("@login\n"+source) {
		t.Error("a decorator is not part of the outline")
	}
}
