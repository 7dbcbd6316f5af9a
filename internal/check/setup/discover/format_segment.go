package discover

import (
	"path"
	"slices"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// findSegment finds Segment tracking plans, in each layout that the pack reads.
func (f *finder) findSegment(pack *config.Config) []Type {
	found := Type{Name: "event"}
	var events []asset.Asset
	for _, packSource := range pack.Sources("event") {
		files := f.claim(func(candidate *file, _ asset.Value) bool {
			return slices.ContainsFunc(extract(packSource, []*file{candidate}), isSegmentEvent)
		})
		if len(files) == 0 {
			continue
		}
		source := copySource(packSource, "")
		f.setGlobs(source, files, "plan")
		found.add(source, files)
		events = append(events, extract(source, files)...)
	}
	if len(found.Sources) == 0 {
		return nil
	}
	for _, source := range found.Sources {
		source.Scope = template(planScope(events))
	}
	return []Type{found}
}

func isSegmentEvent(event asset.Asset) bool {
	return event.Definition.Get("schema").Exists() || event.Definition.Get("type").Text() == "TRACK"
}

// planScope returns the widest scope in which no version of an event is in two files.
func planScope(events []asset.Asset) string {
	scope := ""
	files := map[[2]string][]string{}
	for _, event := range events {
		key := [2]string{event.Name, event.Version()}
		for _, other := range files[key] {
			if other != event.Path && path.Dir(other) == path.Dir(event.Path) {
				return "{@file}"
			}
			if other != event.Path {
				scope = "{@dir}"
			}
		}
		files[key] = append(files[key], event.Path)
	}
	return scope
}
