package summary

import (
	"io"

	"example.com/recount/internal/report/document"
)

var markdownFormat = Format{Name: "markdown", Write: writeMarkdown}

func writeMarkdown(w io.Writer, r *Report, _ Destination) error {
	_, err := io.WriteString(w, Markdown(r))
	return err
}

// Markdown renders the report. Nothing that users or a model wrote takes
// effect as markup, apart from names in code spans.
func Markdown(r *Report) string {
	// With stars for bullets, no line of a report looks like a line of a diff.
	return r.render(&document.Markdown{Bullet: "*"})
}
