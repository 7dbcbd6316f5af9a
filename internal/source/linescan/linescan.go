// Package linescan tells comments from code, one line at a time, from the
// delimiters in a language's record. It is about twenty times faster than a
// parser and can resume at any line, but a regular expression or a
// here-document can mislead it.
package linescan

import (
	"bytes"
	"strings"
	"sync"

	"example.com/recount/internal/source/lang"
)

// Class is what a line holds. The numbers are stored in caches.
type Class uint8

// The classes. Those from Logic on are code.
const (
	Blank Class = iota
	Comment
	Docs
	Logic
	Markup
	Style
)

// IsCode reports whether the class is Logic, Markup or Style.
func (c Class) IsCode() bool { return c >= Logic }

// NotebookProse starts each line of a notebook's Markdown, once its cells have
// been made into one script.
const NotebookProse = "#: "

// State is what one line leaves open for the next. A file starts with the zero State.
type State struct {
	// block is one more than the index of the open block in its language, or 0.
	block uint8
	// inString is true when that block is a string, not a comment.
	inString bool
	// continued is true when the last code left an expression unfinished.
	continued bool
	// embedded is Logic within <script> or a chunk of code, Style within <style>, and otherwise Blank.
	embedded Class
}

// Line is a line's class and the state after it.
type Line struct {
	Class Class
	State State
	// Commented is true for code with a comment beside it.
	Commented bool
}

// Scanner scans one language. There is one Scanner for each, so they can be
// compared with ==. It is safe for concurrent use.
type Scanner struct {
	language *lang.Language
	syntax   lang.Syntax
	class    Class
	// opens marks the bytes that can start a comment or a string.
	opens [256]bool
	// script and style scan what is inside <script> and <style>.
	script, style *Scanner
}

var scanners = sync.OnceValue(func() map[*lang.Language]*Scanner {
	all := map[*lang.Language]*Scanner{}
	for _, language := range lang.All() {
		all[language] = newScanner(language)
	}
	script := all[lang.Named("TypeScript")]
	style := all[lang.Named("CSS")]
	for _, scanner := range all {
		scanner.script = script
		scanner.style = style
		if scanner.syntax.CodeChunks {
			scanner.script = all[lang.Named("R")]
		}
	}
	return all
})

func newScanner(language *lang.Language) *Scanner {
	classes := [...]Class{lang.Logic: Logic, lang.Markup: Markup, lang.Style: Style, lang.Prose: Docs}
	s := &Scanner{language: language, syntax: language.Syntax, class: classes[language.Content]}
	for _, opening := range s.syntax.LineComments {
		s.opens[opening[0]] = true
	}
	for _, block := range s.syntax.Blocks {
		s.opens[block.Open[0]] = true
	}
	for _, quote := range []byte(s.syntax.Quotes) {
		s.opens[quote] = true
	}
	return s
}

// For returns the scanner of a record from package lang.
func For(language *lang.Language) *Scanner { return scanners()[language] }

// Language returns the record that the scanner follows.
func (s *Scanner) Language() *lang.Language { return s.language }

// Dialect returns the scanner for one version of a file: s itself, unless the
// content is in another language that has the same extension.
func (s *Scanner) Dialect(content []byte) *Scanner {
	if s.language.IsRival != nil && s.language.IsRival(content) {
		return For(lang.Named(s.language.Rival))
	}
	return s
}

// Scan classifies one line, given the state after the line before. If code is
// not nil, all of the line that is not comment is appended to it.
func (s *Scanner) Scan(line []byte, state State, code *[]byte) Line {
	return s.scan(line, state, code, nil)
}

// Span is a range of bytes.
type Span struct{ Start, End int }

