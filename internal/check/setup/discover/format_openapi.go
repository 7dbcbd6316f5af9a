package discover

import (
	"io/fs"
	"slices"
	"strings"

	"example.com/recount/internal/change/openapi"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

func isOpenAPI(_ *file, root asset.Value) bool {
	if root.Get("openapi").IsScalar() {
		return root.Get("info").Exists() || root.Get("paths").Exists()
	}
	return root.Get("swagger").IsScalar() && root.Get("info").Exists()
}

// findOpenAPI finds OpenAPI and Swagger descriptions.
func (f *finder) findOpenAPI(pack *config.Config) []Type {
	files := f.withoutJSONCopies(f.claim(isOpenAPI))
	if len(files) == 0 {
		return nil
	}
	descriptions := f.joinDescriptions(files)
	var types []Type
	var first *asset.Source
	for _, packType := range pack.Types {
		found := Type{Name: packType.Name}
		for i, packSource := range packType.Sources {
			// Each description is an API of its own, and may repeat another's names.
			source := copySource(packSource, "{@file}")
			var assets []asset.Asset
			for _, description := range descriptions {
				assets = append(assets, description.Assets(packType.Name, source)...)
			}
			if i > 0 && len(assets) == 0 {
				continue
			}
			// Every type reads the same files, since one comparison serves them all.
			if len(types)+i == 0 {
				f.setGlobs(source, files, "openapi")
				first = source
			}
			source.Files, source.Exclude = first.Files, first.Exclude
			found.Sources = append(found.Sources, source)
			found.Assets = append(found.Assets, assets...)
		}
		types = append(types, found)
	}
	return types
}

// joinDescriptions reads the descriptions, and claims the files that they refer to.
func (f *finder) joinDescriptions(files []*file) []*openapi.Description {
	byPath := map[string]*file{}
	for _, candidate := range f.files {
		byPath[candidate.path] = candidate
	}
	read := func(name string) (*asset.Document, error) {
		part := byPath[name]
		if part == nil || f.read(part) == nil {
			return nil, fs.ErrNotExist
		}
		part.claimed = true
		return part.document, nil
	}
	var descriptions []*openapi.Description
	for _, main := range files {
		if description, err := openapi.Join(read, main.path); err == nil {
			descriptions = append(descriptions, description)
		}
	}
	return descriptions
}

// withoutJSONCopies drops a JSON file that has a YAML file of the same name
// beside it, which is the one that people edit.
func (f *finder) withoutJSONCopies(files []*file) []*file {
	paths := pathSet(files)
	return slices.DeleteFunc(files, func(candidate *file) bool {
		base, isJSON := strings.CutSuffix(candidate.path, ".json")
		for _, original := range []string{base + ".yaml", base + ".yml"} {
			if isJSON && paths[original] {
				f.omit(candidate.path, "it is taken for a copy of "+original)
				return true
			}
		}
		return false
	})
}
