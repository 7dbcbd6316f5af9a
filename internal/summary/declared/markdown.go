package declared

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"

	"example.com/recount/internal/text"
)

const (
	// maxLineBytes bounds how much of a line or an entry is parsed. It is far more than is shown.
	maxLineBytes = 4000
	// labelLevel is the level of a paragraph that serves as a heading, such as "**Security**".
	labelLevel = 7
	// versionLabelLevel is that of a version on a line of its own.
	versionLabelLevel = 2
)

// entry is a list item, paragraph or table row, as it is written.
type entry struct {
	// paragraphs are the entry's own, without those of its children.
	paragraphs []string
	children   []entry
	// headings are those above the entry, the outermost first.
	headings []string
	// line and lastLine span the entry's own paragraphs.
	line, lastLine int
	isItem         bool
	// introducesList marks a paragraph that a list of entries follows, under the same heading.
	introducesList bool
}

// whole returns all the entry's words, a paragraph or child to a line.
func (e entry) whole() []string {
	parts := slices.Clone(e.paragraphs)
	for _, child := range e.children {
		parts = append(parts, child.whole()...)
	}
	return parts
}

// document is the entries of a Markdown text.
type document struct {
	entries []entry
	// headings has every heading, with or without entries under it.
	headings []string
}

type heading struct {
	level int
	title string
}

// markdownReader walks a text's blocks. Code, quotations and HTML are passed over:
// they hold examples, templates and other people's words.
type markdownReader struct {
	document
	content    []byte
	lineStarts []int
	firstLine  int
	open       []heading
	// labelIsUsed is true once the innermost label has had an entry.
	labelIsUsed bool
	// listIsTaken is true if the next list finishes the last entry's sentence.
	listIsTaken bool
}

// readMarkdown finds the entries of a text whose first line has the given number.
func readMarkdown(lines []string, firstLine int) document {
	r := &markdownReader{firstLine: firstLine}
	for _, line := range lines {
		// A pasted list may have a no-break space after its bullets.
		line = strings.ReplaceAll(text.Printable(line), "\u00a0", " ")
		r.lineStarts = append(r.lineStarts, len(r.content))
		r.content = append(append(r.content, clip(line)...), '\n')
	}
	blocks := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
	root := blocks.Parse(source.NewReader(r.content))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			r.openHeading(node.Level, strings.Join(r.linesOf(node), " "))
		case *ast.List:
			if r.listIsTaken {
				r.entries[len(r.entries)-1].children = r.items(node, r.titles())
			} else {
				r.markIntroduction()
				r.add(r.items(node, r.titles())...)
			}
			r.listIsTaken = false
		case *ast.Paragraph:
			r.readParagraph(node)
		}
	}
	return r.document
}

// clip cuts at a space, so that no half of a secret is left.
func clip(s string) string {
	if len(s) <= maxLineBytes {
		return s
	}
	return s[:strings.LastIndexAny(s[:maxLineBytes], " \n")+1] + "…"
}

func (r *markdownReader) linesOf(node ast.Node) []string {
	var lines []string
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		lines = append(lines, strings.TrimSpace(string(segment.Value(r.content))))
	}
	return lines
}

func (r *markdownReader) lineOf(node ast.Node) int {
	index, _ := slices.BinarySearch(r.lineStarts, node.Lines().At(0).Start+1)
	return r.firstLine + index - 1
}

func (r *markdownReader) openHeading(level int, title string) {
	r.open = slices.DeleteFunc(r.open, func(h heading) bool { return h.level >= level })
	r.open = append(r.open, heading{level, title})
	r.headings = append(r.headings, title)
	r.labelIsUsed = false
}

func (r *markdownReader) titles() []string {
	var titles []string
	for _, h := range r.open {
		titles = append(titles, h.title)
	}
	return titles
}

func (r *markdownReader) markIntroduction() {
	titles := r.titles()
	for i, e := range slices.Backward(r.entries) {
		if e.isItem || e.introducesList || !slices.Equal(e.headings, titles) {
			return
		}
		r.entries[i].introducesList = true
	}
}

func (r *markdownReader) add(entries ...entry) {
	r.entries = append(r.entries, entries...)
	r.labelIsUsed = true
}

