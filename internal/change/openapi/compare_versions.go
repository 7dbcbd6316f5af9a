package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

var statusCode = text.LazyRegexp(`^([1-5][0-9Xx]{2}|default)$`)

// versionComparer is the comparison of two versions of a description.
type versionComparer struct {
	*comparer
	*versions
	// differing holds the pairs that oasdiff is given. After the real ones come those that
	// stand for the schemas in unused.
	differing []pair
	realCount int
	unused    map[string]bool
	blank     map[*node]bool
	// components maps each componentName back to its schema's name.
	components map[string]string
}

func (c *comparer) compareVersions(v *versions) {
	s := &versionComparer{comparer: c, versions: v, blank: map[*node]bool{}, components: map[string]string{}}
	s.choosePairs()
	if len(s.differing) == 0 && (len(v.pairs) == 0 || v.base.securitySchemes.equal(v.head.securitySchemes)) {
		return
	}
	var olds, currents []*operation
	for _, p := range s.differing {
		olds = append(olds, p.old)
		currents = append(currents, p.current)
	}
	verdicts, err := judge(newDocument(v.base, olds, s.blank), newDocument(v.head, currents, s.blank))
	if err != nil {
		c.Failures = append(c.Failures, report.Omission{
			Subject: cmp.Or(v.head.file, v.base.file),
			Reason:  "oasdiff could not compare it, so what the change breaks is not known: " + text.OneLine(err.Error()),
		})
		return
	}
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(a.index, b.index) })
	s.report(verdicts)
}

// choosePairs keeps the operations that differ, so that the cost follows the size of the change.
func (s *versionComparer) choosePairs() {
	changed := s.changedSchemas()
	for _, p := range s.pairs {
		differs := p.current == nil || !p.old.node.equal(p.current.node)
		if !differs {
			p.current.node.visitSchemas(func(name string) { differs = differs || changed[name] })
		}
		if differs && p.current != nil {
			s.blankUnread(p.old.node, p.current.node, &p.old.part, &p.current.part)
		}
		if differs {
			s.differing = append(s.differing, p)
		}
	}
	s.realCount = len(s.differing)
	var nodes []*node
	for _, o := range s.head.operations {
		nodes = append(nodes, o.node)
	}
	used := s.head.schemasOf(nodes...)
	s.unused = map[string]bool{}
	for _, current := range s.head.schemaOrder {
		old := s.base.schemas[current.name]
		if old == nil || old.node.equal(current.node) {
			continue
		}
		s.components[componentName(current.name)] = current.name
		s.blankUnread(old.node, current.node, &old.part, &current.part)
		if !used[current.name] {
			s.unused[current.name] = true
			s.differing = append(s.differing, pair{operationTaking(old), operationTaking(current)})
		}
	}
}

// operationTaking makes up an operation whose body is the schema: oasdiff judges only operations.
func operationTaking(s *schema) *operation {
	at := s.node.place
	body := newBody(at, false, contentOf(&node{place: at, schema: s.name}, []string{"application/json"}))
	return &operation{part: part{node: newMap(at).add("requestBody", body)}}
}

// blankUnread keeps what was read on only one side from seeming added or removed.
func (s *versionComparer) blankUnread(old, current *node, oldPart, currentPart *part) {
	switch {
	case old == nil:
	case old.unread != nil:
		s.blank[current] = true
	case current.unread != nil:
		s.blank[old] = true
		ref := current.unread
		if !ref.missing && !ref.isInBrokenFile {
			s.attach(oldPart, currentPart, change.Difference{
				ID: schemaChanged, Breaking: true, Path: ref.file, Line: ref.line,
				Message: fmt.Sprintf("replaced a definition by %s, which is not read: %s", ref.text, ref.reason),
			})
		}
	case !current.isList:
		for i, key := range current.keys {
			s.blankUnread(old.get(key), current.children[i], oldPart, currentPart)
		}
	case old.isList && len(old.children) == len(current.children):
		for i, child := range current.children {
			s.blankUnread(old.children[i], child, oldPart, currentPart)
		}
	}
}

