package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Describe tells a change in plain words on one line, without its type:
// "user_type gains Inspector".
func (c Change) Describe() string {
	if c.IsChangeset() {
		return text.OneLine(fmt.Sprintf("%q has %s and %s", c.After.Get("title").Text(),
			text.Count(c.After.Get("commits").Len(), "commit"), text.Count(len(c.Files), "file")))
	}
	var phrases []string
	switch c.Kind {
	case Added:
		phrases = []string{"is added"}
	case Removed:
		phrases = []string{"is removed"}
	case Moved:
		phrases = []string{"moves to " + c.Path}
	case Renamed:
		phrases = []string{"is the new name of " + c.OldName}
	case Modified:
		if c.Before.Kind() != asset.Map || c.After.Kind() != asset.Map {
			return text.OneLine(c.Name + " " + describeField("value", c.Before, c.After))
		}
		if len(c.Fields) == 0 && len(c.Differences) > 0 {
			return text.OneLine(c.Name + " changes through what it refers to: " + c.Differences[0].Message)
		}
		if len(c.Fields) == 0 || c.Type == config.FileType {
			phrases = []string{"is edited"}
		}
	}
	if c.Type == config.FileType {
		counts := cmp.Or(c.After, c.Before)
		return text.OneLine(fmt.Sprintf("%s %s, +%s -%s",
			c.Name, strings.Join(phrases, ""), counts.Get("added").Text(), counts.Get("removed").Text()))
	}
	const maxFields = 3
	// A field that only holds the new name adds nothing to "is the new name of".
	fields := slices.DeleteFunc(slices.Clone(c.Fields), func(field string) bool {
		after := c.After.Lookup(field)
		return c.Kind == Renamed && after.IsScalar() && strings.Contains(c.Name, after.Text())
	})
	for _, field := range fields[:min(len(fields), maxFields)] {
		phrases = append(phrases, describeField(field, c.Before.Lookup(field), c.After.Lookup(field)))
	}
	if len(fields) > maxFields {
		phrases = append(phrases, "changes "+text.Count(len(fields)-maxFields, "more field"))
	}
	return text.OneLine(c.Name + " " + strings.Join(phrases, "; "))
}

func describeField(field string, before, after asset.Value) string {
	isShort := func(v asset.Value) bool { return v.IsScalar() && v.Text() != "" && len(v.Text()) <= 40 }
	switch {
	case !after.Exists():
		return "drops its " + field
	case after.Kind() == asset.List && (before.Kind() == asset.List || !before.Exists()):
		return describeList(field, before, after)
	case isShort(before) && isShort(after):
		return fmt.Sprintf("changes %s from %s to %s", field, before.Text(), after.Text())
	case before.Exists():
		return "changes its " + field
	case isShort(after):
		return fmt.Sprintf("sets %s to %s", field, after.Text())
	}
	return "sets its " + field
}

func describeList(field string, before, after asset.Value) string {
	old := map[string]asset.Value{}
	for _, item := range before.Items() {
		old[itemLabel(item)] = item
	}
	var gained, edited, lost []string
	kept := map[string]bool{}
	for _, item := range after.Items() {
		label := itemLabel(item)
		if was, known := old[label]; !known {
			gained = append(gained, text.Shorten(label, 60))
		} else if !was.Equal(item) {
			edited = append(edited, text.Shorten(label, 60))
		}
		kept[label] = true
	}
	for _, item := range before.Items() {
		if label := itemLabel(item); !kept[label] {
			lost = append(lost, text.Shorten(label, 60))
		}
	}
	var phrases []string
	addPhrase := func(verb string, labels []string) {
		if len(labels) > 0 {
			phrases = append(phrases, verb+" "+text.ListSome(labels, 5))
		}
	}
	addPhrase("gains", gained)
	addPhrase("loses", lost)
	addPhrase("changes", edited)
	if len(phrases) == 0 {
		return "reorders its " + field
	}
	// An enum's values are the asset itself; any other list needs naming.
	last := field[strings.LastIndex(field, ".")+1:]
	if slices.Contains([]string{"values", "enum", "members", "value"}, last) {
		return strings.Join(phrases, ", ")
	}
	return strings.Join(phrases, ", ") + " in " + field
}

func itemLabel(item asset.Value) string {
	for _, key := range []string{"name", "id", "key", "ref", "$ref", "value"} {
		if label := item.Get(key); label.IsScalar() {
			return label.Text()
		}
	}
	return item.Text()
}
