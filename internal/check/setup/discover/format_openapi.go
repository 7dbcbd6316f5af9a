package discover

import (
	"slices"
	"strings"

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
	var types []Type
	for _, packType := range pack.Types {
		found := Type{Name: packType.Name}
		for i, packSource := range packType.Sources {
			// Each description is an API of its own, and may repeat another's names.
			source := copySource(packSource, "{@file}")
			if i == 0 || len(extract(source, files)) > 0 {
				f.setGlobs(source, files, "openapi")
				found.add(source, files)
			}
		}
		types = append(types, found)
	}
	return types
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
