package protobuf

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

// The IDs of differences.
const (
	fieldRemoved      = "field-removed"
	fieldChanged      = "field-changed"
	numberReused      = "number-reused"
	enumValueChanged  = "enum-value-changed"
	definitionRemoved = "definition-removed"
	methodChanged     = "method-changed"
	// renamed leaves the binary encoding alone, but not JSON or generated code.
	renamed = "renamed"
)

type comparer struct {
	base, head *side
	results    *change.Attacher
}

// pair is a definition before and after a change. current is nil if it was removed.
type pair struct {
	*comparer
	assetType    string
	old, current *asset.Asset
}

func compare(_ context.Context, diff *change.Diff) error {
	options, err := changedOptions(diff)
	if err != nil || len(diff.Changes)+len(options) == 0 {
		return err
	}
	base, err := readSide(diff.Base, diff.Types)
	if err != nil {
		return err
	}
	head, err := readSide(diff.Head, diff.Types)
	if err != nil {
		return err
	}
	base.indexUsers(head)
	head.indexUsers(base)
	c := &comparer{base: base, head: head, results: change.NewAttacher(diff)}
	for _, changed := range slices.Clone(diff.Changes) {
		if changed.Old == nil {
			continue
		}
		p := pair{comparer: c, assetType: changed.Type, old: changed.Old}
		p.current = c.successor(p.old)
		switch {
		case p.current == nil:
			p.reportRemoval()
		case p.current.Path != p.old.Path && c.wasIn(nameOf(p.old), p.current.Path):
			// One of several definitions of the name went, and the others are not its successors.
		case kindOf(p.old) == serviceKind:
			p.compareMethods()
		default:
			p.compareNumbered()
		}
	}
	c.reportOptions(options)
	c.results.Finish()
	return nil
}

// successor finds a definition at the head by its full name, since its file is nothing to the
// encoding. It prefers the same file, and then one in which the name is new.
func (c *comparer) successor(old *asset.Asset) *asset.Asset {
	var best *asset.Asset
	for _, candidate := range c.head.byName[nameOf(old)] {
		switch {
		case kindOf(candidate) != kindOf(old):
		case candidate.Path == old.Path:
			return candidate
		case best == nil || c.wasIn(nameOf(old), best.Path) || candidate.Definition.Equal(old.Definition):
			best = candidate
		}
	}
	return best
}

func (c *comparer) wasIn(name, file string) bool {
	return slices.ContainsFunc(c.base.byName[name], func(a *asset.Asset) bool { return a.Path == file })
}

// report adds a difference at a line of the definition. Only a renaming is not breaking.
func (p pair) report(id string, line int, format string, args ...any) {
	in := cmp.Or(p.current, p.old)
	p.results.Attach(p.assetType, p.old, p.current, change.Difference{
		ID: id, Message: fmt.Sprintf(format, args...), Breaking: id != renamed,
		Path: in.Path, Line: cmp.Or(line, in.Line),
	})
}

// reportRemoval is silent where something else answers for the definition: the message that held
// it, or the fields and methods that named it, which have gone or changed too.
func (p pair) reportRemoval() {
	name := nameOf(p.old)
	isElsewhere := len(p.head.byName[name]) > 0
	if users := p.head.users[name]; len(users) > 0 && !isElsewhere {
		p.report(definitionRemoved, 0, "the %s %s is gone, but %s still names it", kindOf(p.old), name, users[0])
		return
	}
	parent := parentOf(name)
	wentWithParent := len(p.base.byName[parent]) > 0 && len(p.head.byName[parent]) == 0
	isOuterUse := func(u use) bool { return !strings.HasPrefix(nameOf(u.in)+".", name+".") }
	wasUsed := slices.ContainsFunc(p.base.users[name], isOuterUse) && !p.isInCycle(name)
	if wentWithParent || wasUsed && !isElsewhere || p.old.Definition.Get("deprecated").Exists() {
		return
	}
	if kindOf(p.old) == serviceKind && !slices.ContainsFunc(membersOf(p.old), member.isCurrent) {
		return
	}
	p.report(definitionRemoved, 0, "the %s %s is gone, and was not deprecated", kindOf(p.old), name)
}

