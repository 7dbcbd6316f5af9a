package asset

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// randomJSON has strings that look like entries, and uneven lines.
func randomJSON(random *rand.Rand, depth int) string {
	scalars := []string{`1`, `12`, `1.5`, `null`, `true`, `""`, `"a"`, `"\u00e9\n"`, `", 1, 12, 1, 12"`, `"]}"`}
	if depth == 0 || depth < 3 && random.IntN(3) == 0 {
		return scalars[random.IntN(len(scalars))]
	}
	isMap := random.IntN(2) == 0
	entries := make([]string, random.IntN(9))
	for i := range entries {
		entries[i] = []string{"", " ", "\n", "\r\n\n  "}[random.IntN(4)]
		if isMap {
			entries[i] += fmt.Sprintf(`"k%d":%s`, i, []string{"", "\n"}[random.IntN(2)])
		}
		entries[i] += randomJSON(random, depth-1)
	}
	if isMap {
		return "{" + strings.Join(entries, ",") + "}"
	}
	return "[" + strings.Join(entries, ",") + "\n]"
}

// editedJSON changes a byte, or drops or repeats what lies between two commas.
func editedJSON(random *rand.Rand, content string) string {
	parts := strings.SplitAfter(content, ",")
	at := random.IntN(len(parts))
	switch random.IntN(4) {
	case 0:
		parts[at] = ""
	case 1:
		parts[at] += parts[random.IntN(len(parts))]
	case 2:
		parts[at] += "\n"
	default:
		const signs = `[]{}",:1 \`
		offset := random.IntN(len(content))
		return content[:offset] + string(signs[random.IntN(len(signs))]) + content[offset+random.IntN(2):]
	}
	return strings.Join(parts, "")
}

// requireSameAsAlone compares values, lines, repeated keys and errors with those of a fresh parse.
func requireSameAsAlone(t *testing.T, runBytes int, contents ...string) {
	t.Helper()
	var versions Versions
	for _, content := range contents {
		want, wantErr := parseJSON([]byte(content))
		got, gotErr := versions.parseJSON([]byte(content), runBytes)
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotErr, wantErr) {
			t.Fatalf("%q of %q, in runs of %d:\n got %+v, %v\nwant %+v, %v",
				content, contents, runBytes, got, gotErr, want, wantErr)
		}
	}
}

func TestVersionsReadAsTheyDoAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		first := randomJSON(random, 3)
		second := editedJSON(random, first)
		requireSameAsAlone(t, 1+random.IntN(30), first, second, editedJSON(random, second+" "), first)
	}
}

func TestCopiedRunsKeepToTheNestingLimit(t *testing.T) {
	const list = "[1, [[2]], [[3]], 4]"
	requireSameAsAlone(t, 4, list, strings.Repeat("[", MaxDepth-2)+list+strings.Repeat("]", MaxDepth-2))
}

func TestLittleOfALaterVersionIsParsed(t *testing.T) {
	var catalog strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&catalog, "\"event_%d\": {\"owners\": [\"a\", \"b\"]},\n", i)
	}
	content := `{"events": {` + catalog.String() + `"last": {}}}`
	var versions Versions
	for _, dropped := range []string{"_5000\"", "_15000\""} {
		if _, err := versions.Parse([]byte(content), JSON); err != nil {
			t.Fatal(err)
		}
		content = strings.Replace(content, dropped, `_renamed`+dropped, 1)
		if short, _ := versions.last.shorten([]byte(content)); len(short) > len(content)/20 {
			t.Errorf("%d of %d bytes are left to parse", len(short), len(content))
		}
	}
}

func FuzzJSONVersions(f *testing.F) {
	f.Add(`{"a": [1, 12, 3], "b": {"c": 1, "d": 2}}`, `{"x": ", 12, 3", "a": [1, 12, 34], "b": {"c": 1, "d": 2}}`,
		uint8(3))
	f.Fuzz(func(t *testing.T, first, second string, runBytes uint8) {
		requireSameAsAlone(t, 1+int(runBytes), first, second, first)
	})
}
