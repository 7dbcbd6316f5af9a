package schema

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/source/asset"
)

// compareShapes compares what two alternatives say about values of one type. A property that
// one of peers declares does not count as removed.
func (c *comparer) compareShapes(p *pair, typeName string, old, current *shape, peers []*shape) {
	compareBounds(p, typeName, old, current)
	// A catalog may list the fields of an entry whatever type it gives it.
	if typeName == "object" || !admits(old.types, "object") && old.properties != nil {
		c.compareProperties(p, old, current, peers)
		compareRequired(p, old, current, peers)
		c.compareOtherProperties(p, old, current)
	}
	if typeName == "array" {
		c.compareItems(p, old, current)
	}
	c.compareConditions(p, old, current)
}

func (c *comparer) compareProperties(p *pair, old, current *shape, peers []*shape) {
	for _, name := range old.names {
		before, after := old.properties[name], current.properties[name]
		where := location{name, before.field}
		switch {
		case after != nil:
			c.addChild(p, location{name, after.field}, before.schemas, after.schemas)
		case slices.ContainsFunc(peers, func(peer *shape) bool { return peer.properties[name] != nil }):
		case c.head.declaresConditionally(current, name) || len(c.base.shapesOf(c.base.node(before.schemas...))) == 0:
		case old.deprecated || slices.ContainsFunc(c.base.node(before.schemas...).parts, isDeprecatedPart):
			p.note(deprecatedRemoved, where, current.propertiesAt(before), "is removed, after it was deprecated")
		default:
			p.note(propertyRemoved, where, current.propertiesAt(before), "is removed")
		}
	}
	for _, name := range current.names {
		if after := current.properties[name]; old.properties[name] == nil {
			p.note(propertyAdded, location{name, after.field}, after.schemas[0].place(), "is added")
		}
	}
}

func isDeprecatedPart(p part) bool { return IsDeprecated(p.Value) }

// propertiesAt is where a removed property would be listed.
func (s *shape) propertiesAt(removed *property) place {
	for _, key := range propertyKeys {
		for _, list := range s.keywords[key] {
			if list.file == removed.schemas[0].file {
				return list.place()
			}
		}
	}
	return s.at(propertyKeys...)
}

// declaresConditionally reports whether a then or an else declares a property.
func (s *side) declaresConditionally(merged *shape, name string) bool {
	for _, branch := range slices.Concat(merged.keywords["then"], merged.keywords["else"]) {
		if slices.ContainsFunc(s.shapesOf(s.node(branch)), func(b *shape) bool { return b.properties[name] != nil }) {
			return true
		}
	}
	return false
}

func (s *shape) locationOf(name string) location {
	if known := s.properties[name]; known != nil {
		return location{name, known.field}
	}
	return location{name, "required"}
}

func (s *shape) isClosed() bool {
	return slices.ContainsFunc(s.otherProperties(), func(p part) bool { return isFalse(p.Value) })
}

func (s *shape) otherProperties() []part {
	return slices.Concat(s.keywords["additionalProperties"], s.keywords["unevaluatedProperties"])
}

// requiresForbidden reports whether a shape requires a property that it does not allow, so that no object is valid.
func (s *shape) requiresForbidden() bool {
	if !s.isClosed() || s.keywords["patternProperties"] != nil || len(s.unread) > 0 {
		return false
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(s.required)), func(name string) bool {
		return s.properties[name] == nil
	})
}

// requiredInstead lists what the alternatives that do without a property have come to require in its place.
func requiredInstead(name string, old *shape, peers []*shape) []string {
	var names []string
	for _, peer := range peers {
		added := slices.DeleteFunc(slices.Sorted(maps.Keys(peer.required)), old.requires)
		if len(added) > 0 && !peer.requires(name) && !slices.Contains(names, added[0]) {
			names = append(names, added[0])
		}
	}
	return names
}

func compareRequired(p *pair, old, current *shape, peers []*shape) {
	wasUnusable := old.requiresForbidden()
	for _, name := range slices.Sorted(maps.Keys(current.required)) {
		if old.requires(name) || wasUnusable {
			continue
		}
		instead := requiredInstead(name, old, peers)
		switch {
		case len(instead) > 0:
			p.note(propertyRequired, current.locationOf(name), current.required[name],
				"or %s becomes required", strings.Join(instead, " or "))
		case old.properties[name] == nil:
			p.note(propertyRequired, current.locationOf(name), current.required[name], "is new and required")
		default:
			p.note(propertyRequired, current.locationOf(name), current.required[name], "becomes required")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(old.required)) {
		if after := current.properties[name]; after != nil && !current.requires(name) {
			p.note(propertyOptional, current.locationOf(name), after.schemas[0].place(), "becomes optional")
		}
	}
	before := old.dependencies()
	after := current.dependencies()
	byNames := func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }
	for _, rule := range slices.SortedFunc(maps.Keys(after), byNames) {
		given, needed := rule[0], rule[1]
		if _, known := before[rule]; !known && old.properties[given] != nil && !old.requires(needed) {
			p.note(propertyRequired, current.locationOf(needed), after[rule], "becomes required with %s", given)
		}
	}
}

