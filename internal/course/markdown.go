package course

import (
	"io"

	"example.com/recount/internal/contrib/render"
	"example.com/recount/internal/report/document"
)

// WriteMarkdown writes the report on every team, after an overview if there are several.
func (r *Report) WriteMarkdown(w io.Writer) error {
	var out document.Markdown
	if !r.OneTeam() {
		out.Heading(1, document.Plain("Needs attention"))
		for _, line := range r.concernLines() {
			out.Item(document.Plain(line))
		}
		out.Heading(1, document.Plain("Balance of work"))
		out.Table(document.Table{Rows: document.PlainRows(r.balanceRows()), Numbers: 2})
		out.Paragraph(document.Raw(balanceNote))
		r.writeSprintLines(&out)
	}
	render.Full(&out, r.forRender())
	_, err := io.WriteString(w, out.String())
	return err
}
