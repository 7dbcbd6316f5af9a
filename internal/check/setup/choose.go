package setup

import (
	"slices"
	"strings"

	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text/names"
)

// choice is a pack rule to use, fitted to the repository.
type choice struct {
	// use is "pack/id".
	use string
	// types and field are empty to keep those of the pack.
	types  []string
	field  string
	params asset.Value
}

// chooser picks the pack rules that apply to the catalogs found. A convention
// becomes a rule only if most of a catalog follows it already.
type chooser struct {
	// available holds the lists that were found, and lists those that rules read.
	available, lists []config.List
	choices          []choice
}

func (c *chooser) choose(types []discover.Type, codeFiles int) error {
	var packs []string
	// generic holds the types that get rules of the taxonomy pack.
	var generic []discover.Type
	catalogFiles := 0
	for _, t := range types {
		catalogFiles += t.Files()
		if t.Pack != "" && !slices.Contains(packs, t.Pack) {
			packs = append(packs, t.Pack)
		}
		if t.Pack == "" || t.Pack == "segment" {
			generic = append(generic, t)
		}
	}
	// A repository that is mostly code gets the rules for code, even if it has a small catalog.
	if len(types) == 0 || len(packs) == 0 && codeFiles > 10*catalogFiles {
		packs = append(packs, "code")
	}
	for _, pack := range packs {
		if err := c.usePack(pack, types); err != nil {
			return err
		}
	}
	c.chooseForNames(generic)
	for _, t := range generic {
		c.chooseForFields(t)
		c.chooseForValues(t)
	}
	c.chooseForLinks(generic)
	return nil
}

func (c *chooser) usePack(pack string, types []discover.Type) error {
	catalog, err := rule.LoadPack(pack)
	if err != nil {
		return err
	}
	c.lists = append(c.lists, catalog.Config.Lists...)
	for _, r := range catalog.Rules {
		chosen := choice{use: pack + "/" + r.ID}
		// A type that was found takes the place of the built-in one of its name.
		isReplaced := func(t discover.Type) bool {
			return catalog.Config.IsBuiltIn(t.Name) && slices.Contains(r.AssetTypes, t.Name)
		}
		if rule.NeedsParams(chosen.use) || slices.ContainsFunc(types, isReplaced) {
			continue
		}
		if chosen.use == "segment/event_property_casing" {
			style := dominantCasing(propertyNames(types))
			if style == "" {
				continue
			}
			chosen.params = yamledit.Map(yamledit.TextField("case", style))
		}
		c.choices = append(c.choices, chosen)
	}
	return nil
}

// propertyNames lists the properties of the events in Segment plans.
func propertyNames(types []discover.Type) []string {
	var found []string
	for _, t := range types {
		if t.Pack != "segment" {
			continue
		}
		for _, event := range t.Assets {
			for _, place := range []string{"schema.properties", "properties"} {
				for name := range event.Definition.Lookup(place).Fields() {
					found = append(found, name)
				}
			}
		}
	}
	return found
}

