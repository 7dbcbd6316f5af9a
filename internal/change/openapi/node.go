package openapi

import (
	"slices"

	"example.com/recount/internal/source/asset"
)

// place is a line of a file in the repository.
type place struct {
	file string
	line int
}

// node is a part of a joined description. Unlike an asset.Value it knows its file, since its
// children may come from others. It is a scalar, a list or a map.
type node struct {
	place
	scalar asset.Value
	isList bool
	// keys are the names of a map's children.
	keys     []string
	children []*node
	// schema is the name of the schema that a map refers to, or "".
	schema string
	// unread marks an empty map that stands for a reference which was not followed.
	unread *reference
}

func newMap(at place) *node { return &node{place: at} }

func newList(at place) *node { return &node{place: at, isList: true} }

func newText(at place, text string) *node { return &node{place: at, scalar: asset.NewString(text)} }

// literal copies a value as it is written.
func literal(v located) *node {
	n := newMap(v.place())
	switch v.Kind() {
	case asset.Map:
		for key, field := range v.Fields() {
			n.add(key, literal(located{field, v.file}))
		}
	case asset.List:
		n.isList = true
		for _, item := range v.Items() {
			n.children = append(n.children, literal(located{item, v.file}))
		}
	default:
		n.scalar = v.Value
	}
	return n
}

// add gives a map a child under a new key, unless the child is nil. It returns the map.
func (n *node) add(key string, child *node) *node {
	if child != nil {
		n.keys = append(n.keys, key)
		n.children = append(n.children, child)
	}
	return n
}

// get returns a map's child, or nil. It accepts a nil map.
func (n *node) get(key string) *node {
	if n == nil {
		return nil
	}
	if i := slices.Index(n.keys, key); i >= 0 {
		return n.children[i]
	}
	return nil
}

// nearest follows keys as far as they lead.
func (n *node) nearest(keys []string) *node {
	for _, key := range keys {
		if n.get(key) == nil {
			break
		}
		n = n.get(key)
	}
	return n
}

// text returns a scalar's text, or "". It accepts nil.
func (n *node) text() string {
	if n == nil {
		return ""
	}
	return n.scalar.Text()
}

// equal compares what two nodes say, wherever they are written.
func (n *node) equal(other *node) bool {
	if n == nil || other == nil {
		return n == other
	}
	return n.isList == other.isList && n.schema == other.schema && (n.unread == nil) == (other.unread == nil) &&
		n.scalar.Encoded() == other.scalar.Encoded() && slices.Equal(n.keys, other.keys) &&
		slices.EqualFunc(n.children, other.children, (*node).equal)
}

// visitSchemas calls visit with the name of each schema that the node refers to.
func (n *node) visitSchemas(visit func(name string)) {
	if n.schema != "" {
		visit(n.schema)
	}
	for _, child := range n.children {
		child.visitSchemas(visit)
	}
}
