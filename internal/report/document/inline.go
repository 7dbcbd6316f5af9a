package document

import (
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// Inline is the content of one paragraph, item or cell. Nil is empty.
type Inline []span

type span struct {
	kind spanKind
	text string
	url  string
	tone Tone
}

type spanKind int

const (
	plainSpan spanKind = iota
	proseSpan
	codeSpan
	linkSpan
	rawSpan
)

// Plain is text that shows as written, on one line and without outer spaces.
func Plain(s string) Inline {
	return Inline{{kind: plainSpan, text: s}}
}

// Prose is like Plain, except that names in backticks show as code.
func Prose(s string) Inline {
	return Inline{{kind: proseSpan, text: s}}
}

// Code is a path, an identifier or other literal text.
func Code(s string) Inline {
	return Inline{{kind: codeSpan, text: s}}
}

// Link shows only its label if url is empty or the medium has no links. It is
// set off from what precedes it by a gap.
func Link(label, url string) Inline {
	return Inline{{kind: linkSpan, text: label, url: url}}
}

// Raw is written with no escaping or trimming. It is for the program's own
// words and punctuation, never for users' text.
func Raw(s string) Inline {
	return Inline{{kind: rawSpan, text: s}}
}

// Join puts parts one after another, with nothing between them.
func Join(parts ...Inline) Inline {
	return slices.Concat(parts...)
}

// In returns the content in a tone, which shows where there is colour.
func (content Inline) In(tone Tone) Inline {
	toned := slices.Clone(content)
	for i := range toned {
		toned[i].tone = tone
	}
	return toned
}

// render joins what format makes of each span.
func (content Inline) render(format func(span) string) string {
	var out strings.Builder
	for _, s := range content {
		out.WriteString(format(s))
	}
	return out.String()
}

// unstyled is the content on one line, with no markup or colour.
func (content Inline) unstyled() string {
	return content.render(span.unstyled)
}

func (s span) unstyled() string {
	switch s.kind {
	case rawSpan:
		return s.text
	case codeSpan:
		return strings.ReplaceAll(text.Printable(s.text), "\n", " ")
	case linkSpan:
		return "  " + text.OneLine(s.text)
	}
	return text.OneLine(s.text)
}

// renderProse puts s on one line. It formats the names in backticks with one
// function and the rest with another.
func renderProse(s string, plain, name func(string) string) string {
	parts := strings.Split(text.OneLine(s), "`")
	if len(parts)%2 == 0 {
		// The last backtick opens nothing, so it is ordinary text.
		last := len(parts) - 1
		parts = append(parts[:last-1], parts[last-1]+"`"+parts[last])
	}
	var out strings.Builder
	pending := ""
	for i, part := range parts {
		isName := i%2 == 1 && strings.TrimSpace(part) != ""
		// Two code spans with nothing between them would run together in Markdown.
		touchesName := i > 1 && pending == ""
		if !isName || touchesName {
			pending += part
			continue
		}
		out.WriteString(plain(pending) + name(part))
		pending = ""
	}
	return out.String() + plain(pending)
}
