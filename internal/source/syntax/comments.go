package syntax

import (
	"context"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
)

// Comments returns the comments and docstrings of a file in any language: by
// Parse where that works, and else by ScanComments.
func Comments(ctx context.Context, path string, src []byte) []Comment {
	if file, err := Parse(ctx, path, src); err == nil {
		return file.Comments
	}
	return ScanComments(path, src)
}

// ScanComments finds comments from their delimiters alone. It is many times
// faster than Parse, needs no grammar and takes a fragment of a file, but a
// regular expression or a here-document can mislead it.
func ScanComments(path string, src []byte) []Comment {
	var spans []span
	if language := classify.Language(path); isMarkup(language) {
		page := scanMarkup(src)
		spans = slices.Concat(page.comments, commentsWithin(src, page.styles, "CSS"), commentsWithin(src, page.scripts, "JavaScript"))
		slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	} else {
		spans = commentsWithin(src, []span{{0, len(src)}}, language)
	}
	if len(spans) == 0 {
		return nil
	}
	lines := indexLines(src)
	comments := make([]Comment, len(spans))
	for i, s := range spans {
		comments[i] = lines.comment(src, s.start, s.end)
	}
	return comments
}

// StripComments returns src without the comments but with their line breaks,
// so that every line keeps its number.
func StripComments(src []byte, comments []Comment) []byte {
	stripped := make([]byte, 0, len(src))
	position := 0
	for _, comment := range comments {
		if comment.Start < position {
			continue
		}
		stripped = append(stripped, src[position:comment.Start]...)
		for _, c := range src[comment.Start:comment.End] {
			if c == '\n' {
				stripped = append(stripped, c)
			}
		}
		position = comment.End
	}
	return append(stripped, src[position:]...)
}

// delimiters lists how a language opens and closes comments and strings.
type delimiters struct {
	line   []string
	blocks [][2]string
	quotes string
	// longQuotes open strings that span lines.
	longQuotes []string
	// docstrings makes a long string that starts a line a comment.
	docstrings bool
	// spaced comments start only after white space, as in "a#b" they do not.
	spaced bool
}

func delimitersOf(language string) delimiters {
	slashStar := [][2]string{{"/*", "*/"}}
	switch language {
	case "JavaScript", "TypeScript", "TSX", "Go":
		return delimiters{line: []string{"//"}, blocks: slashStar, quotes: `"'`, longQuotes: []string{"`"}}
	case "Java", "Kotlin", "C", "C++", "C#", "Rust", "Swift", "Objective-C", "Scala", "Groovy", "Dart", "Zig", "Solidity",
		"Protocol Buffers", "Prisma", "JSON", "Astro":
		return delimiters{line: []string{"//"}, blocks: slashStar, quotes: `"'`, longQuotes: []string{`"""`}}
	case "PHP", "HCL":
		return delimiters{line: []string{"//", "# "}, blocks: slashStar, quotes: `"'`}
	case "CSS":
		return delimiters{blocks: slashStar, quotes: `"'`}
	case "Sass", "Less":
		return delimiters{line: []string{"//"}, blocks: slashStar, quotes: `"'`, spaced: true}
	case "SQL":
		return delimiters{line: []string{"--"}, blocks: [][2]string{{"/*", "*/"}, {"{#", "#}"}}, quotes: `"'`}
	case "Python", "Starlark", "Julia", "GDScript", "GraphQL", "Elixir":
		return delimiters{line: []string{"#"}, quotes: `"'`, longQuotes: []string{`"""`, "'''"}, docstrings: true}
	case "Ruby", "Crystal", "Shell", "Perl", "R", "YAML", "TOML", "Dockerfile", "Makefile", "CoffeeScript", "Rego", "Gherkin":
		return delimiters{line: []string{"#"}, blocks: [][2]string{{"=begin", "\n=end"}}, quotes: `"'`, spaced: true}
	case "PowerShell":
		return delimiters{line: []string{"#"}, blocks: [][2]string{{"<#", "#>"}}, quotes: `"'`, spaced: true}
	case "Lua":
		return delimiters{line: []string{"--"}, blocks: [][2]string{{"--[[", "]]"}}, quotes: `"'`}
	case "Haskell", "Elm":
		return delimiters{line: []string{"--"}, blocks: [][2]string{{"{-", "-}"}}, quotes: `"`}
	case "OCaml", "F#":
		return delimiters{line: []string{"//"}, blocks: [][2]string{{"(* ", "*)"}, {"(**", "*)"}}, quotes: `"`}
	case "Erlang":
		return delimiters{line: []string{"%"}, quotes: `"`}
	case "Clojure":
		return delimiters{line: []string{";"}, quotes: `"`}
	case "INI":
		return delimiters{line: []string{";", "#"}, spaced: true}
	case "Visual Basic":
		return delimiters{line: []string{"'"}, quotes: `"`}
	case "XML", "Markdown":
		return delimiters{blocks: [][2]string{{"<!--", "-->"}}}
	}
	return delimiters{}
}

func commentsWithin(src []byte, parts []span, language string) []span {
	d := delimitersOf(language)
	var opens [256]bool
	for _, opener := range slices.Concat(d.line, d.longQuotes, strings.Split(d.quotes, "")) {
		opens[opener[0]] = true
	}
	for _, block := range d.blocks {
		opens[block[0][0]] = true
	}
	var comments []span
	for _, part := range parts {
		text := string(src[part.start:part.end])
		for i := 0; i < len(text); i++ {
			if !opens[text[i]] {
				continue
			}
			end, isComment := d.token(text, i)
			if isComment {
				comments = append(comments, span{part.start + i, part.start + end})
			}
			i = end - 1
		}
	}
	return comments
}

// token returns the end of the comment or string at i, or i+1 if there is none.
func (d delimiters) token(text string, i int) (end int, isComment bool) {
	rest := text[i:]
	for _, block := range d.blocks {
		if strings.HasPrefix(rest, block[0]) {
			return min(indexFrom(text, i+len(block[0]), block[1])+len(block[1]), len(text)), true
		}
	}
	if hasPrefix(rest, d.line...) && (!d.spaced || i == 0 || text[i-1] <= ' ') {
		return indexFrom(text, i, "\n"), true
	}
	for _, quote := range d.longQuotes {
		if strings.HasPrefix(rest, quote) {
			before := strings.TrimRight(text[:i], " \tr")
			return min(indexFrom(text, i+len(quote), quote)+len(quote), len(text)),
				d.docstrings && (before == "" || before == "\ufeff" || strings.HasSuffix(before, "\n"))
		}
	}
	if strings.IndexByte(d.quotes, rest[0]) >= 0 && (i == 0 || text[i-1] != '\\') {
		for j := 1; j < len(rest) && rest[j] != '\n'; j++ {
			switch rest[j] {
			case '\\':
				j++
			case rest[0]:
				return i + j + 1, false
			}
		}
	}
	// A quote that its line does not close is an apostrophe.
	return i + 1, false
}
