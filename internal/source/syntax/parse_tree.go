package syntax

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/source/lang"
)

// ParseTree returns the root of a file's syntax tree, for readers that need more than its
// symbols. Its limits and errors are those of Parse, but it does not read pages such as HTML.
func ParseTree(ctx context.Context, path string, src []byte) (Node, error) {
	language := lang.Of(path)
	if !Supported(path) || language.Page {
		return Node{}, ErrUnsupported
	}
	if len(src) > MaxBytes {
		return Node{}, ErrTooLarge
	}
	parsed, err := parseTree(ctx, grammars[language.Name].load(), src, MaxTime)
	if err != nil {
		return Node{}, err
	}
	defer parsed.release()
	// The copy is Go's to free, so callers may keep nodes as long as they like.
	kept := *parsed
	kept.nodes = slices.Clone(parsed.nodes)
	kept.lines = indexLines(src)
	return Node{tree: &kept}, nil
}

// Line is where a node of ParseTree starts, from 1. It is 0 for the absent node.
func (n Node) Line() int {
	if !n.Exists() {
		return 0
	}
	return n.tree.lines.at(n.Start())
}

// HasErrors reports whether the grammar skipped something anywhere in the node's file.
func (n Node) HasErrors() bool { return n.Exists() && n.tree.hasErrors }

// IsComment reports whether the node is a comment.
func (n Node) IsComment() bool { return n.info().comment }

// Walk visits the node and its descendants in the order of the source. Where visit returns
// false, that node's descendants are skipped.
func (n Node) Walk(visit func(Node) bool) {
	for i, after := n.index, n.raw().after; i < after; {
		current := Node{n.tree, i}
		i++
		if !visit(current) {
			i = current.raw().after
		}
	}
}

// Dump prints the named nodes under this one with their fields, for whoever writes a reader.
func (n Node) Dump() string {
	var out strings.Builder
	n.Walk(func(current Node) bool {
		if !current.Named() {
			return true
		}
		for above := current; above != n; above = above.Parent() {
			out.WriteString("  ")
		}
		if field := current.FieldName(); field != "" {
			out.WriteString(field + ": ")
		}
		fmt.Fprintf(&out, "%s %.40q\n", current.Kind(), current.Text())
		return true
	})
	return out.String()
}
