package syntax

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

type tree struct {
	// lines is set only by ParseTree.
	lines     lineIndex
	grammar   *grammar
	src       []byte
	nodes     []rawNode
	hasErrors bool
}

// Node is a place in a tree. The zero node stands for "absent" and answers
// every question with a zero value, so that lookups can be chained.
type Node struct {
	tree  *tree
	index int32
}

func (n Node) Exists() bool { return n.tree != nil }

func (n Node) raw() rawNode {
	if n.tree == nil {
		return rawNode{}
	}
	return n.tree.nodes[n.index]
}

func (n Node) Start() int  { return int(n.raw().start) }
func (n Node) End() int    { return int(n.raw().end) }
func (n Node) Named() bool { return n.raw().named }

// info is empty for error nodes, whose kind is outside the grammar.
func (n Node) info() *kindInfo {
	if n.tree == nil || int(n.raw().kind) >= len(n.tree.grammar.kinds) {
		return &noInfo
	}
	return &n.tree.grammar.kinds[n.raw().kind]
}

func (n Node) Kind() string { return n.info().kind }

func (n Node) Is(kinds ...string) bool { return slices.Contains(kinds, n.Kind()) }

func (n Node) FieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.fields[n.raw().field]
}

func (n Node) Bytes() []byte {
	if n.tree == nil {
		return nil
	}
	return n.tree.src[n.Start():n.End()]
}

func (n Node) Text() string { return string(n.Bytes()) }

// TextIs compares without copying, which matters when the node is large.
func (n Node) TextIs(options ...string) bool {
	return slices.ContainsFunc(options, func(option string) bool { return string(n.Bytes()) == option })
}

// Unquoted is the content of a string literal.
func (n Node) Unquoted() string { return strings.Trim(n.Text(), "\"'`<>") }

func (n Node) Parent() Node {
	if n.tree == nil || n.raw().parent < 0 {
		return Node{}
	}
	return Node{n.tree, n.raw().parent}
}

func (n Node) Next() Node {
	if after := n.raw().after; after < n.Parent().raw().after {
		return Node{n.tree, after}
	}
	return Node{}
}

func (n Node) Previous() Node {
	parent := n.raw().parent
	if n.tree == nil || n.index-1 <= parent {
		return Node{}
	}
	previous := Node{n.tree, n.index - 1}
	for previous.raw().parent != parent {
		previous = previous.Parent()
	}
	return previous
}

func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		after := n.raw().after
		for i := n.index + 1; i < after; i = n.tree.nodes[i].after {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// NamedChildren leaves out comments, and tokens such as keywords and brackets.
func (n Node) NamedChildren() []Node {
	var named []Node
	for child := range n.Children() {
		if child.Named() && !child.info().comment {
			named = append(named, child)
		}
	}
	return named
}

// FirstNamedChild is the first of namedChildren.
func (n Node) FirstNamedChild() Node {
	for child := range n.Children() {
		if child.Named() && !child.info().comment {
			return child
		}
	}
	return Node{}
}

// Field returns the first child in any of the named fields.
func (n Node) Field(names ...string) Node {
	for child := range n.Children() {
		if slices.Contains(names, child.FieldName()) {
			return child
		}
	}
	return Node{}
}

func (n Node) Child(kinds ...string) Node {
	for child := range n.Children() {
		if child.Is(kinds...) {
			return child
		}
	}
	return Node{}
}

// Find returns the first of n and its descendants that has one of the kinds.
func (n Node) Find(kinds ...string) Node {
	for i, after := n.index, n.raw().after; i < after; i++ {
		if found := (Node{n.tree, i}); found.Is(kinds...) {
			return found
		}
	}
	return Node{}
}

// Or returns other if n is absent.
func (n Node) Or(other Node) Node {
	if n.Exists() {
		return n
	}
	return other
}

// lineIndex holds the offset at which each line starts.
type lineIndex []int

func indexLines(src []byte) lineIndex {
	index := make(lineIndex, 1, bytes.Count(src, []byte("\n"))+2)
	for line := range bytes.Lines(src) {
		index = append(index, index[len(index)-1]+len(line))
	}
	return index
}

func (l lineIndex) at(offset int) int {
	line, _ := slices.BinarySearch(l, offset+1)
	return max(1, min(line, len(l)-1))
}

// comment leaves out the final line break, which some grammars include.
func (l lineIndex) comment(src []byte, start, end int) Comment {
	end = start + len(bytes.TrimRight(src[start:end], "\r\n"))
	return Comment{Start: start, End: end, StartLine: l.at(start), EndLine: l.at(max(start, end-1))}
}
