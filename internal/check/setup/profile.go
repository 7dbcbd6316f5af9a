package setup

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/source/asset"
)

// maxFieldDepth is how many keys below an asset its fields are looked at.
const maxFieldDepth = 3

// profile is an asset type, with what its assets have in each field.
type profile struct {
	discover.Type
	// fields is keyed by dotted paths, which pass through lists.
	fields map[string]*fieldUse
}

// fieldUse is what a type's assets have at one path.
type fieldUse struct {
	values []fieldValue
	// assets counts those that have a value there.
	assets int
	// isMany is true if the values are the items of a list or the keys of a map.
	isMany bool
}

// fieldValue is a scalar, or the key of a map of objects.
type fieldValue struct {
	text  string
	asset *asset.Asset
	// object is the map that holds the scalar, or that the key leads to.
	object asset.Value
}

func newProfile(t discover.Type) *profile {
	p := &profile{Type: t, fields: map[string]*fieldUse{}}
	for i := range t.Assets {
		p.visitFields(&t.Assets[i], t.Assets[i].Definition, nil, false)
	}
	return p
}

func (p *profile) visitFields(owner *asset.Asset, object asset.Value, path []string, isMany bool) {
	if len(path) == maxFieldDepth {
		return
	}
	for key, field := range object.Fields() {
		if !strings.ContainsAny(key, ".[") {
			p.visit(owner, object, field, append(slices.Clip(path), key), isMany)
		}
	}
}

func (p *profile) visit(owner *asset.Asset, holder, value asset.Value, path []string, isMany bool) {
	switch {
	case value.IsScalar():
		p.record(path, fieldValue{value.Text(), owner, holder}, isMany)
	case value.Kind() == asset.List:
		for _, item := range value.Items() {
			p.visit(owner, holder, item, path, true)
		}
	case isKeyedByName(value):
		for key, field := range value.Fields() {
			if !strings.HasPrefix(key, "$") {
				p.record(path, fieldValue{key, owner, field}, true)
			}
		}
	default:
		p.visitFields(owner, value, path, isMany)
	}
}

// isKeyedByName reports whether a map's keys name things, which its values then describe.
func isKeyedByName(value asset.Value) bool {
	for key, field := range value.Fields() {
		if field.Kind() != asset.Map && field.Kind() != asset.Null && !strings.HasPrefix(key, "$") {
			return false
		}
	}
	return true
}

func (p *profile) record(path []string, value fieldValue, isMany bool) {
	name := strings.Join(path, ".")
	use := p.fields[name]
	if use == nil {
		use = &fieldUse{}
		p.fields[name] = use
	}
	if len(use.values) == 0 || use.values[len(use.values)-1].asset != value.asset {
		use.assets++
	}
	use.values = append(use.values, value)
	use.isMany = use.isMany || isMany
}

func (p *profile) paths() []string { return slices.Sorted(maps.Keys(p.fields)) }

// mostCommonField returns the candidate that the most assets have, or "" if
// their share of the type's assets is below minShare.
func (p *profile) mostCommonField(minShare float64, candidates ...string) string {
	best, most := "", 0
	for _, candidate := range candidates {
		use := p.fields[candidate]
		if use != nil && use.assets > most && float64(use.assets) >= minShare*float64(len(p.Assets)) {
			best, most = candidate, use.assets
		}
	}
	return best
}

func (p *profile) names() []string {
	var names []string
	for _, a := range p.Assets {
		names = append(names, a.Name)
	}
	return names
}
