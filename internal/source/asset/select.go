package asset

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"
)

// Selector is an RFC 9535 JSONPath query. The library parses it and evaluates
// its filters; the walk is ours, to keep order, lines and parents.
type Selector struct {
	text     string
	segments []*spec.Segment
	// readsRoot is true when a filter may refer to the whole document.
	readsRoot bool
}

// ParseSelector compiles a query.
func ParseSelector(query string) (*Selector, error) {
	path, err := selectorParser().Parse(query)
	if err != nil {
		return nil, fmt.Errorf("%q is not a JSONPath (%s); examples are $.* and $.events[*]",
			query, strings.TrimPrefix(err.Error(), "jsonpath: "))
	}
	return &Selector{query, path.Query().Segments(), strings.Count(query, "$") > 1}, nil
}

func (s *Selector) String() string { return s.text }

// Match is a selected value and its place in the document.
type Match struct {
	Value Value
	// Key is the value's key in a map, or its index in a list.
	Key       string
	container *Match
	// lookups caches lookups, since every child of a large map may ask for the same field.
	lookups map[string]Value
}

// Parent is the nearest enclosing map, or nil.
func (m *Match) Parent() *Match {
	parent := m.container
	for parent != nil && parent.Value.Kind() != Map {
		parent = parent.container
	}
	return parent
}

// Path joins the keys from the root with dots.
func (m *Match) Path() string {
	var keys []string
	for ; m.container != nil; m = m.container {
		keys = append(keys, m.Key)
	}
	slices.Reverse(keys)
	return strings.Join(keys, ".")
}

func (m *Match) root() *Match {
	for m.container != nil {
		m = m.container
	}
	return m
}

func (m *Match) lookup(path string) Value {
	value, known := m.lookups[path]
	if !known {
		if m.lookups == nil {
			m.lookups = map[string]Value{}
		}
		value = m.Value.Lookup(path)
		m.lookups[path] = value
	}
	return value
}

func (m *Match) children() []Match {
	return slices.AppendSeq(make([]Match, 0, m.Value.Len()), m.eachChild())
}

func (m *Match) eachChild() iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for key, field := range m.Value.Fields() {
			if !yield(Match{Value: field, Key: key, container: m}) {
				return
			}
		}
		for i, item := range m.Value.Items() {
			if !yield(Match{Value: item, Key: strconv.Itoa(i), container: m}) {
				return
			}
		}
	}
}

// Select returns the matches in a document, each once.
func (s *Selector) Select(root Value) []*Match {
	return s.walk(root, s.segments, func(written, wanted string) bool { return written == wanted })
}

// each is Select for a caller that keeps no match, which spares a large catalog their memory.
// expect is told, before the children of each container, how many there are.
func (s *Selector) each(root Value, expect func(int), visit func(*Match)) {
	last := len(s.segments) - 1
	if last < 0 || s.segments[last].IsDescendant() || !picksAll(s.segments[last]) {
		matches := s.Select(root)
		expect(len(matches))
		for _, match := range matches {
			visit(match)
		}
		return
	}
	outer := Selector{segments: s.segments[:last], readsRoot: s.readsRoot}
	child := &Match{}
	for _, container := range outer.Select(root) {
		expect(container.Value.Len())
		for *child = range container.eachChild() {
			visit(child)
		}
	}
}

func picksAll(segment *spec.Segment) bool {
	_, isWildcard := segment.Selectors()[0].(spec.WildcardSelector)
	return isWildcard
}

// keyMatcher reports whether a document's key is the one that a query names.
type keyMatcher func(written, wanted string) bool

func (s *Selector) walk(root Value, segments []*spec.Segment, isKey keyMatcher) []*Match {
	var plainRoot any
	if s.readsRoot {
		plainRoot = root.plain()
	}
	matches := []*Match{{Value: root}}
	for _, segment := range segments {
		var next []*Match
		// Nested matches reach the same descendants, which are walked once.
		walked := map[*byte]bool{}
		var apply func(*Match)
		apply = func(m *Match) {
			if m.Value.Len() == 0 {
				return
			}
			if segment.IsDescendant() && len(matches) > 1 {
				if walked[m.Value.Address()] {
					return
				}
				walked[m.Value.Address()] = true
			}
			children := m.children()
			next = slices.Grow(next, len(children))
			for i := range children {
				picks := func(sel spec.Selector) bool { return selects(sel, &children[i], i, plainRoot, isKey) }
				if slices.ContainsFunc(segment.Selectors(), picks) {
					next = append(next, &children[i])
				}
				if segment.IsDescendant() {
					apply(&children[i])
				}
			}
		}
		for _, m := range matches {
			apply(m)
		}
		matches = next
	}
	return matches
}

func selects(selector spec.Selector, child *Match, index int, plainRoot any, isKey keyMatcher) bool {
	container := child.container.Value
	switch selector := selector.(type) {
	case spec.Name:
		return container.Kind() == Map && isKey(child.Key, string(selector))
	case spec.Index:
		return container.Kind() == List && (index == int(selector) || index == container.Len()+int(selector))
	case spec.SliceSelector:
		lower, upper := selector.Bounds(container.Len())
		step := selector.Step()
		if container.Kind() != List || step == 0 {
			return false
		}
		if step > 0 {
			return lower <= index && index < upper && (index-lower)%step == 0
		}
		return lower < index && index <= upper && (upper-index)%step == 0
	case *spec.FilterSelector:
		return selector.Eval(child.Value.plain(), plainRoot)
	}
	return true
}

// plain converts to the types that the library's filters work on.
func (v Value) plain() any {
	switch v.Kind() {
	case Bool:
		return v.Text() == "true"
	case Number:
		number, _ := strconv.ParseFloat(v.Text(), 64)
		return number
	case String:
		return v.Text()
	case List:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = item.plain()
		}
		return items
	case Map:
		fields := make(map[string]any, v.Len())
		for key, field := range v.Fields() {
			fields[key] = field.plain()
		}
		return fields
	}
	return nil
}

var selectorParser = sync.OnceValue(func() *jsonpath.Parser { return jsonpath.NewParser() })
