//go:build linux

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// taxonomy is a made-up catalog that passes every rule of the taxonomy pack.
type taxonomy struct {
	Attributes map[string]taxonomyAsset `json:"attributes"`
	Events     map[string]taxonomyAsset `json:"events"`
	Screens    map[string]taxonomyAsset `json:"screens"`
}

type taxonomyAsset struct {
	Type        string   `json:"type,omitempty"`
	Values      []string `json:"values,omitempty"`
	Parent      string   `json:"reference_attribute_id,omitempty"`
	Description string   `json:"description,omitempty"`
	Owners      []string `json:"owners,omitempty"`
	Attributes  []string `json:"attributes,omitempty"`
	Screens     []string `json:"screens,omitempty"`
}

// newTaxonomy has half attributes, a twentieth screens and the rest events.
func newTaxonomy(assets int) (catalog taxonomy, people, entities []string) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		var letters []byte
		for range 3 + random.IntN(2) {
			letters = append(letters, "bcdfgklmnprtvz"[random.IntN(14)], "aeiou"[random.IntN(5)])
		}
		return string(letters)
	}
	several := func(n int, one func() string) []string {
		items := make([]string, n)
		for i := range items {
			items[i] = one()
		}
		return items
	}
	from := func(items []string) func() string { return func() string { return items[random.IntN(len(items))] } }
	title := func(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
	vocabulary := from(several(3000, word))
	describe := func() string { return title(strings.Join(several(22, vocabulary), " ")) + "." }
	people = several(500, func() string { return word() + "@example.com" })
	entities = several(60, func() string { return title(word()) })

	catalog = taxonomy{map[string]taxonomyAsset{}, map[string]taxonomyAsset{}, map[string]taxonomyAsset{}}
	for len(catalog.Attributes) < assets/2 {
		attribute := taxonomyAsset{Type: from([]string{"enum", "enum", "string", "integer"})(), Description: describe()}
		if attribute.Type == "enum" {
			attribute.Values = append(several(4+random.IntN(8), word), "other")
		}
		catalog.Attributes[strings.Join(several(3, vocabulary), "_")] = attribute
	}
	attributes := from(slices.Sorted(maps.Keys(catalog.Attributes)))
	for len(catalog.Screens) < assets/20 {
		catalog.Screens[title(vocabulary())+" "+title(vocabulary())] = taxonomyAsset{
			Description: describe(), Owners: several(1, from(people)), Attributes: several(3, attributes),
		}
	}
	screens := from(slices.Sorted(maps.Keys(catalog.Screens)))
	for len(catalog.Events) < assets-assets/2-assets/20 {
		name := fmt.Sprintf("%s %sed from %s", from(entities)(), title(vocabulary()), title(vocabulary()))
		catalog.Events[name] = taxonomyAsset{
			Description: describe(), Owners: several(2, from(people)),
			Attributes: several(5, attributes), Screens: several(1, screens),
		}
	}
	return catalog, people, entities
}

// breakTenRules makes a small change, spread through the catalog, that violates
// each of the ten compared rules.
func (t taxonomy) breakTenRules(people, entities []string) {
	names := slices.Sorted(maps.Keys(t.Attributes))
	ofType := func(attributeType string, start int) (string, taxonomyAsset) {
		hasType := func(name string) bool { return t.Attributes[name].Type == attributeType }
		name := names[start+slices.IndexFunc(names[start:], hasType)]
		return name, t.Attributes[name]
	}
	name, narrowed := ofType("enum", 0)
	narrowed.Values = narrowed.Values[1:]
	t.Attributes[name] = narrowed
	name, retyped := ofType("integer", len(names)/2)
	retyped.Type = "string"
	t.Attributes[name] = retyped
	_, broad := ofType("enum", len(names)*9/10)
	t.Attributes["invoice_currency"] = taxonomyAsset{
		Type: "enum", Values: broad.Values[:3], Description: "The currency of an invoice.",
	}
	t.Attributes["payoutCurrency"] = taxonomyAsset{
		Type: "inherited", Parent: "currency", Description: "The currency of a payout.",
	}
	events := slices.Sorted(maps.Keys(t.Events))
	delete(t.Attributes, t.Events[events[0]].Attributes[0])
	reowned := t.Events[events[len(events)-1]]
	reowned.Owners = []string{people[0], "nobody@example.com"}
	t.Events[events[len(events)-1]] = reowned
	t.Events[entities[0]+" Archived"] = taxonomyAsset{Attributes: []string{"invoice_curency"}}
}
