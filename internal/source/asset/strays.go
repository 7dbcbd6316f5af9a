package asset

import "cmp"

// Stray is an asset that is still in its file, where no select reaches it.
type Stray struct {
	Name string
	// Line is that of the outermost key which the file did not have before.
	Line int
}

// place is the keys that lead to a list or map, without indexes.
type place struct {
	keys string
	kind Kind
}

// Strays finds those of a file's lost assets whose list or map went, and which
// now stand in a new one, as under a misspelt key. others are all the sources
// that cover the file now; what one of them selects is no stray.
func (s *Source) Strays(path string, before, after *Document, lost map[string]bool, others []*Source) []Stray {
	counts := map[place]int{}
	wasSelected := selected(before, s)
	isSelected := selected(after, s)
	count := func(within map[string]bool) {
		clear(counts)
		outline(before, wasSelected, within, func(at place, _ Value) { counts[at]-- })
		outline(after, isSelected, within, func(at place, _ Value) { counts[at]++ })
	}
	// Most removals leave their list in place, and the rest of the file unread.
	ways := waysTo(wasSelected)
	count(ways)
	wanted := map[string][]*Match{}
	names := map[*Match]string{}
	outline(before, wasSelected, ways, func(at place, holder Value) {
		if counts[at] >= 0 {
			return
		}
		for _, child := range (&Match{Value: holder}).children() {
			if match := wasSelected[child.Value.address()]; match != nil {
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
	var strays []Stray
	taken := selected(after, others...)
	firstLine := 0
	outline(after, isSelected, nil, func(at place, holder Value) {
		if counts[at] <= 0 {
			firstLine = 0
			return
		}
		firstLine = cmp.Or(firstLine, holder.Line())
		for _, child := range (&Match{Value: holder}).children() {
			label := s.label(&child)
			if candidates := wanted[label]; len(candidates) > 0 && taken[child.Value.address()] == nil && keepsHalf(candidates[0].Value, child.Value) {
				strays = append(strays, Stray{names[candidates[0]], firstLine})
				wanted[label] = candidates[1:]
			}
		}
	})
	return strays
}

func selected(document *Document, sources ...*Source) map[*byte]*Match {
	matches := map[*byte]*Match{}
	for _, root := range document.Roots {
		for _, source := range sources {
			for _, match := range source.Select.Select(root) {
				matches[match.Value.address()] = match
			}
		}
	}
	return matches
}

// waysTo returns the keys of every list and map that holds a match, at any depth.
func waysTo(matches map[*byte]*Match) map[string]bool {
	ways := map[string]bool{}
	known := map[*Match]string{}
	var keysOf func(holder *Match) string
	keysOf = func(holder *Match) string {
		keys, found := known[holder]
		switch {
		case found:
			return keys
		case holder.holder == nil:
		case holder.holder.Value.Kind() == List:
			keys = keysOf(holder.holder) + "[]"
		default:
			keys = keysOf(holder.holder) + "." + holder.Key
		}
		ways[keys], known[holder] = true, keys
		return keys
	}
	for _, match := range matches {
		if match.holder != nil {
			keysOf(match.holder)
		}
	}
	return ways
}

// outline visits the lists and maps that are outside every match, and whose
// keys are in within, unless that is nil.
func outline(document *Document, matches map[*byte]*Match, within map[string]bool, visit func(place, Value)) {
	var walk func(keys string, v Value)
	walk = func(keys string, v Value) {
		if within != nil && !within[keys] {
			return
		}
		visit(place{keys, v.Kind()}, v)
		isOutside := func(child Value) bool {
			return (child.Kind() == List || child.Kind() == Map) && matches[child.address()] == nil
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
		if matches[root.address()] == nil {
			walk("", root)
		}
	}
}

// label is the part of a match's name that does not depend on where it stands.
func (s *Source) label(match *Match) string {
	label := ""
	for _, field := range s.Name.OwnFields() {
		label += match.Value.Lookup(field).Text()
	}
	switch {
	case label != "":
		return label
	case match.holder.Value.Kind() == Map:
		return match.Key
	}
	return match.Value.Text()
}

// keepsHalf reports whether at least half of old's fields are as they were.
func keepsHalf(old, current Value) bool {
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
