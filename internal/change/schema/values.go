package schema

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// maxListed is how many values a message names.
const maxListed = 8

// typesOf lists the types of some alternatives, as read gives them. It is nil for any.
func typesOf(shapes []*shape, read func(*shape) []string) []string {
	var all []string
	for _, s := range shapes {
		types := read(s)
		if types == nil {
			return nil
		}
		for _, name := range types {
			if !slices.Contains(all, name) {
				all = append(all, name)
			}
		}
	}
	return all
}

// allowedTypes differs from usedTypes in allowing anything where no type is given.
func (s *shape) allowedTypes() []string {
	if s.members != nil {
		return s.usedTypes()
	}
	return s.types
}

// typesNotIn lists the types that others does not admit, and tells of null apart.
func typesNotIn(types, others []string) (missing []string, null bool) {
	for _, name := range types {
		switch {
		case admits(others, name):
		case name == "null":
			null = true
		default:
			missing = append(missing, name)
		}
	}
	return missing, null
}

// compareTypes reports whether enough of the type stays for the rest to be compared.
func (c *comparer) compareTypes(p *pair, olds, currents []*shape) bool {
	before := typesOf(olds, (*shape).usedTypes)
	after := typesOf(currents, (*shape).allowedTypes)
	at := cmp.Or(currents[0].union, currents[0].at("type"))
	either := func(types []string) string { return strings.Join(types, " or ") }
	if before == nil && after != nil {
		// Saying at last what a catalog's entry is changes nothing that a validator enforces.
		if len(olds) == 1 && (currents[0].hasCustomType() || olds[0].isBareName()) {
			return true
		}
		if currents[0].members == nil {
			p.note(constraintNarrowed, location{}, at, "must be %s, where any type was allowed", either(after))
			return false
		}
		return true
	}
	lost, lostNull := typesNotIn(before, after)
	if len(lost) > 0 {
		p.note(typeChanged, location{}, at, "changes type from %s to %s", either(before), either(after))
		return len(lost) < len(slices.DeleteFunc(before, func(name string) bool { return name == "null" }))
	}
	if lostNull {
		p.note(nullRemoved, location{}, at, "can no longer be null")
	}
	gained, gainedNull := typesNotIn(after, before)
	if len(gained) > 0 {
		p.note(typeWidened, location{}, at, "may also be %s", either(gained))
	}
	if gainedNull {
		p.note(nullAllowed, location{}, at, "may be null")
	}
	return true
}

// isBareName reports whether a shape only names a property that is defined elsewhere.
func (s *shape) isBareName() bool {
	return s.keywords["ref"] != nil
}

// compareValues compares enums, whether they are written as one or spread over alternatives.
func (c *comparer) compareValues(p *pair, olds, currents []*shape) {
	at := cmp.Or(currents[0].union, currents[0].at(slices.Concat(valueKeys, []string{"const"})...))
	if before, after := onlyValue(olds), onlyValue(currents); before != after && isVersionBump(before, after) {
		p.note(constraintChanged, location{}, at, "goes from %s to %s", before, after)
		return
	}
	lost, retired := c.valuesNotIn(olds, currents)
	if len(lost) > 0 {
		p.note(enumValueRemoved, location{}, at, "no longer allows %s", text.ListSome(lost, maxListed))
	}
	if len(retired) > 0 {
		p.note(deprecatedRemoved, location{}, at, "drops the deprecated %s", text.ListSome(retired, maxListed))
	}
	if gained, _ := c.valuesNotIn(currents, olds); len(gained) > 0 {
		p.note(enumValueAdded, location{}, at, "also allows %s", text.ListSome(gained, maxListed))
	}
}

// onlyValue is the text of a constant, or "" for any other schema.
func onlyValue(shapes []*shape) string {
	if len(shapes) != 1 || len(shapes[0].members) != 1 {
		return ""
	}
	return shapes[0].members[0].value.Text()
}

// valuesNotIn lists the values of shapes that none of others allows. Null is left to the types.
func (c *comparer) valuesNotIn(shapes, others []*shape) (missing, deprecated []string) {
	listed := map[uint64]bool{}
	var open []*shape
	for _, other := range others {
		if other.members == nil {
			open = append(open, other)
		}
		for _, m := range other.members {
			listed[m.value.Hash()] = listed[m.value.Hash()] || other.withinBounds(m.value)
		}
	}
	for _, s := range shapes {
		for _, m := range s.members {
			if m.value.Kind() == asset.Null || listed[m.value.Hash()] || !s.withinBounds(m.value) {
				continue
			}
			allows := func(other *shape) bool {
				hasType := other.hasCustomType() || admits(other.types, typeOfValue(m.value))
				return hasType && other.withinBounds(m.value)
			}
			if !c.budget.spend(len(open)) || slices.ContainsFunc(open, allows) {
				continue
			}
			listed[m.value.Hash()] = true
			if m.deprecated || s.deprecated && len(shapes) > 1 {
				deprecated = append(deprecated, wordValue(m.value))
			} else {
				missing = append(missing, wordValue(m.value))
			}
		}
	}
	return missing, deprecated
}

func wordValue(v asset.Value) string {
	return cmp.Or(text.Shorten(v.Text(), 80), `""`)
}