var (
	boldLinePattern    = text.LazyRegexp(`^(?:\*\*[^*]+\*\*|__[^_]+__):?$`)
	versionLinePattern = text.LazyRegexp(`(?i)^\W{0,3}(?:version |release |[\w.-]+ \()?v?\d+\.\d+[^ ]*(?: .{0,50})?$`)
)

func (r *markdownReader) readParagraph(node *ast.Paragraph) {
	lines := r.linesOf(node)
	if len(lines) == 0 {
		return
	}
	first := r.lineOf(node)
	list, leadsList := node.NextSibling().(*ast.List)
	last := lines[len(lines)-1]
	opensList := leadsList && strings.HasSuffix(last, ":") && !isLabel(last)
	r.listIsTaken = opensList && (r.listsNames(list) || footerPattern().MatchString(lines[0]))
	switch {
	case len(lines) == 1 && versionLinePattern().MatchString(lines[0]) && leadsList && !r.listIsTaken:
		r.openHeading(versionLabelLevel, lines[0])
	case len(lines) == 1 && (isLabel(lines[0]) || opensList && !r.listIsTaken):
		r.openHeading(labelLevel, lines[0])
	case len(lines) > 2 && strings.HasPrefix(lines[1], "|") && strings.Trim(lines[1], "|-: ") == "":
		r.listIsTaken = false
		for i, row := range lines[2:] {
			cells := strings.FieldsFunc(row, func(c rune) bool { return c == '|' })
			r.add(entry{paragraphs: cells, headings: r.titles(), line: first + 2 + i, lastLine: first + 2 + i})
		}
	default:
		if r.labelIsUsed {
			r.open = slices.DeleteFunc(r.open, func(h heading) bool { return h.level == labelLevel })
		}
		paragraphs := []string{strings.Join(lines, "\n")}
		r.add(entry{paragraphs: paragraphs, headings: r.titles(), line: first, lastLine: first + len(lines) - 1})
	}
}

// listsNames reports whether a list's items are too short to stand alone.
func (r *markdownReader) listsNames(list *ast.List) bool {
	const maxWords = 3
	for _, item := range r.items(list, nil) {
		if len(strings.Fields(item.paragraphs[0])) > maxWords {
			return false
		}
	}
	return true
}

// isLabel reports whether a line only names what follows it, as "Bug fixes:" does.
func isLabel(line string) bool {
	words := len(strings.Fields(line))
	isMarked := strings.HasSuffix(line, ":") || boldLinePattern().MatchString(line)
	// "**Breaking: old calls stop working**" says something itself.
	_, afterColon, _ := strings.Cut(line, ": ")
	return words <= 4 && isMarked && afterColon == "" || words <= 2 && namesKind(line)
}

// items returns a list's entries. An item that only labels a list of its own is a heading.
func (r *markdownReader) items(list *ast.List, headings []string) []entry {
	const maxHeadings = 12
	var entries []entry
	for node := list.FirstChild(); node != nil; node = node.NextSibling() {
		item := entry{headings: headings, isItem: true}
		var lists []*ast.List
		for block := node.FirstChild(); block != nil; block = block.NextSibling() {
			if sublist, ok := block.(*ast.List); ok {
				lists = append(lists, sublist)
			}
			isText := block.Kind() == ast.KindParagraph || block.Kind() == ast.KindTextBlock
			if !isText || block.Lines().Len() == 0 {
				continue
			}
			if item.line == 0 {
				item.line = r.lineOf(block)
			}
			item.lastLine = r.lineOf(block) + block.Lines().Len() - 1
			item.paragraphs = append(item.paragraphs, strings.Join(r.linesOf(block), "\n"))
		}
		isHeading := len(item.paragraphs) == 0 ||
			len(lists) > 0 && len(item.paragraphs) == 1 && labelsList(item.paragraphs[0])
		inner := headings
		if isHeading && len(headings) < maxHeadings {
			inner = slices.Concat(headings, item.paragraphs)
		}
		for _, sublist := range lists {
			item.children = append(item.children, r.items(sublist, inner)...)
		}
		if isHeading {
			entries = append(entries, item.children...)
		} else {
			entries = append(entries, item)
		}
	}
	return entries
}

// labelsList tells "Bug fixes" and "Admin panel" from "Added options:", which needs its list.
func labelsList(item string) bool {
	words := len(strings.Fields(item))
	return words <= 4 && namesKind(item) || words <= 2 && kindOfVerb(item) == ""
}
