package public

import (
	"maps"
	"slices"

	"example.com/recount/internal/source/syntax"
)

// candidate is a name whose users may be affected, and the line of a changed file that gives it.
type candidate struct {
	name, givenBy *entry
}

// candidates lists the names of the changed modules that are not the same on the other side.
// Definitions come first, so that a change is reported there and not at a re-export.
func (s *side) candidates(other *side) []candidate {
	var definitions, aliases []candidate
	var collect func(scope, twin *entry)
	collect = func(scope, twin *entry) {
		if twin == nil {
			twin = &entry{}
		}
		for _, e := range scope.sortedMembers() {
			switch {
			case isSame(e, twin.members[e.shortName()]):
			case isInlineModule(e):
				collect(e, twin.members[e.shortName()])
				aliases = append(aliases, candidate{e, e})
			case e.module.family == rust && e.isExtension():
				definitions = append(definitions, candidate{s.resolve(e), e})
			case e.Kind == syntax.Alias:
				aliases = append(aliases, candidate{e, e})
			default:
				definitions = append(definitions, candidate{e, e})
			}
		}
		for _, e := range sorted(scope.submodules) {
			if !isSame(e, twin.submodules[e.shortName()]) {
				aliases = append(aliases, candidate{e, e})
			}
		}
		for _, wildcard := range scope.wildcards {
			isKept := slices.ContainsFunc(twin.wildcards, func(w *entry) bool { return isSame(wildcard, w) })
			if !isKept && wildcard.isOffered() {
				for _, e := range s.passedOnBy(wildcard, visited{}) {
					aliases = append(aliases, candidate{e, wildcard})
				}
			}
		}
	}
	for _, m := range s.changed {
		var twin *entry
		if otherModule := other.modules[m.canonical()]; otherModule != nil {
			twin = otherModule.top
		}
		collect(m.top, twin)
	}
	return slices.DeleteFunc(append(definitions, aliases...), func(c candidate) bool { return c.name.parent == nil })
}

// passedOnBy lists the names that a wildcard brings in.
func (s *side) passedOnBy(wildcard *entry, seen visited) []*entry {
	source := s.resolve(wildcard)
	if seen[source] {
		return nil
	}
	seen[source] = true
	s.open(source)
	names := source.sortedMembers()
	for _, inner := range source.wildcards {
		names = append(names, s.passedOnBy(inner, seen)...)
	}
	return names
}

// isSame reports whether two entries declare the same, without following anything.
func isSame(a, b *entry) bool {
	if b == nil || a.Kind != b.Kind || a.isOffered() != b.isOffered() || a.Deprecated != b.Deprecated {
		return false
	}
	sameSignature := func(x, y *syntax.Symbol) bool { return x.Signature == y.Signature }
	if a.From != b.From || a.Target != b.Target || !slices.Equal(a.Bases, b.Bases) ||
		!slices.EqualFunc(a.overloads, b.overloads, sameSignature) {
		return false
	}
	return maps.EqualFunc(a.members, b.members, isSame) && maps.EqualFunc(a.submodules, b.submodules, isSame) &&
		slices.EqualFunc(a.wildcards, b.wildcards, isSame)
}
