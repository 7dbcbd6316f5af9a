package dbt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/source/asset"
)

// version is a table that a model builds. A model without versions has one, whose label is "".
type version struct {
	label string
	// file builds it, and is "" if it was not found.
	file string
	line int
	// columns holds the properties of its columns, and order their lower-case names.
	columns map[string]asset.Value
	order   []string
	// A table with a contract has exactly the columns that are listed.
	hasContract, isDeprecated bool
	access                    string
}

// setting returns a property of a version or else of its model, given directly or under config.
func setting(key string, holders ...asset.Value) string {
	for _, holder := range holders {
		if value := cmp.Or(holder.Lookup("config."+key).Text(), holder.Lookup(key).Text()); value != "" {
			return value
		}
	}
	return ""
}

// latestVersion is the version that a ref without one finds.
func latestVersion(model asset.Value) string {
	if latest := model.Get("latest_version").Text(); latest != "" {
		return latest
	}
	latest := ""
	for _, entry := range model.Get("versions").Items() {
		label := entry.Get("v").Text()
		number, _ := strconv.ParseFloat(label, 64)
		highest, _ := strconv.ParseFloat(latest, 64)
		if cmp.Or(cmp.Compare(number, highest), cmp.Compare(label, latest)) > 0 {
			latest = label
		}
	}
	return latest
}

func (p *project) versionsOf(model asset.Value) []version {
	name := model.Get("name").Text()
	if model.Get("versions").Len() == 0 {
		v := newVersion(model, asset.Value{})
		v.file = p.files[name]
		return []version{v}
	}
	var versions []version
	for _, entry := range model.Get("versions").Items() {
		v := newVersion(model, entry)
		v.file = p.files[cmp.Or(entry.Get("defined_in").Text(), name+"_v"+v.label)]
		if v.file == "" && v.label == latestVersion(model) {
			v.file = p.files[name]
		}
		versions = append(versions, v)
	}
	return versions
}

// newVersion gives a version the model's columns that it includes, and then its own.
func newVersion(model, entry asset.Value) version {
	v := version{
		label:        entry.Get("v").Text(),
		line:         cmp.Or(entry.LineOf("columns"), model.LineOf("columns")),
		columns:      map[string]asset.Value{},
		hasContract:  strings.EqualFold(setting("contract.enforced", entry, model), "true"),
		isDeprecated: setting("deprecation_date", entry, model) != "",
		access:       setting("access", entry, model),
	}
	include := []string{"all"}
	var exclude []string
	for _, column := range entry.Get("columns").Items() {
		if column.Get("include").Exists() {
			include = lowered(column.Get("include").Strings())
		}
		exclude = append(exclude, lowered(column.Get("exclude").Strings())...)
	}
	includesAll := slices.Contains(include, "all") || slices.Contains(include, "*")
	for _, column := range model.Get("columns").Items() {
		name := columnName(column)
		if (includesAll || slices.Contains(include, name)) && !slices.Contains(exclude, name) {
			v.addColumn(column)
		}
	}
	for _, column := range entry.Get("columns").Items() {
		v.addColumn(column)
	}
	return v
}

func (v *version) addColumn(column asset.Value) {
	name := columnName(column)
	if name == "" {
		return
	}
	if !v.columns[name].Exists() {
		v.order = append(v.order, name)
	}
	v.columns[name] = column
}

func columnName(column asset.Value) string {
	return strings.ToLower(strings.Trim(column.Get("name").Text(), "\"`"))
}

func lowered(names []string) []string {
	for i, name := range names {
		names[i] = strings.ToLower(name)
	}
	return names
}