// add uses a taxonomy rule for a type, in one entry with the types that need
// the same field and params.
func (c *chooser) add(id, assetType, fieldName string, params ...asset.Field) {
	wanted := choice{
		use:    "taxonomy/" + id,
		types:  []string{assetType},
		field:  fieldName,
		params: yamledit.Map(params...),
	}
	for i, other := range c.choices {
		if other.use == wanted.use && other.field == wanted.field && other.params.Equal(wanted.params) {
			if !slices.Contains(other.types, assetType) {
				c.choices[i].types = append(other.types, assetType)
			}
			return
		}
	}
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

func (c *chooser) chooseForNames(types []discover.Type) {
	var styles []asset.Field
	for _, t := range types {
		c.add("name_conflict", t.Name, "")
		c.add("near_duplicate_name", t.Name, "")
		var assetNames []string
		for _, a := range t.Assets {
			assetNames = append(assetNames, a.Name)
		}
		if style := dominantCasing(assetNames); style != "" {
			styles = append(styles, yamledit.TextField(t.Name, style))
		}
		if t.Name == "event" && c.useList(discover.Entities) {
			c.add("event_subject_action", t.Name, "")
		}
		if t.Name == "event" && c.useList("events") {
			c.add("event_meaning_conflict", t.Name, "")
		}
	}
	for _, style := range styles {
		c.add("name_casing", style.Key, "", yamledit.Field("styles", asset.NewMap(styles...)))
	}
}

// dominantCasing is the casing of most of the names, or "". Single words fit
// several styles, so a tie goes to the first.
func dominantCasing(assetNames []string) string {
	best, most := "", 0
	for _, style := range names.Styles() {
		count := 0
		for _, name := range assetNames {
			if names.IsCase(name, style) {
				count++
			}
		}
		if count > most {
			best, most = style, count
		}
	}
	if most*3 < len(assetNames)*2 {
		return ""
	}
	return best
}

// mostCommonField returns the candidate that the most assets have, or "" if
// their share of the type's assets is below minShare.
func mostCommonField(t discover.Type, minShare float64, candidates ...string) string {
	best, most := "", 0
	for _, candidate := range candidates {
		count := 0
		for _, a := range t.Assets {
			if len(textsAt(a.Definition, candidate)) > 0 {
				count++
			}
		}
		if count > most && float64(count) >= minShare*float64(len(t.Assets)) {
			best, most = candidate, count
		}
	}
	return best
}

// textsAt returns the scalars at a dotted path, which passes through lists.
func textsAt(value asset.Value, path string) []string {
	if path == "" {
		return value.Strings()
	}
	var texts []string
	for _, item := range value.Items() {
		texts = append(texts, textsAt(item, path)...)
	}
	if value.Kind() == asset.Map {
		key, rest, _ := strings.Cut(path, ".")
		return textsAt(value.Get(key), rest)
	}
	return texts
}

func (c *chooser) chooseForFields(t discover.Type) {
	description := mostCommonField(t, 0.3, discover.DescriptionFields()...)
	if t.Pack == "segment" {
		description = "description"
	}
	if description != "" {
		c.add("missing_description", t.Name, description, yamledit.TextField("description_field", description))
		if t.Name == "attribute" {
			c.add("attribute_description_mismatch", t.Name, description)
		}
	}
	if owner := mostCommonField(t, 0.5, "owners", "owner"); owner != "" {
		c.add("missing_owner", t.Name, owner, yamledit.ListField("owner_fields", []string{owner}))
		isAddress := func(a asset.Asset) bool { return strings.Contains(a.Definition.Get(owner).Text(), "@") }
		if slices.ContainsFunc(t.Assets, isAddress) && c.useList(discover.Directory) {
			c.add("owner_directory_check", t.Name, owner, yamledit.ListField("owner_fields", []string{owner}))
		}
	}
	declaration := mostCommonField(t, 0, "pii", "is_pii", "contains_pii", "personal_data")
	if declaration != "" && t.Name != "event" {
		c.add("undeclared_personal_data", t.Name, "", yamledit.TextField("declaration_field", declaration))
	}
}

func (c *chooser) chooseForValues(t discover.Type) {
	if t.Pack != "" {
		return
	}
	if kind := mostCommonField(t, 0.5, "type", "data_type"); kind != "" {
		c.add("type_changed", t.Name, kind, yamledit.TextField("type_field", kind))
	}
	if mostCommonField(t, 0, parentField) != "" {
		c.add("broken_inheritance", t.Name, "")
	}
	values := mostCommonField(t, 0, "values", "enum", "allowed_values", "enum_values",
		"values.value", "values.name", "members.value", "type.members.value")
	if values == "" {
		return
	}
	top, _, _ := strings.Cut(values, ".")
	for _, id := range []string{"enum_overlap", "enum_narrowed", "enum_values"} {
		c.add(id, t.Name, top, yamledit.TextField("values_field", values))
	}
}
