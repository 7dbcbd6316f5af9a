// Package config reads the .recount folder: where a repository's assets and
// reference lists are, and which findings it has accepted.
package config

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/source/asset"
)

// Config is config.yaml.
type Config struct {
	Types []Type
	Lists []List
	// Globs are those of every source, kept to report one that matches nothing.
	Globs []Glob
	// Retired holds the files that a change adds and that its own config excludes.
	Retired map[string]bool
	// Folder is where the config came from.
	Folder Folder
}

// Type is a kind of asset, such as event.
type Type struct {
	Name    string
	Sources []*asset.Source
}

// Glob is one of a source's files.
type Glob struct {
	Pattern string
	Line    int
	// Borrowed marks one that FollowMoves took from the other side of a change.
	Borrowed bool
}

// List is a reference list. It has either Assets or File.
type List struct {
	Name string
	Line int
	// Assets is the type whose names make the list.
	Assets string
	// Fields makes each entry an object with these fields beside its name.
	Fields []string
	File   string
	// Other is the list as the other side of a change reads it, if the change
	// moves or reshapes its file along with the config.
	Other *List
	// Format is json, yaml, csv or lines; "" goes by the file and the other keys.
	Format string
	// Select picks the entries of a JSON or YAML file; it may be nil.
	Select *asset.Selector
	Column string
	// Private lists are never sent to a model.
	Private bool
}

// Load reads the folder's config. Without one, only the built-in types exist.
func Load(folder Folder) (*Config, error) {
	form := folder.Open(ConfigFile)
	config := &Config{Folder: folder}
	form.Map(form.Root, "the file", "version", "assets", "reference")
	form.Version()
	form.Map(form.Root.Get("assets"), "assets")
	for name, sources := range form.Root.Get("assets").Fields() {
		config.Types = append(config.Types, config.readType(form, name, sources))
	}
	form.Map(form.Root.Get("reference"), "reference")
	for name, list := range form.Root.Get("reference").Fields() {
		config.Lists = append(config.Lists, config.readList(form, name, list))
	}
	if err := form.Err(); err != nil {
		return nil, err
	}
	config.implyOpenAPIParts()
	return config, nil
}

func (c *Config) readType(form *Form, name string, sources asset.Value) Type {
	assetType := Type{Name: name}
	if form.Name(sources, "asset type", name) && IsReserved(name) {
		form.Fail(sources, "%s is a built-in type; give yours another name", name)
	}
	if sources.Len() == 0 {
		form.Fail(sources, "%s needs a source, with files, select and name", name)
	} else if sources.Kind() == asset.Map {
		sources = asset.NewList(sources)
	}
	for _, source := range sources.Items() {
		assetType.Sources = append(assetType.Sources, c.readSource(form, source))
	}
	comparison := ""
	for _, source := range assetType.Sources {
		comparison = cmp.Or(comparison, source.Compare)
		if source.Compare != "" && source.Compare != comparison {
			form.Fail(sources, "%s is compared both as %s and as %s; make them two types", name, comparison, source.Compare)
		}
	}
	return assetType
}

func (c *Config) readSource(form *Form, v asset.Value) *asset.Source {
	form.Map(v, "a source", "files", "exclude", "format", "compare", "select", "name", "scope",
		"rename", "ignore", "waive_field")
	form.Require(v, "a source", "files", "name")
	source := &asset.Source{
		Format:     asset.Format(form.Choice(v, "format", "format", []string{"json", "yaml"})),
		Compare:    form.Choice(v, "compare", "comparison", Comparisons()),
		Select:     readSelector(form, v, "$"),
		Name:       readTemplate(form, v, "name"),
		Scope:      readTemplate(form, v, "scope"),
		Ignore:     form.Texts(v, "ignore"),
		WaiveField: form.Text(v, "waive_field"),
	}
	source.Compare = cmp.Or(source.Compare, impliedComparison(form.Text(v, "select")))
	selectsMany := source.Select != nil && strings.ContainsAny(source.Select.String(), "*?")
	if selectsMany && source.Name != nil && source.Name.IsConstant() {
		form.Fail(v.Get("name"), `every asset would be called %q; to read a field, write "{%[1]s}"`,
			source.Name.String())
	}
	if files := v.Get("files"); files.Kind() == asset.List && files.Len() == 0 {
		form.Fail(files, "files needs at least one path or glob")
	}
	for _, glob := range form.Scalars(v, "files") {
		pattern := readGlob(form, glob)
		source.Files = append(source.Files, pattern)
		c.Globs = append(c.Globs, Glob{Pattern: pattern, Line: glob.Line()})
	}
	for _, glob := range form.Scalars(v, "exclude") {
		source.Exclude = append(source.Exclude, readGlob(form, glob))
	}
	renamings := v.Get("rename")
	form.Map(renamings, "rename")
	for from := range renamings.Fields() {
		if form.Require(renamings, "rename", from) {
			source.Rename = append(source.Rename, asset.Renaming{From: from, To: form.Text(renamings, from)})
		}
	}
	return source
}

