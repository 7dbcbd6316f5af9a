package setup

import (
	"fmt"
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
	// types and field are empty where the pack's own hold.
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
	var plain []discover.Type
	catalogFiles := 0
	for _, t := range types {
		if catalogFiles += t.Files(); t.Pack != "" && !slices.Contains(packs, t.Pack) {
			packs = append(packs, t.Pack)
		}
		if t.Pack == "" || t.Pack == "segment" {
			plain = append(plain, t)
		}
	}
	// A stray catalog does not make a code base any less of one.
	if len(types) == 0 || len(packs) == 0 && codeFiles > 10*catalogFiles {
		packs = append(packs, "code")
	}
	for _, pack := range packs {
		if err := c.useWhole(pack, types); err != nil {
			return err
		}
	}
	c.chooseForNames(plain)
	for _, t := range plain {
		c.chooseForFields(t)
		c.chooseForValues(t)
	}
	c.chooseForLinks(plain)
	return nil
}

func (c *chooser) useWhole(pack string, types []discover.Type) error {
	catalog, err := rule.LoadPack(pack)
	if err != nil {
		return err
	}
	c.lists = append(c.lists, catalog.Config.Lists...)
	for _, r := range catalog.Rules {
		chosen := choice{use: pack + "/" + r.ID}
		if chosen.use == "segment/event_property_casing" {
			style := usualStyle(propertyNames(types))
			if style == "" {
				continue
			}
			chosen.params = yamledit.Map(yamledit.TextField("case", style))
		}
		c.choices = append(c.choices, chosen)
	}
	return nil
}

func propertyNames(types []discover.Type) []string {
	var found []string
	for _, t := range types {
		for _, event := range t.Assets {
			for _, place := range []string{"schema.properties", "properties"} {
				for name := range event.Definition.Lookup(place).Fields() {
					if t.Pack == "segment" {
						found = append(found, name)
					}
				}
			}
		}
	}
	return found
}

// add uses a taxonomy rule for a type, in one entry with the types that need
// the same field and params.
func (c *chooser) add(id, assetType, fieldName string, params ...asset.Field) {
	wanted := choice{use: "taxonomy/" + id, types: []string{assetType}, field: fieldName, params: yamledit.Map(params...)}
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

// need reports whether a list was found, and puts it in the config.
func (c *chooser) need(name string) bool {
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
		if style := usualStyle(assetNames); style != "" {
			styles = append(styles, yamledit.TextField(t.Name, style))
		}
		if t.Name == "event" && c.need(discover.Entities) {
			c.add("event_subject_action", t.Name, "")
		}
		if t.Name == "event" && c.need("events") {
			c.add("event_meaning_conflict", t.Name, "")
		}
	}
	for _, style := range styles {
		c.add("name_casing", style.Key, "", yamledit.Field("styles", asset.NewMap(styles...)))
	}
}

