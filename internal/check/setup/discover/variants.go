package discover

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
)

// variants divides a list that holds several types, told apart by a field such as
// `type: metric`. It returns nil for a list of one type.
func (c *collection) variants() []*collection {
	if c.layout != inList || c.parent != nil || isCatalogWord(c.typeName) {
		return nil
	}
	for _, field := range []string{"type", "kind"} {
		byValue := map[string][]asset.Value{}
		var others []asset.Value
		for _, object := range c.objects {
			value := object.Get(field).Text()
			if isPlainKey(value) && isTellingWord(typeName(value)) {
				byValue[value] = append(byValue[value], object)
			} else {
				others = append(others, object)
			}
		}
		if len(byValue) >= 2 {
			return c.divide(field, byValue, others)
		}
	}
	return nil
}

func (c *collection) divide(field string, byValue map[string][]asset.Value, others []asset.Value) []*collection {
	variant := func(name, filter string, objects []asset.Value) *collection {
		return &collection{
			typeName: name, container: c.container, layout: inList, filter: filter, objects: objects, files: c.files,
		}
	}
	var variants []*collection
	var notListed []string
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		variants = append(variants, variant(typeName(value), fmt.Sprintf("@.%s == '%s'", field, value), byValue[value]))
		notListed = append(notListed, fmt.Sprintf("@.%s != '%s'", field, value))
	}
	if len(others) > 0 {
		variants = append(variants, variant(c.typeName, strings.Join(notListed, " && "), others))
	}
	return variants
}
