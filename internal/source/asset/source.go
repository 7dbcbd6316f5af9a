package asset

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// Asset is one named thing in a catalog.
type Asset struct {
	Name string
	// Scope is the catalog within which the name is unique; "" where there is one.
	Scope string
	Path  string
	Line  int
	// Key is the asset's key in the map that holds it, if one does.
	Key        string
	Definition Value
	// Waivers is the value of the source's waive_field.
	Waivers Value
	// Source is nil for the built-in types.
	Source *Source
}

// Source says where assets of one shape are, and what they are called.
type Source struct {
	Files   []string
	Exclude []string
	// Format is "" where the files themselves tell.
	Format Format
	// Compare names the comparison that understands the definitions, or is "".
	Compare string
	Select  *Selector
	Name    *Template
	// Scope may be nil.
	Scope *Template
	// Rename gives new keys to the fields at these dotted paths.
	Rename []Renaming
	// Ignore lists dotted paths that are dropped from the definition.
	Ignore     []string
	WaiveField string
	// Only, if it is not nil, narrows Files to these paths.
	Only map[string]bool
}

// Renaming moves the field at From to the key To.
type Renaming struct {
	From, To string
}

// Unnamed is a match that lacks what its name or scope is made of.
type Unnamed struct {
	Line        int
	Placeholder string
	Value       Value
}

// Covers reports whether the source reads the file at this path.
func (s *Source) Covers(path string) bool {
	return (s.Only == nil || s.Only[path]) && matchesAny(s.Files, path) && !s.Excludes(path)
}

// Excludes reports whether the source leaves out the file on purpose.
func (s *Source) Excludes(path string) bool {
	return matchesAny(s.Exclude, path)
}

func matchesAny(globs []string, path string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
}

// Extract returns the assets of a file that the source covers.
func (s *Source) Extract(path string, document *Document) (assets []Asset, unnamed []Unnamed) {
	for _, root := range document.Roots {
		s.Select.each(root, func(count int) { assets = slices.Grow(assets, count) }, func(match *Match) {
			asset, missing := s.asset(path, match)
			if missing == "" {
				assets = append(assets, asset)
			} else {
				unnamed = append(unnamed, Unnamed{match.Value.Line(), missing, match.Value})
			}
		})
	}
	return assets, unnamed
}

func (s *Source) asset(path string, match *Match) (asset Asset, missing string) {
	definition := match.Value
	if definition.Kind() == Null {
		// A bare key in YAML is an asset with no fields yet.
		definition = mapAt(definition.line, nil)
	}
	for _, renaming := range s.Rename {
		if field := definition.Lookup(renaming.From); field.Exists() {
			definition = definition.Without(renaming.From).With(renaming.To, field)
		}
	}
	asset = Asset{Path: path, Line: definition.Line(), Source: s}
	if match.container != nil && match.container.Value.Kind() == Map {
		asset.Key = match.Key
	}
	asset.Name, missing = s.Name.fill(path, match, definition)
	if missing == "" && s.Scope != nil {
		asset.Scope, missing = s.Scope.fill(path, match, definition)
	}
	if s.WaiveField != "" {
		asset.Waivers = match.Value.Lookup(s.WaiveField)
	}
	for _, ignored := range s.Ignore {
		definition = definition.Without(ignored)
	}
	asset.Definition = definition
	return asset, missing
}

// JSONSchema is the comparison under which several versions of an asset may share its name.
const JSONSchema = "json-schema"

// Version tells apart the schemas that share a name, as the versions of a Segment event do.
// It is "" for other assets.
func (a *Asset) Version() string {
	if a.Source == nil || a.Source.Compare != JSONSchema {
		return ""
	}
	// An event is in its first version until it says otherwise.
	if version := a.Definition.Get("version"); version.Kind() == Number && version.Text() != "1" {
		return version.Text()
	}
	return ""
}

// Content is the definition without the fields that name the asset, which is
// what stays the same through a rename.
func (a *Asset) Content() Value {
	content := a.Definition
	if a.Source == nil {
		return content
	}
	for _, field := range a.Source.Name.OwnFields() {
		content = content.Without(field)
		for _, renaming := range a.Source.Rename {
			if renaming.From == field {
				content = content.Without(renaming.To)
			}
		}
	}
	return content
}
