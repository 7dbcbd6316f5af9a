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
		fmt.Fprintf(&out, "--- %s\n", patchName("a/", edit.Path, edit.Before))
		fmt.Fprintf(&out, "+++ %s\n", patchName("b/", edit.Path, edit.After))
		writeHunk(&out, edit)
	}
	return out.String()
}

func writeHunk(out *strings.Builder, edit Edit) {
	before := slices.Collect(strings.Lines(string(edit.Before)))
	after := slices.Collect(strings.Lines(string(edit.After)))
	shorter := min(len(before), len(after))
	// head and tail count the lines that both versions start and end with.
	head, tail := 0, 0
	for head < shorter && before[head] == after[head] {
		head++
	}
	for tail < shorter-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	beforeEnd := len(before) - tail
	afterEnd := len(after) - tail
	start := max(0, head-contextLines)
	trailing := min(tail, contextLines)

	fmt.Fprintf(out, "@@ -%s +%s @@\n", hunkRange(start, beforeEnd+trailing), hunkRange(start, afterEnd+trailing))
	writeLines(out, " ", before[start:head])
	writeLines(out, "-", before[head:beforeEnd])
	writeLines(out, "+", after[head:afterEnd])
	writeLines(out, " ", after[afterEnd:afterEnd+trailing])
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
