package linescan

import (
	"bytes"
	"slices"
	"testing"

	"example.com/recount/internal/source/lang"
)

func scannerOf(file, content string) *Scanner {
	return For(lang.ForComments(file)).Dialect([]byte(content))
}

func TestClasses(t *testing.T) {
	// Each line starts with its class: blank, comment, docs, logic, markup or style.
	for file, lines := range map[string][]string{
		"a.py": {
			"l def f():", "c     r'''Doc", "c     more'''", "b ", "l     run(",
			"l         '''SELECT", "l         # not a comment''')", "c # note", "l x = '#' # note",
		},
		"a.tsx": {
			"c /* a", "c b */", "l const u = 'http://x' // c", "m <div", "m   id=\"a\"",
			"m >", "c {/* c */}", "l `a", "l // b`",
		},
		"a.html": {
			"c <!-- a -->", "m <p>it's</p>", "m <script>", "c // c", "l f()",
			"m </script>", "m <style>", "s p {}", "m </style>", "c {# c #}",
		},
		"a.css":   {"c /* a */", "s a { background: url(//x) }", "b <<<<<<< HEAD"},
		"a.sh":    {"l echo $# ${#x}", "c # c"},
		"a.asm":   {"c ; c", "l mov r0, #1 ;c", "c #c", "c @ c"},
		"a.m":     {"c % c", "l b = a' * 2", "c %{", "c c", "c %}"},
		"objc.m":  {"l #import <a.h>", "c // c", "l % 2;"},
		"a.vhd":   {"c -- c", "l a <= b;"},
		"a.rkt":   {"l #lang racket", "c ;; c", "c #| c", "c c |#", "l (f)"},
		"a.f90":   {"c ! c", "l call f()"},
		"a.f":     {"c C c", "l       CALL F", "c * c"},
		"a.pl":    {"c % c", "l a :- b.", "c /* c */"},
		"perl.pl": {"l use strict;", "l %h = ();", "c # c"},
		"a.sql":   {"c #c", "l SELECT a #> b FROM #t", "c   # c"},
		"a.ejs": {
			"c <%# c %>", "c <% // c %>", "c <% /* c", "c c */ %>",
			"m <%", "c // c", "m %>", "m <a href=\"//x\">",
		},
		"README.md": {"d # Title", "b "},
	} {
		var content, want, got string
		for _, line := range lines {
			want += line[:1]
			content += line[2:] + "\n"
		}
		scanner := scannerOf(file, content)
		var scanned Line
		for line := range bytes.Lines([]byte(content)) {
			scanned = scanner.Scan(line, scanned.State, nil)
			got += string("bcdlms"[scanned.Class])
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestComments(t *testing.T) {
	for _, c := range []struct {
		file, content string
		want          []string
	}{
		{"a.c", "a /* b\n\nc */ d /* e *//* f */", []string{"/* b\n\nc */", "/* e */", "/* f */"}},
		{"a.sql", "select '--a', b #> c; # d", []string{"# d"}},
		{"a.py", "\ufeff\"\"\"a\"\"\"\nb = '''\n# c'''", []string{`"""a"""`}},
	} {
		var got []string
		for _, span := range scannerOf(c.file, c.content).Comments([]byte(c.content)) {
			got = append(got, c.content[span.Start:span.End])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.file, got, c.want)
		}
	}
}

func FuzzComments(f *testing.F) {
	f.Add("a.html", "<!-- a\n--><script>\nf(a, b) /* c\n*/\n")
	f.Add("a.tsx", "{/* a */")
	f.Fuzz(func(t *testing.T, file, content string) {
		position := 0
		for _, span := range scannerOf(file, content).Comments([]byte(content)) {
			if span.Start < position || span.End <= span.Start || span.End > len(content) {
				t.Fatalf("%v overlaps the comment before, or is outside the text", span)
			}
			position = span.End
		}
	})
}
