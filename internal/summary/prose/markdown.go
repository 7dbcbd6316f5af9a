package prose

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// parseMarkdown reads code blocks, # headings, code spans and links. The rest
// of Markdown is left as text on purpose: lists and underlined headings cannot
// be told from the lines of a diff, nor emphasis from __init__ or *args, nor
// HTML from List<T>.
func parseMarkdown(source []byte) ast.Node {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewCodeBlockParser(), 1),
			util.Prioritized(parser.NewATXHeadingParser(), 2),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 3),
			util.Prioritized(parser.NewParagraphParser(), 4),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1),
			util.Prioritized(parser.NewLinkParser(), 2),
		),
	).Parse(text.NewReader(source))
}

// textLines returns the lines of an answer, with their indents, that are in no
// fenced code block or heading.
func textLines(answer string) []string {
	source := []byte(isolateFences(unwrap(answer)))
	var lines []string
	for block := parseMarkdown(source).FirstChild(); block != nil; block = block.NextSibling() {
		// Models indent sentences too, so the caller judges an indented block.
		if block.Kind() != ast.KindParagraph && block.Kind() != ast.KindCodeBlock {
			continue
		}
		for i := range block.Lines().Len() {
			segment := block.Lines().At(i)
			lineStart := bytes.LastIndexByte(source[:segment.Start], '\n') + 1
			lines = append(lines, string(source[lineStart:segment.Stop]))
		}
	}
	return lines
}

// unwrap removes a fence that a model put around its whole answer.
func unwrap(answer string) string {
	source := []byte(answer)
	document := parseMarkdown(source)
	block, isFenced := document.FirstChild().(*ast.FencedCodeBlock)
	if !isFenced || document.ChildCount() > 1 {
		return answer
	}
	// A closing fence at the end of the last line counts as content.
	content := strings.TrimSuffix(strings.TrimSpace(string(block.Lines().Value(source))), "```")
	language := string(block.Language(source))
	if language == "markdown" || language == "text" || language == "" && isSentence(content) {
		return content
	}
	return answer
}

// isolateFences puts each fence on a line of its own. Models open and close
// them in mid-line, where Markdown would take the code for prose.
func isolateFences(answer string) string {
	const fence = "```"
	var out strings.Builder
	for line := range strings.Lines(answer) {
		before, _, found := strings.Cut(line, fence)
		if found {
			line = before + "\n" + strings.Repeat(fence+"\n", strings.Count(line, fence))
		}
		out.WriteString(line)
	}
	return out.String()
}

// withoutLinks replaces each link and image in a one-line paragraph by its label.
func withoutLinks(paragraph string) string {
	source := []byte(paragraph)
	block := parseMarkdown(source).FirstChild()
	if block == nil || block.Kind() != ast.KindParagraph {
		return paragraph
	}
	var out strings.Builder
	writeInlines(&out, block, source)
	return out.String()
}

func writeInlines(out *strings.Builder, parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			out.Write(node.Value(source))
		case *ast.CodeSpan:
			out.WriteByte('`')
			writeInlines(out, node, source)
			out.WriteByte('`')
		default:
			writeInlines(out, node, source)
		}
	}
}
