package route_test

import (
	"testing"

	"example.com/recount/internal/source/surface"
)

const nextPage = `export default function Page() { return <p /> }`

func TestNextReadsBothRouters(t *testing.T) {
	expectRoutes(t, routesIn(t, "nextjs", surface.Files{
		"web/next.config.js":                         `module.exports = { basePath: '/shop' }`,
		"web/src/app/page.tsx":                       nextPage,
		"web/src/app/layout.tsx":                     nextPage,
		"web/src/app/(site)/docs/[[...at]]/page.tsx": nextPage,
		"web/src/app/_parts/page.tsx":                nextPage,
		"web/src/app/@modal/(.)jars/page.tsx":        nextPage,
		"web/src/app/api/jars/[id]/route.ts": `export async function GET() {}
export const PUT = withLogin(withRole('admin', async () => {}));
const handler = NextAuth(options);
export { handler as POST };
export const { DELETE } = handlers;
export const revalidate = 1;`,
		"web/src/pages/_app.tsx":          nextPage,
		"web/src/pages/about/index.tsx":   nextPage,
		"web/src/pages/api/[...rest].ts":  `function handler() {}; export default withLogin(handler)`,
		"web/src/pages/api/helpers.ts":    `export const limit = 1`,
		"other/package.json":              `{"dependencies": {"vite": "5"}}`,
		"other/src/pages/Home.tsx":        nextPage,
		"other/src/app/settings/page.tsx": nextPage,
	}),
		"GET /shop", "GET /shop/docs/{*at?}", "GET /shop/about", "ANY /shop/api/{*rest} withLogin",
		"GET /shop/api/jars/{id}", "POST /shop/api/jars/{id}", "DELETE /shop/api/jars/{id}",
		`PUT /shop/api/jars/{id} withLogin, withRole("admin")`)
}

func TestNextNeedsNoManifestForAHandler(t *testing.T) {
	files := surface.Files{"src/app/api/jars/[id]/weight/route.ts": `export async function GET() { return 1 }`}
	expectRoutes(t, routesIn(t, "nextjs", files), "GET /api/jars/{id}/weight")
}

func TestNextMiddlewareGuardsWhatItMatches(t *testing.T) {
	for matcher, want := range map[string][]string{
		`'/admin/:path*'`:            {"GET /admin middleware, auth", "GET /admin/{id} middleware, auth", "GET /login"},
		`[{ source: '/admin/:id' }]`: {"GET /admin", "GET /admin/{id} middleware, auth", "GET /login"},
		`['/((?!admin|.*\\..*).*)']`: {"GET /admin", "GET /admin/{id}", "GET /login middleware, auth"},
	} {
		middleware := `export default auth(() => {}); export const config = { matcher: ` + matcher + ` }`
		revision := surface.NewRevision(t.Context(), surface.Files{
			"package.json":            `{"dependencies": {"next": "15"}}`,
			"middleware.ts":           middleware,
			"app/admin/page.tsx":      nextPage,
			"app/admin/[id]/page.tsx": nextPage,
			"pages/login.tsx":         nextPage,
		}, nil)
		expectRoutes(t, describe(readChanged("nextjs", revision, "middleware.ts")), want...)
	}
}
