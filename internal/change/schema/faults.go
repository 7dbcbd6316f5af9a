package schema

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// notRead is the id of a note about a reference that is not followed. It is no difference.
const notRead = "not-read"

// newFaults lists the mistakes in an asset that its old version, which may be nil, did not have.
func (c *comparer) newFaults(old, current *asset.Asset) []note {
	faults := c.head.faults(current)
	if len(faults) == 0 {
		return nil
	}
	// Mistakes are matched by their words, so that moving one does not make it new.
	known := map[string]int{}
	if old != nil {
		for _, fault := range c.base.faults(old) {
			known[fault.identity()]++
		}
	}
	var gained []note
	for _, fault := range faults {
		known[fault.identity()]--
		if fault.id == notRead {
			c.unread = append(c.unread, fault)
		} else if known[fault.identity()] < 0 {
			gained = append(gained, fault)
		}
	}
	return gained
}

// identity leaves out the reason, which may name a path.
func (n note) identity() string {
	what, _, _ := strings.Cut(n.what, ", but ")
	return n.id + what
}

// faults lists the mistakes in an asset, and in what it refers to outside the catalog's files.
func (s *side) faults(a *asset.Asset) []note {
	var faults []note
	var queue []site
	seen := map[partKey]bool{}
	isStrict := IsDocument(a.Definition)
	visit := func(at site) {
		if seen[at.key()] || !s.budget.spend(1) {
			return
		}
		seen[at.key()] = true
		add := func(id string, v asset.Value, format string, args ...any) {
			faults = append(faults, note{id, at.location, fmt.Sprintf(format, args...), at.child(v).place()})
		}
		if ref := at.Get("$ref"); ref.IsScalar() {
			switch found := s.resolve(at.part, ref.Text()); {
			case found.broken != "":
				add(referenceBroken, ref, "refers to %s, but %s", ref.Text(), found.broken)
			case found.notRead != "":
				add(notRead, ref, "the $ref to %s is not followed: %s", ref.Text(), found.notRead)
			case found.file == a.Path && found.root.Address() != a.Definition.Address() || !s.holdsAssets(found.file):
				queue = append(queue, site{part: found.part, location: at.location, owner: at.owner})
			}
		}
		for _, name := range s.undefinedRequired(at) {
			add(requiredUndefined, name, "requires %s, which is not among its properties", name.Text())
		}
		if isStrict || at.root.Address() != a.Definition.Address() {
			for _, mistake := range invalidKeywords(at.Value) {
				add(keywordInvalid, mistake.at, "%s", mistake.what)
			}
		}
	}
	walkAsset(a, visit)
	for i := 0; i < len(queue); i++ {
		if !seen[queue[i].key()] {
			walk(queue[i], visit)
		}
	}
	return faults
}

// holdsAssets reports whether a file is one of the catalog's, and so is checked for itself.
func (s *side) holdsAssets(file string) bool {
	if s.tree == nil {
		return true
	}
	if s.covered == nil {
		s.covered = map[string]bool{}
		for _, assetType := range s.types {
			// A failure to list files has stopped the comparison before.
			files, _ := s.tree.Files(assetType)
			for _, file := range files {
				s.covered[file] = true
			}
		}
	}
	return s.covered[file]
}

// undefinedRequired lists the required names that nothing which applies to the value declares.
func (s *side) undefinedRequired(at site) []asset.Value {
	required, properties := at.Get("required"), at.Get("properties")
	if required.Kind() != asset.List || properties.Kind() != asset.Map {
		return nil
	}
	own := make(map[string]bool, properties.Len())
	for name := range properties.Fields() {
		own[name] = true
	}
	var undefined []asset.Value
	for _, name := range required.Items() {
		mayDeclare := func(merged *shape) bool {
			for pattern := range merged.patternProperties() {
				if !rejects(pattern, name.Text()) {
					return true
				}
			}
			return merged.properties[name.Text()] != nil || merged.unread != nil ||
				s.declaresConditionally(merged, name.Text())
		}
		if !own[name.Text()] && !slices.ContainsFunc(s.shapesOf(s.node(at.owner, at.part)), mayDeclare) {
			undefined = append(undefined, name)
		}
	}
	return undefined
}

type mistake struct {
	at   asset.Value
	what string
}

// spelledKeywords are long enough that a key one edit away is a slip, and not another word.
var spelledKeywords = []string{
	"required", "properties", "additionalProperties", "patternProperties",
	"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern", "uniqueItems",
}

// invalidKeywords finds what a validator would refuse or ignore in one schema object.
func invalidKeywords(v asset.Value) []mistake {
	var mistakes []mistake
	add := func(at asset.Value, format string, args ...any) {
		mistakes = append(mistakes, mistake{at, fmt.Sprintf(format, args...)})
	}
	for key, field := range v.Fields() {
		b, isBound := boundNamed(key)
		switch {
		case key == "type":
			for _, name := range field.Strings() {
				if !isJSONType(name) && name != "any" {
					add(field, "has the unknown type %s; did you mean %s?", name, text.Nearest(name, jsonTypes))
				}
			}
		case key == "enum":
			for _, what := range enumMistakes(field, typeNames(v.Get("type"))) {
				add(field, "%s", what)
			}
		case key == "required" && field.Kind() == asset.String:
			add(field, "has a required that is not a list")
		case isBound && field.Kind() != asset.Number:
			add(field, "has a %s that is not a number", key)
		case isBound && b.direction > 0:
			least, _ := numberOf(field)
			greatest, _ := numberOf(v.Get("max" + key[len("min"):]))
			if least != nil && greatest != nil && least.Cmp(greatest) > 0 {
				add(field, "has a %s above its max%s, so nothing is valid", key, key[len("min"):])
			}
		case len(key) > 5 && !slices.Contains(spelledKeywords, key):
			for _, keyword := range spelledKeywords {
				if isSlipFor(key, keyword) && !v.Get(keyword).Exists() {
					add(field, "has the key %s, which validators ignore; did you mean %s?", key, keyword)
				}
			}
		}
	}
	return mistakes
}

// isSlipFor allows one wrong letter, or two that are swapped.
func isSlipFor(key, keyword string) bool {
	if len(key) > len(keyword)+1 || len(key) < len(keyword)-1 || key[0] != keyword[0] {
		return false
	}
	distance := text.Distance(strings.ToLower(key), strings.ToLower(keyword))
	sorted := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	return distance <= 1 || distance == 2 && slices.Equal(sorted(key), sorted(keyword))
}

func enumMistakes(enum asset.Value, types []string) []string {
	if enum.Kind() != asset.List || enum.Len() == 0 {
		return []string{"has an enum that is not a list of values"}
	}
	var mistakes []string
	seen := map[uint64]bool{}
	for _, value := range enum.Items() {
		if seen[value.Hash()] {
			mistakes = append(mistakes, "lists the value "+wordValue(value)+" twice")
		}
		seen[value.Hash()] = true
		isKnown := !slices.ContainsFunc(types, func(name string) bool { return !isJSONType(name) })
		if isKnown && value.Kind() != asset.Null && !admits(types, typeOfValue(value)) {
			mistakes = append(mistakes, "lists the value "+wordValue(value)+", which is not of its type")
		}
	}
	return mistakes
}
