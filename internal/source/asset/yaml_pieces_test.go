package asset

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

var yamlInPieces = []string{
	"a:\n  one: 1\n  two:\n  - x\n  - y: 1\n    z: 22\n  - - p1\n    - q1\n" +
		"  three: |+\n    k: v\n    - text\n\nb: 22\nc: 33\n",
	"base: &base\n  one: 1\n  two: 2\nuse:\n  <<: *base\n  two: 3\n  four: 4\n  five: *base\n  four: 5\nlast: *base\n",
	"- name: a\n  text: plain, that\n    - goes on\n  more: \"quoted, [and\n  k: on\"\n" +
		"- &item\n  k1: v\n  k2: w\n- *item\n",
	"list:\n  [1, 'it''s, so', \"b\\\", c\", {k: v, l: [2, 3,], m}, # no, ]\n" +
		"   x: [4, 5, 6], &n [7, 8], *n]\nnext: {a: 1, a: 2}\n",
	"{\n  \"a\": {\"b\": [1, 2, 3], \"c\": null},\n  \"d\": [[1, 2], [3, 4], {\"e\": 1, \"f\": 2}]\n}\n",
	"%YAML 1.2\n---\na: &x 1\nb: *x\n---\n# nothing\n---\n- one\n- two\n...\n---\nc: 11\nd: 22\n---\n[1, 2, 3]\n",
	"é: ü\r\nlist:\r\n  - ä1\r\n  # note\r\n  - ö2\r\n  - !!str 3\r\n" +
		"? key\r\n: value\r\ntag: !set\r\n  a: 1\r\n  b: 2\r\n",
	"a: &x 11\nb: 22\nc: 33\n---\nd: 44\ne: 55\nf: *x\n",
	"a:\n  b: 11\n  c: [1, 2, 3,\n    4, 5, 6\n  d: 22\n  e: 33\n",
}

// requireSameInPieces compares values, lines and repeated keys with those of one piece.
func requireSameInPieces(t *testing.T, content string, size int) {
	t.Helper()
	want, wantErr := parseYAMLInPieces([]byte(content), len(content))
	got, gotErr := parseYAMLInPieces([]byte(content), size)
	if (wantErr == nil) != (gotErr == nil) || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q in pieces of %d:\n got %+v, %v\nwant %+v, %v", content, size, got, gotErr, want, wantErr)
	}
}

func TestPiecesReadAsTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, content := range yamlInPieces {
		for size := 1; size < len(content)/2; size++ {
			requireSameInPieces(t, content, size)
		}
		for range 300 {
			const signs = " \n-:,[]{}#'\"|&*!?a"
			at := random.IntN(len(content))
			edited := content[:at] + string(signs[random.IntN(len(signs))]) + content[at+random.IntN(2):]
			requireSameInPieces(t, edited, 1+random.IntN(12))
		}
	}
}

func TestPiecesStaySmall(t *testing.T) {
	for name, content := range map[string]string{
		"block":     "all:\n" + strings.Repeat("  - &a\n    name: x\n    text: |\n      a: 'b\n", 500),
		"flow":      "all:\n  [" + strings.Repeat("1,", 5000) + "]\n",
		"JSON":      "{\"all\": [\n" + strings.Repeat("  {\"name\": \"a, [b\",\n   \"n\": 1},\n", 500) + "]}\n",
		"documents": strings.Repeat("---\nname: x\n", 500),
	} {
		p := newYAMLParser([]byte(content))
		for p.offset < len(content) {
			next := p.nextPiece(100)
			if err := p.writePiece(next); err != nil || next.size > 400 {
				t.Fatalf("%s: a piece of %d bytes, %v", name, next.size, err)
			}
		}
	}
}

func TestMistakeInALaterPiece(t *testing.T) {
	entries := strings.Repeat("  - name: x\n", 200)
	mistakes := []string{"\t- a\n", "  - 'a\n", "  - \x01\n", "  - *lost\n", "  - [" + strings.Repeat("1,\n   ", 99)}
	for _, mistake := range mistakes {
		content := []byte("all:\n" + entries + mistake + entries)
		_, want := parseYAMLInPieces(content, len(content))
		if _, got := parseYAMLInPieces(content, 100); want == nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, want %v", mistake, got, want)
		}
	}
}

func TestTooManyValuesUnderOneAnchor(t *testing.T) {
	content := []byte("all: &all [" + strings.Repeat("1,", maxPieceValues) + "]")
	if _, err := parseYAMLInPieces(content, len(content)); err == nil || !strings.Contains(err.Reason, "one anchor") {
		t.Errorf("got %v", err)
	}
}

func FuzzYAMLPieces(f *testing.F) {
	for _, content := range yamlInPieces {
		f.Add(content, uint8(4))
	}
	f.Fuzz(func(t *testing.T, content string, size uint8) { requireSameInPieces(t, content, 1+int(size)) })
}
