package route_test

import (
	"testing"

	"example.com/recount/internal/source/surface"
)

var flaskProject = surface.Files{
	"shop/__init__.py": `from flask import Flask
from . import jars, config
from .api import api
def create_app():
    app = Flask(__name__)
    register(app)
    return app
def register(application):
    application.register_blueprint(jars.pages, url_prefix=config.PREFIX + "/jars")
    api.init_app(application)
    application.add_url_rule("/lids/<int:lid>", view_func=staff(Lid.as_view("lid")))
class Lid(MethodView):
    decorators = [login_required]
    def get(self, lid): pass
    @owner
    def delete(self, lid): pass
`,
	"shop/config.py": `PREFIX = "/v1"`,
	"shop/jars.py": `import flask
pages = flask.Blueprint("jars", __name__, url_prefix="/replaced")
inner = flask.Blueprint("inner", __name__, url_prefix="/inner")
pages.register_blueprint(inner)
@inner.before_request
def check(): pass
@not_in_force
@pages.route("/<path:name>", methods=("GET", "post"))
@role(
    'cook',
)
def jar(name): cache.get("/no")
@inner.put("/")
def put(): pass
`,
	"shop/api.py": `from flask_restx import Api, Resource
api = Api(prefix="/api")
spoons = api.namespace("spoons")
@spoons.route("/")
class Spoons(Resource):
    method_decorators = {"post": [token]}
    @spoons.doc("list")
    def get(self): pass
    def post(self): pass
api.add_resource(Spoons, "/a")
`,
}

func TestFlask(t *testing.T) {
	expectRoutes(t, routesIn(t, "flask", flaskProject),
		`GET /v1/jars/{name} role("cook")`, `POST /v1/jars/{name} role("cook")`, "PUT /v1/jars/inner/ check",
		"GET /lids/{lid} staff, login_required", "DELETE /lids/{lid} staff, login_required, owner",
		"GET /api/spoons/", "POST /api/spoons/ token", "GET /api/a", "POST /api/a token")
}

var fastAPIProject = surface.Files{
	"backend/app/main.py": `from fastapi import FastAPI, Depends
from app.routers import jars, lids
from app.config import get_settings
app = FastAPI()
settings = get_settings()
for name, router in {"jars": jars.router, "lids": lids.router}.items():
    app.include_router(router, prefix=f"{settings.root}/{name}")
app.include_router(library.router(), prefix="/auth", dependencies=[Depends(limit)])
`,
	"backend/app/config.py": `class Settings(BaseSettings):
    root: str = "/api"
def get_settings(): return Settings()
`,
	"backend/app/deps.py": `def user(t = Depends(token)): pass
User = Annotated[dict, Depends(user)]
`,
	"backend/app/routers/jars.py": `from fastapi import APIRouter
from ..deps import *
router = APIRouter()
@router.get("/{name:path}")
async def jar(name: str, who: User): pass
@router.api_route(path="", methods=["PUT"], dependencies=[Security(scope)])
def put(): pass
loose = APIRouter(prefix="/loose")
@loose.post(computed())
def post(): pass
`,
	"backend/app/routers/lids.py": `from fastapi import APIRouter
class Private(APIRouter):
    def __init__(self): super().__init__(dependencies=[Depends(staff)])
router = Private()
router.add_api_route("/", lids)
`,
}

func TestFastAPI(t *testing.T) {
	expectRoutes(t, routesIn(t, "fastapi", fastAPIProject),
		"GET /api/jars/{name} Depends(user), Depends(token)", "PUT /api/jars Security(scope)",
		"GET /api/lids/ Depends(staff)", "POST {?}/loose/{?}", "ANY /auth/{*} Depends(limit)")
	expectRoutes(t, routesIn(t, "flask", fastAPIProject))
}

var djangoProject = surface.Files{
	"web/settings.py": `ROOT_URLCONF = "web.urls"
REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}
`,
	"web/urls.py": `from django.contrib import admin
from django.urls import path, include
from shop.api import router
urlpatterns = [path("admin/", admin.site.urls), path("shop/", include("shop.addresses"))]
urlpatterns += [path("api/", include(router.urls))]
`,
	"shop/addresses.py": `from django.urls import path, re_path, include
from . import views
extra = [re_path(r"^lids/(?P<lid>\d+)/$", staff(views.Lid.as_view()))]
urlpatterns = [path("jars/<int:jar>/", views.jar), path("more/", include(extra))]
urlpatterns.append(path("weigh", views.weigh))
`,
	"shop/views.py": `from django.contrib.auth.mixins import LoginRequiredMixin
from django.views import generic
@login_required
def jar(request): pass
@require_POST
def weigh(request): pass
@method_decorator(owner, name="post")
class Lid(LoginRequiredMixin, generic.UpdateView): pass
`,
	"shop/api.py": `from rest_framework import routers, viewsets, permissions
class Spoons(viewsets.ReadOnlyModelViewSet):
    lookup_field = "slug"
    @action(detail=True, methods=["post"], permission_classes=[permissions.IsAdminUser])
    def polish(self, request): pass
router = routers.SimpleRouter()
router.register(r"spoons", Spoons)
`,
}

