package script

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"example.com/recount/internal/source/asset"
)

// postings is an inverted index of one field over some of a type's assets.
type postings struct {
	// names are those of the assets, sorted. An index is a place among them.
	names []string
	// assetsByValue maps a value to the indexes of the assets that have it.
	assetsByValue map[string][]int32
	// sizes counts each asset's distinct values.
	sizes []int32
	// counts is scratch space for one query, and all zero between queries.
	counts []int32
	// bySize has the indexes from the smallest asset up. Like bitSets, it is built on first use.
	bySize  []int32
	bitSets map[string][]uint64
}

func newPostings(names []string) *postings {
	return &postings{
		names:         names,
		assetsByValue: make(map[string][]int32, len(names)),
		sizes:         make([]int32, len(names)),
		counts:        make([]int32, len(names)),
	}
}

// add notes that an asset has a value. Assets are added in order.
func (p *postings) add(index int32, value string) {
	indexes := p.assetsByValue[value]
	if len(indexes) == 0 || indexes[len(indexes)-1] != index {
		p.assetsByValue[value] = append(indexes, index)
		p.sizes[index]++
	}
}

// postingsOf returns an index of at least the assets of a type that have enough of the wanted values.
func (c *scriptContext) postingsOf(assetType, field string, wanted []string, enough int) (*postings, error) {
	assets := c.indexed[assetType]
	if assets == nil {
		query := request{Kind: assetsInput, Name: assetType}
		// A rule that runs on many assets would soon use up its filters.
		if len(c.worker.job.Indexes) <= 10*maxFilters {
			query.Filter = newFilter(wanted, enough)
		}
		received, err := c.receive(query)
		if err != nil {
			return nil, err
		}
		assets = received.view(c.scope)
		if !received.filtered {
			c.indexed[assetType] = assets
		}
	}
	if assets.postings[field] == nil {
		p := newPostings(assets.names())
		for i, name := range p.names {
			eachValue(asset.Decode(assets.byName[name].After), field, func(value string) { p.add(int32(i), value) })
		}
		assets.postings[field] = p
	}
	return assets.postings[field], nil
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
	wanted := scalarText(value)
	p, err := c.postingsOf(assetType, field, []string{wanted}, 1)
	if err != nil {
		return nil, err
	}
	var users []string
	for _, i := range p.assetsByValue[wanted] {
		users = append(users, p.names[i])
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
	var wanted []string
	for value := range starlark.Elements(values) {
		wanted = append(wanted, scalarText(value))
	}
	slices.Sort(wanted)
	wanted = slices.Compact(wanted)
	minShared = max(minShared, 1)
	p, err := c.postingsOf(assetType, field, wanted, minShared)
	if err != nil {
		return nil, err
	}
	best := p.overlaps(wanted, minShared, minSize, max(limit, 0))
	results := make([]starlark.Value, len(best))
	for i, found := range best {
		results[i] = starlarkstruct.FromKeywords(starlarkstruct.Default, []starlark.Tuple{
			{starlark.String("name"), starlark.String(p.names[found.index])},
			{starlark.String("shared"), starlark.MakeInt(int(found.shared))},
			{starlark.String("size"), starlark.MakeInt(int(p.sizes[found.index]))},
		})
	}
	return starlark.NewList(results), nil
}

func (c *scriptContext) lookalikes(call arguments) (starlark.Value, error) {
	assetType, name, err := call.twoTexts("type", "name")
	if err != nil {
		return nil, err
	}
	assets, err := c.view(assetsInput, assetType)
	if err != nil {
		return nil, err
	}
	var results []starlark.Value
	for _, found := range assets.lookalikesOf(name) {
		results = append(results, starlarkstruct.FromStringDict(starlarkstruct.Default, starlark.StringDict{
			"name": starlark.String(found.Name), "difference": starlark.String(found.Difference),
		}))
	}
	return starlark.NewList(results), nil
}
