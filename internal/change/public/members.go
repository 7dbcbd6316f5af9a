package public

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/syntax"
)

func (c *Comparison) compareMembers(before, after *entry, withInherited, published bool) {
	seen := map[string]bool{}
	for _, old := range c.before.allMembers(before, withInherited, visited{}) {
		name := old.shortName()
		isOverridden := seen[name]
		seen[name] = true
		if isOverridden || !old.isOffered() {
			continue
		}
		current, offered := c.after.member(after, name, visited{})
		if current == nil && old.module.family == golang {
			current, offered = c.inUnchangedGoFiles(before, name)
		}
		switch {
		case c.isKept(old, current, offered):
			c.compare(old, current, published)
		case current == nil && c.isInheritedFromOutside(old, before, after):
		case old.Kind == syntax.Module:
			c.compareMembers(old, after.emptyMember(), false, published)
		case old.parent != before && old.module.family != rust && c.stillDefines(old):
			c.noteRemoved(candidate{old.inheritedBy(before), before}, "", published)
		default:
			c.noteRemoved(candidate{old, old}, "", published)
		}
	}
}

func (c *Comparison) noteAddedMembers(before, after *entry) {
	for _, current := range c.after.allMembers(after, false, visited{}) {
		if !c.after.isChanged[current.file] || !current.isOffered() || current.Overrides || current.implementsTrait() {
			continue
		}
		if current.module.family == ruby && current.shortName() == "initialize" {
			continue // every class has had a new
		}
		if inherited, _ := c.before.member(before, current.shortName(), visited{}); inherited == nil {
			c.note(current, changeAt(Added, current, true))
		}
	}
}

// stillDefines reports whether a base class keeps a member, so that only its heir lost it.
func (c *Comparison) stillDefines(old *entry) bool {
	current, _ := c.after.at(ownPath(old))
	return current != nil || !c.before.isChanged[old.file]
}

func (e *entry) inheritedBy(heir *entry) *entry {
	inherited := &entry{Name: e.Name, file: heir.file, module: heir.module, parent: heir, followed: true}
	inherited.Owner = heir.id().Name
	return inherited
}

func (c *Comparison) inUnchangedGoFiles(owner *entry, name string) (found *entry, offered bool) {
	for _, part := range c.after.inUnchangedFiles(owner, owner.shortName()) {
		if found, offered = c.after.member(part, name, visited{}); found != nil {
			break
		}
	}
	return found, offered
}

// universalMethods are those that every object has, and whose loss no caller can trip over.
var universalMethods = []string{"__repr__", "__str__", "toString", "ToString", "to_s"}

// isInheritedFromOutside reports whether a member that the repository has lost comes from a base that it lacks.
func (c *Comparison) isInheritedFromOutside(old, before, after *entry) bool {
	if slices.Contains(universalMethods, old.shortName()) {
		return true
	}
	if old.module.family == golang {
		isNewImport := func(base string) bool {
			return strings.Contains(base, ".") && !slices.Contains(before.Bases, base)
		}
		return slices.ContainsFunc(after.Bases, isNewImport)
	}
	return old.Overrides && (len(before.Bases) == 0 || c.after.hasUnknownBase(after, visited{}))
}
