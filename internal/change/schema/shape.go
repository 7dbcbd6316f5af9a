package schema

import (
	"cmp"
	"path"
	"slices"

	"example.com/recount/internal/source/asset"
)

// shape is one alternative of a node: what its parts allow together.
type shape struct {
	parts  []part
	unread []string
	// never is true for a schema that allows nothing.
	never      bool
	deprecated bool
	// name is the title or reference of the branch that the shape comes from, and union is
	// where that branch is listed.
	name  string
	union place
	// types is nil for any.
	types []string
	// members is nil unless only certain values are allowed.
	members    []member
	properties map[string]*property
	// names lists the properties in the order of the files.
	names    []string
	required map[string]place
	// keywords holds every part's value of each keyword.
	keywords map[string][]part
}

// property is every definition that a shape's parts give for one name.
type property struct {
	field     string
	schemas   []part
	inherited bool
}

// merge combines a node's parts, and ignores their unions.
func (s *side) merge(n *node) *shape {
	merged := &shape{parts: n.parts, unread: n.unread, keywords: map[string][]part{}}
	for _, inherited := range []bool{false, true} {
		for _, p := range n.parts {
			if p.inherited == inherited {
				merged.add(p)
			}
		}
	}
	if slices.ContainsFunc(merged.keywords["nullable"], func(p part) bool { return isTrue(p.Value) }) {
		merged.allowNull()
	}
	// An enum's values that its type rules out were never valid.
	valid := slices.DeleteFunc(slices.Clone(merged.members), func(m member) bool {
		return !admits(merged.types, typeOfValue(m.value))
	})
	if len(valid) > 0 {
		merged.members = valid
	}
	s.budget.spend(shapeCost + partCost*(len(merged.names)+len(merged.members)))
	return merged
}

func (s *shape) add(p part) {
	s.never = s.never || isFalse(p.Value)
	s.deprecated = s.deprecated || !p.inherited && IsDeprecated(p.Value)
	for key, field := range p.Fields() {
		if p.inherited && s.keywords[key] != nil && !slices.Contains(propertyKeys, key) && key != "type" {
			continue
		}
		s.keywords[key] = append(s.keywords[key], p.child(field))
		switch {
		case key == "type" && (!p.inherited || s.types == nil):
			s.restrictTypes(typeNames(field))
		case key == "const":
			s.restrictValues([]member{{value: field}})
		case slices.Contains(valueKeys, key) && field.Len() > 0 && !looksLikeSchema(field):
			s.restrictValues(membersOf(field))
		case slices.Contains(propertyKeys, key):
			s.addProperties(p, entriesOf(key, field))
		case key == "required" && field.Kind() == asset.List:
			for _, name := range field.Items() {
				s.require(name.Text(), p.child(name).place())
			}
		}
	}
}

func (s *shape) addProperties(p part, entries []entry) {
	if s.properties == nil {
		s.properties = make(map[string]*property, len(entries))
	}
	for _, e := range entries {
		known := s.properties[e.name]
		if known == nil {
			known = &property{field: p.prefix + e.field, inherited: p.inherited}
			s.properties[e.name] = known
			s.names = append(s.names, e.name)
		}
		definition := p.child(e.definition)
		definition.inherited = p.inherited
		if isMarkedRequired(e.definition) && (!p.inherited || known.schemas == nil) {
			s.require(e.name, definition.place())
		}
		known.schemas = append(known.schemas, definition)
	}
}

func (s *shape) require(name string, at place) {
	if s.required == nil {
		s.required = map[string]place{}
	}
	s.required[name] = at
}

func (s *shape) requires(name string) bool {
	_, required := s.required[name]
	return required
}

func (s *shape) restrictTypes(types []string) {
	if types == nil {
		return
	}
	var common []string
	for _, name := range slices.Concat(s.types, types) {
		if admits(s.types, name) && admits(types, name) && !slices.Contains(common, name) {
			common = append(common, name)
		}
	}
	if common == nil {
		// Generators take a type beside a $ref for an override, so the first one counts.
		return
	}
	s.types = common
}

func (s *shape) restrictValues(members []member) {
	if s.members == nil {
		s.members = members
		return
	}
	allowed := valueSet(members)
	s.members = slices.DeleteFunc(s.members, func(m member) bool { return !allowed[m.value.Hash()] })
	s.never = s.never || len(s.members) == 0
}

func valueSet(members []member) map[uint64]bool {
	set := make(map[uint64]bool, len(members))
	for _, m := range members {
		set[m.value.Hash()] = true
	}
	return set
}

func (s *shape) allowNull() {
	if !admits(s.types, "null") {
		s.types = append(s.types, "null")
	}
	if s.members != nil {
		s.members = append(s.members, member{value: asset.Of(nil)})
	}
}

func (s *shape) noteBranch(u union, branch part) {
	s.union = cmp.Or(s.union, u.at)
	if ref := branch.Get("$ref").Text(); s.name == "" && ref != "" {
		s.name = path.Base(ref)
	}
	s.name = cmp.Or(s.name, branch.Get("title").Text())
}

// usedTypes lists the types that a shape is meant for, which is nil for any. One that lists
// properties is meant for objects, whether it says so or not.
func (s *shape) usedTypes() []string {
	if s.members != nil && !s.hasCustomType() {
		var types []string
		for _, m := range s.members {
			if name := typeOfValue(m.value); admits(s.types, name) && !slices.Contains(types, name) {
				types = append(types, name)
			}
		}
		if types != nil {
			return types
		}
	}
	has := func(keywords ...string) bool {
		return slices.ContainsFunc(keywords, func(keyword string) bool { return s.keywords[keyword] != nil })
	}
	switch {
	case s.types != nil:
		return s.types
	case s.properties != nil || s.required != nil || has("additionalProperties", "patternProperties"):
		return []string{"object"}
	case has("items", "prefixItems"):
		return []string{"array"}
	case has("pattern", "minLength", "maxLength"):
		return []string{"string"}
	case has("minimum", "maximum"):
		return []string{"number"}
	}
	return nil
}

// describesValues reports whether an enum is a catalog's notes on values, which need not be all.
func (s *shape) describesValues() bool {
	isMap := func(p part) bool { return p.Kind() == asset.Map }
	return s.members != nil && (s.keywords["members"] != nil || slices.ContainsFunc(s.keywords["enum"], isMap))
}

// hasCustomType reports whether a catalog's own word for a type, such as timestamp, is used.
func (s *shape) hasCustomType() bool {
	return slices.ContainsFunc(s.types, func(name string) bool { return !isJSONType(name) })
}

// at is the place of the first of the keywords that the shape has, or else of the shape.
func (s *shape) at(keywords ...string) place {
	for _, keyword := range keywords {
		if written := s.keywords[keyword]; written != nil {
			return written[0].place()
		}
	}
	if len(s.parts) == 0 {
		return place{}
	}
	return s.parts[0].place()
}
