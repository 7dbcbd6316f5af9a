package publish

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/text"
)

// ReviewerComments returns what people wrote on the pull request, one comment a
// line. Our own comments are left out, and so are quotations, which may be of ours.
func ReviewerComments(ctx context.Context, client forge.Client) (string, error) {
	reviews, err := client.Reviews(ctx)
	if err != nil {
		return "", err
	}
	comments, err := client.Comments(ctx)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for _, comment := range append(reviews, comments...) {
		if comment.Bot || strings.HasPrefix(comment.Body, markerPrefix) {
			continue
		}
		words := authorsText(comment.Body)
		if words == "" {
			continue
		}
		out.WriteString(text.OneLine(comment.Author))
		if comment.Path != "" {
			fmt.Fprintf(&out, " on %s", text.OneLine(comment.Path))
		}
		fmt.Fprintf(&out, ": %s\n", words)
	}
	return out.String(), nil
}

// commentParser finds quotations and HTML, and the code in which both are plain text.
var commentParser = parser.NewParser(
	parser.WithBlockParsers(parser.DefaultBlockParsers()...),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 0),
		util.Prioritized(parser.NewRawHTMLParser(), 1),
	),
)

var (
	htmlComment = regexp.MustCompile(`(?s)<!--.*?(-->|$)`)
	// quotedLines ends before a line with no ">". Markdown continues the quotation
	// there, but people mean it as their reply.
	quotedLines = regexp.MustCompile(`\A>.*(\n[ \t]*>.*)*`)
)

// authorsText is a comment on one line, without quotations, and without the HTML
// comments that no reader of the page saw.
func authorsText(body string) string {
	source := []byte(body)
	dropped := make([]bool, len(source))
	// drop marks the matches of a pattern in source[start:stop].
	drop := func(pattern *regexp.Regexp, start, stop int) {
		for _, match := range pattern.FindAllIndex(source[start:stop], -1) {
			for i := match[0]; i < match[1]; i++ {
				dropped[start+i] = true
			}
		}
	}
	walk(commentParser.Parse(mdtext.NewReader(source)), func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Blockquote:
			if !dropped[node.Pos()] {
				drop(quotedLines, node.Pos(), len(source))
			}
		case *ast.RawHTML:
			drop(htmlComment, node.Segments.At(0).Start, node.Segments.At(node.Segments.Len()-1).Stop)
		case *ast.HTMLBlock:
			last := node.Lines().At(node.Lines().Len() - 1)
			if node.HasClosure() {
				last = node.ClosureLine
			}
			drop(htmlComment, node.Lines().At(0).Start, last.Stop)
		}
	})
	var kept []byte
	for i, b := range source {
		if !dropped[i] {
			kept = append(kept, b)
		}
	}
	return text.OneLine(string(kept))
}
