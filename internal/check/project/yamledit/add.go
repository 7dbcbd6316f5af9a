// Package yamledit adds to a YAML file by inserting text, so that its comments,
// order and layout stay as they are. It also builds and renders the values to add.
package yamledit

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

const byteOrderMark = "\ufeff"

// ErrLayout is a file that cannot take the addition without other changes.
var ErrLayout = errors.New("its layout leaves no safe place for the addition")

// Add appends the items of a list, or the fields of a map, to the one at path.
// A step of the path is a key, or an index in a list. Missing keys are made.
func Add(content []byte, path []string, addition asset.Value) ([]byte, error) {
	source := string(text.Decode(content))
	newline := "\n"
	if strings.Contains(source, "\r\n") {
		newline = "\r\n"
	} else if !strings.Contains(source, "\n") && strings.Contains(source, "\r") {
		newline = "\r"
	}
	source = strings.ReplaceAll(source, newline, "\n")
	before, err := asset.Parse([]byte(source), asset.YAML)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
		return nil, err
	}
	e := editor{lines: strings.Split(strings.TrimSuffix(source, "\n"), "\n")}
	if source == "" {
		e.lines = nil
	}
	if len(document.Content) == 0 || before.Root().Kind() == asset.Null {
		e.lines = append(e.lines, Block(nestUnder(path, addition))...)
	} else if err := e.add(nil, document.Content[0], len(e.lines), path, addition); err != nil {
		return nil, err
	}
	edited := strings.Join(e.lines, "\n") + "\n"
	// Anchors and rare layouts could give the text another meaning.
	after, err := asset.Parse([]byte(edited), asset.YAML)
	if err != nil || len(after.Duplicates) > 0 {
		return nil, ErrLayout
	}
	if !equalIgnoringFinalNewline(after.Root(), merged(before.Root(), path, addition)) {
		return nil, ErrLayout
	}
	if bytes.HasPrefix(content, []byte(byteOrderMark)) {
		edited = byteOrderMark + edited
	}
	return []byte(strings.ReplaceAll(edited, "\n", newline)), nil
}

// equalIgnoringFinalNewline allows for a | block that ended the file with no line break.
func equalIgnoringFinalNewline(a, b asset.Value) bool {
	trim := strings.NewReplacer(`\n"`, `"`)
	return a.Equal(b) || trim.Replace(a.Text()) == trim.Replace(b.Text())
}

// nestUnder puts a value under the keys of path, the first outermost.
func nestUnder(path []string, value asset.Value) asset.Value {
	for _, key := range slices.Backward(path) {
		value = asset.NewMap(asset.Field{Key: key, Value: value})
	}
	return value
}

// merged is what the file should mean afterwards.
func merged(value asset.Value, path []string, addition asset.Value) asset.Value {
	var items []asset.Value
	for i, item := range value.Items() {
		if len(path) > 0 && path[0] == strconv.Itoa(i) {
			item = merged(item, path[1:], addition)
		}
		items = append(items, item)
	}
	switch {
	case value.Len() == 0:
		return nestUnder(path, addition)
	case value.Kind() == asset.List:
		for _, item := range addition.Items() {
			if len(path) == 0 {
				items = append(items, item)
			}
		}
		return asset.NewList(items...)
	case len(path) > 0:
		return value.With(path[0], merged(value.Get(path[0]), path[1:], addition))
	}
	for key, field := range addition.Fields() {
		value = value.With(key, field)
	}
	return value
}

type editor struct {
	lines []string
}

// add makes the addition at path below node, which ends on line end at the
// latest. key is the node's key in a block map, and otherwise nil.
func (e *editor) add(key, node *yaml.Node, end int, path []string, addition asset.Value) error {
	if len(path) > 0 {
		if childKey, child, next := findChild(node, path[0]); child != nil {
			if node.Style&yaml.FlowStyle != 0 {
				childKey = nil
			} else if next != nil {
				end = next.Line - 1
			}
			return e.add(childKey, child, end, path[1:], addition)
		}
	}
	addition = nestUnder(path, addition)
	isCollection := node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode
	switch {
	case len(node.Content) == 0 && key != nil && node.Kind != yaml.AliasNode:
		e.fillEmpty(key, node, addition)
	case !isCollection:
		return ErrLayout
	case node.Style&yaml.FlowStyle != 0:
		return e.addInBrackets(node, addition)
	default:
		e.addBelow(node, end, addition)
	}
	return nil
}

