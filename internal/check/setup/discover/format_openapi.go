package discover

import (
	"io/fs"
	"path"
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
				f.setDescriptionGlobs(source, files)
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
	parts := map[string]bool{}
	read := func(name string) (*asset.Document, error) {
		part := byPath[name]
		if part == nil || f.read(part) == nil {
			return nil, fs.ErrNotExist
		}
		part.claimed = true
		parts[name] = true
		return part.document, nil
	}
	var descriptions []*openapi.Description
	for _, main := range files {
		if description, err := openapi.Join(read, main.path); err == nil {
			descriptions = append(descriptions, description)
		}
	}
	f.claimAround(parts)
	return descriptions
}

// claimAround claims the folders in which a good share of the files are parts of a description.
// The others there are its examples and unused parts, and no catalog.
func (f *finder) claimAround(parts map[string]bool) {
	const fewestParts, filesForEachPart = 3, 3
	partsIn, filesIn := map[string]int{}, map[string]int{}
	for _, candidate := range f.files {
		for dir := path.Dir(candidate.path); dir != "." && !candidate.ignored; dir = path.Dir(dir) {
			filesIn[dir]++
			if parts[candidate.path] {
				partsIn[dir]++
			}
		}
	}
	f.claim(func(candidate *file, root asset.Value) bool {
		// A JSON Schema may be a catalog of its own.
		for dir := path.Dir(candidate.path); dir != "." && !root.Get("$schema").Exists(); dir = path.Dir(dir) {
			if partsIn[dir] >= fewestParts && partsIn[dir]*filesForEachPart >= filesIn[dir] {
				return true
			}
		}
		return false
	})
}

// setDescriptionGlobs names the descriptions one by one where a glob would take in other files,
// such as their parts.
func (f *finder) setDescriptionGlobs(source *asset.Source, files []*file) {
	f.setGlobs(source, files, "openapi")
	wanted := pathSet(files)
	isStray := func(candidate *file) bool { return !wanted[candidate.path] && source.Covers(candidate.path) }
	if !slices.ContainsFunc(f.files, isStray) {
		return
	}
	source.Files, source.Exclude = nil, nil
	for _, description := range files {
		source.Files = append(source.Files, EscapeGlob(description.path))
	}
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
