package public

import (
	"slices"

	"example.com/recount/internal/source/syntax"
)

// follow compares what each path to a name leads to, before and after.
func (c *Comparison) follow(old candidate, unpublished bool) {
	paths := c.before.publicPaths(old.name)
	published := len(paths) > 0
	if !published && unpublished && old.name.Visible {
		paths = []importPath{ownPath(old.name)}
	}
	for _, p := range paths {
		current, offered := c.after.at(p)
		if current == nil && p.root.family == golang {
			current = first(c.after.inUnchangedFiles(old.name, old.name.shortName()))
			offered = true
		}
		definition := c.before.resolve(old.name)
		switch {
		case p.toHeir && current != nil:
			if heir, _ := c.before.at(p); heir != nil {
				c.compareMembers(c.before.resolve(heir), c.after.resolve(current), true, published)
			}
		case p.toHeir:
		case c.isKept(old.name, current, offered || old.name.Hidden):
			c.compare(old.name, current, published)
		case c.mayComeFromOutside(p):
		case definition.Kind == syntax.Module && definition.parent != nil && !isInlineModule(definition):
			c.compareMembers(definition, definition.emptyMember(), false, published)
		case definition.parent == nil && c.after.module(definition.module.moduleID) == nil:
			// The module is deleted, and each of its names is reported.
		default:
			c.noteRemoved(old, p.module(), published)
		}
	}
}

func first(entries []*entry) *entry {
	if len(entries) == 0 {
		return nil
	}
	return entries[0]
}

// emptyMember stands for a type that one side lacks.
func (e *entry) emptyMember() *entry {
	return &entry{file: e.file, module: e.module, parent: e}
}

// isKept reports whether what is now found under a name still serves its users.
func (c *Comparison) isKept(old, current *entry, offered bool) bool {
	switch {
	case current == nil:
		return false
	case current.Kind != syntax.Alias && current.Target == "None" && old.Symbol != nil && old.Kind != syntax.Field:
		return false
	case old.module.family == python:
		// Python imports whatever is there, but to take a name off __all__ withdraws it.
		return offered || current.parent != current.module.top || !old.module.listsExports ||
			current.module.key != old.module.key || current.Deprecated
	}
	return offered
}

// mayComeFromOutside reports whether the path's module has a new wildcard import from another project.
func (c *Comparison) mayComeFromOutside(p importPath) bool {
	p.names = p.names[:len(p.names)-1]
	old, _ := c.before.at(p)
	current, _ := c.after.at(p)
	if old == nil || current == nil {
		return false
	}
	return slices.ContainsFunc(c.after.resolve(current).wildcards, func(wildcard *entry) bool {
		earlier := c.before.resolve(old).wildcards
		isNew := !slices.ContainsFunc(earlier, func(w *entry) bool { return isSame(wildcard, w) })
		passesOn := wildcard.Visible || p.root.family == python
		return isNew && passesOn && c.after.resolve(wildcard).Kind == syntax.Alias
	})
}

type comparedKey struct {
	old, current *entry
}

// compare records how a name that is still there has changed.
func (c *Comparison) compare(old, current *entry, published bool) {
	if c.compared[comparedKey{old, current}] {
		return
	}
	c.compared[comparedKey{old, current}] = true
	before, after := c.before.resolve(old), c.after.resolve(current)
	if (current.Deprecated || after.Deprecated) && !old.Deprecated && !before.Deprecated {
		c.note(c.after.origin(current), changeAt(Deprecated, c.after.origin(current), published))
	}
	if before.parent == nil || after.parent == nil || after.Kind == syntax.Alias || isInlineModule(before) {
		return
	}
	if differences := c.differences(before, after); len(differences) > 0 {
		changed := changeAt(Changed, after, published)
		changed.Before = before.Symbol
		changed.Differences = differences
		c.note(after, changed)
	}
	// A variable may hold anything, such as a class in a wrapper.
	if after.Kind != syntax.Variable || before.Kind == syntax.Variable && len(after.members) > 0 {
		c.compareMembers(before, after, !slices.Equal(before.Bases, after.Bases), published)
	}
	if published {
		c.noteAddedMembers(before, after)
	}
}

func (c *Comparison) noteRemoved(old candidate, module string, published bool) {
	removed := changeAt(Removed, old.name, published)
	removed.Path, removed.Line = old.givenBy.file, old.givenBy.Line
	removed.Before, removed.After = old.name.Symbol, nil
	removed.Module = module
	for e := c.before.resolve(old.name); e != nil; e = e.parent {
		removed.WasDeprecated = removed.WasDeprecated || e.Deprecated || old.name.Deprecated
	}
	c.note(c.before.origin(old.name), removed)
}

// noteIfAdded records a name that users could not reach before.
func (c *Comparison) noteIfAdded(current candidate) {
	paths := c.after.publicPaths(current.name)
	isNew := func(p importPath) bool {
		old, offered := c.before.at(p)
		return !p.toHeir && (old == nil || !offered && p.root.family != python)
	}
	definition := c.after.resolve(current.name)
	if definition.Kind == syntax.Module {
		if slices.ContainsFunc(paths, isNew) && definition.parent != nil && !isInlineModule(definition) {
			c.noteAddedMembers(definition.emptyMember(), definition)
		}
		return
	}
	// A name that moved has a new path beside its old one.
	if len(paths) > 0 && !slices.ContainsFunc(paths, func(p importPath) bool { return !isNew(p) }) {
		c.note(c.after.origin(current.name), changeAt(Added, current.name, true))
	}
}

func changeAt(kind Kind, e *entry, published bool) Change {
	return Change{Kind: kind, ID: e.id(), Line: e.Line, Published: published, NameKind: e.Kind, After: e.Symbol}
}

type reportKey struct {
	kind Kind
	id   ID
}

// note records a change once, however many paths lead to its definition.
func (c *Comparison) note(definition *entry, change Change) {
	key := reportKey{change.Kind, definition.id()}
	i, known := c.reported[key]
	switch {
	case !known:
		c.reported[key] = len(c.changes)
		c.changes = append(c.changes, change)
	case change.Published && !c.changes[i].Published:
		c.changes[i] = change
	}
}
