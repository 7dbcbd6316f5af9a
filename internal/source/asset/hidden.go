package asset

import (
	"cmp"
	"slices"

	"github.com/theory/jsonpath/spec"
)

// HiddenAsset is an asset that is still in its file, but that no select matches.
type HiddenAsset struct {
	Name string
	// Line is that of the outermost key which the file did not have before.
	Line int
}

// containerKey identifies a list or map by the keys that lead to it, without indexes.
type containerKey struct {
	keys string
	kind Kind
}

// HiddenAssets finds the lost assets whose list or map was removed and which appear
// in a new one, for example under a misspelt key. others are all the sources that
// cover the file after the change; a value that one of them selects is not hidden.
func (s *Source) HiddenAssets(
	path string, before, after *Document, lost map[string]bool, others []*Source,
) []HiddenAsset {
	if s.Select.keepsContainers(before, after) {
		return nil
	}
	return s.searchHidden(path, before, after, lost, others)
}

// keepsContainers is a quick test that is true only if the query picks from the same lists
// and maps in both documents, as it does after most removals.
func (s *Selector) keepsContainers(before, after *Document) bool {
	isPlain := func(segment *spec.Segment) bool {
		switch segment.Selectors()[0].(type) {
		case spec.Name, spec.WildcardSelector:
			return len(segment.Selectors()) == 1 && !segment.IsDescendant()
		}
		return false
	}
	if len(s.segments) == 0 || slices.ContainsFunc(s.segments, func(g *spec.Segment) bool { return !isPlain(g) }) {
		return false
	}
	outer := &Selector{segments: s.segments[:len(s.segments)-1]}
	var isSame func(a, b *Match) bool
	isSame = func(a, b *Match) bool {
		return a == nil || a.Key == b.Key && a.Value.Kind() == b.Value.Kind() && isSame(a.container, b.container)
	}
	return slices.EqualFunc(before.Roots, after.Roots, func(old, current Value) bool {
		return slices.EqualFunc(outer.Select(old), outer.Select(current), isSame)
	})
}

func (s *Source) searchHidden(
	path string, before, after *Document, lost map[string]bool, others []*Source,
) []HiddenAsset {
	counts := map[containerKey]int{}
	wasSelected := selected(before, s)
	isSelected := selected(after, s)
	count := func(within map[string]bool) {
		clear(counts)
		walkContainers(before, wasSelected, within, func(at containerKey, _ Value) { counts[at]-- })
		walkContainers(after, isSelected, within, func(at containerKey, _ Value) { counts[at]++ })
	}
	// Most removals leave their list in place, so look only at the old containers first.
	paths := containerPaths(wasSelected)
	count(paths)
	wanted := map[string][]*Match{}
	names := map[*Match]string{}
	walkContainers(before, wasSelected, paths, func(at containerKey, container Value) {
		if counts[at] >= 0 {
			return
		}
		for _, child := range (&Match{Value: container}).children() {
			if match := wasSelected[child.Value.Address()]; match != nil {
				if a, _ := s.asset(path, match); lost[a.Name] {
					label := s.label(match)
					wanted[label] = append(wanted[label], match)
					names[match] = a.Name
				}
			}
		}
	})
	if len(wanted) == 0 {
		return nil
	}
	count(nil)
	var hidden []HiddenAsset
	taken := selected(after, others...)
	firstLine := 0
	walkContainers(after, isSelected, nil, func(at containerKey, container Value) {
		if counts[at] <= 0 {
			firstLine = 0
			return
		}
		firstLine = cmp.Or(firstLine, container.Line())
		for _, child := range (&Match{Value: container}).children() {
			label := s.label(&child)
			candidates := wanted[label]
			if len(candidates) == 0 || taken[child.Value.Address()] != nil {
				continue
			}
			if sharesHalfOfFields(candidates[0].Value, child.Value) {
				hidden = append(hidden, HiddenAsset{names[candidates[0]], firstLine})
				wanted[label] = candidates[1:]
			}
		}
	})
	return hidden
}

func selected(document *Document, sources ...*Source) map[*byte]*Match {
	matches := map[*byte]*Match{}
	for _, root := range document.Roots {
		for _, source := range sources {
			for _, match := range source.Select.Select(root) {
				matches[match.Value.Address()] = match
			}
		}
	}
	return matches
}

// containerPaths returns the keys of every list and map that holds a match, at any depth.
func containerPaths(matches map[*byte]*Match) map[string]bool {
	paths := map[string]bool{}
	known := map[*Match]string{}
	var keysOf func(container *Match) string
	keysOf = func(container *Match) string {
		keys, found := known[container]
		switch {
		case found:
			return keys
		case container.container == nil:
		case container.container.Value.Kind() == List:
			keys = keysOf(container.container) + "[]"
		default:
			keys = keysOf(container.container) + "." + container.Key
		}
		paths[keys] = true
		known[container] = keys
		return keys
	}
	for _, match := range matches {
		if match.container != nil {
			keysOf(match.container)
		}
	}
	return paths
}

// walkContainers visits the lists and maps that are outside every match, and whose
// keys are in within, unless that is nil.
func walkContainers(
	document *Document, matches map[*byte]*Match, within map[string]bool, visit func(containerKey, Value),
) {
	var walk func(keys string, v Value)
	walk = func(keys string, v Value) {
		if within != nil && !within[keys] {
			return
		}
		visit(containerKey{keys, v.Kind()}, v)
		isOutside := func(child Value) bool {
			return (child.Kind() == List || child.Kind() == Map) && matches[child.Address()] == nil
		}
		for key, field := range v.Fields() {
			if isOutside(field) {
				walk(keys+"."+key, field)
			}
		}
		for _, item := range v.Items() {
			if isOutside(item) {
				walk(keys+"[]", item)
			}
		}
	}
	for _, root := range document.Roots {
		if matches[root.Address()] == nil {
			walk("", root)
		}
	}
}

// label is the part of a match's name that does not depend on its position.
func (s *Source) label(match *Match) string {
	label := ""
	for _, field := range s.Name.OwnFields() {
		label += match.Value.Lookup(field).Text()
	}
	switch {
	case label != "":
		return label
	case match.container.Value.Kind() == Map:
		return match.Key
	}
	return match.Value.Text()
}

// sharesHalfOfFields reports whether at least half of old's fields are as they were.
func sharesHalfOfFields(old, current Value) bool {
	if old.Kind() != Map || current.Kind() != Map {
		return old.Equal(current)
	}
	fields := make(map[string]Value, current.Len())
	kept := 0
	for key, field := range current.Fields() {
		fields[key] = field
	}
	for key, field := range old.Fields() {
		if field.Equal(fields[key]) {
			kept++
		}
	}
	return 2*kept >= old.Len()
}
