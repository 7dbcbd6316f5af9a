// Package document writes reports for people. Callers pass users' text as it
// is, and each writer escapes it for its own medium.
//
// Markdown, Text and Terminal are Writers, so one template can serve them all.
// Log is for line-by-line output that editors and CI logs read.
package document

// Writer lays out a document, one block after another.
type Writer interface {
	// Heading starts a section. Level 1 is the title, and 3 is the deepest.
	Heading(level int, title Inline)
	Paragraph(content Inline)
	// Note is an aside about the report itself.
	Note(content Inline)
	// Status is a verdict in one line, which what follows it explains.
	Status(content Inline, tone Tone)
	// Item is an entry of a list. Each detail gets an unwrapped line beneath it.
	Item(content Inline, details ...Inline)
	// Quote shows somebody's words with their line breaks.
	Quote(lines ...Inline)
	Table(table Table)
	// Verbatim shows lines with their spacing.
	Verbatim(lines string)
	// String returns the document so far.
	String() string
}
