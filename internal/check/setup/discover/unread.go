package discover

import (
	"maps"
	"path"
	"slices"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// unreadFormats are formats of catalogs, by extension, for which there are no rules.
var unreadFormats = map[string]string{
	".graphql": "GraphQL", ".graphqls": "GraphQL", ".thrift": "Thrift", ".avdl": "Avro IDL",
	".xsd": "XML Schema", ".json5": "JSON5", ".smithy": "Smithy",
}

// reportUnread names what may be part of a catalog, and no rule will read.
func (f *finder) reportUnread() {
	hasAssets := map[string]bool{}
	for _, t := range f.result.Types {
		for _, found := range t.Assets {
			hasAssets[found.Path] = true
		}
	}
	// majority is positive for a folder in which most files hold assets.
	majority := map[string]int{}
	for _, candidate := range f.files {
		if hasAssets[candidate.path] {
			majority[path.Dir(candidate.path)]++
		} else if !candidate.ignored {
			majority[path.Dir(candidate.path)]--
		}
	}
	byFormat := map[string][]string{}
	var empty []string
	for _, candidate := range f.files {
		switch {
		case candidate.ignored, candidate.claimed, hasAssets[candidate.path]:
		case candidate.err != nil:
			// The audit reports a broken file that a type covers, and a template is not meant to parse.
			isOther := isUnder(candidate.path, append(otherFolders, "templates")) || !isJSONOrYAML(candidate.path)
			if !f.isCovered(candidate.path) && !isOther {
				f.omit(candidate.path,
					"it cannot be read ("+candidate.err.Error()+"); if it is a catalog, fix it before init")
			}
		case candidate.document.Root().Get("asyncapi").IsScalar():
			byFormat["AsyncAPI"] = append(byFormat["AsyncAPI"], candidate.path)
		case majority[path.Dir(candidate.path)] > 0 && !f.isExcluded(candidate.path):
			empty = append(empty, candidate.path)
		}
	}
	if len(empty) > 0 {
		f.omit(text.ListSome(empty, 5), "it stands among a catalog's files, but init recognises no asset in it")
	}
	for _, entry := range f.entries {
		if format := unreadFormats[path.Ext(entry.Path)]; format != "" && !isIgnored(entry.Path) {
			byFormat[format] = append(byFormat[format], entry.Path)
		}
	}
	for _, format := range slices.Sorted(maps.Keys(byFormat)) {
		f.omit(text.ListSome(byFormat[format], 3), "init has no rules for "+format)
	}
}

func (f *finder) isCovered(file string) bool {
	return f.anySource(func(source *asset.Source) bool { return source.Covers(file) })
}

func (f *finder) isExcluded(file string) bool {
	return f.anySource(func(source *asset.Source) bool { return source.Excludes(file) })
}

func (f *finder) anySource(test func(*asset.Source) bool) bool {
	return slices.ContainsFunc(f.result.Types, func(t Type) bool { return slices.ContainsFunc(t.Sources, test) })
}
