package publish

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// MinLimit is the least room that a comment can be written in.
const MinLimit = 2000

const cutNotice = "\n_Cut to fit the size of a comment. The job's output has the whole report._\n"

const zeroWidthSpace = "\u200b"

// autolinkBreaker breaks what a forge turns into a mention or a link by itself.
var autolinkBreaker = newAutolinkBreaker()

func newAutolinkBreaker() *strings.Replacer {
	pairs := []string{"@", "@" + zeroWidthSpace, "://", ":" + zeroWidthSpace + "//"}
	for _, www := range []string{"www", "wwW", "wWw", "wWW", "Www", "WwW", "WWw", "WWW"} {
		pairs = append(pairs, www+".", www+zeroWidthSpace+".")
	}
	return strings.NewReplacer(pairs...)
}

// codeSpanParser knows paragraphs and code spans, and no other Markdown.
var codeSpanParser = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
	parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 0)),
)

// disableAutolinks breaks each mention and bare link outside code spans with a
// zero-width space. text.Markdown has escaped all other markup. A bare link must
// go for a second reason: it can swallow the backtick that opens a code span.
func disableAutolinks(markdown string) string {
	var out strings.Builder
	// One line at a time, because our code spans never cross a line's end.
	for line := range strings.Lines(markdown) {
		// Most lines need no parsing.
		if broken := autolinkBreaker.Replace(line); broken == line || !strings.Contains(line, "`") {
			out.WriteString(broken)
			continue
		}
		content := strings.TrimLeft(line, " \t")
		out.WriteString(line[:len(line)-len(content)])
		done := 0
		for _, span := range codeSpans(content) {
			out.WriteString(autolinkBreaker.Replace(content[done:span.Start]))
			out.WriteString(content[span.Start:span.Stop])
			done = span.Stop
		}
		out.WriteString(autolinkBreaker.Replace(content[done:]))
	}
	return out.String()
}

// codeSpans returns where the code is in a line that is not indented.
func codeSpans(line string) []mdtext.Segment {
	var spans []mdtext.Segment
	walk(codeSpanParser.Parse(mdtext.NewReader([]byte(line))), func(node ast.Node) {
		if content, ok := node.(*ast.Text); ok && node.Parent().Kind() == ast.KindCodeSpan {
			spans = append(spans, content.Segment)
		}
	})
	return spans
}

// walk visits a node and all below it, in the order of the text.
func walk(root ast.Node, visit func(ast.Node)) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			visit(node)
		}
		return ast.WalkContinue, nil
	})
}

// escapeLine makes users' text one harmless line of at most limit characters.
func escapeLine(s string, limit int) string {
	return disableAutolinks(text.Markdown(text.Shorten(text.OneLine(s), limit)))
}

func isCommitID(s string) bool { return git.IsID(s) }

// footer says which commit a comment is about, since the pull request may move on.
func footer(command, head string) string {
	about := ""
	if isCommitID(head) {
		about = " on " + git.Short(head)
	}
	return "\n<sub>recount " + command + about + ". Each run updates this comment.</sub>\n"
}

// wholeLines returns the lines of s that fit in limit bytes.
func wholeLines(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return s[:strings.LastIndexByte(s[:max(limit, 0)], '\n')+1]
}
