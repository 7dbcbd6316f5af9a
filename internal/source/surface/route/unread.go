package route

import (
	"regexp"
	"slices"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/text"
)

// unreadFramework is a web framework whose routes are not read.
type unreadFramework struct {
	name, glob string
	// marks show that a file uses it, and line matches a line that may declare or guard a route.
	marks []string
	line  func() *regexp.Regexp
}

const (
	unreadScripts = "**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}"
	unreadVerbs   = `get|post|put|patch|delete`
)

var (
	unreadCall = text.LazyRegexp(`(?i)\.(` + unreadVerbs + `|all|any|route|group|mount|handle|handlefunc|` +
		`pathprefix|prefix|basepath|nest|scope|add_\w+)(<.*>)?\(\s*(["'` + "`" + `]/|$)|\.(use|route|addhook|route_layer)\(`)
	unreadAnnotation = text.LazyRegexp(`(?i)(@|#\[|\[)([\w:]+[.:])?(` + unreadVerbs +
		`|route|path|controller|rolesallowed|secured|isgranted)\b|web::(scope|resource)|\.(route|service|wrap)\(`)
	unreadStatement = text.LazyRegexp(`^\s*(` + unreadVerbs +
		`|route|resources?|namespace|scope|live|forward|pipe_through)[ (]+["':\[]`)
	unreadTable = text.LazyRegexp(`["']\^?/[^"']*["']\s*,|^\s*path:|(?i)\.(add_\w+|route)\(`)
)

// unreadPackage lists the ways in which a script imports a package.
func unreadPackage(names ...string) []string {
	var marks []string
	for _, name := range names {
		marks = append(marks, `from "`+name, `from '`+name, `require("`+name, `require('`+name)
	}
	return marks
}

var unreadFrameworks = []unreadFramework{
	{"Koa", unreadScripts, unreadPackage("koa", "@koa/router"), unreadCall},
	{"Fastify", unreadScripts, append(unreadPackage("fastify"), "fastify."), unreadCall},
	{"Hono", unreadScripts, unreadPackage("hono", "@hono/"), unreadCall},
	{"hapi", unreadScripts, unreadPackage("@hapi/hapi"), unreadTable},
	{"Elysia", unreadScripts, unreadPackage("elysia"), unreadCall},
	{"AdonisJS", unreadScripts, unreadPackage("@adonisjs/", "@ioc:Adonis"), unreadCall},
	{"Sinatra", "**/*.{rb,ru}", []string{"Sinatra::", `require "sinatra`, `require 'sinatra`}, unreadStatement},
	{"Grape", "**/*.rb", []string{"Grape::API"}, unreadStatement},
	{"Echo", "**/*.go", []string{`"github.com/labstack/echo`}, unreadCall},
	{"Fiber", "**/*.go", []string{`"github.com/gofiber/fiber`}, unreadCall},
	{"gorilla/mux", "**/*.go", []string{`"github.com/gorilla/mux"`}, unreadCall},
	{"httprouter", "**/*.go", []string{`"github.com/julienschmidt/httprouter"`}, unreadCall},
	{"Actix", "**/*.rs", []string{"actix_web"}, unreadAnnotation},
	{"Axum", "**/*.rs", []string{"axum::"}, unreadCall},
	{"Rocket", "**/*.rs", []string{"rocket::", "crate rocket"}, unreadAnnotation},
	{"Symfony", "**/*.php", []string{`Symfony\Component\Routing`}, unreadAnnotation},
	{"Slim", "**/*.php", []string{`use Slim\`}, text.LazyRegexp(`->(` + unreadVerbs + `|any|map|group)\(\s*["'\[]`)},
	{"Phoenix", "**/*.ex", []string{", :router", "Phoenix.Router", "Plug.Router"}, unreadStatement},
	{"JAX-RS", "**/*.{java,kt}", []string{"javax.ws.rs", "jakarta.ws.rs"}, unreadAnnotation},
	{"Micronaut", "**/*.{java,kt}", []string{"io.micronaut.http.annotation"}, unreadAnnotation},
	{"Ktor", "**/*.kt", []string{"io.ktor.server.routing", "io.ktor.routing"}, unreadStatement},
	{"Tornado", "**/*.py", []string{"tornado.web", "from tornado import"}, unreadTable},
	{"aiohttp", "**/*.py", []string{"from aiohttp import web", "aiohttp.web"}, unreadTable},
	{"Starlette", "**/*.py", []string{"starlette.routing"}, unreadTable},
	{"Django Ninja", "**/*.py", []string{"from ninja import"}, unreadAnnotation},
	{"Sanic", "**/*.py", []string{"from sanic import"}, unreadAnnotation},
	{"Quart", "**/*.py", []string{"from quart import"}, unreadAnnotation},
	{"Bottle", "**/*.py", []string{"from bottle import", "import bottle"}, unreadAnnotation},
	{"Litestar", "**/*.py", []string{"from litestar import"}, unreadAnnotation},
	{"Falcon", "**/*.py", []string{"import falcon"}, unreadTable},
}

// Unread names the framework, if a file uses one whose routes are not read and one of its
// changed lines looks like a route. Otherwise it returns "". The file may be nil.
func Unread(file *surface.File, changedLines func() [][]byte) string {
	if file == nil {
		return ""
	}
	for _, f := range unreadFrameworks {
		uses := surface.MatchesAny([]string{f.glob}, file.Path) && file.Contains(f.marks...)
		if uses && slices.ContainsFunc(changedLines(), f.line().Match) {
			return f.name
		}
	}
	return ""
}
