package publish

import (
	"bytes"
	"context"
	"fmt"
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

// maxNesting is how deep blocks such as lists and quotations are parsed.
// Without a limit, anybody's comment could take minutes to parse.
const maxNesting = 64

// commentParser finds quotations and code.
var commentParser = parser.NewParser(
	parser.WithBlockParsers(depthLimitedBlockParsers()...),
	parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 0)),
)

func depthLimitedBlockParsers() []util.PrioritizedValue {
	parsers := parser.DefaultBlockParsers()
	for i := range parsers {
		parsers[i].Value = depthLimited{parsers[i].Value.(parser.BlockParser)}
	}
	return parsers
}

// depthLimited opens no block below maxNesting.
type depthLimited struct{ parser.BlockParser }

func (d depthLimited) Open(parent ast.Node, reader mdtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	// A list must get its item, or the library panics.
	if len(pc.OpenedBlocks()) > maxNesting && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return d.BlockParser.Open(parent, reader, pc)
}

var (
	htmlComment = text.LazyRegexp(`(?s)<!--.*?(-->|$)`)
	// quotedLines ends before a line with no ">". Markdown continues the quotation
	// there, but people mean it as their reply.
	quotedLines = text.LazyRegexp(`\A>.*(\n[ \t]*>.*)*`)
)

// authorsText is a comment on one line, without quotations, and without the HTML
// comments that no reader of the page saw. Inside code, both are plain text.
func authorsText(body string) string {
	source := []byte(body)
	withoutCode := bytes.Clone(source)
	dropped := make([]bool, len(source))
	blank := func(code mdtext.Segment) { clear(withoutCode[code.Start:code.Stop]) }
	drop := func(start, stop int) {
		for i := start; i < stop; i++ {
			dropped[i] = true
		}
	}
	walk(commentParser.Parse(mdtext.NewReader(source)), func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Blockquote:
			// After a tab, Pos can lie a little past the quotation's mark.
			start := bytes.LastIndexByte(source[:min(node.Pos()+1, len(source))], '>')
			if start >= 0 && !dropped[start] {
				drop(start, start+len(quotedLines().Find(source[start:])))
			}
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			for i := range node.Lines().Len() {
				blank(node.Lines().At(i))
			}
		case *ast.Text:
			if node.Parent().Kind() == ast.KindCodeSpan {
				blank(node.Segment)
			}
		}
	})
	for _, match := range htmlComment().FindAllIndex(withoutCode, -1) {
		drop(match[0], match[1])
	}
	var kept []byte
	for i, b := range source {
		if !dropped[i] {
			kept = append(kept, b)
		}
	}
	return text.OneLine(string(kept))
}
