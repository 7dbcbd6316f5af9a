package syntax

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/source/lang"
)

var update = flag.Bool("update", false, "rewrite testdata/*.want")

func mustParse(t *testing.T, path, src string) *File {
	t.Helper()
	file, err := Parse(t.Context(), path, []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func outline(file *File, src []byte) string {
	var out strings.Builder
	mark := func(on bool, word string) string {
		if on {
			return " " + word
		}
		return ""
	}
	fmt.Fprintf(&out, "%s package=%q complexity=%d tags=%d\n", file.Language, file.Package, file.Complexity, file.HTMLTags)
	for _, i := range file.Imports {
		fmt.Fprintf(&out, "%d import %s%s\n", i.Line, i.Path, mark(i.Names != nil, fmt.Sprint(i.Names)))
	}
	for _, c := range file.Constants {
		fmt.Fprintf(&out, "%d constant %s = %s%s\n", c.Line, c.Name, c.Value, mark(c.Public, "(public)"))
	}
	for _, s := range file.Symbols {
		var params []struct{ name, typeName, value string }
		for _, p := range s.Params {
			params = append(params, struct{ name, typeName, value string }{p.Name, p.Type, p.Default})
		}
		fmt.Fprintf(&out, "%d-%d %s %s c=%d%s%s%s | %s%s\n", s.StartLine, s.EndLine, s.Kind, s.Name, s.Complexity,
			mark(s.Public, "public"), mark(s.Deprecated, "deprecated"), mark(s.Test, "test"), s.Signature,
			mark(s.Params != nil, fmt.Sprintf("| %q", params)))
	}
	for _, c := range file.Comments {
		text := bytes.ReplaceAll(src[c.Start:c.End], []byte("\r"), nil)
		fmt.Fprintf(&out, "%d-%d comment %q\n", c.StartLine, c.EndLine, text)
	}
	return out.String()
}

func samples(t testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*")
	sources := map[string][]byte{}
	for _, path := range paths {
		if src, err := os.ReadFile(path); err == nil && Supported(path) {
			sources[filepath.ToSlash(path)] = src
		}
	}
	if len(sources) == 0 {
		t.Fatal("no samples")
	}
	return sources
}

func TestSamples(t *testing.T) {
	for path, src := range samples(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			file := mustParse(t, path, string(src))
			got := outline(file, src)
			if *update {
				if err := os.WriteFile(path+".want", []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, _ := os.ReadFile(path + ".want"); got != string(want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			windows := "\ufeff" + strings.ReplaceAll(string(src), "\n", "\r\n")
			saved := mustParse(t, path, windows)
			if other := outline(saved, []byte(windows)); other != got {
				t.Fatalf("with a BOM and CRLF:\n%s", other)
			}
			for i, symbol := range saved.Symbols {
				if symbol.Hash != file.Symbols[i].Hash {
					t.Errorf("CRLF changes the hash of %s", symbol.Name)
				}
			}
		})
	}
}

func TestEachGrammarHasARecordAndASample(t *testing.T) {
	sampled := map[string]bool{}
	for path := range samples(t) {
		sampled[lang.Of(path).Name] = true
	}
	for name := range grammars {
		if !sampled[name] {
			t.Errorf("%s needs a record in package lang, and a file in testdata", name)
		}
	}
}

func TestHashes(t *testing.T) {
	for _, c := range []struct {
		name, path, before, after string
		sameHash, sameNameless    bool
	}{
		{"layout", "a.py", "def f(a, b):\n  return 'x'",
			"def f(\n  a,\n  b,  # why\n):\n  \"\"\"Doc.\"\"\"\n  return \"x\"", true, true},
		{"semicolons", "a.js", "const f = () => { go(); };", "const f = () => {\n  go()\n}", true, true},
		{"rename", "a.py", "def f(n):\n  return f(n-1)", "def g(n):\n  return g(n-1)", false, true},
		{"indentation", "a.py", "def f():\n  if a:\n    b()\n    c()", "def f():\n  if a:\n    b()\n  c()", false, false},
		{"tuple", "a.py", "def f():\n  return (a,)", "def f():\n  return (a)", false, false},
		{"string", "a.go", `func f() { g("a b") }`, `func f() { g("a  b") }`, false, false},
		{"decorator", "a.py", "@get('/a')\ndef f(): pass", "@get('/b')\ndef f(): pass", false, false},
		{"member", "A.java", "class A { int f() { return 1; } }", "class A { int f() { return 2; } }", true, false},
		{"field", "A.java", "class A { int a; }", "class A { long a; }", false, false},
		{"class rename", "A.java", "class A { A() {} }", "class B { B() {} }", false, true},
		{"nested", "a.js", "function f() { function g() { a() } }", "function f() { function g() { b() } }", false, false},
		{"test title", "a.test.js", `it("a", () => go())`, `it("b", () => go())`, false, true},
	} {
		before := mustParse(t, c.path, c.before).Symbols[0]
		after := mustParse(t, c.path, c.after).Symbols[0]
		if same := before.Hash == after.Hash; same != c.sameHash {
			t.Errorf("%s: same Hash = %t", c.name, same)
		}
		if same := before.NamelessHash == after.NamelessHash; same != c.sameNameless {
			t.Errorf("%s: same NamelessHash = %t", c.name, same)
		}
	}
}

func TestNamesAloneMakeNoTestOutsideTestFiles(t *testing.T) {
	if symbol := mustParse(t, "app.py", "def test_client(): pass").Symbols[0]; symbol.Test || !symbol.Public {
		t.Errorf("got %+v", symbol)
	}
}

func TestShellsOtherThanBashAreNotParsed(t *testing.T) {
	for path, want := range map[string]bool{"a.sh": true, "a.bats": true, "a.fish": false, "a.ZSH": false} {
		if Supported(path) != want {
			t.Errorf("Supported(%q) = %t", path, !want)
		}
	}
}

func TestPythonAll(t *testing.T) {
	symbols := mustParse(t, "a.py", "__all__ = ['A']\nclass A:\n  def m(self): pass\ndef b(): pass").Symbols
	if !symbols[0].Public || !symbols[1].Public || symbols[2].Public {
		t.Errorf("got %+v", symbols)
	}
}

func TestLimits(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, unsupported := Parse(t.Context(), "a.css", nil)
	_, large := Parse(t.Context(), "a.py", make([]byte, MaxBytes+1))
	_, deep := Parse(t.Context(), "a.js", []byte(strings.Repeat("[", MaxDepth+1)+strings.Repeat("]", MaxDepth+1)))
	long := bytes.Repeat([]byte("var a = 1\n"), 100000)
	_, slow := parseAs(t.Context(), "Go", "a.go", long, onlyOutline, time.Microsecond)
	_, stopped := Parse(cancelled, "a.py", []byte("a = 1"))
	for want, got := range map[error]error{
		ErrUnsupported:   unsupported,
		ErrTooLarge:      large,
		ErrTooDeep:       deep,
		ErrTooSlow:       slow,
		context.Canceled: stopped,
	} {
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestScanComments(t *testing.T) {
	for path, c := range map[string][2]string{
		"a.css":  {"a { b: url(//c) } /* d\ne */ f", "a { b: url(//c) } \n f"},
		"a.sql":  {"select '--a' -- b\r\n", "select '--a' \r\n"},
		"a.fish": {"echo $# \"a # b\" # it's c\n", "echo $# \"a # b\" \n"},
		"a.py":   {"def f():\n  '''doc'''\n  a = '''# b'''", "def f():\n  \n  a = '''# b'''"},
		"a.vue":  {"<!-- a --><p>it's // b</p><script>// c\n</script>", "<p>it's // b</p><script>\n</script>"},
		"a.rs":   {"fn f<'a>() {} // b", "fn f<'a>() {} "},
		"a.what": {"# a", "# a"},
	} {
		if got := StripComments([]byte(c[0]), scanComments(path, []byte(c[0]))); string(got) != c[1] {
			t.Errorf("%s: got %q, want %q", path, got, c[1])
		}
	}
}

func FuzzParse(f *testing.F) {
	for path, src := range samples(f) {
		f.Add(path, src)
		f.Add(path, src[:len(src)/2])
		f.Add(path, []byte{})
	}
	f.Fuzz(func(t *testing.T, path string, src []byte) {
		lines := bytes.Count(src, []byte("\n"))
		for _, comments := range [][]Comment{Comments(t.Context(), path, src), scanComments(path, src)} {
			if got := bytes.Count(StripComments(src, comments), []byte("\n")); got != lines {
				t.Errorf("%d lines became %d", lines, got)
			}
		}
	})
}

func TestRouteHandlersAreNamedByTheirRoute(t *testing.T) {
	const src = `router.post("/login", auth, asyncHandler(async (req) => { if (req) go() }))`
	symbols := mustParse(t, "routes.js", src).Symbols
	if len(symbols) != 1 || symbols[0].Name != "POST /login" || symbols[0].Complexity != 2 {
		t.Errorf("got %+v", symbols)
	}
}

func TestPythonClassIsDeprecatedOnlyAsAWhole(t *testing.T) {
	for src, want := range map[string]bool{
		"class A:\n  '''.. deprecated:: 2'''":                                  true,
		"class A:\n  def __init__(self):\n    warn('old', DeprecationWarning)": true,
		"class A:\n  def old(self):\n    warn('old', DeprecationWarning)":      false,
		"class A:\n  a = 1\n  '''.. deprecated:: 2'''":                         false,
	} {
		if got := mustParse(t, "a.py", src).Symbols[0].Deprecated; got != want {
			t.Errorf("%q: deprecated = %t", src, got)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for path, src := range samples(b) {
		if ext := filepath.Ext(path); ext == ".py" || ext == ".js" {
			src = bytes.Repeat(src, 50)
			b.Run(ext[1:], func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				for b.Loop() {
					if _, err := Parse(b.Context(), path, src); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
