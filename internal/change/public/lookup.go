package public

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/syntax"
)

// maxAliases bounds a chain of re-exports, which may be a circle.
const maxAliases = 50

// chain returns an entry, and then each one that the last stands for. It ends in a definition,
// or in an alias for something outside the repository.
func (s *side) chain(e *entry) []*entry {
	var chain []*entry
	for ; e != nil && len(chain) < maxAliases; e = s.follow(e) {
		chain = append(chain, e)
	}
	return chain
}

// resolve returns the end of an entry's chain, or nil for nil.
func (s *side) resolve(e *entry) *entry {
	if e == nil {
		return nil
	}
	chain := s.chain(e)
	return chain[len(chain)-1]
}

// origin is resolve, but stops where the name changes: an alias is a name of its own.
func (s *side) origin(e *entry) *entry {
	for _, next := range s.chain(e) {
		if next.shortName() == e.shortName() {
			e = next
		}
	}
	return e
}

// follow returns what an alias stands for, or nil.
func (s *side) follow(e *entry) *entry {
	if e.followed {
		return e.target
	}
	e.followed = true
	switch {
	case e.Kind == syntax.Module && e.module.family == rust && e.isExtension():
		e.target, _ = s.throughWildcards(e.parent, e.shortName(), visited{})
	case e.Kind != syntax.Alias:
	case e.module.family == rust:
		e.target = s.followRust(e)
	case e.From == "" && e.Target != "":
		e.target = s.inScope(e.parent, e.Target)
	case e.module.family == python && e.From != "":
		e.target = s.followPython(e)
	case e.From != "":
		e.target = s.followJavaScript(e)
	}
	return e.target
}

// inScope finds a dotted name as code in a scope would.
func (s *side) inScope(scope *entry, dotted string) *entry {
	names := strings.Split(dotted, ".")
	for ; scope != nil; scope = scope.parent {
		first := scope.members[names[0]]
		if first == nil {
			first, _ = s.throughWildcards(scope, names[0], visited{})
		}
		if first != nil {
			found, _ := s.walk(first, names[1:])
			return found
		}
	}
	return nil
}

// walk follows names from a scope, and reports whether each one is offered to other code.
// An alias for something outside the repository is taken to have any member.
func (s *side) walk(scope *entry, names []string) (found *entry, offered bool) {
	found, offered = scope, true
	for i, name := range names {
		scope = s.resolve(found)
		if scope.Kind == syntax.Alias || scope.module.unreadable {
			return scope, offered
		}
		s.open(scope)
		var stepOffered bool
		found, stepOffered = s.member(scope, name, visited{})
		if submodule := scope.submodules[name]; submodule != nil && i < len(names)-1 {
			found, stepOffered = submodule, submodule.isOffered()
		}
		if found == nil {
			return nil, false
		}
		offered = offered && stepOffered
	}
	return found, offered
}

// visited keeps a search out of circles of imports or of bases.
type visited map[*entry]bool

// member finds what a module or type has under a name, by any means.
func (s *side) member(scope *entry, name string, seen visited) (found *entry, offered bool) {
	if seen[scope] {
		return nil, false
	}
	seen[scope] = true
	if mayHold(scope, name) {
		s.open(scope)
	}
	for _, part := range s.parts(scope) {
		if own := part.members[name]; own != nil {
			return own, own.isOffered()
		}
	}
	if submodule := scope.submodules[name]; submodule != nil {
		return submodule, submodule.isOffered()
	}
	if found, offered = s.throughWildcards(scope, name, seen); found != nil {
		return found, offered
	}
	for _, base := range scope.Bases {
		for _, inherited := range s.base(scope, base) {
			if found, offered = s.member(inherited, name, seen); found != nil {
				return found, offered
			}
		}
	}
	return nil, false
}

// parts returns a type and the blocks in other changed files that add methods to it.
func (s *side) parts(e *entry) []*entry {
	parts := []*entry{e}
	for _, extension := range s.extensions[e.shortName()] {
		if extension != e && s.resolve(extension) == e {
			parts = append(parts, extension)
		}
	}
	return parts
}

func (s *side) throughWildcards(scope *entry, name string, seen visited) (found *entry, offered bool) {
	for _, wildcard := range scope.wildcards {
		source := s.resolve(wildcard)
		if source.Kind == syntax.Alias {
			continue
		}
		passed, passedOffered := s.member(source, name, seen)
		if passed != nil && passesWildcard(passed, passedOffered) {
			return passed, passedOffered && wildcard.isOffered()
		}
	}
	return nil, false
}

func passesWildcard(e *entry, offered bool) bool {
	switch e.module.family {
	case python:
		return offered || !e.module.listsExports && !strings.HasPrefix(e.shortName(), "_")
	case javaScript:
		return e.Visible && e.shortName() != "default"
	default:
		return true
	}
}

// base returns the definitions of one of a type's bases. It has none outside the repository.
func (s *side) base(heir *entry, name string) []*entry {
	found := s.resolve(s.inScope(heir.parent, name))
	switch {
	case found == nil && heir.module.family == golang && strings.Contains(name, "."):
		return nil
	case found == nil, heir.module.family == golang:
		return append(s.inChangedFiles(heir, lastPart(name)), s.inUnchangedFiles(heir, lastPart(name))...)
	case found.Kind == syntax.Alias:
		return nil
	}
	return []*entry{found}
}

// inChangedFiles finds a type of another namespace, in a language whose imports are not read.
func (s *side) inChangedFiles(from *entry, name string) []*entry {
	if fileEndings[from.module.family] != nil {
		return nil
	}
	var found []*entry
	for _, m := range s.changed {
		sameScope := m.family == from.module.family && (m.family != golang || m.key == from.module.key)
		if defined := m.top.members[name]; defined != nil && sameScope {
			found = append(found, defined)
		}
	}
	return found
}

// hasUnknownBase reports whether a type inherits from something outside the repository.
func (s *side) hasUnknownBase(e *entry, seen visited) bool {
	if seen[e] {
		return false
	}
	seen[e] = true
	return slices.ContainsFunc(e.Bases, func(name string) bool {
		bases := s.base(e, name)
		return len(bases) == 0 || s.hasUnknownBase(bases[0], seen)
	})
}

// allMembers returns a type's own members and, if asked, those that it inherits.
func (s *side) allMembers(e *entry, inherited bool, seen visited) []*entry {
	if seen[e] {
		return nil
	}
	seen[e] = true
	var members []*entry
	for _, part := range s.parts(e) {
		members = append(members, part.sortedMembers()...)
	}
	if !inherited {
		return members
	}
	for _, name := range e.Bases {
		for _, base := range s.base(e, name) {
			members = append(members, s.allMembers(base, true, seen)...)
		}
	}
	return members
}
