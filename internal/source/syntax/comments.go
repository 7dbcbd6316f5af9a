package syntax

import (
	"context"
	"slices"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/linescan"
)

// Comments returns the comments and docstrings of a file in any known language.
// It uses the grammar where that works, and otherwise package linescan.
func Comments(ctx context.Context, path string, src []byte) []Comment {
	if file, err := Parse(ctx, path, src); err == nil {
		return file.Comments
	}
	return scanComments(path, src)
}

func scanComments(path string, src []byte) []Comment {
	var spans []span
	language := lang.ForComments(path)
	switch {
	case lang.Of(path).Page:
		page := scanMarkup(src)
		inScripts := commentsWithin(src, page.scripts, linescan.For(lang.Named("JavaScript")))
		spans = slices.Concat(page.commentsOutsideScripts(src), inScripts)
		slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	case language != lang.Unknown:
		spans = commentsWithin(src, []span{{0, len(src)}}, linescan.For(language).Dialect(src))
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

// commentsWithin scans some parts of src, each from a fresh start.
func commentsWithin(src []byte, parts []span, scanner *linescan.Scanner) []span {
	var comments []span
	for _, part := range parts {
		for _, found := range scanner.Comments(src[part.start:part.end]) {
			comments = append(comments, span{part.start + found.Start, part.start + found.End})
		}
	}
	return comments
}
