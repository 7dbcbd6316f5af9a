package syntax

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/linescan"
)

type span struct{ start, end int }

// markup is what a page holds. Pages are scanned, not parsed, because template
// tags defeat the grammar of HTML.
type markup struct {
	tags            int
	comments        []span
	scripts, styles []span
	// links are the values of <script src> and a style sheet's <link href>.
	links      []span
	typeScript bool
}

func parseMarkup(ctx context.Context, path string, src []byte, wanted detail) (*File, error) {
	page := scanMarkup(src)
	file := &File{}
	if len(page.scripts) > 0 {
		language := "JavaScript"
		if page.typeScript {
			language = "TypeScript"
		}
		var err error
		if file, err = parseAs(ctx, language, path, keepOnly(src, page.scripts), wanted, MaxTime); err != nil {
			return nil, err
		}
	}
	file.Language = lang.Of(path).Name
	file.HTMLTags += page.tags
	lines := indexLines(src)
	for _, link := range page.links {
		file.Imports = append(file.Imports, Import{Path: string(src[link.start:link.end]), Line: lines.at(link.start)})
	}
	for _, comment := range page.commentsOutsideScripts(src) {
		file.Comments = append(file.Comments, lines.comment(src, comment.start, comment.end))
	}
	slices.SortStableFunc(file.Imports, func(a, b Import) int { return a.Line - b.Line })
	slices.SortFunc(file.Comments, func(a, b Comment) int { return a.Start - b.Start })
	return file, nil
}

func (m *markup) commentsOutsideScripts(src []byte) []span {
	return slices.Concat(m.comments, commentsWithin(src, m.styles, linescan.For(lang.Named("CSS"))))
}

// keepOnly blanks all but the spans, so that offsets and lines stay true.
func keepOnly(src []byte, spans []span) []byte {
	kept := bytes.Repeat([]byte(" "), len(src))
	for i, c := range src {
		if c == '\n' {
			kept[i] = c
		}
	}
	for _, s := range spans {
		copy(kept[s.start:], src[s.start:s.end])
	}
	return kept
}

func scanMarkup(src []byte) markup {
	var page markup
	text := lowerASCII(src)
	for i := 0; i < len(text)-1; i++ {
		if text[i] != '<' && text[i] != '{' {
			continue
		}
		if closer := markupCommentCloser(text[i:]); closer != "" {
			end := indexFrom(text, i+2, closer)
			page.comments = append(page.comments, span{i, min(end+len(closer), len(text))})
			i = end + len(closer) - 1
		} else if text[i] == '<' && 'a' <= text[i+1] && text[i+1] <= 'z' {
			page.tags++
			if hasPrefix(text[i:], "<script", "<style", "<link") {
				i = page.readResource(text, i)
			}
		}
	}
	return page
}

func markupCommentCloser(text string) string {
	switch {
	case strings.HasPrefix(text, "<!--"):
		return "-->"
	case hasPrefix(text, "{# ", "{#-"): // without the space it is a Svelte block
		return "#}"
	case strings.HasPrefix(text, "<%#"):
		return "%>"
	case hasPrefix(text, "{{!", "{{/*"):
		return "}}"
	case strings.HasPrefix(text, "{% comment"):
		return "{% endcomment %}"
	}
	return ""
}

// readResource reads the script, style or link at start, and returns the
// offset of its last byte.
func (m *markup) readResource(text string, start int) int {
	end := indexFrom(text, start, ">")
	tag := text[start:end]
	name := words(tag)[0]
	attribute := "src="
	if name == "link" && strings.Contains(tag, "stylesheet") {
		attribute = "href="
	}
	if at := strings.Index(tag, attribute); at >= 0 {
		value := at + len(attribute) + 1
		if value < len(tag) && strings.ContainsAny(tag[value-1:value], `"'`) {
			quote := tag[value-1 : value]
			m.links = append(m.links, span{start + value, start + indexFrom(tag, value, quote)})
		}
	}
	if end == len(text) || !oneOf(name, "script", "style") || strings.HasSuffix(tag, "/") {
		return end
	}
	content := span{end + 1, indexFrom(text, end, "</"+name)}
	isJavaScript := !strings.Contains(tag, "type=") || hasWord(tag, "javascript", "module", "babel")
	switch {
	case name == "style":
		m.styles = append(m.styles, content)
	case content.start < content.end && isJavaScript:
		m.scripts = append(m.scripts, content)
		m.typeScript = m.typeScript || hasWord(tag, "ts") && strings.Contains(tag, "lang=")
	}
	return content.end
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(src []byte) string {
	lower := bytes.Clone(src)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

// indexFrom returns len(text) if wanted is not found.
func indexFrom(text string, from int, wanted string) int {
	if at := strings.Index(text[from:], wanted); at >= 0 {
		return from + at
	}
	return len(text)
}
