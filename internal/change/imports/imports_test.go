package imports

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/syntax"
)

type memoryStore map[string]string

func (m memoryStore) Read(file string) []byte               { return []byte(m[file]) }
func (m memoryStore) List(string) (files, folders []string) { return nil, nil }
func (m memoryStore) Paths() []string                       { return slices.Sorted(maps.Keys(m)) }

func resolverOf(store memoryStore) *Resolver {
	r := NewResolver(store)
	for file := range store {
		r.AddFile(file, true)
	}
	return r
}

func TestImportsAreResolvedToFiles(t *testing.T) {
	store := memoryStore{
		"go.mod":             "module example.com/shop\n",
		"tsconfig.base.json": `{"compilerOptions": {"paths": {"@db/*": ["web/db/*"], "@ui": ["web/ui"],},}} // ours`,
		"web/tsconfig.json":  `{"extends": "../tsconfig.base"}`,
		"loop/tsconfig.json": `{"extends": ["./tsconfig.json", "./tsconfig.json"], "compilerOptions": {"baseUrl": "."}}`,
		"php/composer.json":  `{"autoload": {"psr-4": {"Acme\\Shop\\": "src/"}}}`,
	}
	for file := range strings.FieldsSeq(`web/db/pool.ts web/db/user.model.ts web/ui/index.tsx web/ui/a.css
		loop/lib/a.ts app/__init__.py app/db/__init__.py app/db/pool.py app/json.py php/src/Cart.php
		core/src/main/java/com/shop/db/Repo.java cs/Shop.Data/Repos/Carts.cs
		src/lib.rs src/db.rs src/db/pool.rs include/cart.h include/cart.c lib/shop/cart.rb`) {
		store[file] = ""
	}
	r := resolverOf(store)
	for _, line := range []string{
		"web/ui/page.ts ../db/pool -> web/db/pool.ts",
		"web/ui/page.ts ../db/pool.js -> web/db/pool.ts",
		"web/ui/page.ts ../db/user.model -> web/db/user.model.ts",
		"web/ui/page.ts ./a.css?inline -> web/ui/a.css",
		"web/ui/page.ts ../built/api -> web/built/api",
		"web/ui/page.ts @db/pool -> web/db/pool.ts",
		"web/db/pool.ts @ui -> web/ui/index.tsx",
		"web/ui/page.ts react ->",
		"web/ui/page.ts ../../../outside ->",
		"loop/b.ts lib/a -> loop/lib/a.ts",
		"app/views.py app.db.pool -> app/db/pool.py",
		"app/views.py app.db pool Session -> app/db/pool.py app/db/__init__.py",
		"app/db/pool.py .. json -> app/json.py",
		"app/views.py json ->",
		"cmd/main.go example.com/shop/db -> db",
		"cmd/main.go example.com/shopping ->",
		`php/src/Web/Page.php Acme\Shop\Cart -> php/src/Cart.php`,
		"web/src/main/java/com/shop/ui/Page.java com.shop.db.Repo.find -> core/src/main/java/com/shop/db/Repo.java",
		"web/src/main/java/com/shop/ui/Page.java com.shop.db.* -> core/src/main/java/com/shop/db",
		"web/src/main/java/com/shop/ui/Page.java java.util.List ->",
		"cs/Shop.Web/Page.cs Shop.Data.Repos -> cs/Shop.Data/Repos",
		"src/lib.rs crate::db::pool::Pool -> src/db/pool.rs",
		"src/lib.rs crate::db::Error -> src/db.rs",
		"src/db/pool.rs super::Error -> src/db.rs",
		"main.c cart.h -> include/cart.h",
		"bin/run.rb shop/cart -> lib/shop/cart.rb",
	} {
		question, want, _ := strings.Cut(line, "->")
		words := strings.Fields(question)
		var got []string
		for _, target := range r.Resolve(words[0], syntax.Import{Path: words[1], Names: words[2:]}) {
			got = append(got, target.Path)
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %v", line, got)
		}
	}
}

func FuzzResolve(f *testing.F) {
	f.Add(`{"extends": "./tsconfig", "compilerOptions": {"paths": {"@/*": ["../*"]}}}`, "@/a")
	f.Add(`{"autoload": {"psr-4": {"": [""]}}}`, `A\B`)
	f.Fuzz(func(_ *testing.T, config, name string) {
		r := resolverOf(memoryStore{"tsconfig.json": config, "composer.json": config, "src/a/b.ts": ""})
		for _, file := range []string{"a.ts", "a.php", "src/a.rs", "a.py", "a.go", "a/b/C.java", "a.c"} {
			r.Resolve(file, syntax.Import{Path: name, Names: []string{name}})
		}
	})
}