func TestDjango(t *testing.T) {
	expectRoutes(t, routesIn(t, "django", djangoProject),
		"ANY /admin/{*}", "ANY /shop/jars/{jar}/ login_required", "POST /shop/weigh",
		"GET /shop/more/lids/{lid}/ staff, LoginRequiredMixin",
		"POST /shop/more/lids/{lid}/ staff, owner, LoginRequiredMixin",
		"GET /api/spoons/ IsAuthenticated", "GET /api/spoons/{slug}/ IsAuthenticated",
		"POST /api/spoons/{slug}/polish/ IsAdminUser")
}

// fuzzProject puts the fuzzer's text in place of each of a project's files in turn.
func fuzzProject(f *testing.F, framework string, project surface.Files) {
	for path, content := range project {
		f.Add(path, content)
	}
	f.Fuzz(func(t *testing.T, path, content string) {
		files := surface.Files{}
		for known, original := range project {
			files[known] = original
			if known == path {
				files[known] = content
			}
		}
		routesIn(t, framework, files)
	})
}

func FuzzFlask(f *testing.F)   { fuzzProject(f, "flask", flaskProject) }
func FuzzFastAPI(f *testing.F) { fuzzProject(f, "fastapi", fastAPIProject) }
func FuzzDjango(f *testing.F)  { fuzzProject(f, "django", djangoProject) }

func TestPythonNamesThatReferToEachOther(t *testing.T) {
	expectRoutes(t, routesIn(t, "flask", surface.Files{
		"a.py": "from flask import Flask\nfrom b import *\nfrom b import P\n" +
			"app = Flask()\n@app.route(P + Q)\ndef f(): pass",
		"b.py": "from a import *\nfrom a import P",
	}), "GET {?}{?}")
}

func TestFlaskHelperThatAddsRoutes(t *testing.T) {
	expectRoutes(t, routesIn(t, "flask", surface.Files{"app.py": `from flask import Flask
def add(target, rules, view):
    for rule in rules:
        target.add_url_rule(rule, view_func=view)
app = Flask()
add(app, ["/a", "/b"], first)
add(app, rules=["/c"], view=login(second))
`}), "GET /a", "GET /b", "GET /c login")
}

func TestDjangoDefaultsAndExemptions(t *testing.T) {
	expectRoutes(t, routesIn(t, "django", surface.Files{
		"settings.py": `ROOT_URLCONF = "urls"
BASE = os.getenv("BASE", "/shop/").lstrip("/")
MIDDLEWARE = ["a.GZipMiddleware", "b.LoginRequiredMiddleware"]
`,
		"urls.py": `from django.conf import settings
version = "v1/"
if other():
    version = other()
urlpatterns = [path("jars", jars), path("open", login_not_required(lids))]
urlpatterns = [path(settings.BASE + version, include(urlpatterns))]
`}), "ANY /shop/v1/jars LoginRequiredMiddleware", "ANY /shop/v1/open")
}

func TestFastAPIRouterPassedFromAFileWithoutRoutes(t *testing.T) {
	expectRoutes(t, routesIn(t, "fastapi", surface.Files{
		"main.py":  "from jars import router\nfrom setup import build\napp = build(router=router)",
		"setup.py": "from fastapi import FastAPI\ndef build(router):\n  app = FastAPI()\n  app.include_router(router)",
		"jars.py":  "from fastapi import APIRouter\nrouter = APIRouter()\n@router.get('/jars')\ndef jars(): pass",
	}), "GET /jars")
}

func TestFastAPIRouterMadeTwiceHasAnUnknownPrefix(t *testing.T) {
	expectRoutes(t, routesIn(t, "fastapi", surface.Files{"main.py": `from fastapi import FastAPI, APIRouter
def crud(prefix):
    router = APIRouter(prefix=prefix)
    @router.websocket("/live")
    def live(): pass
    return router
app = FastAPI()
app.include_router(crud("/jars"))
app.include_router(crud("/lids"))
`}), "WEBSOCKET {?}/live")
}

func TestPythonPrefixFromAFunctionWithSeveralResults(t *testing.T) {
	expectRoutes(t, routesIn(t, "fastapi", surface.Files{"main.py": `from fastapi import FastAPI
def base():
    if unset: return ""
    return "/" + name
def version():
    if old: return "/v1"
    return "/v2"
app = FastAPI()
app.add_api_route(base() + "/jars", jars)
app.add_api_route(version() + "/lids", lids)
`}), "GET /jars", "GET {?}/lids")
}
