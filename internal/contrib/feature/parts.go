package feature

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/linescan"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"

	// Each of these registers its frameworks.
	_ "example.com/recount/internal/source/surface/route/controllers"
	_ "example.com/recount/internal/source/surface/route/golang"
	_ "example.com/recount/internal/source/surface/route/javascript"
	_ "example.com/recount/internal/source/surface/route/php"
	_ "example.com/recount/internal/source/surface/route/python"
)

// PartKind is the sort of a Part.
type PartKind uint8

// The sorts of part. Where they overlap, a line is in the later one.
const (
	Function PartKind = iota + 1
	Class
	Route
	Section
)

// Part is the lines of a file from First to Last, counted from 0.
type Part struct {
	Kind PartKind
	// Name is a function's or a class's name, a route's path or a section's heading.
	Name        string
	First, Last int32
}

// Classes returns those that say what they are for in a file that does not, such as models.py.
func Classes(file string, symbols []syntax.Symbol) []Part {
	isSpecific := func(word string) bool { return !isVague(withoutNumber(word)) }
	if slices.ContainsFunc(baseWords(file), isSpecific) {
		return nil
	}
	var parts []Part
	for _, symbol := range symbols {
		if symbol.Kind == syntax.Class && slices.ContainsFunc(wordsOf(symbol.Name), isSpecific) {
			parts = append(parts, Part{Class, symbol.Name, int32(symbol.StartLine - 1), int32(symbol.EndLine - 1)})
		}
	}
	return parts
}

// maxRouteBytes bounds the files that are read for routes, which costs a second parse.
const maxRouteBytes = 256 << 10

// Routes returns the handlers of the routes that a file declares. It reads no other file, so
// that the result can be cached by content; a prefix that is set elsewhere is missing.
func Routes(ctx context.Context, file string, content []byte, functions []Part) []Part {
	source := surface.File{Path: file, Content: content}
	if len(content) > maxRouteBytes || !source.Contains(`"/`, `'/`, "Mapping(", "[Http") {
		return nil
	}
	revision := surface.NewRevision(ctx, surface.Files{file: string(content)}, nil)
	var parts []Part
	for _, framework := range route.Affected(nil, &source) {
		// Without words, a framework goes by paths, which name the work already.
		if len(framework.Words) == 0 {
			continue
		}
		for _, r := range framework.Read(revision, []string{file}) {
			first := int32(r.Line - 1)
			part := Part{Route, secret.Mask(r.Path), first, max(first, lastLine(revision.File(file), r.Line))}
			isHandler := func(f Part) bool { return r.Handler != "" && strings.HasSuffix("."+r.Handler, "."+f.Name) }
			parts = append(parts, part)
			if i := slices.IndexFunc(functions, isHandler); i >= 0 {
				parts = append(parts, Part{Route, part.Name, functions[i].First, functions[i].Last})
			}
		}
	}
	return parts
}

// lastLine returns where the largest statement that starts on a line ends. It takes lines from 1 and gives them from 0.
func lastLine(file *surface.File, line int) int32 {
	root, err := file.Syntax()
	if err != nil {
		return 0
	}
	for node := root; node.Exists(); {
		var last syntax.Node
		for child := range node.Children() {
			if child.Line() > line {
				break
			}
			if child.Line() == line && child.Named() && !strings.Contains(child.Kind(), "block") {
				return int32(line - 1 + bytes.Count(child.Bytes(), []byte{'\n'}))
			}
			last = child
		}
		node = last
	}
	return 0
}

var (
	texHeading = text.LazyRegexp(`^\\(chapter|section|subsection)\*?\{([^}]*)`)
	texLevels  = map[string]int{"chapter": 1, "section": 2, "subsection": 3}
	// headingExtras matches tags, attributes, the targets of links and a leading number.
	headingExtras = text.LazyRegexp(`<[^>]*>|\{[^}]*\}|\]\([^)]*\)|[*_"\[\]` + "`" + `]|^\s*(\d+|[IVX]+\b)[\d.):]*\s`)
)

// Sections returns those of a document, or of a notebook's script, at the highest level that has several.
func Sections(file string, content []byte) []Part {
	heading := headingReader(file)
	if heading == nil {
		return nil
	}
	const maxLevel, several = 3, 3
	var byLevel [maxLevel + 1][]Part
	var open [maxLevel + 1]bool
	number := int32(0)
	for line := range bytes.Lines(content) {
		if level, title := heading(line); level > 0 && level <= maxLevel {
			clear(open[level:])
			open[level] = true
			byLevel[level] = append(byLevel[level], Part{Section, title, number, number})
		}
		for level, sections := range byLevel {
			if open[level] {
				sections[len(sections)-1].Last = number
			}
		}
		number++
	}
	var sections []Part
	for _, found := range byLevel {
		if len(sections) < several && len(found) > len(sections) {
			sections = found
		}
	}
	for i := range sections {
		sections[i].Name = plainHeading(sections[i].Name)
	}
	return slices.DeleteFunc(sections, func(section Part) bool { return section.Name == "" })
}

// headingReader returns a function that takes a file's lines in order, or nil if it has no headings.
func headingReader(file string) func(line []byte) (level int, title string) {
	language := lang.Of(file)
	prefix := ""
	switch extension := strings.ToLower(path.Ext(file)); {
	case extension == ".tex":
		return func(line []byte) (int, string) {
			if match := texHeading().FindSubmatch(line); match != nil {
				return texLevels[string(match[1])], string(match[2])
			}
			return 0, ""
		}
	case language.Notebook:
		prefix = linescan.NotebookProse
	case language.Name != "Markdown" && extension != ".rmd" && extension != ".qmd":
		return nil
	}
	// A # starts a comment in code, and in the settings at the top of a document.
	inCode, inSettings, isFirst := false, false, true
	return func(line []byte) (int, string) {
		line, isProse := bytes.CutPrefix(line, []byte(prefix))
		if isProse && bytes.HasPrefix(bytes.TrimSpace(line), []byte("```")) {
			inCode = !inCode
		}
		if string(bytes.TrimSpace(line)) == "---" {
			inSettings = isFirst
		}
		isFirst = false
		title := bytes.TrimLeft(line, "#")
		if !isProse || inCode || inSettings || len(title) == len(line) || !bytes.HasPrefix(title, []byte(" ")) {
			return 0, ""
		}
		return len(line) - len(title), string(title)
	}
}

// plainHeading returns a heading without its markup, or "" if it would make a poor name.
func plainHeading(title string) string {
	const maxLength = 70
	if len(title) > 4*maxLength || secret.Mask(title) != title {
		return ""
	}
	title = headingExtras().ReplaceAllString(headingExtras().ReplaceAllString(title, ""), "")
	title = strings.TrimFunc(text.OneLine(title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ')' && r != '?'
	})
	return text.Shorten(title, maxLength)
}
