package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"plain":      "guía 😀\n",
		"UTF-8 mark": "\xef\xbb\xbfguía 😀\n",
		"UTF-16LE":   "\xff\xfeg\x00u\x00\xed\x00a\x00 \x00\x3d\xd8\x00\xde\n\x00",
		"UTF-16BE":   "\xfe\xff\x00g\x00u\x00\xed\x00a\x00 \xd8\x3d\xde\x00\x00\n",
	} {
		if got := string(Decode([]byte(saved))); got != "guía 😀\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestDecodeDetectsOlderEncodings(t *testing.T) {
	for saved, want := range map[string]string{
		"name\nJos\xe9 O\x92Neil\n":                               "name\nJosé O’Neil\n",
		"name\n\xc8\xe2\xe0\xed \xcf\xe5\xf2\xf0\xee\xe2\n":       "name\nИван Петров\n",
		"n\x00a\x00m\x00e\x00\n\x00J\x00o\x00s\x00\xe9\x00\n\x00": "name\nJosé\n",
		strings.Repeat("a\n", detectionBytes) + "\xe9":            strings.Repeat("a\n", detectionBytes) + "é",
	} {
		if got := string(Decode([]byte(saved))); got != want {
			t.Errorf("got %q, want %q", Shorten(got, 40), Shorten(want, 40))
		}
	}
	if got := Valid("gu\xeda\n😀\n"); got != "guía\n😀\n" {
		t.Errorf("lines of two encodings became %q", got)
	}
}

func TestEscaping(t *testing.T) {
	for _, c := range []struct {
		escape   func(string) string
		in, want string
	}{
		{Printable, "a\x1b[31mred\x1b[0m\x07\u009b\u202e\r\n\tb", "ared\n\tb"},
		{Printable, "\x1b]0;title\x07after", "after"},
		{Printable, "\x1b]never ends", "]never ends"},
		{OneLine, " a\n b\rc ", "a b c"},
		{Markdown, "snake_case stays, 1 < 2", "snake_case stays, 1 < 2"},
		{Markdown, "![x](y) <img> *a* _b_ `c` |", "!\\[x\\](y) \\<img> \\*a\\* \\_b\\_ \\`c\\` \\|"},
		{Markdown, "# title", `\# title`},
		{Markdown, "12. item", `12\. item`},
		{Markdown, "/close", `\/close`},
		{Markdown, "cut [...]", "cut [...]"},
		{Markdown, "[...]: http://example.com", `\[...]: http://example.com`},
		{Code, "a`b", "`` a`b ``"},
		{CodeCell, "a|b", "`a\\|b`"},
		{Cell, " =SUM(A1)", "' =SUM(A1)"},
		{Cell, "a=b", "a=b"},
	} {
		if got := c.escape(c.in); got != c.want {
			t.Errorf("%q became %q, want %q", c.in, got, c.want)
		}
	}
}

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Count(1, "file"), "1 file"},
		{Count(1200, "dependency"), "1,200 dependencies"},
		{Count(2, "person"), "2 people"},
		{Count(0, "branch"), "0 branches"},
		{Number(-123456), "-123,456"},
		{ListSome([]string{"a", "b", "c"}, 3), "a, b and c"},
		{ListSome([]string{"a", "b", "c"}, 1), "a and 2 more"},
		{Shorten("héllo", 5), "héllo"},
		{Shorten("héllo!", 5), "héll…"},
		{Nearest("Antropic", []string{"openai", "anthropic"}), "anthropic"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\x1b\x00[\x00"))
	f.Add([]byte("\x1b\x1b[m[31m\xc2\x9b"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if decoded := Decode(data); !utf8.Valid(decoded) {
			t.Errorf("decoded to invalid UTF-8: %q", decoded)
		}
		if shown := Printable(string(data)); strings.ContainsFunc(shown, IsControl) || !utf8.ValidString(shown) {
			t.Errorf("not printable: %q", shown)
		}
	})
}
