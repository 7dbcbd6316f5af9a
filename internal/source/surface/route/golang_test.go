package route_test

import (
	"testing"

	"example.com/recount/internal/source/surface"
)

func TestNetHTTP(t *testing.T) {
	expectRoutes(t, routesIn(t, "go", surface.Files{"main.go": `package main
import "net/http"
type server struct{ mux *http.ServeMux }
func (s *server) routes() { s.mux.HandleFunc("GET /jars/{rest...}", login(s.jars)) }
func api() http.Handler {
	mux := http.NewServeMux()
	mux.Handle(http.MethodPost+" /lids/{$}", handleLids(db))
	return token(mux)
}
func main() {
	s := &server{mux: http.NewServeMux()}
	s.routes()
	s.mux.Handle("/api/", http.StripPrefix("/api", api()))
	http.HandleFunc("/health", func(w http.ResponseWriter, r *http.Request) { r.Header.Get("/no") })
	http.ListenAndServe(":80", logged(s.mux))
}`}), "GET /jars/{rest} logged, login", "POST /api/lids/ logged, token", "ANY /health")
}

var chiProject = surface.Files{
	"go.mod":         "module example.com/shop\n",
	"paths/paths.go": "package paths\nconst API = \"/api\"",
	"main.go": `package main
import (
	"github.com/go-chi/chi/v5"
	"example.com/shop/jars"
	"example.com/shop/lids"
	"example.com/shop/paths"
)
func main() {
	r := chi.NewRouter()
	r.Route(paths.API, func(r chi.Router) {
		r.Use(login)
		r.Mount("/jars", jars.NewHandler().Routes())
		r.Route("/lids", lids.Routes)
	})
	r.With(limit).Post("/login", signIn)
	r.Get("/open", open)
}`,
	"jars/jars.go": `package jars
import "github.com/go-chi/chi/v5"
func (h *Handler) Routes() chi.Router {
	r := chi.NewRouter()
	r.Get("/{jar:[0-9]{4}}", h.jar)
	return r
}`,
	"lids/lids.go": `package lids
import "github.com/go-chi/chi/v5"
func Routes(r chi.Router) { r.Method("PUT", "/*", put) }
func Unused(r chi.Router) { r.Get("/x", x) }`,
}

func TestChi(t *testing.T) {
	expectRoutes(t, routesIn(t, "go", chiProject),
		"GET /api/jars/{jar} login", "PUT /api/lids/{*} login", "POST /login limit", "GET /open", "GET {?}/x")
}

var ginProject = surface.Files{"main.go": `package main
import "github.com/gin-gonic/gin"
func protect(g *gin.RouterGroup) { g.Use(Login()) }
func jars(g *gin.RouterGroup) { g.DELETE("/:jar/*rest", owner, remove) }
func main() {
	r := gin.Default()
	v1 := r.Group("/v1")
	v1.GET("/before", open)
	protect(v1)
	jars(v1.Group("jars", limit))
	r.Group("/other").Use(beta).Any("", other)
	r.Match([]string{"GET", "PUT"}, "/both", both)
}`}

func TestGin(t *testing.T) {
	expectRoutes(t, routesIn(t, "go", ginProject), "GET /v1/before", "ANY /other beta", "GET /both", "PUT /both",
		"DELETE /v1/jars/{jar}/{rest} Login(), limit, owner")
}

func FuzzChi(f *testing.F) { fuzzProject(f, "go", chiProject) }
func FuzzGin(f *testing.F) { fuzzProject(f, "go", ginProject) }
