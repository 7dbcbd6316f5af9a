package discover

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// findGlean finds the files that declare one of Glean's schemas.
func (f *finder) findGlean(pack *config.Config) []Type {
	declaring := func(kind string) []*file {
		return f.claim(func(_ *file, root asset.Value) bool {
			return strings.HasPrefix(root.Get("$schema").Text(), "moz://mozilla.org/schemas/glean/"+kind)
		})
	}
	metrics := declaring("metrics")
	pings := declaring("pings")
	declaring("tags") // claimed, so that they are not taken for another catalog
	if len(metrics) == 0 {
		return nil
	}
	metricSource := pack.Sources("metric")[0]
	pingSource := pack.Sources("ping")[0]
	// A name that is defined twice suggests several applications, one in each folder.
	duplicates := countDuplicates(extract(copySource(metricSource, ""), metrics)) +
		countDuplicates(extract(copySource(pingSource, ""), pings))
	scope := ""
	if duplicates > 0 {
		scope = "{@dir}"
	}
	metric := Type{Name: "metric"}
	metric.add(f.gleanSource(copySource(metricSource, scope), metrics, "metrics"), metrics)
	ping := Type{Name: "ping"}
	if len(pings) > 0 {
		ping.add(f.gleanSource(copySource(pingSource, scope), pings, "pings"), pings)
	} else {
		// A glob must match something, and a pings.yaml that is added later must be covered.
		ping.add(f.gleanSource(copySource(pingSource, scope), metrics, "{metrics,pings}"), nil)
	}
	return []Type{metric, ping}
}

// gleanSource goes by file names, since metrics and pings share their folders.
func (f *finder) gleanSource(source *asset.Source, files []*file, word string) *asset.Source {
	glob := "**/*" + word + "*.{yaml,yml}"
	wanted := pathSet(files)
	source.Files = []string{glob}
	others := map[string]bool{}
	for _, member := range files {
		if !source.Covers(member.path) {
			others[EscapeGlob(member.path)] = true
		}
	}
	if len(others) == len(files) {
		source.Files = nil
	}
	source.Files = append(source.Files, slices.Sorted(maps.Keys(others))...)
	exclude(source, f.unwantedMatches(source, glob, wanted), wanted)
	return source
}
