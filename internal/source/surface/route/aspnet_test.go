package route_test

import (
	"testing"

	"example.com/recount/internal/source/surface"
)

var aspnetShop = surface.Files{
	"Web/Program.cs": `var app = WebApplication.Create();
		app.MapControllerRoute(name: "areas", pattern: "{area:exists}/{controller}/{action}");
		app.MapDefaultControllerRoute();`,
	"Web/Base.cs": `[Authorize, Route(Names.Api + "/[controller]")]
		public abstract class ShopController : ControllerBase {
		[HttpDelete("{id:int}")] public void Delete(int id) {} }`,
	"Web/Names.cs": `static class Names { public const string Api = "api"; }`,
	"Web/JarsController.cs": `namespace Shop; public class JarsController : ShopController {
		[HttpGet, AllowAnonymous] public int All() => 1;
		[HttpPut, HttpPost, Route("[action]")] public int FillAsync() => 1;
		[HttpGet("~/health"), Authorize(Roles = "ops")] public int Health() => 1;
		[NonAction] public void Helper() {}
		private void Hidden() {} }`,
	"Web/HomeController.cs": `public class HomeController : Controller { public int Index() => 1; }`,
	"Web/StockController.cs": `[Area("Staff")] class StockController : Controller {
		[HttpPost] public int Add() => 1; }`,
	"Web/LidsController.cs": `[V2Route("lids")] class LidsController { [HttpGet] public int All() => 1; }`,
	"Web/V2RouteAttribute.cs": `class V2RouteAttribute : RouteAttribute {
		public V2RouteAttribute(string name) : base($"v2/{name}") {} }`,
	"Web/Pages/Cart/Index.cshtml":    "@page \"{id:int}\"\n<p></p>",
	"Web/Pages/Cart/Index.cshtml.cs": `[Authorize] class IndexModel : PageModel { public void OnPostAsync() {} }`,
	"Game/PlayerController.cs":       `public class PlayerController : MonoBehaviour { public void Jump() {} }`,
}

var aspnetMinimal = surface.Files{
	"Program.cs": `var app = WebApplication.CreateBuilder().Build();
		var api = app.MapGroup("/api").RequireAuthorization();
		api.MapGroup("jars").MapJars();
		app.MapMethods("/ping", new[] { "GET", "HEAD" }, [Authorize] () => 1);`,
	"Jars.cs": `static class Jars { public static RouteGroupBuilder MapJars(this RouteGroupBuilder group) {
		group.MapGet("/", () => 1).WithName("all").AllowAnonymous();
		group.MapPost("/{id:guid}", Fill);
		return group; }
		[Authorize("fill")] static int Fill() => 1; }`,
}

func TestAspnetControllersAndPages(t *testing.T) {
	expectRoutes(t, routesIn(t, "aspnet", aspnetShop),
		"GET /api/Jars", "PUT /api/Jars/Fill Authorize", "POST /api/Jars/Fill Authorize",
		"DELETE /api/Jars/{id} Authorize", `GET /health Authorize, Authorize(Roles = "ops")`,
		"ANY /Home/Index/{id}", "POST /Staff/Stock/Add", "GET /v2/lids",
		"GET /Cart/{id} Authorize", "POST /Cart/{id} Authorize")
}

func TestAspnetMinimalAPI(t *testing.T) {
	expectRoutes(t, routesIn(t, "aspnet", aspnetMinimal), "GET /api/jars", "GET /ping Authorize",
		"HEAD /ping Authorize", `POST /api/jars/{id} RequireAuthorization, Authorize("fill")`)
}

func TestAspnetFollowsAConstantIntoAMinimalAPI(t *testing.T) {
	files := surface.Files{
		"Program.cs": `app.MapGet(Paths.Ping, () => 1);`,
		"Paths.cs":   `class Paths { public const string Ping = "ping"; }`,
	}
	expectRoutes(t, editProject(t, files, "Paths.cs", "ping", "pong").lines, "- GET /ping", "+ GET /pong")
}

func TestAspnetFollowsAChangeToOtherFiles(t *testing.T) {
	expectRoutes(t, editProject(t, aspnetMinimal, "Program.cs", ".RequireAuthorization()", "").lines,
		`- POST /api/jars/{id} RequireAuthorization, Authorize("fill")`, `+ POST /api/jars/{id} Authorize("fill")`)
	expectRoutes(t, editProject(t, aspnetMinimal, "Jars.cs", `"/"`, `"/all"`).lines,
		"- GET /api/jars", "+ GET /api/jars/all")
	expectRoutes(t, editProject(t, aspnetShop, "Web/Base.cs", "HttpDelete", "HttpPatch").lines,
		"- DELETE /api/Jars/{id} Authorize", "+ PATCH /api/Jars/{id} Authorize")
	expectRoutes(t, editProject(t, aspnetShop, "Web/V2RouteAttribute.cs", "v2/", "v3/").lines,
		"- GET /v2/lids", "+ GET /v3/lids")
	expectRoutes(t, editProject(t, aspnetShop, "Web/Program.cs", "Route();", "Route().RequireAuthorization();").lines,
		"- ANY /Home/Index/{id}", "+ ANY /Home/Index/{id} RequireAuthorization",
		"- POST /Staff/Stock/Add", "+ POST /Staff/Stock/Add RequireAuthorization",
		"- GET /v2/lids", "+ GET /v2/lids RequireAuthorization",
		"- PUT /api/Jars/Fill Authorize", "+ PUT /api/Jars/Fill RequireAuthorization, Authorize",
		"- POST /api/Jars/Fill Authorize", "+ POST /api/Jars/Fill RequireAuthorization, Authorize",
		"- DELETE /api/Jars/{id} Authorize", "+ DELETE /api/Jars/{id} RequireAuthorization, Authorize",
		`- GET /health Authorize, Authorize(Roles = "ops")`,
		`+ GET /health RequireAuthorization, Authorize, Authorize(Roles = "ops")`)
}
