package script

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text/names"
)

// postings is an inverted index of one field over a type's assets.
type postings struct {
	// assetsByValue maps a value to the indexes, among the sorted names, of the assets
	// that have it.
	assetsByValue map[string][]int32
	// sizes counts each asset's distinct values.
	sizes []int32
	// counts is scratch space for one query, and all zero between queries.
	counts []int32
}

// A small change makes few queries, and each is answered sooner by indexing
// only the assets that have one of its values. Past this many, all are indexed.
const maxPartialPostings = 12

// postingsOf returns an index that is complete for the wanted values, which are sorted.
func (a *assetsValue) postingsOf(field string, wanted []string) *postings {
	if a.postings[field] != nil {
		return a.postings[field]
	}
	key := field + "\x00" + strings.Join(wanted, "\x00")
	partial := len(a.postings) < maxPartialPostings
	if a.postings[key] != nil {
		return a.postings[key]
	}
	if !partial {
		key = field
	}
	p := &postings{assetsByValue: map[string][]int32{}, sizes: make([]int32, a.Len()), counts: make([]int32, a.Len())}
	for i, name := range a.names() {
		definition := asset.Decode(a.byName[name].After)
		if partial && !hasAnyValue(definition, field, wanted) {
			continue
		}
		eachValue(definition, field, func(value string) {
			indexes := p.assetsByValue[value]
			if len(indexes) == 0 || indexes[len(indexes)-1] != int32(i) {
				p.assetsByValue[value] = append(indexes, int32(i))
				p.sizes[i]++
			}
		})
	}
	a.postings[key] = p
	return p
}

// hasAnyValue reports whether a field has one of the wanted values, which are sorted.
func hasAnyValue(definition asset.Value, field string, wanted []string) bool {
	hasOne := false
	eachValue(definition, field, func(value string) {
		if _, found := slices.BinarySearch(wanted, value); found {
			hasOne = true
		}
	})
	return hasOne
}

// eachValue visits what a dotted path leads to, through every list on the way:
// a scalar, a list's scalars, or a map's keys.
func eachValue(v asset.Value, path string, visit func(string)) {
	switch {
	case v.Kind() == asset.List:
		for _, item := range v.Items() {
			if path != "" || item.IsScalar() {
				eachValue(item, path, visit)
			}
		}
	case path != "":
		if whole := v.Get(path); whole.Exists() {
			eachValue(whole, "", visit)
			return
		}
		if key, rest, found := strings.Cut(path, "."); found {
			eachValue(v.Get(key), rest, visit)
		}
	case v.IsScalar():
		visit(v.Text())
	default:
		for key := range v.Fields() {
			visit(key)
		}
	}
}

func (c *scriptContext) using(call arguments) (starlark.Value, error) {
	var assetType, field string
	var value starlark.Value
	if err := call.unpack("type", &assetType, "field", &field, "value", &value); err != nil {
		return nil, err
	}
	assets, err := c.view(assetsInput, assetType)
	if err != nil {
		return nil, err
	}
	var users []string
	wanted := scalarText(value)
	for _, i := range assets.postingsOf(field, []string{wanted}).assetsByValue[wanted] {
		users = append(users, assets.names()[i])
	}
	return stringList(users), nil
}

func (c *scriptContext) overlapping(call arguments) (starlark.Value, error) {
	var assetType, field string
	var values starlark.Iterable
	minShared := 1
	minSize := 0
	limit := 10
	err := call.unpack("type", &assetType, "field", &field, "values", &values,
		"min_shared?", &minShared, "min_size?", &minSize, "limit?", &limit)
	if err != nil {
		return nil, err
	}
	assets, err := c.view(assetsInput, assetType)
	if err != nil {
		return nil, err
	}
	var wanted []string
	for value := range starlark.Elements(values) {
		wanted = append(wanted, scalarText(value))
	}
	slices.Sort(wanted)
	p := assets.postingsOf(field, wanted)
	var results []starlark.Value
	for _, found := range p.overlaps(slices.Compact(wanted), max(minShared, 1), minSize, max(limit, 0)) {
		results = append(results, starlarkstruct.FromStringDict(starlarkstruct.Default, starlark.StringDict{
			"name":   starlark.String(assets.names()[found.index]),
			"shared": starlark.MakeInt(int(found.shared)),
			"size":   starlark.MakeInt(int(p.sizes[found.index])),
		}))
	}
	return starlark.NewList(results), nil
}

type sharedValues struct {
	index, shared int32
}

// overlaps returns the assets that share the most values, the smaller first.
func (p *postings) overlaps(values []string, minShared, minSize, limit int) []sharedValues {
	lists := make([][]int32, len(values))
	for i, value := range values {
		lists[i] = p.assetsByValue[value]
	}
	// Whatever shares enough must have one of the rarest values, so the commonest,
	// such as "other", are only searched and never walked.
	slices.SortFunc(lists, func(a, b []int32) int { return len(a) - len(b) })
	rare := max(len(lists)-minShared+1, 0)
	var candidates []int32
	for _, indexes := range lists[:rare] {
		for _, index := range indexes {
			if int(p.sizes[index]) < minSize {
				continue
			}
			p.counts[index]++
			if p.counts[index] == 1 {
				candidates = append(candidates, index)
			}
		}
	}
	var found []sharedValues
	for _, index := range candidates {
		shared := p.counts[index]
		p.counts[index] = 0
		for _, indexes := range lists[rare:] {
			if _, has := slices.BinarySearch(indexes, index); has {
				shared++
			}
		}
		if int(shared) >= minShared {
			found = append(found, sharedValues{index, shared})
		}
	}
	slices.SortFunc(found, func(a, b sharedValues) int {
		return int(cmp.Or(b.shared-a.shared, p.sizes[a.index]-p.sizes[b.index], a.index-b.index))
	})
	return found[:min(len(found), limit)]
}

func (c *scriptContext) lookalikes(call arguments) (starlark.Value, error) {
	var assetType, name string
	if err := call.unpack("type", &assetType, "name", &name); err != nil {
		return nil, err
	}
	assets, err := c.view(assetsInput, assetType)
	if err != nil {
		return nil, err
	}
	if assets.lookalikes == nil {
		assets.lookalikes = names.NewLookalikes(assets.names())
	}
	var results []starlark.Value
	for _, found := range assets.lookalikes.Of(name) {
		results = append(results, starlarkstruct.FromStringDict(starlarkstruct.Default, starlark.StringDict{
			"name": starlark.String(found.Name), "difference": starlark.String(found.Difference),
		}))
	}
	return starlark.NewList(results), nil
}
