package linediff

import (
	"slices"
	"testing"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/linescan"
)

func newChange(file, old, changed string) *Change {
	scanner := linescan.For(lang.ForComments(file))
	var before, after Version
	before.Reset([]byte(old), scanner, nil)
	after.Reset([]byte(changed), scanner, &before)
	return &Change{Path: file, Version: &after, Sources: []Source{{&before, after.EditsFrom(&before)}}}
}

func TestWrappedLineIsReformatted(t *testing.T) {
	result := new(Comparer).Compare(newChange("a.js", "f(a, b)\n", "f(\n  a,\n  b\n)\ng()\n"))
	var kinds []Kind
	for _, line := range result.Added {
		kinds = append(kinds, line.Kind)
	}
	if want := []Kind{Reformatted, Reformatted, Reformatted, Reformatted, Written}; !slices.Equal(kinds, want) {
		t.Errorf("kinds are %v, want %v", kinds, want)
	}
	if !slices.Equal(result.Reformatted, []LineMapping{{0, 0}}) {
		t.Errorf("mappings are %v", result.Reformatted)
	}
}

func TestJoinedLinesHaveTheKeyOfOneLine(t *testing.T) {
	var joined Joined
	for _, line := range new(Comparer).Compare(newChange("a.js", "", "load(\n  'a',\n  b\n)\n")).Added {
		joined.Add(line)
	}
	whole := new(Comparer).Compare(newChange("a.js", "", `load("a", b);`)).Added[0]
	if joined != (Joined{whole.Key, int(whole.Size), int(whole.Weight)}) {
		t.Errorf("joined %+v, whole %+v", joined, whole)
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("a.html", "<script>\nf(a, b) /* c\n*/\n", "<script>\nf(\na,\nb)\n*/\n")
	f.Add("a.c", "x = a + b * C\nf(a, 'b')\n", "x = (a + b) * c;\nf('b,')\n")
	f.Add("a.py", "total = 1.0\nf(total)\n", "sum = 1.\nf(sum)\n")
	f.Fuzz(func(t *testing.T, file, old, changed string) {
		change := newChange(file, old, changed)
		change.Ignored = true
		result := new(Comparer).Compare(change)
		if len(change.Version.scan) != int(result.Length) {
			t.Fatal("lines were lost")
		}
		mappings := slices.Concat(result.Reformatted, result.Similar)
		for _, rename := range result.Renames {
			mappings = append(mappings, rename.LineMapping)
		}
		for _, mapping := range mappings {
			if mapping.Old >= change.Sources[0].Version.Len() || mapping.New >= result.Length {
				t.Fatalf("%v is outside the file", mapping)
			}
		}
	})
}
