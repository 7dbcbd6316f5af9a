package discover

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change/schema"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// findJSONSchema finds the files that are one JSON Schema each.
func (f *finder) findJSONSchema(pack *config.Config) []Type {
	files := f.claim(func(_ *file, root asset.Value) bool { return schema.IsDocument(root) })
	files = f.withoutTemplates(files)
	if len(files) == 0 {
		return nil
	}
	// A shared part, such as a bare enum, need not say that it is a schema.
	folders := map[string]bool{}
	for _, member := range files {
		folders[path.Dir(member.path)] = true
	}
	parts := f.claim(func(candidate *file, root asset.Value) bool {
		return schema.IsPart(root) && isWithin(candidate.path, folders)
	})
	files = slices.Concat(files, parts)
	source := copySource(pack.Sources("json_schema")[0], "")
	f.setGlobs(source, files, "schema")
	found := Type{Name: "json_schema"}
	found.add(source, files)
	return []Type{found}
}

// withoutTemplates leaves out a top folder in which most JSON files do not parse. Schemas are
// built from such files, and those that parse today may not tomorrow.
func (f *finder) withoutTemplates(files []*file) []*file {
	top := func(member *file) string {
		folder, _, _ := strings.Cut(member.path, "/")
		return folder
	}
	balance := map[string]int{}
	for _, candidate := range f.files {
		if candidate.err != nil && path.Ext(candidate.path) == ".json" {
			balance[top(candidate)]--
		} else if candidate.document != nil {
			balance[top(candidate)]++
		}
	}
	reported := map[string]bool{}
	return slices.DeleteFunc(files, func(member *file) bool {
		folder := top(member)
		if balance[folder] < 0 && !reported[folder] {
			reported[folder] = true
			f.omit(folder+"/", "most of its JSON files do not parse, so its schemas seem to be templates")
		}
		return balance[folder] < 0
	})
}

// isWithin reports whether a file is in or below one of the folders, other than the top one.
func isWithin(file string, folders map[string]bool) bool {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if folders[dir] {
			return true
		}
	}
	return false
}
