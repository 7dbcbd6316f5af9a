package route_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
)

func TestLaravelReadsGroupsAndRequiredFiles(t *testing.T) {
	expectRoutes(t, routesIn(t, "laravel", surface.Files{
		"bootstrap/app.php": `<?php return Application::configure(basePath: dirname(__DIR__))->withRouting(
  web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php', apiPrefix: 'v1', health: '/up',
)->create();`,
		"routes/api.php": `<?php Route::match(['get', 'post'], 'plots/{plot:slug}', Show::class)->can('view', 'plot');`,
		"routes/web.php": `<?php
Route::view('/', 'home');
Route::prefix('admin')->middleware(['auth', Admin::class])->group(function () {
  Route::get('open', fn () => 1)->withoutMiddleware([Admin::class]);
  Route::group(['prefix' => 'deep', 'middleware' => 'verified'], function () { require __DIR__.'/deep.php'; });
});
foreach (['a', 'b'] as $page) { Route::redirect("old/$page", '/'); }`,
		"routes/deep.php":  `<?php Route::delete('/{id?}', 'Things@destroy');`,
		"routes/loose.php": `<?php Route::put('loose', 'Things@update');`,
	}),
		"GET /up", "GET / web", "ANY /old/a web", "ANY /old/b web", "PUT {?}/loose",
		"GET /v1/plots/{plot} api, can:view,plot", "POST /v1/plots/{plot} api, can:view,plot",
		"GET /admin/open web, auth", "DELETE /admin/deep/{id?} web, auth, Admin, verified")
}

func TestLaravelReadsResourcesUnderAProvider(t *testing.T) {
	expectRoutes(t, routesIn(t, "laravel", surface.Files{
		"site/app/Providers/RouteServiceProvider.php": `<?php class RouteServiceProvider {
  const PREFIX = 'rest';
  protected function mapApi() { Route::prefix(self::PREFIX)->group(base_path('routes/api.php')); }
  public function map() { $this->mapApi(); }
}`,
		"site/routes/api.php": `<?php
Route::resource('seed-boxes', Boxes::class)->only(['create', 'edit'])->middlewareFor('edit', 'auth');
Route::apiResource('plots.plants', Plants::class)->except('update', 'store')->shallow();
Route::apiResources(['admin/categories' => Categories::class], ['only' => ['update']]);
Route::resource('users', 'Users', ['only' => 'show'])->parameters(['users' => 'name']);
Route::apiSingleton('profile', Profile::class)->destroyable()->except('update');`,
	}),
		"GET /rest/seed-boxes/create", "GET /rest/seed-boxes/{seed_box}/edit auth",
		"GET /rest/plots/{plot}/plants", "GET /rest/plants/{plant}", "DELETE /rest/plants/{plant}",
		"PUT /rest/admin/categories/{category}", "PATCH /rest/admin/categories/{category}",
		"GET /rest/users/{name}", "GET /rest/profile", "DELETE /rest/profile")
}

func TestLaravelReadsAControllersOwnMiddleware(t *testing.T) {
	expectRoutes(t, routesIn(t, "laravel", surface.Files{
		"routes/web.php": `<?php use App\Http\{Plots, Seeds as S};
Route::controller(Plots::class)->group(function () { Route::get('p', 'index'); Route::post('p', 'store'); });
Route::get('s', [S::class, 'index']);
Route::post('s', [S::class, 'store']);`,
		"app/Http/Base.php": `<?php namespace App\Http;
class Base { function __construct() { $this->middleware('auth')->except('index'); } }`,
		"app/Http/Plots.php": `<?php namespace App\Http; class Plots extends Base {}`,
		"app/Other/Plots.php": `<?php namespace App\Other;
class Plots { function __construct() { $this->middleware('other'); } }`,
		"app/Http/Seeds.php": `<?php namespace App\Http; class Seeds implements HasMiddleware {
  public static function middleware(): array { return ['auth', new Middleware('log', only: ['index'])]; }
  #[Middleware('signed')] public function store() {}
}`,
	}), "GET /p web", "POST /p web, auth", "GET /s web, auth, log", "POST /s web, auth, signed")
}

func TestLaravelNamesAMacroThatItCannotRead(t *testing.T) {
	const source = `<?php Route::get('a', A::class); Route::pattern('a', 'b'); Route::crud('x');`
	files := surface.Files{"routes/web.php": source}
	revision := surface.NewRevision(t.Context(), files, nil)
	readChanged("laravel", revision, "routes/web.php")
	if gaps := revision.Gaps(); len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "Route::crud()") {
		t.Errorf("gaps: %v", gaps)
	}
}

func FuzzLaravelRoutes(f *testing.F) {
	f.Add(`Route::group([], __DIR__.'/web.php'); Route::match(); Route::resource(); Route::group();`)
	f.Add(`Route::get('a', A::class); class A extends A { const B = self::B; function boot() { $this->boot(); } }`)
	f.Fuzz(func(t *testing.T, source string) {
		files := surface.Files{"routes/web.php": "<?php " + source, "app/A.php": "<?php " + source}
		for _, line := range routesIn(t, "laravel", files) {
			if !strings.Contains(line, " /") && !strings.Contains(line, " "+route.UnknownPrefix) {
				t.Errorf("%s has no whole path", line)
			}
		}
	})
}

func TestLaravelNoticesAnEditToAControllersListOfMiddleware(t *testing.T) {
	const source = `<?php class A { public static function middleware(): array { return ['auth']; } }`
	before := surface.NewFile(t.Context(), "app/A.php", []byte(source))
	after := surface.NewFile(t.Context(), "app/A.php", []byte(strings.Replace(source, "'auth'", "", 1)))
	if !slices.ContainsFunc(route.Affected(before, after), func(f *route.Framework) bool { return f.Name == "laravel" }) {
		t.Error("the edit does not affect Laravel's routes")
	}
}
