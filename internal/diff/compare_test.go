package diff

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/recount/internal/git/gittest"
)

func sourceLike(random *rand.Rand, count, variety int) []string {
	lines := make([]string, count)
	for i := range lines {
		indent := strings.Repeat([]string{"  ", "\t"}[random.IntN(2)], random.IntN(3))
		choices := []string{"", "}", "return", fmt.Sprintf("call(argument, %d)", random.IntN(variety))}
		lines[i] = indent + choices[min(3, random.IntN(7))] + "\n"
	}
	return lines
}

func TestCompareAgreesWithGit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	repo := gittest.New(t)
	const cases = 300
	var before, after [cases]string
	for i := range cases {
		size, edits := 1+random.IntN(150), 1+random.IntN(8)
		if i%50 == 0 {
			size, edits = 4000, 400 // costly enough for the heuristics
		}
		lines := sourceLike(random, size, 1+size*(i%3))
		before[i] = strings.Join(lines, "")
		for range edits {
			at, from := random.IntN(len(lines)+1), random.IntN(len(lines)+1)
			added := slices.Concat(sourceLike(random, random.IntN(9), 1000), lines[from:min(len(lines), from+random.IntN(5))])
			lines = slices.Replace(lines, at, min(len(lines), at+random.IntN(5)), added...)
		}
		after[i] = strings.Join(lines, "")
		repo.Write(fmt.Sprintf("%03d", i), before[i])
	}
	repo.Commit("before")
	for i := range cases {
		repo.Write(fmt.Sprintf("%03d", i), after[i])
	}
	header := regexp.MustCompile(`^@@ -(\d+),?(\d*) \+(\d+),?(\d*) @@`)
	span := func(startText, countText string) (int32, int32) {
		start, _ := strconv.Atoi(startText)
		count, err := strconv.Atoi(countText)
		if err != nil {
			count = 1
		}
		return int32(start - min(count, 1)), int32(count)
	}
	var want [cases][]Edit
	file := 0
	for line := range strings.SplitSeq(repo.Git("diff", "-w", "-U0", "--indent-heuristic"), "\n") {
		if name, ok := strings.CutPrefix(line, "+++ b/"); ok {
			file, _ = strconv.Atoi(name)
		} else if found := header.FindStringSubmatch(line); found != nil {
			var edit Edit
			edit.OldStart, edit.OldLines = span(found[1], found[2])
			edit.NewStart, edit.NewLines = span(found[3], found[4])
			want[file] = append(want[file], edit)
		}
	}
	for i := range cases {
		old := NewBlob([]byte(before[i]), nil)
		if got := Compare(old, NewBlob([]byte(after[i]), old)); !slices.Equal(got, want[i]) {
			t.Fatalf("case %d:\n got %v\nwant %v", i, got, want[i])
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("a\nb\n\nthe same long line of text\nc", "b\n a\nthe same long line of text\ncd\n")
	f.Fuzz(func(t *testing.T, before, after string) {
		old := NewBlob([]byte(before), nil)
		changed, alone := NewBlob([]byte(after), old), NewBlob([]byte(after), nil)
		if !slices.Equal(changed.Hashes, alone.Hashes) || !slices.Equal(changed.starts, alone.starts) ||
			!slices.Equal(changed.exact, alone.exact) {
			t.Fatal("a similar blob changed the lines")
		}
		var oldCounted, counted Blob
		oldCounted.ResetForCount([]byte(before), nil)
		counted.ResetForCount([]byte(after), &oldCounted)
		if !slices.Equal(counted.exact, alone.exact) || CountAdded(&oldCounted, &counted) != CountAdded(old, alone) {
			t.Fatal("blobs that are only for counting give another count")
		}
		patched := slices.Clone(old.Hashes)
		for _, edit := range slices.Backward(Compare(old, changed)) {
			added := changed.Hashes[edit.NewStart : edit.NewStart+edit.NewLines]
			patched = slices.Replace(patched, int(edit.OldStart), int(edit.OldStart+edit.OldLines), added...)
		}
		if !slices.Equal(patched, changed.Hashes) {
			t.Fatal("the edits do not give the new blob")
		}
	})
}