// Comments finds the comments and docstrings of a whole text. A span may end
// with a line break.
func (s *Scanner) Comments(text []byte) []Span {
	var all, inLine []Span
	var state State
	body := bytes.TrimPrefix(text, []byte("\ufeff"))
	offset := len(text) - len(body)
	for line := range bytes.Lines(body) {
		continues := state.block != 0 && !state.inString
		inLine = inLine[:0]
		state = s.scan(line, state, nil, &inLine).State
		for _, span := range inLine {
			if continues && span.Start == 0 && len(all) > 0 {
				all[len(all)-1].End = offset + span.End
			} else {
				all = append(all, Span{offset + span.Start, offset + span.End})
			}
		}
		offset += len(line)
	}
	return all
}

func (s *Scanner) scan(line []byte, state State, code *[]byte, comments *[]Span) Line {
	trimmed := bytes.TrimSpace(line)
	switch {
	case len(trimmed) == 0, IsConflictMarker(line):
		return Line{Class: Blank, State: state}
	case s.language.Notebook && bytes.HasPrefix(line, []byte(NotebookProse)):
		return Line{Class: Docs, State: state}
	case s.syntax.CodeChunks && isChunkFence(trimmed, state):
		if code != nil {
			*code = append(*code, line...)
		}
		if state.embedded == Blank {
			return Line{Class: Logic, State: State{embedded: Logic}}
		}
		return Line{Class: Logic}
	}
	active := s
	switch {
	case state.embedded == Blank:
	case hasPrefixFold(trimmed, "</script"), hasPrefixFold(trimmed, "</style"):
		state = State{}
	case state.embedded == Logic:
		active = s.script
	default:
		active = s.style
	}
	found := lineParts{line: line, first: -1, last: -1, code: code, comments: comments}
	active.split(&found, &state)
	hasCode := found.first >= 0
	if !hasCode && s.class != Docs {
		return Line{Class: Comment, State: state}
	}
	class := active.class
	if hasCode && state.block == 0 {
		lastByte := line[found.last]
		state.continued = strings.IndexByte(`([{,=\+%`, lastByte) >= 0
		if active.syntax.InlineTags && looksLikeElement(line[found.first:found.last+1]) {
			class = Markup
		}
		if active.syntax.EmbedsScripts && lastByte == '>' && !bytes.Contains(line, []byte("</")) {
			state.embedded = embeddedClass(line[found.first:])
		}
	}
	return Line{Class: class, State: state, Commented: found.commented && hasCode}
}

// isChunkFence recognises the line that opens or closes a chunk of code, in Markdown or in Sweave.
func isChunkFence(line []byte, state State) bool {
	if state.embedded != Blank {
		return bytes.HasPrefix(line, []byte("```")) || string(line) == "@"
	}
	options, isFence := bytes.CutPrefix(line, []byte("```"))
	return isFence && bytes.HasPrefix(bytes.TrimLeft(options, "` "), []byte("{")) ||
		bytes.HasPrefix(line, []byte("<<")) && bytes.HasSuffix(line, []byte(">>="))
}

// embeddedClass returns the class of what follows a <script> or <style> tag,
// and Blank for any other tag.
func embeddedClass(tag []byte) Class {
	switch {
	case hasPrefixFold(tag, "<script"):
		return Logic
	case hasPrefixFold(tag, "<style"):
		return Style
	}
	return Blank
}

// IsConflictMarker recognises the lines that git puts around a merge conflict.
func IsConflictMarker(line []byte) bool {
	if len(line) < len("=======") {
		return false
	}
	return bytes.HasPrefix(line, []byte("<<<<<<< ")) ||
		bytes.HasPrefix(line, []byte(">>>>>>> ")) ||
		line[0] == '=' && string(bytes.TrimRight(line, "\r\n")) == "======="
}

// looksLikeElement recognises a JSX tag, or one of its attributes on a line of its own.
func looksLikeElement(code []byte) bool {
	if code[0] == '<' {
		return !bytes.HasPrefix(code, []byte("<?"))
	}
	if string(code) == ">" || string(code) == "/>" {
		return true
	}
	name, value, _ := bytes.Cut(code, []byte("="))
	hasValue := len(value) > 1 && (value[0] == '"' || value[0] == '{')
	return hasValue && !bytes.ContainsAny(name, " .(") && code[len(code)-1] != ';'
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}
