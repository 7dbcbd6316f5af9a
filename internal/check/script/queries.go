package script

import (
	"slices"
	"strconv"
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

// A small change makes few queries, and each is answered sooner by indexing
// only the assets that may have its values. Past this many, all are indexed.
const maxPartialPostings = 12

// postingsOf returns an index of at least the assets that have minShared of the wanted values.
func (a *assetsValue) postingsOf(field string, wanted []string, minShared int) *postings {
	if a.postings[field] != nil {
		return a.postings[field]
	}
	key := field + "\x00" + strconv.Itoa(minShared) + "\x00" + strings.Join(wanted, "\x00")
	if a.postings[key] != nil {
		return a.postings[key]
	}
	var indexed []string
	if len(a.postings) < maxPartialPostings {
		indexed = a.namesThatMayHold(wanted, minShared)
	} else {
		key, indexed = field, a.names()
	}
	p := newPostings(indexed)
	for i, name := range indexed {
		eachValue(asset.Decode(a.byName[name].After), field, func(value string) { p.add(int32(i), value) })
	}
	a.postings[key] = p
	return p
}

// namesThatMayHold returns, sorted, the assets that have enough of the wanted values anywhere in their text.
func (a *assetsValue) namesThatMayHold(wanted []string, enough int) (found []string) {
	// Each value is a search of the whole catalog, so many cost more than indexing it does.
	const maxSearches = 32
	if len(wanted) > maxSearches {
		return a.names()
	}
	for _, change := range a.changes {
		held := 0
		for i := 0; held < enough && held+len(wanted)-i >= enough; i++ {
			if asset.Decode(change.After).MayHold(wanted[i]) {
				held++
			}
		}
		if held == enough {
			found = append(found, change.Name)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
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
	p := assets.postingsOf(field, []string{wanted}, 1)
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
	assets, err := c.view(assetsInput, assetType)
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
	p := assets.postingsOf(field, wanted, minShared)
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
