package schema

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

// comparer compares schemas at two revisions. It compares each pair of nodes once, however
// many paths and assets lead to it.
type comparer struct {
	base, head *side
	budget     *budget
	pairs      map[[2]*node]*pair
	// unread holds the references at the head that were not followed.
	unread []note
	// withinHead compares two versions that the head has side by side.
	withinHead *comparer
}

func newComparer(base, head change.Tree, types []string) *comparer {
	b := newBudget()
	return &comparer{
		base:   newSide(base, types, b),
		head:   newSide(head, types, b),
		budget: b,
		pairs:  map[[2]*node]*pair{},
	}
}

// location is a path within a schema.
type location struct {
	// label is for people, as in items[].price, and field follows the keys of the definition.
	label, field string
}

func (l location) join(inner location) location {
	join := func(outer, inner string) string {
		if outer == "" || inner == "" || inner[0] == '[' {
			return outer + inner
		}
		return outer + "." + inner
	}
	return location{join(l.label, inner.label), join(l.field, inner.field)}
}

// note is a difference, relative to the pair in which it was found.
type note struct {
	id string
	location
	// what follows the label in a sentence.
	what string
	at   place
}

// pair is two versions of a node: how they differ themselves, and the pairs inside them.
type pair struct {
	old, current *node
	expanded     bool
	notes        []note
	children     []child
}

type child struct {
	location
	*pair
}

func (p *pair) note(id string, where location, at place, format string, args ...any) {
	p.notes = append(p.notes, note{id, where, fmt.Sprintf(format, args...), at})
}

// addChild queues the comparison of two versions of a schema inside p.
func (c *comparer) addChild(p *pair, where location, old, current []part) {
	p.children = append(p.children, child{where, c.pairOf(c.base.node(old...), c.head.node(current...))})
}

func (c *comparer) pairOf(old, current *node) *pair {
	key := [2]*node{old, current}
	if c.pairs[key] == nil {
		c.pairs[key] = &pair{old: old, current: current}
	}
	return c.pairs[key]
}

// collect gathers the notes of up to limit pairs from root down. A pair that several paths
// lead to is reported at the shortest.
func (c *comparer) collect(root *pair, limit int) []note {
	type visit struct {
		child
		parent int
	}
	visits := []visit{{child{pair: root}, -1}}
	seen := map[*pair]bool{root: true}
	var notes []note
	for i := 0; i < min(len(visits), limit); i++ {
		p := visits[i].pair
		c.expand(p)
		if !c.budget.spend(1 + len(p.children) + partCost*len(p.notes)) {
			break
		}
		for _, n := range p.notes {
			for j := i; j >= 0 && c.budget.spend(1+len(n.field)/64); j = visits[j].parent {
				n.location = visits[j].join(n.location)
			}
			notes = append(notes, n)
		}
		for _, inner := range p.children {
			if !seen[inner.pair] {
				seen[inner.pair] = true
				visits = append(visits, visit{inner, i})
			}
		}
	}
	return notes
}

// expand finds a pair's own notes and its children.
func (c *comparer) expand(p *pair) {
	if p.expanded {
		return
	}
	p.expanded = true
	olds, currents := c.base.shapesOf(p.old), c.head.shapesOf(p.current)
	switch {
	case len(olds) == 0:
	case len(currents) == 0:
		p.note(constraintNarrowed, location{}, c.head.merge(p.current).at(), "is no longer allowed")
	case !slices.Equal(p.old.unread, p.current.unread) && len(p.current.unread) > 0:
		p.note(constraintChanged, location{}, currents[0].at("$ref"), "refers to %s, which was not read",
			strings.Join(p.current.unread, " and "))
	case !slices.Equal(p.old.unread, p.current.unread):
		p.note(constraintChanged, location{}, currents[0].at(), "referred to %s, which was not read",
			strings.Join(p.old.unread, " and "))
	case c.compareTypes(p, olds, currents):
		c.compareValues(p, olds, currents)
		for _, old := range olds {
			if old.members == nil {
				c.compareAlternative(p, old, olds, currents)
			}
		}
	}
}

// compareAssets lists how an asset differs, and the mistakes that it gains. Either version may be nil.
func (c *comparer) compareAssets(old, current *asset.Asset) []change.Difference {
	if current == nil {
		return nil
	}
	c.budget.allow(current.Definition)
	notes := c.newFaults(old, current)
	if old != nil {
		notes = append(notes, c.compareDefinitions(old, current)...)
	}
	return differencesOf(notes, current)
}

func (c *comparer) compareDefinitions(old, current *asset.Asset) []note {
	c.budget.allow(old.Definition)
	c.budget.allow(current.Definition)
	return c.collect(c.pairOf(c.base.node(rootsOf(old)...), c.head.node(rootsOf(current)...)), math.MaxInt)
}

// differencesOf words notes, and drops those that several alternatives repeat.
func differencesOf(notes []note, a *asset.Asset) []change.Difference {
	var differences []change.Difference
	seen := map[[2]string]bool{}
	for _, n := range notes {
		message := cmp.Or(n.label, "it") + " " + n.what
		if seen[[2]string{n.id, message}] {
			continue
		}
		seen[[2]string{n.id, message}] = true
		differences = append(differences, change.Difference{
			ID: n.id, Field: n.field, Message: message, Breaking: isBreaking(n.id),
			Path: cmp.Or(n.at.file, a.Path), Line: cmp.Or(n.at.line, a.Line),
		})
	}
	return differences
}
