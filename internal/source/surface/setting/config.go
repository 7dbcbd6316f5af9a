package setting

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/source/surface"
)

// settingsWords in a path say that a file holds settings. XML needs one, since most XML is
// something else.
var settingsWords = []string{"conf", "setting", "properties", "logback", "log4j", "persistence.xml", "web.xml"}

// dataWords in a file's name say that it holds something other than settings.
var dataWords = []string{"schema", "swagger", "openapi", "postman", "changelog", "checkstyle"}

// otherFileKeys, at the top of a document, mark it as an API description, a schema, a
// dashboard or a database's changelog.
var otherFileKeys = []string{
	"openapi", "swagger", "asyncapi", "definitions", "$defs", "panels", "databaseChangeLog", "lockfileVersion",
}

// IsConfigFile reports whether the path may be one of the product's own config files, as
// opposed to those of its tools, its manifests and its data.
func IsConfigFile(file string) bool {
	if classify.Path(file) != classify.Config || classify.IsCI(file) || classify.IsMigration(file) {
		return false
	}
	isHidden := strings.HasPrefix(file, ".") || strings.Contains(file, "/.")
	lower := strings.ToLower(file)
	if isHidden || manifest.Supported(file) || containsAny(path.Base(lower), dataWords) {
		return false
	}
	format := extension(file)
	if format == ".xml" {
		return containsAny(lower, settingsWords) && !strings.Contains("/"+lower, "/res/")
	}
	return parsers[format] != nil
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// CompareConfig returns the keys that differ between two versions of a config file, as they
// were and as they are. Either version may be nil.
func CompareConfig(before, after *surface.File) (old, current []Setting, err error) {
	oldRoots, err := parse(before)
	if err != nil {
		return nil, nil, fmt.Errorf("before the change, %w", err)
	}
	newRoots, err := parse(after)
	if err != nil {
		return nil, nil, err
	}
	file := cmp.Or(after, before).Path
	if slices.ContainsFunc(slices.Concat(oldRoots, newRoots), func(root *node) bool { return isData(file, root) }) {
		return nil, nil, nil
	}
	c := comparison{file: file}
	c.compareDocuments(oldRoots, newRoots)
	return c.old, c.current, nil
}

func isData(file string, root *node) bool {
	if slices.ContainsFunc(otherFileKeys, func(key string) bool { return root.get(key) != nil }) {
		return true
	}
	if strings.Contains(root.textOf("$schema"), "json-schema.org") {
		return true
	}
	return root.shape != mapping && !containsAny(strings.ToLower(file), settingsWords)
}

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

// matchNodes visits the nodes that differ between two lists. Equal nodes are set aside
// wherever they stand. The rest are paired by name, and in order where names are the same.
func matchNodes(before, after []*node, nameOf func(*node) string, visit func(name string, index int, old, current *node)) {
	unpaired := map[string][]int{}
	for _, i := range unmatched(before, after) {
		name := nameOf(before[i])
		unpaired[name] = append(unpaired[name], i)
	}
	for _, i := range unmatched(after, before) {
		name := nameOf(after[i])
		var old *node
		if candidates := unpaired[name]; len(candidates) > 0 {
			old = before[candidates[0]]
			unpaired[name] = candidates[1:]
		}
		visit(name, i, old, after[i])
	}
	for name, indexes := range unpaired {
		for _, i := range indexes {
			visit(name, i, before[i], nil)
		}
	}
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
	matchNodes(childrenOf(before, mapping), childrenOf(after, mapping), keyOf, func(key string, _ int, old, current *node) {
		c.compare(strings.Trim(label+"."+key, "."), old, current)
	})
	matchNodes(childrenOf(before, list), childrenOf(after, list), itemName, func(name string, i int, old, current *node) {
		c.compare(label+"["+cmp.Or(name, fmt.Sprint(i))+"]", old, current)
	})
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

// IsBookkeeping reports whether a label names the project's own version, a commit or a
// checksum. These change all the time and alter no behaviour.
func IsBookkeeping(label string) bool {
	return bookkeepingPattern().MatchString(label)
}

var bookkeepingPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		ownVersion = `^(\w+\.)?_*((app|project|package|chart|build|release|current)_?)?version(_?(code|name|info))?_*$`
		checksum   = `(^|[._])(rev|sha|sha256|checksum)$`
	)
	return regexp.MustCompile(`(?i)` + ownVersion + `|` + checksum)
})
