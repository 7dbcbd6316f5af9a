package summary

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/llmtest"
)

type files = map[string]string

// changeOf commits before and then after, where an empty content removes a file.
func changeOf(t *testing.T, before, after files) *code.Diff {
	t.Helper()
	r := gittest.New(t)
	for _, side := range []files{before, after} {
		for path, content := range side {
			r.Remove(path)
			if content != "" {
				r.Write(path, content)
			}
		}
		r.Commit("Let people reset a password")
	}
	repo := r.Open()
	span, err := repo.Range(git.RangeSpec{Commit: "HEAD"})
	if err != nil {
		t.Fatal(err)
	}
	changes, err := code.FromRange(t.Context(), repo, span, code.FullDepth)
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func summarize(t *testing.T, changes *code.Diff, model *llm.Client) *Report {
	return Summarize(t.Context(), changes, Options{SummaryWords: 150, ArchitectureWords: 100, Model: model})
}

func saying(answer string) func(llmtest.Request) llmtest.Reply {
	return func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Text: answer} }
}

func TestTestFlag(t *testing.T) {
	const twoTests = "from auth import a, b\n\ndef test_a():\n    assert a()\n\ndef test_b():\n    assert b()\n"
	before := files{
		"src/auth.py": "x = 1\n", "src/billing.py": "x = 1\n", "src/lib.rs": "fn f() {}\n",
		"tests/test_auth.py": twoTests,
	}
	for name, c := range map[string]struct {
		after files
		want  string
	}{
		"source only": {
			files{"src/auth.py": "x = 2\n"},
			"true {0 0 0 true [src/auth.py]}",
		},
		"no test": {
			files{"src/latest_news.py": "def test_x(): pass\n"},
			"true {0 0 0 true [src/latest_news.py]}",
		},
		"one area": {
			files{
				"src/auth.py": "x = 2\n", "src/billing.py": "x = 2\n",
				"tests/test_auth.py": twoTests + "\ndef test_c():\n    assert 3\n",
			},
			"false {1 0 0 true [src/billing.py]}",
		},
		"changed": {
			files{"tests/test_auth.py": strings.Replace(twoTests, "assert a", "assert not a", 1)},
			"false {0 1 0 false []}",
		},
		"file deleted": {
			files{"tests/test_auth.py": ""},
			"true {0 0 2 false []}",
		},
		"test deleted": {
			files{"tests/test_auth.py": "from auth import a\n\ndef test_a():\n    assert a()\n"},
			"true {0 0 1 false []}",
		},
		"file moved": {
			files{"tests/test_auth.py": "", "tests/test_login.py": twoTests},
			"true {0 0 0 false []}",
		},
		"inside source": {
			files{"src/lib.rs": "fn f() {}\n#[test]\nfn works() { f() }\n"},
			"false {1 0 0 true []}",
		},
		"housekeeping": {
			files{"tests/requirements.txt": "pytest\n", "tests/.gitignore": "out\n"},
			"true {0 0 0 false []}",
		},
		"comments alone": {
			files{"src/auth.py": "# why\nx = 1\n", "README.md": "Hello\n"},
			"true {0 0 0 false []}",
		},
	} {
		r := summarize(t, changeOf(t, before, c.after), nil)
		if got := fmt.Sprint(r.TestCoverageFlag, r.Tests); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestArchitectureFacts(t *testing.T) {
	r := summarize(t, changeOf(t, files{
		"shop/api.py": "TIMEOUT = 30\nAPI_TOKEN = 'abc12345'\ndef get(url, retries=1):\n    return 1\n" +
			"def old():\n    return 2\ndef gone():\n    return 3\ndef aliased():\n    return 4\n",
		"pyproject.toml": "[project]\nrequires-python = \">=3.9\"\n",
		"config/app.yml": "workers: 2\n",
	}, files{
		"shop/api.py": "import db.orders\nTIMEOUT = 60\nAPI_TOKEN = 'xyz12345'\n" +
			"def get(url, retries=3, proxy=None):\n    return 1\n" +
			"def old():\n    warnings.warn('no', DeprecationWarning)\n    return 2\naliased = deprecated(get)\n",
		"db/orders.py":             "class Orders:\n    def all(self):\n        return []\n",
		"db/migrations/0002_x.sql": "alter table t add c int;\n",
		"pyproject.toml":           "[project]\nrequires-python = \">=3.11\"\ndependencies = [\"redis>=5\"]\n",
		"config/app.yml":           "workers: 8\n",
		"Dockerfile":               "FROM scratch\n",
		".github/workflows/ci.yml": "on: push\n",
	}), nil)
	want := []string{
		"Removes 1 public name: `gone`.",
		"Changes the signature of 1 public function: `get` (gains `proxy`).",
		"Deprecates, but keeps, 2 public names: `old` and `aliased`.",
		"Changes 1 minimum runtime version: Python from `>=3.9` to `>=3.11`.",
		"Changes the database with 1 migration: `db/migrations/0002_x.sql` (adds the column `t.c`).",
		"Changes 2 built-in values: `API_TOKEN` (not shown, as it may be a secret) and `TIMEOUT` from `30` to `60`.",
		"Changes 1 setting: `workers` from `2` to `8`.",
		"Changes 1 default argument: `retries` of `get` from `1` to `3`.",
		"Adds 1 dependency: `redis` `>=5`.",
		"Adds 1 link between modules: `shop` now imports `db`.",
		"Adds 1 public name: `Orders`.",
		"Changes 1 deployment file: `Dockerfile` (new).",
		"Changes 1 CI file: `.github/workflows/ci.yml` (new).",
	}
	if !slices.Equal(r.Architecture.Facts, want) {
		t.Errorf("got:\n%s", strings.Join(r.Architecture.Facts, "\n"))
	}
	if len(strings.Fields(r.ArchitectureImpact)) > 100 || !strings.Contains(r.ArchitectureImpact, "`db` (new)") {
		t.Errorf("got %s", r.ArchitectureImpact)
	}
}

func TestFactsClaimNeitherTooMuchNorTooLittle(t *testing.T) {
	for name, c := range map[string]struct {
		before, after files
		want          string
	}{
		"secret default": {
			files{"a.py": "def f(password='abc12345'): pass\n"},
			files{"a.py": "def f(password='xyz12345'): pass\n"},
			"Changes 1 default argument: `password` of `f` (not shown, as it may be a secret).",
		},
		"shards": {
			files{"a.py": "SHARD_COUNT = 4\n"},
			files{"a.py": "SHARD_COUNT = 64\n"},
			"Changes 1 built-in value: `SHARD_COUNT` from `4` to `64`.",
		},
		"new manifest": {
			files{"requirements.txt": "django==3.2\nsix\n"},
			files{"requirements.txt": "", "pyproject.toml": "[project]\ndependencies = ['django==5.0', 'six']\n"},
			"Updates 1 dependency: `django` from `==3.2` to `==5.0`.",
		},
		"result and constant": {
			files{"a.go": "package a\nconst K = 1\nfunc F() int { return 1 }\n"},
			files{"a.go": "package a\nfunc F() (int, error) { return 1, nil }\n"},
			"Removes 1 public name: `K`. " +
				"Changes the signature of 1 public function: `F` (new result type or modifiers).",
		},
		"passed on": {
			files{"p/__init__.py": "from .m import a, b\n"},
			files{"p/__init__.py": "from .m import a\n"},
			"Removes 1 public name: `b`.",
		},
		"called beside a deprecation": {
			files{"a.py": "def f(c):\n    pass\ndef close():\n    return 1\n"},
			files{"a.py": "def f(c):\n    c.close()  # close was deprecated\n"},
			"Removes 1 public name: `close`.",
		},
		"lookup hook": {
			files{"a.py": "class Old:\n    x = 1\n"},
			files{"a.py": "def __getattr__(name):\n    if name == 'Old':\n        warn('deprecated')\n"},
			"Deprecates, but keeps, 1 public name: `Old`.",
		},
		"overload stubs": {
			files{"a.py": "def f(x=None):\n    return x\n"},
			files{"a.py": "@overload\ndef f(x): ...\ndef f(x=None):\n    return [x]\n"},
			"",
		},
		"default export": {
			files{"a.js": "export default function () { return 1 }\n"},
			files{"a.js": "export default ok && make(1)\n"},
			"",
		},
	} {
		facts := summarize(t, changeOf(t, c.before, c.after), nil).Architecture.Facts
		facts = slices.DeleteFunc(facts, func(fact string) bool { return strings.Contains(fact, "__getattr__") })
		if got := strings.Join(facts, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestValuesOfAHugeDiffAreNotQuoted(t *testing.T) {
	var padding strings.Builder
	for i := range 12_000 {
		fmt.Fprintf(&padding, "# option_%d: some value\n", i)
	}
	changes := changeOf(t,
		files{"config/big.yml": "workers: 2\n", "config/small.yml": "threads: 2\n"},
		files{"config/big.yml": "workers: 8\n" + padding.String(), "config/small.yml": "threads: 8\n"})
	r := summarize(t, changes, nil)
	page := Markdown(r)
	want := "`workers` (not shown, as its file was not searched for secrets)"
	if !strings.Contains(page, want) || !strings.Contains(page, "`threads` from `2` to `8`") || !r.Complete {
		t.Errorf("got:\n%s", page)
	}
}
