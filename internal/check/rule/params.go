package rule

import (
	"slices"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// checkParams checks that the params given to a pack rule have the shape of its
// defaults, and returns them. With most wrong ones, a script would run and find nothing.
func (c *Catalog) checkParams(form *config.Form, given, defaults asset.Value) asset.Value {
	for name, value := range given.Fields() {
		if sample := defaults.Get(name); sample.Exists() {
			// One text will do for an empty list of them, as it does for a rule's own keys.
			if sample.Kind() == asset.List && sample.Len() == 0 && value.Kind() == asset.String {
				value = asset.NewList(value)
				given = given.With(name, value)
			}
			c.checkShape(form, "the param "+name, value, sample)
		} else {
			form.Fail(value, "%s", config.Unknown("param", name, keysOf(defaults)))
		}
	}
	return given
}

var kindNames = map[asset.Kind]string{
	asset.Bool:   "true or false",
	asset.Number: "a number",
	asset.String: "text",
	asset.List:   "a list",
	asset.Map:    "a map",
}

// checkShape checks that a value has the kind of a sample, and so do its entries.
func (c *Catalog) checkShape(form *config.Form, what string, value, sample asset.Value) {
	if value.Kind() != sample.Kind() {
		wanted := kindNames[sample.Kind()]
		if sample.Kind() != asset.Bool && sample.Text() != "" {
			wanted += ", such as " + text.Shorten(sample.Text(), 60)
		}
		form.Fail(value, "%s must be %s", what, wanted)
		return
	}
	for _, field := range value.Fields() {
		c.checkShape(form, "each value of "+what, field, firstEntry(sample))
	}
	for _, item := range value.Items() {
		if first := firstEntry(sample); first.Kind() == asset.Map {
			c.checkRecord(form, "each item of "+what, item, first)
		} else {
			c.checkShape(form, "each item of "+what, item, first)
		}
	}
}

// checkRecord checks a map with fixed keys, of which from and to name types.
func (c *Catalog) checkRecord(form *config.Form, what string, record, sample asset.Value) {
	if record.Kind() != asset.Map {
		c.checkShape(form, what, record, sample)
		return
	}
	keys := keysOf(sample)
	form.Map(record, what, keys...)
	form.Require(record, what, keys...)
	for _, key := range keys {
		if slices.Contains([]string{"from", "to"}, key) {
			form.Choice(record, key, "asset type", c.Config.TypeNames())
		} else {
			form.Text(record, key)
		}
	}
}

// firstEntry returns a sample of a list's or map's entries. An empty one is
// taken to hold text.
func firstEntry(v asset.Value) asset.Value {
	for _, field := range v.Fields() {
		return field
	}
	if v.Len() > 0 {
		return v.Index(0)
	}
	return asset.NewString("")
}

func keysOf(v asset.Value) []string {
	var keys []string
	for key := range v.Fields() {
		keys = append(keys, key)
	}
	return keys
}

// requiredParams names, for a pack's rule, the params without which it would find nothing.
var requiredParams = map[string][]string{
	"code/forbidden_import": {"from", "to"},
	"code/required_change":  {"when", "require"},
}

// NeedsParams reports whether a pack's rule, named as "pack/id", is of no use without params.
func NeedsParams(use string) bool {
	return len(requiredParams[use]) > 0
}
