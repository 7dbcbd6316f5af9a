package history

import (
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/diff"
)

func TestClasses(t *testing.T) {
	// Each line starts with its class: blank, comment, docs, logic, markup or style.
	for file, marked := range map[string]string{
		"a.py":      "l def f():\nc     r'''Doc\nc     more'''\nb \nl     run(\nl         '''SELECT\nl         # not a comment''')\nc # note\nl x = '#' # note",
		"a.tsx":     "c /* a\nc b */\nl const u = 'http://x' // c\nm <div\nm   id=\"a\"\nm >\nc {/* c */}\nl `a\nl // b`",
		"a.html":    "c <!-- a -->\nm <p>it's</p>\nm <script>\nc // c\nl f()\nm </script>\nm <style>\ns p {}\nm </style>\nc {# c #}",
		"a.css":     "c /* a */\ns a { background: url(//x) }\nb <<<<<<< HEAD",
		"a.sh":      "l echo $# ${#x}\nc # c",
		"a.asm":     "c ; c\nl mov r0, #1 ;c\nc #c\nc @ c",
		"a.m":       "c % c\nl b = a' * 2\nc %{\nc c\nc %}",
		"objc.m":    "l #import <a.h>\nc // c\nl % 2;",
		"a.vhd":     "c -- c\nl a <= b;",
		"a.rkt":     "l #lang racket\nc ;; c\nc #| c\nc c |#\nl (f)",
		"a.f90":     "c ! c\nl call f()",
		"a.f":       "c C c\nl       CALL F\nc * c",
		"a.pl":      "c % c\nl a :- b.\nc /* c */",
		"perl.pl":   "l use strict;\nl %h = ();\nc # c",
		"a.sql":     "c #c\nl SELECT a #> b FROM #t\nc   # c",
		"a.ejs":     "c <%# c %>\nc <% // c %>\nc <% /* c\nc c */ %>\nm <%\nc // c\nm %>\nm <a href=\"//x\">",
		"README.md": "d # Title\nb ",
	} {
		var content, want, got string
		for line := range strings.SplitSeq(marked, "\n") {
			want, content = want+line[:1], content+line[2:]+"\n"
		}
		for _, line := range languageOf(file).dialect([]byte(content)).scanAll(nil, diff.NewBlob([]byte(content), nil)) {
			got += "bcdlms"[line.class : line.class+1]
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func FuzzScanAndReformat(f *testing.F) {
	f.Add("a.html", "<script>\nf(a, b) /* c\n*/\n", "<script>\nf(\na,\nb)\n*/\n")
	f.Add("a.ipynb", `{"cells":[{"cell_type":"code","source":["x"]}]}`, "{")
	f.Fuzz(func(t *testing.T, file, old, changed string) {
		before, after := diff.NewBlob(filefilter.Text(file, []byte(old)), nil), diff.NewBlob(filefilter.Text(file, []byte(changed)), nil)
		language, edits := languageOf(file), diff.Compare(before, after)
		if scan, _ := language.rescan(nil, after, language.scanAll(nil, before), edits, true); len(scan) != after.Len() || len(WithoutComments(file, after.Content)) != after.Len() {
			t.Fatal("lines were lost")
		}
		from, to, fates := (&input{lines: before, language: language}).scanned(), (&input{lines: after, language: language}).scanned(), make([]Fate, after.Len())
		heirs := restatements(from, to, edits, fates)
		for _, found := range findSwaps(from, to, edits, heirs, fates) {
			heirs = append(heirs, found.heir)
		}
		markLiterals(file, to, freshPlaces(&change{length: int32(after.Len())}, make([]bool, after.Len())), fates)
		for _, pair := range guessHeirs(before, after, edits, heirs) {
			if int(pair.before) >= before.Len() || int(pair.after) >= after.Len() {
				t.Fatalf("%v is outside the file", pair)
			}
		}
	})
}

func FuzzDecodeGraph(f *testing.F) {
	g := newGraph()
	g.add(&Commit{ID: "a", Authored: -1, changes: []change{{path: g.intern("p"), fresh: []freshLine{{key: 7}}, sources: []source{{edits: make([]diff.Edit, 1)}}}}})
	f.Add(g.encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if first, ok := decodeGraph(data); ok {
			if second, ok := decodeGraph(first.encode()); !ok || !slices.Equal(first.encode(), second.encode()) {
				t.Error("a graph does not survive being stored")
			}
		}
	})
}
