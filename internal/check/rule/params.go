package rule

import (
	"slices"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// checkParams holds the params given to a pack rule to the shape of its own.
// A script would take most wrong ones for "nothing to flag".
func (c *Catalog) checkParams(form *config.Form, given, defaults asset.Value) {
	for name, value := range given.Fields() {
		if model := defaults.Get(name); model.Exists() {
			c.checkShape(form, "the param "+name, value, model)
		} else {
			form.Fail(value, "%s", config.Unknown("param", name, keysOf(defaults)))
		}
	}
}

func (c *Catalog) checkShape(form *config.Form, what string, value, model asset.Value) {
	if value.Kind() != model.Kind() {
		wanted := map[asset.Kind]string{asset.Bool: "true or false", asset.Number: "a number", asset.String: "text", asset.List: "a list", asset.Map: "a map"}[model.Kind()]
		if model.Kind() != asset.Bool && model.Text() != "" {
			wanted += ", such as " + text.Shorten(model.Text(), 60)
		}
		form.Fail(value, "%s must be %s", what, wanted)
		return
	}
	for _, field := range value.Fields() {
		c.checkShape(form, "each value of "+what, field, firstEntry(model))
	}
	for _, item := range value.Items() {
		if first := firstEntry(model); first.Kind() == asset.Map {
			c.checkRecord(form, "each item of "+what, item, first)
		} else {
			c.checkShape(form, "each item of "+what, item, first)
		}
	}
}

// checkRecord checks a map with fixed keys, of which from and to name types.
func (c *Catalog) checkRecord(form *config.Form, what string, record, model asset.Value) {
	if record.Kind() != asset.Map {
		c.checkShape(form, what, record, model)
		return
	}
	keys := keysOf(model)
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

// firstEntry stands for all of a list's or map's. An empty one holds text.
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
