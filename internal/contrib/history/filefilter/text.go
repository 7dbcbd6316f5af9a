package filefilter

import (
	"bytes"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/linescan"
	"example.com/recount/internal/source/notebook"
	"example.com/recount/internal/text"
)

// SizeLimit is the size above which a file is excluded as TooLarge.
func SizeLimit(file string) int64 {
	if notebook.Is(file) {
		return MaxNotebookBytes
	}
	return MaxFileBytes
}

// Text returns the lines that count in a file: its content as UTF-8, or a
// notebook's cells as a script. A binary file is left as it is.
func Text(file string, content []byte) []byte {
	if classify.IsBinary(content) {
		return content
	}
	content = text.DecodeSource(content)
	if notebook.Is(file) {
		return notebook.Script(content)
	}
	return content
}

// KindOf is classify.Path, except that a text file among templates, such as the
// body of an email, is part of the product and not its documentation.
func KindOf(file string) classify.Kind {
	kind := classify.Path(file)
	if kind == classify.Docs && strings.HasSuffix(file, ".txt") && strings.Contains("/"+file, "/templates/") {
		return classify.Source
	}
	return kind
}

// Scanner returns the comment scanner for the Text of a file.
func Scanner(file string) *linescan.Scanner {
	kind := KindOf(file)
	switch {
	case kind == classify.Docs:
		return linescan.For(lang.Named("Markdown"))
	case kind == classify.Source && strings.HasSuffix(file, ".txt"):
		return linescan.For(lang.Named("Template"))
	}
	return linescan.For(lang.ForComments(file))
}

// WithoutComments returns the lines of a Text with comments and docstrings taken out.
func WithoutComments(file string, content []byte) []string {
	scanner := Scanner(file).Dialect(content)
	var lines []string
	var state linescan.State
	var code []byte
	for line := range bytes.Lines(content) {
		code = code[:0]
		state = scanner.Scan(line, state, &code).State
		lines = append(lines, string(bytes.TrimRight(code, " \t\r\n")))
	}
	return lines
}
