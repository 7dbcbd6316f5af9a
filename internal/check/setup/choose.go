package setup

import (
	"slices"

	"example.com/recount/internal/change/schema"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// choice is a pack rule to use, fitted to the repository.
type choice struct {
	// use is "pack/id", and original that rule.
	use      string
	original *rule.Rule
	category rule.Category
	// types, field and finding are empty to keep those of the pack.
	types   []string
	field   string
	finding string
	params  asset.Value
	// id is the rule's in rules.yaml.
	id string
	// isAdvice is true for a rule that only reports, and evidence says why it does or does not.
	isAdvice bool
	evidence string
}

// chooser picks the pack rules that apply to the catalogs found. A convention
// becomes a rule only if most of a catalog follows it already.
type chooser struct {
	// available holds the lists that were found, and lists those that rules read.
	available, lists []config.List
	choices          []choice
	packs            map[string]*rule.Catalog
}

// genericPacks are the formats that leave names and descriptions to the taxonomy pack.
var genericPacks = []string{"", "segment"}

func choose(found *discover.Result) (*chooser, error) {
	c := &chooser{available: found.Lists, packs: map[string]*rule.Catalog{}}
	for _, pack := range rule.Packs() {
		catalog, err := rule.LoadPack(pack)
		if err != nil {
			return nil, err
		}
		c.packs[pack] = catalog
	}
	var packs []string
	var generic []*profile
	for _, t := range found.Types {
		if t.Pack != "" && !slices.Contains(packs, t.Pack) {
			packs = append(packs, t.Pack)
			c.usePack(t.Pack, found.Types)
		}
		if slices.Contains(genericPacks, t.Pack) {
			generic = append(generic, newProfile(t))
		}
	}
	c.chooseForNames(generic)
	for _, t := range generic {
		c.chooseForFields(t)
		c.chooseForBreaks(t)
	}
	c.chooseForLinks(generic)
	if len(found.Types) == 0 || found.CodeFiles > 0 {
		c.usePack("code", found.Types)
	}
	return c, nil
}

func (c *chooser) usePack(pack string, types []discover.Type) {
	catalog := c.packs[pack]
	c.lists = append(c.lists, catalog.Config.Lists...)
	for _, r := range catalog.Rules {
		chosen := choice{use: pack + "/" + r.ID, original: r, category: r.Category}
		// A type that was found takes the place of the built-in one of its name.
		isReplaced := func(t discover.Type) bool {
			return catalog.Config.IsBuiltIn(t.Name) && slices.Contains(r.AssetTypes, t.Name)
		}
		if rule.NeedsParams(chosen.use) || slices.ContainsFunc(types, isReplaced) {
			continue
		}
		if pack == "jsonschema" && schemasDescribeCatalog(types) {
			chosen.category = rule.Advice
			chosen.evidence = "Advice: these schemas seem only to say how the catalog's own files are written."
		}
		if r.Params.Get("case").Exists() {
			style := learnNaming(propertyNames(pack, types))
			if style.casing == "" {
				continue
			}
			chosen.params = yamledit.Map(yamledit.TextField("case", style.casing))
			if r.Params.Get("prefixes").Exists() && len(style.allowedPrefixes) > 0 {
				chosen.params = chosen.params.With("prefixes", yamledit.ListField("", style.allowedPrefixes).Value)
			}
		}
		c.choices = append(c.choices, chosen)
	}
}

// schemasDescribeCatalog reports whether a few JSON Schemas stand beside a catalog of many
// files. They then validate those files, and change together with them.
func schemasDescribeCatalog(types []discover.Type) bool {
	schemas, largest := 0, 0
	for _, t := range types {
		switch t.Pack {
		case "jsonschema":
			schemas += t.Files()
		case "":
			largest = max(largest, t.Files())
		}
	}
	return schemas*5 <= largest
}

// propertyNames lists the properties of a format's events or schemas.
func propertyNames(pack string, types []discover.Type) []string {
	var found []string
	for _, t := range types {
		if t.Pack != pack {
			continue
		}
		for _, event := range t.Assets {
			for _, property := range schema.Properties(event.Definition) {
				found = append(found, property.Name)
			}
		}
	}
	return found
}

// taxonomy returns the choice of a rule of the taxonomy pack.
func (c *chooser) taxonomy(id, field string, params ...asset.Field) choice {
	original := c.packs["taxonomy"].Find(id)
	return choice{
		use:      "taxonomy/" + id,
		original: original,
		category: original.Category,
		field:    field,
		params:   yamledit.Map(params...),
	}
}

// add uses a taxonomy rule for a type, in one entry with the types that need the same settings.
func (c *chooser) add(t *profile, wanted choice) {
	for i, other := range c.choices {
		isSame := other.use == wanted.use && other.field == wanted.field && other.category == wanted.category
		if isSame && other.params.Equal(wanted.params) {
			if !slices.Contains(other.types, t.Name) {
				c.choices[i].types = append(other.types, t.Name)
			}
			return
		}
	}
	wanted.types = []string{t.Name}
	c.choices = append(c.choices, wanted)
}

// useList reports whether a list was found, and puts it in the config.
func (c *chooser) useList(name string) bool {
	named := func(list config.List) bool { return list.Name == name }
	i := slices.IndexFunc(c.available, named)
	if i >= 0 && !slices.ContainsFunc(c.lists, named) {
		c.lists = append(c.lists, c.available[i])
	}
	return i >= 0
}
