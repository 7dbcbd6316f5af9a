package syntax

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

type tree struct {
	grammar   *grammar
	src       []byte
	nodes     []rawNode
	hasErrors bool
}

// node is a place in a tree. The zero node stands for "absent" and answers
// every question with a zero value, so that lookups can be chained.
type node struct {
	tree  *tree
	index int32
}

func (n node) exists() bool { return n.tree != nil }

func (n node) raw() rawNode {
	if n.tree == nil {
		return rawNode{}
	}
	return n.tree.nodes[n.index]
}

func (n node) start() int  { return int(n.raw().start) }
func (n node) end() int    { return int(n.raw().end) }
func (n node) named() bool { return n.raw().named }

// info is empty for error nodes, whose kind is outside the grammar.
func (n node) info() *kindInfo {
	if n.tree == nil || int(n.raw().kind) >= len(n.tree.grammar.kinds) {
		return &noInfo
	}
	return &n.tree.grammar.kinds[n.raw().kind]
}

func (n node) kind() string { return n.info().kind }

func (n node) is(kinds ...string) bool { return slices.Contains(kinds, n.kind()) }

func (n node) fieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.fields[n.raw().field]
}

func (n node) bytes() []byte {
	if n.tree == nil {
		return nil
	}
	return n.tree.src[n.start():n.end()]
}

func (n node) text() string { return string(n.bytes()) }

// textIs compares without copying, which matters when the node is large.
func (n node) textIs(options ...string) bool {
	return slices.ContainsFunc(options, func(option string) bool { return string(n.bytes()) == option })
}

// unquoted is the content of a string literal.
func (n node) unquoted() string { return strings.Trim(n.text(), "\"'`<>") }

func (n node) parent() node {
	if n.tree == nil || n.raw().parent < 0 {
		return node{}
	}
	return node{n.tree, n.raw().parent}
}

func (n node) next() node {
	if after := n.raw().after; after < n.parent().raw().after {
		return node{n.tree, after}
	}
	return node{}
}

func (n node) previous() node {
	parent := n.raw().parent
	if n.tree == nil || n.index-1 <= parent {
		return node{}
	}
	previous := node{n.tree, n.index - 1}
	for previous.raw().parent != parent {
		previous = previous.parent()
	}
	return previous
}

func (n node) children() iter.Seq[node] {
	return func(yield func(node) bool) {
		after := n.raw().after
		for i := n.index + 1; i < after; i = n.tree.nodes[i].after {
			if !yield(node{n.tree, i}) {
				return
			}
		}
	}
}

// namedChildren leaves out comments, and tokens such as keywords and brackets.
func (n node) namedChildren() []node {
	var named []node
	for child := range n.children() {
		if child.named() && !child.info().comment {
			named = append(named, child)
		}
	}
	return named
}

// firstNamedChild is the first of namedChildren.
func (n node) firstNamedChild() node {
	for child := range n.children() {
		if child.named() && !child.info().comment {
			return child
		}
	}
	return node{}
}

// field returns the first child in any of the named fields.
func (n node) field(names ...string) node {
	for child := range n.children() {
		if slices.Contains(names, child.fieldName()) {
			return child
		}
	}
	return node{}
}

func (n node) child(kinds ...string) node {
	for child := range n.children() {
		if child.is(kinds...) {
			return child
		}
	}
	return node{}
}

// find returns the first of n and its descendants that has one of the kinds.
func (n node) find(kinds ...string) node {
	for i, after := n.index, n.raw().after; i < after; i++ {
		if found := (node{n.tree, i}); found.is(kinds...) {
			return found
		}
	}
	return node{}
}

// or returns other if n is absent.
func (n node) or(other node) node {
	if n.exists() {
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
