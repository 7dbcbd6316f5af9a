package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

func TestJSONIsInertAndLosesNothing(t *testing.T) {
	const subject = "a\x1b\u009b\u202e ##[error]"
	header := NewHeader("test")
	var out strings.Builder
	if err := JSON(&out, header); err != nil || !strings.Contains(out.String(), `"omissions": []`) {
		t.Fatalf("%v: %s", err, out.String())
	}
	header.Fail(subject, "reason")
	header.Fail(subject, "reason")
	out.Reset()
	err := JSON(&out, header)
	if err != nil || strings.ContainsAny(out.String(), "\x1b\u009b\u202e") || strings.Contains(out.String(), "##[") {
		t.Fatalf("%v: %q", err, out.String())
	}
	var back Header
	err = json.Unmarshal([]byte(out.String()), &back)
	if err != nil || back.Complete || len(back.Omissions) != 1 || back.Omissions[0].Subject != subject {
		t.Errorf("read back %+v, %v", back, err)
	}
}

func TestOmissionsAreSortedAndDistinctHoweverTheyAreAdded(t *testing.T) {
	all := []Omission{{"b", "2"}, {"a", "1"}, {"b", "1"}, {"c", "1"}, {"a", "1"}, {"b", "2"}}
	want := []Omission{{"a", "1"}, {"b", "1"}, {"b", "2"}, {"c", "1"}}
	for size := 1; size <= len(all); size++ {
		var header Header
		for some := range slices.Chunk(all, size) {
			header.Omit(some...)
		}
		if !slices.Equal(header.Omissions, want) {
			t.Errorf("%d at a time: got %v", size, header.Omissions)
		}
	}
}
