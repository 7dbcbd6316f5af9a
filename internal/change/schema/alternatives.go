package schema

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// An old alternative is tried against this many of the likest new ones, to this many pairs deep.
const (
	maxCandidates = 8
	maxTrialPairs = 300
)

// What makes two alternatives alike.
const (
	tagWeight        = 1000
	nameWeight       = 300
	propertiesWeight = 200
	keywordWeight    = 5
)

// compareAlternative finds, for each type of an old alternative, the new one that takes its place.
func (c *comparer) compareAlternative(p *pair, old *shape, olds, currents []*shape) {
	types := old.usedTypes()
	if types == nil {
		types = jsonTypes
	}
	for _, name := range types {
		var open []*shape
		var values []string
		for _, current := range currents {
			if current.members == nil && admits(current.types, name) {
				open = append(open, current)
			}
			for _, m := range current.members {
				if !isJSONType(name) || admits([]string{name}, typeOfValue(m.value)) {
					values = append(values, wordValue(m.value))
				}
			}
		}
		switch {
		case name == "null" || !c.budget.spend(len(currents)+len(values)):
		case len(open) > 0:
			c.compareWithBest(p, name, old, olds, open)
		case currents[0].describesValues():
			p.note(constraintChanged, location{}, currents[0].at(valueKeys...), "describes some of its values")
		case len(values) > 0 && (name != "boolean" || len(values) < 2):
			at := cmp.Or(currents[0].union, currents[0].at("enum", "const"))
			p.note(enumAdded, location{}, at, "is limited to %s", text.ListSome(values, maxListed))
		}
	}
}

// compareWithBest compares an alternative with the candidate that breaks it least.
func (c *comparer) compareWithBest(p *pair, typeName string, old *shape, olds, candidates []*shape) {
	var peers []*shape
	if len(olds) == 1 {
		// One schema that is split into several has not lost what any of them declares.
		peers = candidates
	}
	if len(olds) == 1 && len(candidates) == 1 {
		c.compareShapes(p, typeName, old, candidates[0], peers)
		return
	}
	likeness := make(map[*shape]int, len(candidates))
	for _, candidate := range candidates {
		likeness[candidate] = c.likeness(old, candidate)
	}
	slices.SortStableFunc(candidates, func(a, b *shape) int { return likeness[b] - likeness[a] })
	trial := func(candidate *shape) (*pair, bool) {
		tried := &pair{expanded: true}
		c.compareShapes(tried, typeName, old, candidate, peers)
		notes := c.collect(tried, maxTrialPairs)
		return tried, slices.ContainsFunc(notes, func(n note) bool { return isBreaking(n.id) })
	}
	best, breaks := trial(candidates[0])
	// Alternatives that both sides have stand for themselves, and an unlike one does not excuse a break.
	isKept := c.isCounterpart(old, candidates[0], olds)
	for i := 1; breaks && i < min(len(candidates), maxCandidates); i++ {
		if isKept && likeness[candidates[0]]-likeness[candidates[i]] >= propertiesWeight/4 {
			break
		}
		if other, otherBreaks := trial(candidates[i]); !otherBreaks {
			best, breaks = other, false
		}
	}
	if breaks && !isKept {
		id := alternativeRemoved
		if old.deprecated {
			id = deprecatedRemoved
		}
		p.note(id, location{}, cmp.Or(candidates[0].union, candidates[0].at()), "no longer allows %s", c.describe(old))
		return
	}
	p.notes = append(p.notes, best.notes...)
	p.children = append(p.children, best.children...)
}

// isCounterpart reports whether no other old alternative is more like the candidate.
func (c *comparer) isCounterpart(old, candidate *shape, olds []*shape) bool {
	own := c.likeness(old, candidate)
	return !slices.ContainsFunc(olds, func(other *shape) bool {
		isRival := other.members == nil && slices.Equal(other.usedTypes(), old.usedTypes())
		return isRival && c.likeness(other, candidate) > own
	})
}

// likeness scores how likely it is that two alternatives are versions of the same one.
func (c *comparer) likeness(old, current *shape) int {
	c.budget.spend(1 + (len(old.names)+len(old.keywords))/4)
	score := 0
	currentTags := c.head.tagsOf(current)
	for name, value := range c.base.tagsOf(old) {
		if other, known := currentTags[name]; known && other == value {
			score += tagWeight
		} else if known {
			score -= tagWeight
		}
	}
	if old.name != "" && old.name == current.name {
		score += nameWeight
	}
	shared := 0
	for _, name := range old.names {
		if current.properties[name] != nil {
			shared++
		}
		if old.requires(name) != current.requires(name) {
			score--
		}
	}
	if shared > 0 {
		score += propertiesWeight * 2 * shared / (len(old.names) + len(current.names))
	}
	for keyword, written := range old.keywords {
		other := current.keywords[keyword]
		if other != nil && other[len(other)-1].Equal(written[len(written)-1].Value) {
			score += keywordWeight
		}
	}
	return score
}

// tagsOf returns the properties that have one fixed value, which tell alternatives apart.
func (s *side) tagsOf(merged *shape) map[string]string {
	if tags, known := s.tags[merged]; known {
		return tags
	}
	tags := map[string]string{}
	for name, property := range merged.properties {
		if value := onlyValue(s.shapesOf(s.node(property.schemas...))); value != "" {
			tags[name] = value
		}
	}
	s.tags[merged] = tags
	return tags
}

// describe names an old alternative.
func (c *comparer) describe(old *shape) string {
	tags := c.base.tagsOf(old)
	var marks []string
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		marks = append(marks, name+" "+tags[name])
	}
	switch {
	case old.name != "":
		return "the alternative " + old.name
	case marks != nil:
		return "the alternative with " + text.ListSome(marks, 3)
	case old.names != nil:
		return "the alternative with " + text.ListSome(old.names, 3)
	}
	return strings.TrimSpace("one of its alternatives " + strings.Join(old.usedTypes(), " or "))
}
