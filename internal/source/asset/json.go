package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"example.com/recount/internal/bigbuffer"
)

// maxCommentedContainers limits the lists and maps in JSON that has comments or
// trailing commas. hujson sets no limit on nesting, and would exhaust the stack.
const maxCommentedContainers = 500_000

func parseJSON(content []byte) (*Document, *SyntaxError) {
	document, strictErr := parseStrictJSON(content)
	if strictErr == nil {
		return document, nil
	}
	if bytes.Count(content, []byte("["))+bytes.Count(content, []byte("{")) > maxCommentedContainers {
		strictErr.Reason += "; a file of over 500,000 lists and maps may have no comments or trailing commas"
		return nil, strictErr
	}
	// Comments and trailing commas become spaces, so lines stay where they are.
	// hujson writes into its input, and needs a newline after a last comment.
	plain, err := hujson.Standardize(slices.Concat(content, []byte("\n")))
	if err == nil {
		return parseStrictJSON(plain)
	}
	// The strict parser may have stopped at a comment, before the real mistake.
	var line, column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column)
	line = min(line, 1+bytes.Count(bytes.TrimRight(content, " \t\r\n"), []byte("\n")))
	if line <= strictErr.Line {
		return nil, strictErr
	}
	return nil, &SyntaxError{Line: line, Reason: describeJSONError(errors.Unwrap(err))}
}

func describeJSONError(err error) string {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return "the file ends before its brackets or quotes are closed"
	}
	return err.Error()
}

type jsonParser struct {
	documentBuilder
	content []byte
	decoder *jsontext.Decoder
	// line is the line of the byte at offset.
	line, offset int

	// runBytes is the least text of a run, or 0 if none are to be noted.
	runBytes int
	runs     []run
	// placeholders are those in content that have not been reached, and copiedRuns counts the others.
	placeholders []placeholder
	copiedRuns   int
}

func newJSONParser(content []byte) *jsonParser {
	p := &jsonParser{content: content, line: 1}
	p.data = bigbuffer.Make(len(content)*7/8 + 16)[:0]
	return p
}

func parseStrictJSON(content []byte) (*Document, *SyntaxError) {
	return newJSONParser(content).parse()
}

func (p *jsonParser) parse() (*Document, *SyntaxError) {
	content := p.content
	start := len(content) - len(bytes.TrimLeft(content, " \t\r\n"))
	if start == len(content) {
		return nil, &SyntaxError{1, "the file is empty; write {} or [] for an empty catalog"}
	}
	p.decoder = jsontext.NewDecoder(bytes.NewBuffer(content),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	line := p.lineAt(start)
	if err := p.value(line, 0); err != nil {
		return nil, p.explain(err)
	}
	if extra := bytes.TrimLeft(content[p.decoder.InputOffset():], " \t\r\n"); len(extra) > 0 {
		return nil, &SyntaxError{p.lineAt(len(content) - len(extra)), "text follows the end of the JSON value"}
	}
	return &Document{Roots: []Value{p.view(0, line)}, Duplicates: p.duplicates}, nil
}

func (p *jsonParser) explain(err error) *SyntaxError {
	if ours, ok := errors.AsType[*SyntaxError](err); ok {
		return ours
	}
	offset := len(bytes.TrimRight(p.content, " \t\r\n"))
	if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = min(offset, int(syntactic.ByteOffset))
		err = syntactic.Err
	}
	return &SyntaxError{1 + bytes.Count(p.content[:offset], []byte("\n")), describeJSONError(err)}
}

func (p *jsonParser) lineAt(offset int) int {
	p.line += bytes.Count(p.content[p.offset:offset], []byte("\n"))
	p.offset = offset
	return p.line
}

// nextLine moves to the start of the next token, and returns its line.
func (p *jsonParser) nextLine() int {
	// Locals stay in registers, and a third of a file may be indentation.
	content, offset := p.content, int(p.decoder.InputOffset())
	for ; offset < len(content) && isBetweenTokens[content[offset]]; offset++ {
		if content[offset] == '\n' {
			p.line++
		}
	}
	p.offset = offset
	return p.line
}