func readGlob(form *Form, v asset.Value) string {
	glob := readPath(form, v)
	if !doublestar.ValidatePattern(glob) {
		form.Fail(v, "the glob %q has an unclosed [ or {", glob)
	}
	return glob
}

func readPath(form *Form, v asset.Value) string {
	path := strings.TrimPrefix(v.Text(), "./")
	if strings.HasSuffix(path, "/") {
		path += "**"
	}
	if !fs.ValidPath(path) {
		form.Fail(v, "%q must be a path inside the repository, from its top and with no ..", v.Text())
	}
	return path
}

func readSelector(form *Form, v asset.Value, fallback string) *asset.Selector {
	query := cmp.Or(form.Text(v, "select"), fallback)
	if query == "" {
		return nil
	}
	selector, err := asset.ParseSelector(query)
	if err != nil {
		form.Fail(v.Get("select"), "%v", err)
	}
	return selector
}

func readTemplate(form *Form, v asset.Value, key string) *asset.Template {
	written := form.Text(v, key)
	if written == "" {
		return nil
	}
	template, err := asset.ParseTemplate(written)
	if err != nil {
		form.Fail(v.Get(key), "%v", err)
	}
	return template
}

func (c *Config) readList(form *Form, name string, v asset.Value) List {
	form.Name(v, "list", name)
	form.Map(v, "the list "+name, "assets", "fields", "file", "format", "select", "column", "private")
	list := List{
		Name:    name,
		Line:    v.Line(),
		Assets:  form.Choice(v, "assets", "asset type", c.TypeNames()),
		Fields:  form.Texts(v, "fields"),
		Format:  form.Choice(v, "format", "format", []string{"json", "yaml", "csv", "lines"}),
		Select:  readSelector(form, v, ""),
		Column:  form.Text(v, "column"),
		Private: form.Bool(v, "private", false),
	}
	if form.Text(v, "file") != "" {
		list.File = readPath(form, v.Get("file"))
	}
	fromAssets := IsSet(v.Get("assets"))
	switch {
	case fromAssets == IsSet(v.Get("file")):
		form.Fail(v, "the list %s needs either assets or file", name)
	case fromAssets && (list.Select != nil || list.Column != "" || list.Format != ""):
		form.Fail(v, "select, column and format go with file; with assets, use fields")
	case list.Select != nil && list.Column != "":
		form.Fail(v, "select is for JSON and YAML, and column for CSV; remove one")
	}
	return list
}

// ConfiguredTypes lists the asset types that the config defines.
func (c *Config) ConfiguredTypes() []string {
	var names []string
	for _, assetType := range c.Types {
		names = append(names, assetType.Name)
	}
	return names
}

// Sources returns where a configured type's assets are.
func (c *Config) Sources(assetType string) []*asset.Source {
	for _, t := range c.Types {
		if t.Name == assetType {
			return t.Sources
		}
	}
	return nil
}

// ListNames lists the reference lists.
func (c *Config) ListNames() []string {
	var names []string
	for _, list := range c.Lists {
		names = append(names, list.Name)
	}
	return names
}

// List finds a reference list by name.
func (c *Config) List(name string) (List, bool) {
	if i := slices.IndexFunc(c.Lists, func(list List) bool { return list.Name == name }); i >= 0 {
		return c.Lists[i], true
	}
	return List{}, false
}
