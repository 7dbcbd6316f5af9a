package setting

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/surface"
)

// comparison collects the values that differ between two versions of one file.
type comparison struct {
	file         string
	old, current []Setting
}

func (c *comparison) compareDocuments(before, after []*node) {
	matchNodes(before, after, documentName, func(name string, _ int, old, current *node) {
		c.compare(name, old, current)
	})
}

// documentName is "Service/web" for a Kubernetes object, and "[prod]" for a Spring profile.
func documentName(root *node) string {
	kind, name := root.textOf("kind"), root.get("metadata").textOf("name")
	if kind != "" && name != "" {
		return kind + "/" + name
	}
	spring := root.get("spring")
	profile := cmp.Or(spring.get("config").get("activate").textOf("on-profile"), spring.textOf("profiles"))
	if profile != "" {
		return "[" + profile + "]"
	}
	return ""
}

// itemName is what an item of a list is called, or "".
func itemName(item *node) string {
	for _, key := range []string{"name", "id", "key", "job_name", "alert", "host", "mountPath"} {
		if name := item.textOf(key); name != "" {
			return name
		}
	}
	return ""
}

// matchVisitor gets a name, an index and the two sides, either of which may be nil.
type matchVisitor func(name string, index int, old, current *node)

// matchNodes visits the nodes that differ between two lists. Equal nodes are set aside
// wherever they stand. The rest are paired by name, and by likeness where names are the same.
func matchNodes(before, after []*node, nameOf func(*node) string, visit matchVisitor) {
	unpaired := map[string][]int{}
	for _, i := range unmatched(before, after) {
		name := nameOf(before[i])
		unpaired[name] = append(unpaired[name], i)
	}
	changed := unmatched(after, before)
	rivals := map[string][]int{}
	for _, i := range changed {
		name := nameOf(after[i])
		rivals[name] = append(rivals[name], i)
	}
	earlier := map[int]*node{}
	isPaired := map[int]bool{}
	for name, indexes := range rivals {
		for current, old := range pairAlike(before, after, unpaired[name], indexes) {
			earlier[current], isPaired[old] = before[old], true
		}
	}
	for _, i := range changed {
		visit(nameOf(after[i]), i, earlier[i], after[i])
	}
	for name, indexes := range unpaired {
		for _, i := range indexes {
			if !isPaired[i] {
				visit(name, i, before[i], nil)
			}
		}
	}
}

// pairAlike maps indexes of after to indexes of before. Nodes with the most in common are paired
// first, so that an item which comes or goes does not make those behind it look changed.
func pairAlike(before, after []*node, old, current []int) map[int]int {
	// Longer lists are paired in order, since every two nodes are compared.
	const maxCompared = 40
	pairs := map[int]int{}
	if longest := max(len(old), len(current)); longest == 1 || longest > maxCompared {
		for i := range min(len(old), len(current)) {
			pairs[current[i]] = old[i]
		}
		return pairs
	}
	type candidate struct{ old, current, shared int }
	var candidates []candidate
	for _, j := range current {
		for _, i := range old {
			fields := after[j].children
			candidates = append(candidates, candidate{i, j, len(fields) - len(unmatched(fields, before[i].children))})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.shared - a.shared })
	isTaken := map[int]bool{}
	for _, c := range candidates {
		if _, isPaired := pairs[c.current]; !isPaired && !isTaken[c.old] {
			pairs[c.current], isTaken[c.old] = c.old, true
		}
	}
	return pairs
}

