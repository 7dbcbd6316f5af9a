package route_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
)

func TestExpressFollowsRoutersThroughCommonJS(t *testing.T) {
	expectRoutes(t, routesIn(t, "express", surface.Files{
		"app.js": `const express = require('express');
const { prefix } = require('./config');
const app = express();
app.get('/health', (req, res) => res.end());
app.get('port');
app.use('/api/admin', requireAdmin);
app.use(prefix, login, require('./routes'));
require('./pages')(app);
app.use((error, req, res, next) => {});
app.all(['/a', '/b/:id(\\d+)?'], last);`,
		"config.js": `module.exports = { prefix: process.env.PREFIX || '/api' };`,
		"pages.js":  `module.exports = function (site) { site.get('/about', show); };`,
		"routes/index.js": `const router = require('express').Router();
[{ path: '/plots', route: require('./plots') }].forEach(({ path, route }) => router.use(path, route));
router.delete('/admin/users/:id', remove);
module.exports = router;`,
		"routes/plots.js": `const { Router } = require('express');
const plots = module.exports = new Router();
const checks = [owner, role("gardener",)];
plots.get('/', list);
plots.use(audit);
plots.route('/:plot').all(load).get(show).put(checks, update);`,
	}),
		"GET /health", "GET /about", "ANY /a", "ANY /b/{id?}",
		"DELETE /api/admin/users/{id} requireAdmin, login",
		"GET /api/plots login",
		"GET /api/plots/{plot} login, audit, load",
		`PUT /api/plots/{plot} login, audit, load, owner, role("gardener")`)
}

func TestExpressFollowsTypeScriptModulesAndClasses(t *testing.T) {
	expectRoutes(t, routesIn(t, "express", surface.Files{
		"src/server.ts": `import App from '@/app';
import { PlotRoutes } from './routes/index.js';
new App([new PlotRoutes()]).listen();`,
		"src/app.ts": `import express from 'express';
import seeds from './routes/seeds';
export default class App {
  app: express.Application;
  constructor(routes: Routes[]) { this.app = express(); this.mount(routes); }
  private mount(routes: Routes[]) {
    for (const r of routes) { this.app.use('/v1', r.router); }
    this.app.use(Path.Seeds, seeds({ db }));
  }
}
enum Path { Seeds = '/seeds' }`,
		"src/routes/index.ts": `export * from './plots';`,
		"src/routes/plots.ts": "import { Router } from 'express';\n" +
			"export class PlotRoutes {\n path = '/plots';\n router = Router();\n" +
			" constructor() { this.router.post(`${this.path}/:id`, auth.required, this.update); }\n}",
		"src/routes/seeds.ts": `import * as express from 'express';
export default ({ db }) => express.Router().get('/files/*name', send).get('/page{/:n}', page);`,
	}), "POST /v1/plots/{id} auth.required", "GET /seeds/files/{*name}", "GET /seeds/page/{n?}")
}

func TestExpressMarksPrefixesThatItCannotWorkOut(t *testing.T) {
	expectRoutes(t, routesIn(t, "express", surface.Files{
		"app.js": `import express from 'express';
const app = express();
const admin = express.Router().get('/users', list);
app.use(settings.adminPath, admin);
for (const file of readdirSync('routes')) { load(file); }`,
		"routes/a.js": `import { Router } from 'express'; export default Router().get('/a', a);`,
		"routes/b.js": `export default (app) => { app.post('/b', login, b); };`,
	}), "GET {?}/users", "GET {?}/a", "POST /b login")
}

func TestExpressIgnoresClientsAndOtherFrameworks(t *testing.T) {
	expectRoutes(t, routesIn(t, "express", surface.Files{
		"app.js": `const app = require('express')();
const api = axios.create();
app.get('/real', async (req, res) => { await api.post('/remote', req.body); cache.get('/key', fallback); });`,
		"client.js": `export const load = (http) => http.get('/plots', { params });`,
		"edge.js":   `import { Hono } from 'hono'; export const add = (app) => app.get('/edge', show);`,
	}), "GET /real")
}

func TestExpressLeavesSecretsAndSchemasOutOfGuards(t *testing.T) {
	expectRoutes(t, routesIn(t, "express", surface.Files{"app.js": `const app = require('express')();
app.use(cookieParser('tulip'), session({ secret: 'tulip' }), basicAuth({ users: { admin: 'tulip' } }));
app.get('/', validate({ name: Joi.string() }), auth({ required: true }), (req, res, next) => next(), show);`,
	}), "GET / cookieParser(...), session(...), basicAuth(...), validate(...), auth({required: true}), inline function")
}

func TestExpressSaysWhenCodeIsTooDeep(t *testing.T) {
	source := "const app = require('express')(); x = " + strings.Repeat("[", 500) + strings.Repeat("]", 500)
	revision := surface.NewRevision(t.Context(), surface.Files{"app.js": source}, nil)
	readChanged("express", revision, "app.js")
	if gaps := revision.Gaps(); len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "limit") {
		t.Errorf("gaps: %v", gaps)
	}
}

func FuzzJavaScriptRoutes(f *testing.F) {
	f.Add(`const a = require('express')(); a.use('/x', a); function f() { f(); } a.get('/:y', f());`)
	f.Add(`import '@nestjs/common'; export * from './route'; @Controller() class A extends A { @Get() a() {} }`)
	f.Add(`const r = [{ path: 'a' }]; r.push({ children: r }); RouterModule.register(r); export const GET = a(GET);`)
	f.Add(`export const config = { matcher: ['/((?!a|(b)).*)', '/:c*', '/(?!'] };`)
	f.Fuzz(func(t *testing.T, source string) {
		files := surface.Files{"app/route.ts": source, "middleware.ts": source, "next.config.js": source}
		for _, framework := range []string{"express", "nestjs", "nextjs"} {
			for _, line := range routesIn(t, framework, files) {
				if !strings.Contains(line, " /") && !strings.Contains(line, " "+route.UnknownPrefix) {
					t.Errorf("%s has no whole path", line)
				}
			}
		}
	})
}