// dependencies holds each property with another that it makes required.
func (s *shape) dependencies() map[[2]string]place {
	rules := map[[2]string]place{}
	for _, written := range slices.Concat(s.keywords["dependentRequired"], s.keywords["dependencies"]) {
		for given, names := range written.Fields() {
			for _, needed := range names.Items() {
				rules[[2]string{given, needed.Text()}] = written.child(needed).place()
			}
		}
	}
	return rules
}

// compareOtherProperties compares what is said of the properties that are not listed by name.
func (c *comparer) compareOtherProperties(p *pair, old, current *shape) {
	switch {
	case old.isClosed():
	case current.isClosed():
		at := current.at("additionalProperties", "unevaluatedProperties")
		p.note(constraintNarrowed, location{}, at, "no longer allows other properties than those listed")
	case current.otherProperties() != nil:
		c.addChild(p, location{"*", "additionalProperties"}, old.otherProperties(), current.otherProperties())
	}
	if names := current.keywords["propertyNames"]; names != nil && !old.isClosed() {
		text := part{Value: asset.NewMap(asset.Field{Key: "type", Value: asset.NewString("string")})}
		c.addChild(p, location{"(names)", "propertyNames"}, append(slices.Clip(old.keywords["propertyNames"]), text), names)
	}
	before, after := old.patternProperties(), current.patternProperties()
	for _, pattern := range slices.Sorted(maps.Keys(before)) {
		where := location{"/" + pattern + "/", "patternProperties." + pattern}
		successor := pattern
		for _, other := range slices.Sorted(maps.Keys(after)) {
			if after[successor] == nil && len(rejectedExamples(pattern, other)) == 0 {
				successor = other
			}
		}
		if after[successor] != nil {
			c.addChild(p, where, before[pattern], after[successor])
		} else if current.isClosed() {
			p.note(propertyRemoved, where, current.at("patternProperties"), "is removed")
		}
	}
}

func (s *shape) patternProperties() map[string][]part {
	schemas := map[string][]part{}
	for _, written := range s.keywords["patternProperties"] {
		for pattern, schema := range written.Fields() {
			schemas[pattern] = append(schemas[pattern], written.child(schema))
		}
	}
	return schemas
}

// items returns the schemas of an array's first items, and that of the rest.
func (s *shape) items() (first [][]part, rest []part) {
	for _, written := range slices.Concat(s.keywords["prefixItems"], s.keywords["items"]) {
		if written.Kind() == asset.String {
			written.Value = shorthand(written.Value)
		}
		if written.Kind() != asset.List {
			rest = append(rest, written)
		}
		for i, item := range written.Items() {
			if i == len(first) {
				first = append(first, nil)
			}
			first[i] = append(first[i], written.child(item))
		}
	}
	if rest == nil && first != nil {
		rest = s.keywords["additionalItems"]
	}
	return first, rest
}

func (c *comparer) compareItems(p *pair, old, current *shape) {
	oldFirst, oldRest := old.items()
	first, rest := current.items()
	for i, before := range oldFirst {
		after := rest
		if i < len(first) {
			after = first[i]
		}
		index := "[" + strconv.Itoa(i) + "]"
		c.addChild(p, location{index, "items" + index}, before, after)
	}
	// An item that is added to a tuple is like an optional property.
	if oldFirst != nil && oldRest == nil && rest == nil {
		return
	}
	where := location{"[]", "items"}
	for _, after := range first[min(len(first), len(oldFirst)):] {
		c.addChild(p, where, oldRest, after)
	}
	if rest != nil || oldRest != nil {
		c.addChild(p, where, oldRest, rest)
	}
}

// compareConditions compares the branches of each if that both sides have. What a new if,
// not or contains rules out is not worked out.
func (c *comparer) compareConditions(p *pair, old, current *shape) {
	for _, keyword := range []string{"if", "not", "contains"} {
		if current.keywords[keyword] == nil {
			continue
		}
		holders := map[uint64]part{}
		for _, before := range old.parts {
			holders[before.Get(keyword).Hash()] = before
		}
		for _, after := range current.parts {
			condition := after.Get(keyword)
			before, known := holders[condition.Hash()]
			switch {
			case !condition.Exists():
			case !known:
				p.note(constraintChanged, location{}, after.child(condition).place(), "has a new or changed %q", keyword)
			case keyword == "if":
				for _, branch := range []string{"then", "else"} {
					c.addChild(p, location{}, []part{before.child(before.Get(branch))}, []part{after.child(after.Get(branch))})
				}
			}
		}
	}
}