// unmatched returns the indexes of the nodes that have no equal among others.
func unmatched(nodes, others []*node) []int {
	counts := map[string]int{}
	for _, other := range others {
		counts[other.key+other.fingerprint()]++
	}
	var indexes []int
	for i, n := range nodes {
		counts[n.key+n.fingerprint()]--
		if counts[n.key+n.fingerprint()] < 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// fingerprint is the same for nodes that differ only in layout and the order of their keys.
func (n *node) fingerprint() string {
	if n.hash != "" {
		return n.hash
	}
	parts := make([]string, len(n.children))
	for i, child := range n.children {
		parts[i] = child.key + child.fingerprint()
	}
	if n.shape == mapping {
		slices.Sort(parts)
	}
	sum := sha256.Sum256([]byte(string(rune(n.shape)) + n.text + strings.Join(parts, "")))
	n.hash = string(sum[:])
	return n.hash
}

// compare records how two nodes differ. Either may be nil.
func (c *comparison) compare(label string, before, after *node) {
	if before != nil && after != nil && before.fingerprint() == after.fingerprint() {
		return
	}
	before, after = environmentAsMap(before), environmentAsMap(after)
	before, after = alignShapes(before, after)
	c.old = c.appendValue(c.old, label, before, after)
	c.current = c.appendValue(c.current, label, after, before)
	keyOf := func(field *node) string { return field.key }
	compareField := func(key string, _ int, old, current *node) {
		c.compare(strings.Trim(label+"."+key, "."), old, current)
	}
	compareItem := func(name string, index int, old, current *node) {
		c.compare(label+"["+cmp.Or(name, fmt.Sprint(index))+"]", old, current)
	}
	matchNodes(childrenOf(before, mapping), childrenOf(after, mapping), keyOf, compareField)
	matchNodes(childrenOf(before, list), childrenOf(after, list), itemName, compareItem)
}

// alignShapes makes a list of a lone value if the other side is a list, as happens when a
// key or an XML element is given a second time.
func alignShapes(before, after *node) (*node, *node) {
	asList := func(n, other *node) *node {
		if n == nil || other == nil || n.shape == list || other.shape != list || n.isEmpty() {
			return n
		}
		return &node{key: n.key, line: n.line, shape: list, children: []*node{n}}
	}
	return asList(before, after), asList(after, before)
}

// childrenOf returns the children that are compared one by one, if the node has the shape.
func childrenOf(n *node, wanted shape) []*node {
	if n == nil || n.shape != wanted || n.isValue() {
		return nil
	}
	return n.children
}

// isValue reports whether the node is one setting: a scalar, a list of them, or an empty map.
func (n *node) isValue() bool {
	if n.shape == mapping {
		return len(n.children) == 0
	}
	return !slices.ContainsFunc(n.children, func(item *node) bool { return item.shape != scalar })
}

func (n *node) isEmpty() bool {
	return len(n.children) == 0 && (n.shape != scalar || n.text == "null")
}

func (c *comparison) appendValue(settings []Setting, label string, n, other *node) []Setting {
	// An empty container that gains entries is told by those entries.
	if n == nil || !n.isValue() || n.isEmpty() && other != nil && !other.isValue() {
		return settings
	}
	s := Setting{Place: surface.Place{File: c.file, Line: n.line}, Scope: c.file, Label: label, Kind: Config}
	switch n.shape {
	case scalar:
		s.Default = c.valueOf(n)
	case mapping:
		s.Default = "{}"
	case list:
		s.Items = []string{}
		for _, item := range n.children {
			s.Items = append(s.Items, c.valueOf(item))
		}
		s.Default = "[" + strings.Join(s.Items, ", ") + "]"
	}
	return append(settings, s)
}

func (c *comparison) valueOf(n *node) string {
	text := strings.TrimSpace(n.text)
	if hasPlaceholders(c.file) {
		// A placeholder's default is reported with its environment variable.
		text = placeholderPattern().ReplaceAllString(text, "$${$1}")
	}
	return cmp.Or(text, `""`)
}

var variableName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_][\w.-]*$`) })

// environmentAsMap reads a compose file's list of NAME=value as the map that it stands for.
func environmentAsMap(n *node) *node {
	if n == nil || n.shape != list || n.key != "environment" && n.key != "labels" || !n.isValue() {
		return n
	}
	converted := &node{key: n.key, line: n.line, shape: mapping}
	for _, item := range n.children {
		name, value, hasValue := strings.Cut(item.text, "=")
		if !variableName().MatchString(name) {
			return n
		}
		if !hasValue {
			value = "null"
		}
		converted.children = append(converted.children, &node{key: name, line: item.line, text: value})
	}
	return converted
}