// usualStyle is the casing of most of the names, or "". Single words fit
// several styles, so a tie goes to the first.
func usualStyle(assetNames []string) string {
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

// usualField is the one of the fields that most assets have, if at least this
// share of them do, or else "".
func usualField(t discover.Type, least float64, candidates ...string) string {
	best, most := "", 0
	for _, candidate := range candidates {
		count := 0
		for _, a := range t.Assets {
			if len(textsAt(a.Definition, candidate)) > 0 {
				count++
			}
		}
		if count > most && float64(count) >= least*float64(len(t.Assets)) {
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
	if key, rest, _ := strings.Cut(path, "."); value.Kind() == asset.Map {
		return textsAt(value.Get(key), rest)
	}
	return texts
}

func (c *chooser) chooseForFields(t discover.Type) {
	description := usualField(t, 0.3, discover.DescriptionFields()...)
	if t.Pack == "segment" {
		description = "description"
	}
	if description != "" {
		c.add("missing_description", t.Name, description, yamledit.TextField("description_field", description))
		if t.Name == "attribute" {
			c.add("attribute_description_mismatch", t.Name, description)
		}
	}
	if owner := usualField(t, 0.5, "owners", "owner"); owner != "" {
		c.add("missing_owner", t.Name, owner, yamledit.ListField("owner_fields", []string{owner}))
		isAddress := func(a asset.Asset) bool { return strings.Contains(a.Definition.Get(owner).Text(), "@") }
		if slices.ContainsFunc(t.Assets, isAddress) && c.need(discover.Directory) {
			c.add("owner_directory_check", t.Name, owner, yamledit.ListField("owner_fields", []string{owner}))
		}
	}
	if declaration := usualField(t, 0, "pii", "is_pii", "contains_pii", "personal_data"); declaration != "" && t.Name != "event" {
		c.add("undeclared_personal_data", t.Name, "", yamledit.TextField("declaration_field", declaration))
	}
}

const parentField = "reference_attribute_id"

func (c *chooser) chooseForValues(t discover.Type) {
	if t.Pack != "" {
		return
	}
	if kind := usualField(t, 0.5, "type", "data_type"); kind != "" {
		c.add("type_changed", t.Name, kind, yamledit.TextField("type_field", kind))
	}
	if usualField(t, 0, parentField) != "" {
		c.add("broken_inheritance", t.Name, "")
	}
	values := usualField(t, 0, "values", "enum", "allowed_values", "enum_values", "values.value", "values.name", "members.value", "type.members.value")
	if values == "" {
		return
	}
	top, _, _ := strings.Cut(values, ".")
	for _, id := range []string{"enum_overlap", "enum_narrowed", "enum_values"} {
		c.add(id, t.Name, top, yamledit.TextField("values_field", values))
	}
}

// chooseForLinks finds the fields that are named for a type and mostly hold
// the names of its assets.
func (c *chooser) chooseForLinks(types []discover.Type) {
	var references, inheritance []asset.Value
	var sources, targets []string
	link := func(from, fieldName, to string) asset.Value {
		targets = append(targets, to)
		return yamledit.Map(yamledit.TextField("from", from), yamledit.TextField("field", fieldName), yamledit.TextField("to", to))
	}
	for _, from := range types {
		for _, to := range types {
			for _, key := range []string{to.Name + "s", strings.TrimSuffix(to.Name, "y") + "ies", to.Name} {
				for _, path := range []string{key, key + ".ref"} {
					if from.Name != to.Name && linksTo(from, path, to) {
						references, sources = append(references, link(from.Name, path, to.Name)), append(sources, from.Name)
					}
				}
			}
		}
		if usualField(from, 0, parentField) != "" {
			inheritance = append(inheritance, link(from.Name, parentField, from.Name))
		}
	}
	for _, source := range sources {
		c.add("broken_reference", source, "", yamledit.Field("links", asset.NewList(references...)))
	}
	for _, target := range targets {
		c.add("removed_in_use", target, "", yamledit.Field("links", asset.NewList(slices.Concat(references, inheritance)...)))
	}
}

func linksTo(from discover.Type, path string, to discover.Type) bool {
	known := map[[2]string]bool{}
	for _, a := range to.Assets {
		known[[2]string{a.Scope, a.Name}] = true
	}
	found, all := 0, 0
	for _, a := range from.Assets {
		for _, name := range textsAt(a.Definition, path) {
			if all++; known[[2]string{a.Scope, name}] {
				found++
			}
		}
	}
	return found > 0 && found*2 >= all
}

// entry is the choice as rules.yaml has it, given the ids that are taken.
// What the pack already says is left out, but for the severity.
func (c choice) entry(original *rule.Rule, taken map[string]bool) asset.Value {
	id := original.ID
	for n := 2; taken[id]; n++ {
		id = fmt.Sprintf("%s_%d", original.ID, n)
	}
	taken[id] = true
	unless := func(value, same string) string {
		if value == same {
			return ""
		}
		return value
	}
	entry := yamledit.Map(yamledit.TextField("use", c.use), yamledit.TextField("id", unless(id, original.ID)), yamledit.ListField("asset_type", c.types),
		yamledit.TextField("severity", string(original.Severity)), yamledit.TextField("field", unless(c.field, original.Field)))
	// Numbers are what an owner tunes, so they are written out.
	params := c.params
	for name, value := range original.Params.Fields() {
		if value.Kind() == asset.Number {
			params = params.With(name, value)
		} else if params.Get(name).Equal(value) {
			params = params.Without(name)
		}
	}
	if params.Len() > 0 {
		entry = entry.With("params", params)
	}
	return entry
}
