package schema

import (
	"encoding/binary"
	"slices"

	"example.com/recount/internal/source/asset"
)

// part is one schema object as it is written.
type part struct {
	asset.Value
	file string
	// root is what # refers to, if not the file: the schema that an asset embeds.
	root asset.Value
	// prefix leads from an asset's definition to a schema that it wraps.
	prefix string
	// inherited parts apply only where the others are silent.
	inherited bool
}

// child returns a schema that is written inside the part.
func (p part) child(v asset.Value) part {
	return part{Value: v, file: p.file, root: p.root}
}

// place is a line of a file.
type place struct {
	file string
	line int
}

func (p part) place() place { return place{p.file, p.Line()} }

// node is all the parts that apply to one value, with $ref and allOf followed.
type node struct {
	parts []part
	// unread lists the references that could not be followed.
	unread []string
	// shapes is set by side.shapesOf.
	shapes []*shape
}

// partKey identifies a part. Equal files at two paths share their values.
type partKey struct {
	address   *byte
	file      string
	inherited bool
}

func (p part) key() partKey { return partKey{p.Address(), p.file, p.inherited} }

// node returns the node of some schemas that apply together. Equal nodes are the same
// pointer, which is what ends cycles.
func (s *side) node(schemas ...part) *node {
	n := &node{}
	seen := map[partKey]bool{}
	queue := slices.Clone(schemas)
	var key []byte
	for len(queue) > 0 && s.budget.spend(partCost) {
		p := queue[0]
		queue = queue[1:]
		if !p.Exists() || seen[p.key()] {
			continue
		}
		seen[p.key()] = true
		included, unread := s.included(p)
		queue = append(queue, included...)
		n.unread = append(n.unread, unread...)
		n.parts = append(n.parts, p)
		if s.partIDs[p.key()] == 0 {
			s.partIDs[p.key()] = len(s.partIDs) + 1
		}
		key = binary.AppendUvarint(key, uint64(s.partIDs[p.key()]))
	}
	if s.nodes[string(key)] == nil {
		s.nodes[string(key)] = n
	}
	return s.nodes[string(key)]
}

// included returns the schemas that a part brings with it.
func (s *side) included(p part) (included []part, unread []string) {
	include := func(other part) {
		other.inherited = other.inherited || p.inherited
		other.prefix = p.prefix
		included = append(included, other)
	}
	for key, field := range p.Fields() {
		switch {
		case key == "allOf":
			for _, item := range field.Items() {
				include(p.child(item))
			}
		case key == "type" && field.Kind() == asset.Map:
			include(p.child(field))
		case key == "$ref" && field.IsScalar():
			if found := s.resolve(p, field.Text()); found.Exists() {
				include(found.part)
			} else {
				unread = append(unread, field.Text())
			}
		case slices.Contains(parentKeys, key) && field.IsScalar():
			if parent := s.assetNamed(field.Text()); parent != nil {
				include(part{Value: parent.Definition, file: parent.Path, inherited: true})
			} else {
				unread = append(unread, field.Text())
			}
		}
	}
	return included, unread
}

// rootsOf returns an asset's definition, and the schemas that it wraps.
func rootsOf(a *asset.Asset) []part {
	roots := []part{{Value: a.Definition, file: a.Path, root: a.Definition}}
	for _, key := range wrapperKeys {
		wrapped := a.Definition.Get(key)
		if wrapped.Kind() != asset.Map {
			continue
		}
		p := part{Value: wrapped, file: a.Path, root: wrapped, prefix: key + "."}
		if key == "schema" || !isEnvelope(wrapped) {
			roots = append(roots, p)
			continue
		}
		own := p.child(wrapped.Get("properties").Get("properties"))
		own.prefix = key + ".properties.properties."
		p.Value = envelopeRest(wrapped)
		roots = append(roots, own, p)
	}
	return slices.DeleteFunc(roots, func(p part) bool { return !p.Exists() })
}

// envelopeRest keeps the context and traits of a Segment call, if they say anything.
func envelopeRest(envelope asset.Value) asset.Value {
	var kept []asset.Field
	for name, field := range envelope.Get("properties").Fields() {
		if name != "properties" && field.Get("properties").Len() > 0 {
			kept = append(kept, asset.Field{Key: name, Value: field})
		}
	}
	return asset.NewMapAt(envelope.Line(), asset.Field{Key: "properties", Value: asset.NewMapAt(envelope.Line(), kept...)})
}

// maxCombinations is how many ways of picking a branch from each of several unions are
// tried. Past it, each union is read without the others.
const maxCombinations = 8

// union is the branches of one anyOf or oneOf.
type union struct {
	key      partKey
	at       place
	branches []part
}

func (n *node) unions(done []partKey) []union {
	var unions []union
	for _, p := range n.parts {
		for _, keyword := range []string{"oneOf", "anyOf"} {
			list := p.child(p.Get(keyword))
			if list.Kind() != asset.List || list.Len() == 0 || slices.Contains(done, list.key()) {
				continue
			}
			u := union{key: list.key(), at: list.place()}
			for _, branch := range list.Items() {
				u.branches = append(u.branches, p.child(branch))
			}
			unions = append(unions, u)
		}
	}
	return unions
}

// shapesOf returns a node's alternatives: one for each way through its unions.
func (s *side) shapesOf(n *node) []*shape {
	if n.shapes == nil {
		n.shapes = s.appendShapes([]*shape{}, n, nil)
	}
	return n.shapes
}

// appendShapes picks a branch of each union that is not done.
func (s *side) appendShapes(shapes []*shape, n *node, done []partKey) []*shape {
	if !s.budget.spend(len(n.parts) * (1 + len(done))) {
		return shapes
	}
	unions := n.unions(done)
	if len(unions) == 0 {
		if merged := s.merge(n); !merged.never {
			shapes = append(shapes, merged)
		}
		return shapes
	}
	combinations := 1
	for _, u := range unions {
		combinations = min(combinations*len(u.branches), maxCombinations+1)
	}
	if combinations <= maxCombinations {
		unions = unions[:1]
	}
	done = slices.Clone(done)
	for _, u := range unions {
		done = append(done, u.key)
	}
	for _, u := range unions {
		for _, branch := range u.branches {
			first := len(shapes)
			shapes = s.appendShapes(shapes, s.node(append(slices.Clip(n.parts), branch)...), done)
			for _, merged := range shapes[first:] {
				merged.noteBranch(u, branch)
			}
		}
	}
	return shapes
}
