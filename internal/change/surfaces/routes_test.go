package surfaces

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
)

// routeChanges edits a project, and words each changed route as "BEFORE -> AFTER", and each gap.
func routeChanges(t *testing.T, before surface.Files, edit *strings.Replacer) []string {
	t.Helper()
	after := maps.Clone(before)
	comparison := NewComparison([]string{RouteType})
	for path, old := range before {
		after[path] = edit.Replace(old)
		if after[path] == old {
			continue
		}
		var body string
		for line := range strings.Lines(old) {
			if edit.Replace(line) != line {
				body += "-" + line
			}
		}
		comparison.ReadFile(ChangedFile{
			Diff:   &diff.File{Path: path, Hunks: []diff.Hunk{{Body: []byte(body)}}},
			Before: surface.NewFile(t.Context(), path, []byte(old)),
			After:  surface.NewFile(t.Context(), path, []byte(after[path])),
		})
	}
	word := func(r *route.Route) string {
		if r == nil {
			return "none"
		}
		return strings.Join(append([]string{r.Name()}, r.Guards...), " ")
	}
	old := surface.NewRevision(t.Context(), before, nil)
	changes := comparison.Finish(old, surface.NewRevision(t.Context(), after, old))
	var lines []string
	for _, c := range changes.Routes {
		lines = append(lines, word(c.Before)+" -> "+word(c.After))
	}
	for _, gap := range changes.Gaps[RouteType] {
		lines = append(lines, "gap in "+gap.File)
	}
	return lines
}

func TestRouteChanges(t *testing.T) {
	project := surface.Files{
		"shop/urls.py":  "urlpatterns = [\n  path('jars/<jar>/', views.jars),\n  path('lids/', views.lids),\n]\n",
		"shop/views.py": "@login_required\ndef jars(request):\n    return 1\n",
		"api/config.py": "ROOT = '/v1'\n",
		"api/main.py": "from fastapi import FastAPI, APIRouter\nfrom config import ROOT\napp = FastAPI()\n" +
			"r = APIRouter()\napp.include_router(r, prefix=ROOT)\n@r.get('/cups')\ndef cups(): pass\n",
		"table.go": "package main\nimport \"net/http\"\nvar pages = []string{\"/about\"}\n" +
			"func main() { for _, page := range pages { http.Handle(page, show) } }\n",
		"keys.py": "from flask import Flask\napp = Flask()\n@app.get('/k')\n@api_key('plum jam')\ndef k(): pass\n",
		"koa.js":  "const Router = require('@koa/router')\nrouter.get('/forks', forks)\nconst size = 3\n",
	}
	for name, c := range map[string]struct{ edit, want []string }{
		"guard in another file": {
			[]string{"@login_required\n", ""},
			[]string{"ANY /jars/{jar}/ login_required -> ANY /jars/{jar}/"},
		},
		"removal":           {[]string{"path('lids/', views.lids),", ""}, []string{"ANY /lids/ -> none"}},
		"new path":          {[]string{"'lids/'", "'tops/'"}, []string{"ANY /lids/ -> ANY /tops/"}},
		"prefix's constant": {[]string{"/v1", "/v2"}, []string{"GET /v1/cups -> GET /v2/cups"}},
		"parameter and handler": {
			[]string{"<jar>/', views.jars", "<id>/', views.other"},
			[]string{"ANY /jars/{jar}/ login_required -> ANY /jars/{id}/"},
		},
		"unmounted router": {
			[]string{"app.include_router(r, prefix=ROOT)", ""},
			[]string{"GET /v1/cups -> none", "none -> GET {?}/cups", "gap in api/main.py"},
		},
		"table of routes": {[]string{"/about", "/help"}, []string{"gap in table.go"}},
		"secret in a guard": {
			[]string{"@api_key('plum jam')\n", ""},
			[]string{`GET /k api_key("` + secret.MaskValue("password", "plum jam") + `") -> GET /k`},
		},
		"handler's body":               {[]string{"return 1", "return 2"}, nil},
		"route of an unread framework": {[]string{"/forks", "/knives"}, []string{"gap in koa.js"}},
		"other line beside it":         {[]string{"size = 3", "size = 4"}, nil},
	} {
		if got := routeChanges(t, project, strings.NewReplacer(c.edit...)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