// report gives each verdict to the named schema that changed, or else to its operation. A change
// that many operations share is reported once.
func (s *versionComparer) report(verdicts []verdict) {
	type key struct {
		check, subject string
		old, current   *node
		index          int
	}
	seen := map[key]bool{}
	for _, v := range verdicts {
		k := key{check: v.check, subject: v.subject, old: nodeAt(v.old), current: nodeAt(v.current)}
		if v.id == inputRequired || k.old == nil && k.current == nil {
			k.index = v.index
		}
		if !seen[k] {
			seen[k] = true
			s.reportVerdict(v)
		}
	}
}

func nodeAt(p *position) *node {
	if p == nil {
		return nil
	}
	return p.node
}

func (s *versionComparer) reportVerdict(v verdict) {
	var p pair
	if v.index >= 0 {
		p = s.differing[v.index]
	} else if i := slices.IndexFunc(s.pairs, func(p pair) bool { return p.current != nil }); i >= 0 {
		// A security scheme is no asset, so the first operation answers for it.
		p = s.pairs[i]
	} else {
		return
	}
	difference := change.Difference{ID: v.id, Message: v.message, Breaking: v.breaking}
	if p.current == nil {
		difference.Path, difference.Line = p.old.node.file, p.old.node.line
		// The catalog may take the operation for renamed, and then names only its successor.
		difference.Message = p.old.name() + " " + v.message
		s.attach(&p.old.part, nil, difference)
		return
	}
	name, at := s.locate(v, p)
	difference.Path, difference.Line = at.file, at.line
	isMadeUp := v.index >= s.realCount
	if isMadeUp && (!s.unused[name] || !losesSomething(v.check)) {
		return
	}
	if name != "" {
		old, current := s.base.schemas[name], s.head.schemas[name]
		inSchema := difference
		if isMadeUp {
			inSchema.Breaking = v.breaking && s.isPublished(current)
			inSchema.Message = strings.NewReplacer("request property", "property", "request ", "").Replace(v.message)
		} else {
			inSchema.Message += " (" + p.current.name() + ")"
		}
		if s.attach(&old.part, &current.part, inSchema) {
			return
		}
	}
	s.attach(&p.old.part, &p.current.part, difference)
}

// locate returns the name of the changed schema that a verdict is in, or "", and its place at the head.
func (s *versionComparer) locate(v verdict, p pair) (string, place) {
	if name := s.components[v.current.component()]; name != "" {
		return name, v.current.place
	}
	if name := s.components[v.old.component()]; name != "" {
		return name, s.head.schemas[name].node.nearest(v.old.keyPath()[depthOfPart:]).place
	}
	if v.current != nil && v.current.node != p.current.node {
		return "", v.current.place
	}
	at := p.current.node
	if keys := v.old.keyPath(); len(keys) > depthOfPart && keys[0] == "paths" {
		at = at.nearest(keys[depthOfPart:])
	}
	return "", at.place
}

// losesSomething picks the checks that hold whether a schema is sent or received.
func losesSomething(check string) bool {
	return strings.HasSuffix(check, "-removed") || strings.HasSuffix(check, "-type-changed")
}

// isPublished reports whether clients may meet a schema that no operation names: it extends one
// with a discriminator, or is in a description of schemas alone that no other refers to.
func (s *versionComparer) isPublished(current *schema) bool {
	d := s.head
	for name := range d.schemasOf(cmp.Or(current.node.get("allOf"), &node{})) {
		if d.schemas[name].node.get("discriminator") != nil {
			return true
		}
	}
	for _, other := range s.after {
		if _, refers := other.files[d.file]; refers && other != d {
			return false
		}
	}
	return len(d.operations) == 0
}