// findChild returns a collection's entry, and the node that follows it.
func findChild(node *yaml.Node, name string) (key, value, next *yaml.Node) {
	at := func(i int) *yaml.Node {
		if i < 0 || i >= len(node.Content) {
			return nil
		}
		return node.Content[i]
	}
	if i, err := strconv.Atoi(name); err == nil && node.Kind == yaml.SequenceNode {
		return nil, at(i), at(i + 1)
	}
	for i := 0; i < len(node.Content) && node.Kind == yaml.MappingNode; i += 2 {
		if node.Content[i].Value == name {
			return at(i), at(i + 1), at(i + 2)
		}
	}
	return nil, nil, nil
}

// fillEmpty replaces nothing, null, [] or {} with a block.
func (e *editor) fillEmpty(key, node *yaml.Node, addition asset.Value) {
	if node.Kind != yaml.ScalarNode || node.Value != "" {
		line := []rune(e.lines[node.Line-1])
		start := min(node.Column-1, len(line))
		e.lines[node.Line-1] = strings.TrimRight(string(line[:start]), " ")
		if _, comment, found := strings.Cut(string(line[start:]), " #"); found {
			e.lines[node.Line-1] += " #" + comment
		}
	}
	e.lines = slices.Insert(e.lines, key.Line, indent(Block(addition), key.Column+1)...)
}

// addBelow inserts after a block's last line, ahead of any comment that leads
// into what follows.
func (e *editor) addBelow(node *yaml.Node, end int, addition asset.Value) {
	column := node.Content[0].Column - 1
	hasBlankLines := false
	if node.Kind == yaml.SequenceNode {
		first := node.Content[0].Line - 1
		for first > 0 && !strings.HasPrefix(strings.TrimSpace(e.lines[first]), "-") {
			first--
		}
		column = indentation(e.lines[first])
		hasBlankLines = slices.Contains(e.lines[first:e.lastContentLine(end, column)], "")
	}
	added := indent(Block(addition), column)
	if hasBlankLines {
		added = slices.Insert(added, 0, "")
	}
	e.lines = slices.Insert(e.lines, e.lastContentLine(end, column), added...)
}

// lastContentLine steps back from line end over blank lines, and over the
// comments and markers that belong to whatever follows a block at this column.
func (e *editor) lastContentLine(end, column int) int {
	for ; end > 0; end-- {
		line := strings.TrimSpace(e.lines[end-1])
		if line == "" {
			continue
		}
		isMarker := line == "-" || line == "..." || line[0] == '#'
		if !isMarker || indentation(e.lines[end-1]) > column {
			break
		}
	}
	return end
}

func indentation(line string) int {
	return len(line) - len(strings.TrimLeft(line, " "))
}

// addInBrackets inserts before the bracket that closes node.
func (e *editor) addInBrackets(node *yaml.Node, addition asset.Value) error {
	first := []rune(e.lines[node.Line-1])
	column := min(node.Column-1, len(first))
	rest := strings.Join(append([]string{string(first[column:])}, e.lines[node.Line:]...), "\n")
	end := contentEnd(rest)
	if end < 0 {
		return ErrLayout
	}
	entries := addition.Text() // JSON, so that a file written as JSON stays so
	entries = entries[1 : len(entries)-1]
	if rest[end-1] == ',' {
		entries = " " + entries
	} else if len(node.Content) > 0 {
		entries = ", " + entries
	}
	e.lines = append(e.lines[:node.Line-1], string(first[:column])+rest[:end]+entries+rest[end:])
	return nil
}

// contentEnd returns where the last entry ends in the collection that opens
// source, or -1.
func contentEnd(source string) int {
	depth, end := 0, 0
	for i := 0; i < len(source); i++ {
		c := source[i]
		switch {
		case c == ' ' || c == '\t' || c == '\n':
			continue
		case c == '#' && i > end:
			for i < len(source) && source[i] != '\n' {
				i++
			}
			continue
		case end > 0 && opensQuote(source, i, source[end-1]):
			i = closingQuote(source, i)
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
			if depth == 0 {
				return end
			}
		}
		end = i + 1
	}
	return -1
}

// opensQuote reports whether quoted text starts at i. previous is the last
// character before it that is neither a space nor in a comment.
func opensQuote(source string, i int, previous byte) bool {
	c := source[i]
	if c != '"' && c != '\'' {
		return false
	}
	// A doubled single quote is an escape, and is read as one text ending and the next starting.
	isDoubled := c == '\'' && source[i-1] == c
	return isDoubled || strings.IndexByte("[{,:", previous) >= 0
}

// closingQuote returns the index of the quote that matches the one at start.
func closingQuote(source string, start int) int {
	quote := source[start]
	i := start + 1
	for ; i < len(source) && source[i] != quote; i++ {
		if quote == '"' && source[i] == '\\' {
			i++
		}
	}
	return i
}
