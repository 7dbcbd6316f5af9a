package discover

import (
	"slices"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// findSegment finds Segment tracking plans, in each layout that the pack reads.
func (f *finder) findSegment(pack *config.Config) []Type {
	found := Type{Name: "event"}
	for _, packSource := range pack.Sources("event") {
		files := f.claim(func(candidate *file, _ asset.Value) bool {
			return slices.ContainsFunc(extract(packSource, []*file{candidate}), func(event asset.Asset) bool {
				return event.Definition.Get("schema").Exists() || event.Definition.Get("type").Text() == "TRACK"
			})
		})
		if len(files) == 0 {
			continue
		}
		// An event may come in several versions, and in several plans.
		var source *asset.Source
		for _, scope := range []string{"", "v{version}", "{@dir}", "{@file}", "{@file} v{version}", ""} {
			source = copySource(packSource, scope)
			events := extract(source, files)
			if countDuplicates(events) == 0 && len(events) == len(extract(packSource, files)) {
				break
			}
		}
		f.setGlobs(source, files, "plan")
		found.add(source, files)
	}
	if len(found.Sources) == 0 {
		return nil
	}
	return []Type{found}
}