var isBetweenTokens = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, ',': true, ':': true}

// peek is the first byte of the token that nextLine moved to.
func (p *jsonParser) peek() byte {
	if p.offset == len(p.content) {
		return 0
	}
	return p.content[p.offset]
}

// value writes the next value, to which nextLine has moved.
func (p *jsonParser) value(line, depth int) error {
	first := p.peek()
	if first == '{' || first == '[' {
		if depth == MaxDepth {
			return tooDeep(p.line)
		}
		return p.container(first == '{', line, depth)
	}
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return err
	}
	switch first {
	case '"':
		p.scalar(String, unquote(raw))
	case 'n':
		p.scalar(Null, "null")
	case 't', 'f':
		p.scalar(Bool, string(raw))
	default:
		p.scalar(Number, string(raw))
	}
	return nil
}

func (p *jsonParser) container(isMap bool, line, depth int) error {
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	kind := List
	if isMap {
		kind = Map
	}
	start := p.open(kind)
	count := 0
	var runStart position
	for startsRun := true; ; {
		linesDown := p.nextLine() - line
		if next := p.peek(); next == '}' || next == ']' {
			break
		}
		entryStart := p.position(count)
		if startsRun {
			runStart = entryStart
		}
		written, err := p.copyRun(kind, depth, linesDown)
		if written == 0 {
			written, err = 1, p.entry(kind, depth, linesDown)
		}
		if err != nil {
			return err
		}
		count += written
		startsRun = p.noteRun(kind, depth, runStart, entryStart)
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	if isMap {
		p.closeMap(start, count, line)
	} else {
		p.close(start, count)
	}
	return nil
}

// entry writes the next entry of a container, to which nextLine has moved.
func (p *jsonParser) entry(kind Kind, depth, linesDown int) error {
	line := p.line
	p.item(linesDown)
	if kind == List {
		return p.value(line, depth+1)
	}
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return err
	}
	// The decoder's own slice is good only until its next read.
	key := unquote(p.content[p.offset : p.offset+len(raw)])
	p.text(key)
	p.keys = append(p.keys, key)
	p.nextLine()
	err = p.value(line, depth+1)
	p.keys = p.keys[:len(p.keys)-1]
	return err
}

// unquote reads a valid JSON string. The result may share raw's bytes.
func unquote(raw []byte) string {
	if bytes.IndexByte(raw, '\\') < 0 {
		return unsafe.String(&raw[1], len(raw)-2)
	}
	// The only error left is half a surrogate pair, which becomes U+FFFD.
	plain, _ := jsontext.AppendUnquote(nil, raw)
	return string(plain)
}

// MarshalJSON writes the value with its keys in the order of the file.
func (v Value) MarshalJSON() ([]byte, error) {
	return v.appendJSON(nil, false), nil
}

// UnmarshalJSON reads any JSON value.
func (v *Value) UnmarshalJSON(data []byte) error {
	document, err := parseStrictJSON(data)
	if err != nil {
		return err
	}
	*v = document.Root()
	return nil
}

// Canonical returns JSON that does not depend on layout or the order of keys.
func (v Value) Canonical() string {
	return string(v.appendJSON(nil, true))
}

func (v Value) appendJSON(out []byte, sorted bool) []byte {
	switch v.Kind() {
	case Absent:
		return append(out, "null"...)
	case String:
		return appendQuoted(out, v.Text())
	case List:
		out = append(out, '[')
		for i, item := range v.Items() {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.appendJSON(out, sorted)
		}
		return append(out, ']')
	case Map:
		fields := v.fieldList
		if sorted {
			fields = v.SortedFields
		}
		out = append(out, '{')
		for i, field := range fields() {
			if i > 0 {
				out = append(out, ',')
			}
			out = field.Value.appendJSON(append(appendQuoted(out, field.Key), ':'), sorted)
		}
		return append(out, '}')
	}
	return append(out, v.Text()...)
}

func appendQuoted(out []byte, text string) []byte {
	// The only error is invalid UTF-8, which is written as U+FFFD.
	out, _ = jsontext.AppendQuote(out, text)
	return out
}
