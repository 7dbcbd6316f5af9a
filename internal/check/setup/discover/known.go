package discover

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// findKnown looks for the formats that have a pack. The pack's config says how
// to read one; only where its files are is worked out here.
func (f *finder) findKnown() error {
	for _, format := range []struct {
		pack string
		find func(*config.Config) []Type
	}{{"openapi", f.findOpenAPI}, {"dbt", f.findDBT}, {"glean", f.findGlean}, {"segment", f.findSegment}} {
		folder, _ := rule.Pack(format.pack)
		shapes, err := config.Load(folder)
		if err != nil {
			return err
		}
		for _, found := range format.find(shapes) {
			found.Pack = format.pack
			f.result.Types = append(f.result.Types, found)
		}
	}
	return nil
}

// claim returns the unclaimed files that pass a test, and keeps them from
// other formats.
func (f *finder) claim(test func(candidate *file, root asset.Value) bool) []*file {
	files := slices.DeleteFunc(f.unclaimed(), func(candidate *file) bool { return !test(candidate, candidate.document.Root()) })
	for _, claimed := range files {
		claimed.claimed = true
	}
	return files
}

// like copies a pack's source without its files.
func like(shape *asset.Source, scope string) *asset.Source {
	source := *shape
	source.Files, source.Scope = nil, template(scope)
	return &source
}

// add takes in a source and the assets that it finds in these files.
func (t *Type) add(source *asset.Source, files []*file) {
	t.Sources = append(t.Sources, source)
	t.Assets = append(t.Assets, extract(source, files)...)
}

func (f *finder) findOpenAPI(shapes *config.Config) []Type {
	files := f.withoutTwins(f.claim(func(_ *file, root asset.Value) bool {
		return (root.Get("openapi").IsScalar() || root.Get("swagger").IsScalar()) && root.Get("info").Exists() ||
			root.Get("openapi").IsScalar() && root.Get("paths").Exists()
	}))
	if len(files) == 0 {
		return nil
	}
	var types []Type
	for _, shape := range shapes.Types {
		found := Type{Name: shape.Name}
		for i, pattern := range shape.Sources {
			// Each description is an API of its own, and may repeat another's names.
			source := like(pattern, "{@file}")
			if i == 0 || len(extract(source, files)) > 0 {
				f.cover(source, files, "openapi")
				found.add(source, files)
			}
		}
		types = append(types, found)
	}
	return types
}

// withoutTwins drops a JSON file that has a YAML twin, which is the one that
// people edit.
func (f *finder) withoutTwins(files []*file) []*file {
	paths := pathSet(files)
	return slices.DeleteFunc(files, func(candidate *file) bool {
		base, isJSON := strings.CutSuffix(candidate.path, ".json")
		for _, twin := range []string{base + ".yaml", base + ".yml"} {
			if isJSON && paths[twin] {
				f.omit(candidate.path, "it is taken for a copy of "+twin)
				return true
			}
		}
		return false
	})
}

func (f *finder) findDBT(shapes *config.Config) []Type {
	type project struct {
		dir     string
		folders []string
		files   []*file
	}
	var projects []project
	for _, settings := range f.claim(func(candidate *file, _ asset.Value) bool { return path.Base(candidate.path) == "dbt_project.yml" }) {
		found := project{dir: path.Dir(settings.path)}
		for _, folder := range dbtFolders(settings.document.Root()) {
			folder = path.Join(found.dir, folder)
			files := f.claim(func(candidate *file, _ asset.Value) bool {
				return strings.HasPrefix(candidate.path, folder+"/") && extensions(candidate.path) == ".{yaml,yml}"
			})
			if len(files) > 0 {
				found.folders, found.files = append(found.folders, folder), append(found.files, files...)
			}
		}
		if len(found.files) > 0 {
			projects = append(projects, found)
		}
	}
	// What `dbt docs generate` writes repeats the project.
	f.claim(func(_ *file, root asset.Value) bool { return root.Lookup("metadata.dbt_schema_version").Exists() })
	if len(projects) == 0 {
		return nil
	}
	var types []Type
	for _, shape := range shapes.Types {
		found := Type{Name: shape.Name}
		for _, p := range projects {
			source := like(shape.Sources[0], "")
			if len(projects) > 1 {
				source.Scope = template(strings.ReplaceAll(p.dir, "{", "("))
			}
			for _, folder := range p.folders {
				source.Files = append(source.Files, EscapeGlob(folder)+"/**/*.{yaml,yml}")
			}
			found.add(source, p.files)
		}
		types = append(types, found)
	}
	return types
}

// dbtFolders lists where a project keeps models, seeds and snapshots.
func dbtFolders(settings asset.Value) []string {
	folders := settings.Get("source-paths").Strings()
	for _, kind := range []string{"model", "seed", "snapshot"} {
		if listed := settings.Get(kind + "-paths").Strings(); len(listed) > 0 {
			folders = append(folders, listed...)
		} else {
			folders = append(folders, kind+"s")
		}
	}
	return folders
}

func (f *finder) findGlean(shapes *config.Config) []Type {
	declaring := func(kind string) []*file {
		return f.claim(func(_ *file, root asset.Value) bool {
			return strings.HasPrefix(root.Get("$schema").Text(), "moz://mozilla.org/schemas/glean/"+kind)
		})
	}
	metrics, pings := declaring("metrics"), declaring("pings")
	declaring("tags")
	if len(metrics) == 0 {
		return nil
	}
	// Two folders that share a name are two applications.
	scope := ""
	if repeats(extract(like(shapes.Sources("metric")[0], ""), metrics))+repeats(extract(like(shapes.Sources("ping")[0], ""), pings)) > 0 {
		scope = "{@dir}"
	}
	metric, ping := Type{Name: "metric"}, Type{Name: "ping"}
	metric.add(f.gleanSource(like(shapes.Sources("metric")[0], scope), metrics, "metrics"), metrics)
	if len(pings) > 0 {
		ping.add(f.gleanSource(like(shapes.Sources("ping")[0], scope), pings, "pings"), pings)
	} else {
		// A glob must match something, and the first pings.yaml must be covered.
		ping.add(f.gleanSource(like(shapes.Sources("ping")[0], scope), metrics, "{metrics,pings}"), nil)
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
	exclude(source, f.strangers(source, glob, wanted), wanted)
	return source
}

func (f *finder) findSegment(shapes *config.Config) []Type {
	found := Type{Name: "event"}
	for _, shape := range shapes.Sources("event") {
		files := f.claim(func(candidate *file, _ asset.Value) bool {
			return slices.ContainsFunc(extract(shape, []*file{candidate}), func(event asset.Asset) bool {
				return event.Definition.Get("schema").Exists() || event.Definition.Get("type").Text() == "TRACK"
			})
		})
		if len(files) == 0 {
			continue
		}
		// An event may come in several versions, and in several plans.
		var source *asset.Source
		for _, scope := range []string{"", "v{version}", "{@dir}", "{@file}", "{@file} v{version}", ""} {
			source = like(shape, scope)
			if events := extract(source, files); repeats(events) == 0 && len(events) == len(extract(shape, files)) {
				break
			}
		}
		f.cover(source, files, "plan")
		found.add(source, files)
	}
	if len(found.Sources) == 0 {
		return nil
	}
	return []Type{found}
}
