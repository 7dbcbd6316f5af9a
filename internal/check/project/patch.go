package project

import (
	"fmt"
	"slices"
	"strings"
)

const contextLines = 3

// Patch returns the edits as a unified diff that `git apply` takes. Each file
// has one hunk, since an edit adds to one place or replaces a whole file.
func Patch(edits []Edit) string {
	var out strings.Builder
	for _, edit := range edits {
		before, after := slices.Collect(strings.Lines(string(edit.Before))), slices.Collect(strings.Lines(string(edit.After)))
		head, tail := 0, 0
		for head < min(len(before), len(after)) && before[head] == after[head] {
			head++
		}
		for tail < min(len(before), len(after))-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
			tail++
		}
		start, trailing := max(0, head-contextLines), min(tail, contextLines)
		fmt.Fprintf(&out, "--- %s\n+++ %s\n@@ -%s +%s @@\n", patchName("a/", edit.Path, edit.Before), patchName("b/", edit.Path, edit.After),
			hunkRange(start, len(before)-tail+trailing), hunkRange(start, len(after)-tail+trailing))
		writeLines(&out, " ", before[start:head])
		writeLines(&out, "-", before[head:len(before)-tail])
		writeLines(&out, "+", after[head:len(after)-tail])
		writeLines(&out, " ", after[len(after)-tail:][:trailing])
	}
	return out.String()
}

func patchName(prefix, name string, content []byte) string {
	if content == nil {
		return "/dev/null"
	}
	return prefix + name
}

func hunkRange(start, end int) string {
	if start == end {
		return fmt.Sprintf("%d,0", start)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}

func writeLines(out *strings.Builder, mark string, lines []string) {
	for _, line := range lines {
		out.WriteString(mark + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
