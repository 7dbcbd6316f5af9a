package document

import (
	"strings"
	"testing"
)

func sample(w Writer) string {
	w.Heading(1, Prose("Water `beds`"))
	w.Heading(2, Plain("Work"))
	w.Status(Raw("Done"), Green)
	w.Paragraph(Plain("A *star*\nand \x1b[31mred"))
	w.Item(Plain("one"), Join(Code("a.go"), Link("abc", "http://host/<c>"), Link("def", "")))
	w.Item(Plain("two"))
	w.Table(Table{Numbers: 1, Rows: [][]Inline{{Plain("Name"), Plain("Lines")}, {Code("a|b"), Plain("7")}}})
	w.Quote(Plain("first"), Plain("second"))
	w.Verbatim("```\n")
	w.Note(Plain("aside"))
	return w.String()
}

func TestWriters(t *testing.T) {
	tests := map[string]struct {
		writer Writer
		want   []string
	}{
		"markdown": {&Markdown{}, []string{
			"# Water `beds`", "", "## Work", "", "Done", "", `A \*star\* and red`, "",
			"- one", "  - `a.go` [abc](<http://host/%3Cc%3E>) def", "- two", "",
			"| Name | Lines |", "|---|--:|", "| `a\\|b` | 7 |", "",
			"> first  ", "> second", "", "````", "```", "````", "", "_aside_",
		}},
		"text": {&Text{}, []string{
			"Water `beds`", "============", "", "Work", "----", "", "Done", "", "A *star* and red", "",
			"  - one", "      a.go  abc  def", "  - two", "", "Name  Lines", "a|b       7", "",
			"  > first", "  > second", "", "```", "", "aside",
		}},
		"terminal": {NewTerminal(80, false), []string{
			"", "Water beds", "", "Work", "  Done", "  A *star* and red",
			"  • one", "      a.go  abc  def", "  • two", "  Name   Lines", "  a|b        7",
			"  │ first", "  │ second", "  ```", "", "  aside", "",
		}},
	}
	for name, test := range tests {
		want := strings.Join(test.want, "\n") + "\n"
		if got := sample(test.writer); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestLogKeepsUsersTextInert(t *testing.T) {
	var log Log
	log.Line(Plain("::error::one\n::error::two").In(Red))
	log.Linef("%s", "##[group]\x1b[2J")
	log.Block("  ", "::warning::three")
	log.Table("", [][]string{{"::notice::four", "x"}})
	lines := strings.Split(strings.TrimSpace(log.String()), "\n")
	if len(lines) != 4 {
		t.Fatalf("got %q, want four lines", lines)
	}
	for _, line := range lines {
		isCommand := strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[")
		if isCommand || strings.Contains(line, "\x1b") {
			t.Errorf("a log would act on %q", line)
		}
	}
}

func TestProseKeepsTextAsText(t *testing.T) {
	for in, want := range map[string]string{
		"a `<b>` <b> ![x](y)": "a `<b>` \\<b> !\\[x\\](y)",
		"odd ` <i>":           "odd \\` \\<i>",
		"`a``<b>`":            "`a`\\<b>",
		"\\`<b>`":             "\\\\`<b>`",
	} {
		if got := Prose(in).Markdown(); got != want {
			t.Errorf("%q became %q, want %q", in, got, want)
		}
	}
}