// isInCycle reports whether a type was named only by types that it leads to itself, so that
// none of them answers for the others.
func (c *comparer) isInCycle(name string) bool {
	seen := map[string]bool{}
	for work := []string{name}; len(work) > 0; work = work[1:] {
		users := c.base.users[work[0]]
		if len(users) == 0 || len(c.head.byName[work[0]]) > 0 {
			return false
		}
		for _, u := range users {
			if user := nameOf(u.in); !seen[user] {
				seen[user] = true
				work = append(work, user)
			}
		}
	}
	return true
}

func (u use) String() string { return nameOf(u.in) + "." + u.member.name }

func (m member) isCurrent() bool { return !m.Get("deprecated").Exists() }

func (p pair) compareMethods() {
	currents := map[string]member{}
	for _, m := range membersOf(p.current) {
		currents[m.name] = m
	}
	for _, old := range membersOf(p.old) {
		current, stays := currents[old.name]
		if !stays {
			if old.isCurrent() && !p.old.Definition.Get("deprecated").Exists() {
				p.report(methodChanged, 0, "the method %s is gone, and was not deprecated", old.name)
			}
			continue
		}
		for _, key := range []string{"request", "response"} {
			p.compareType(methodChanged, "the "+key+" of "+old.name, key, old, current)
			if isStream := current.Get(key + "_stream").Exists(); isStream != old.Get(key+"_stream").Exists() {
				became := map[bool]string{true: "a stream", false: "a single message"}[isStream]
				p.report(methodChanged, current.Line(), "the %s of %s becomes %s", key, old.name, became)
			}
		}
	}
}

// compareType reports a change to the type that two members name under a key.
func (p pair) compareType(id, subject, key string, old, current member) {
	from, to := p.typesOf(key, old, current)
	shortFrom, shortTo := from[strings.LastIndexByte(from, '.')+1:], to[strings.LastIndexByte(to, '.')+1:]
	if shortFrom == shortTo {
		shortFrom, shortTo = from, to
	}
	switch {
	case from == to:
	case p.encodesAlike(from, to, map[[2]string]bool{}):
		p.report(renamed, current.Line(), "the type of %s is renamed from %s to %s", subject, shortFrom, shortTo)
	default:
		p.report(id, current.Line(), "%s changes its type from %s to %s", subject, shortFrom, shortTo)
	}
}

// typesOf returns the full names of two members' types. They are equal if only the spelling differs.
func (p pair) typesOf(key string, old, current member) (from, to string) {
	from = resolve(old.text(key), p.old, p.base, p.head)
	to = resolve(current.text(key), p.current, p.head, p.base)
	isImported := len(p.base.byName[from])+len(p.head.byName[to]) == 0
	if isImported && (strings.HasSuffix(from, "."+to) || strings.HasSuffix(to, "."+from)) {
		return from, from
	}
	return from, to
}

// encodesAlike reports whether a type at the head has all the members of one at the base, with
// the same names, numbers and types.
func (c *comparer) encodesAlike(from, to string, assumed map[[2]string]bool) bool {
	if from == to || assumed[[2]string{from, to}] {
		return true
	}
	if len(c.base.byName[from]) == 0 || len(c.head.byName[to]) == 0 {
		return false
	}
	assumed[[2]string{from, to}] = true
	p := pair{comparer: c, old: c.base.byName[from][0], current: c.head.byName[to][0]}
	currents := byNumber(membersOf(p.current))
	for _, old := range membersOf(p.old) {
		current, stays := currents[old.number]
		// A renamed enum often renames its values, whose names start with its own.
		sameName := current.name == old.name || kindOf(p.old) == enumKind && len(c.head.byName[from]) == 0
		if !stays || !sameName || cardinality(old) != cardinality(current) {
			return false
		}
		if oldType, newType := p.typesOf("type", old, current); !c.encodesAlike(oldType, newType, assumed) {
			return false
		}
	}
	return kindOf(p.old) == kindOf(p.current)
}
