package discover

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/source/asset"
)

// manyTopics is how many folders side by side make a catalog that is filed by topic.
const manyTopics = 8

// cover gives a source the widest globs that take in these files, and no
// asset from another. A file added beside them is then checked too. word is
// what the files may be named for.
func (f *finder) cover(source *asset.Source, files []*file, word string) {
	groups := map[string][]*file{}
	for _, member := range files {
		top, _, _ := strings.Cut(path.Dir(member.path), "/")
		key := top + "/" + extensions(member.path)
		groups[key] = append(groups[key], member)
	}
	wanted := pathSet(files)
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		f.coverGroup(source, groups[key], wanted, word)
	}
}

func (f *finder) coverGroup(source *asset.Source, group []*file, wanted map[string]bool, word string) {
	for _, glob := range f.globsFor(source, group, word) {
		strangers := f.strangers(source, glob, wanted)
		others := slices.DeleteFunc(slices.Clone(strangers), func(stranger *file) bool { return stranger.foreign })
		// A few exceptions are better than a list of names that a new file is not on.
		if len(others) == 0 || len(others)*2 < len(group) {
			source.Files = append(source.Files, glob)
			exclude(source, strangers, wanted)
			return
		}
	}
	for _, member := range group {
		source.Files = append(source.Files, EscapeGlob(member.path))
	}
}

// globsFor lists the globs that match all of a group, widest first.
func (f *finder) globsFor(source *asset.Source, group []*file, word string) []string {
	dir, extension := commonDir(group), extensions(group[0].path)
	var globs []string
	// Where types are told apart by their keys, any file of the catalog may gain one.
	for _, earlier := range f.result.Types {
		if first := earlier.Sources[0]; namesKey(source.Select.String()) && namesKey(first.Select.String()) && earlier.Pack == "" {
			globs = append(globs, first.Files[0])
		}
	}
	named := func(folder string) []string {
		return []string{folder + "*" + EscapeGlob(word) + "*" + extension, folder + "*" + EscapeGlob(stem(group[0].path)) + "*" + extension}
	}
	folder, keyed := EscapeGlob(dir)+"/", namesKey(source.Select.String())
	switch {
	// The top is where every tool keeps its settings, so names come first there.
	case dir == "." && keyed:
		globs = append(append(globs, named("")...), "*"+extension)
	case dir == ".":
		globs = append(globs, named("")...)
	// A selector that names no key reads any file, so it stays out of others' folders.
	case !keyed && f.hasOtherFolders(dir, group):
		globs = slices.Concat(globs, []string{folder + "*" + extension}, named(folder+"**/"), []string{folder + "**/*" + extension})
	default:
		globs = slices.Concat(globs, []string{folder + "**/*" + extension, folder + "*" + extension}, named(folder+"**/"))
	}
	return slices.DeleteFunc(globs, func(glob string) bool {
		return slices.ContainsFunc(group, func(member *file) bool { return !doublestar.MatchUnvalidated(glob, member.path) })
	})
}

// hasOtherFolders reports whether a folder below dir holds data but none of the group's.
func (f *finder) hasOtherFolders(dir string, group []*file) bool {
	own := map[string]bool{dir: true}
	for _, member := range group {
		own[path.Dir(member.path)] = true
	}
	return slices.ContainsFunc(f.files, func(other *file) bool { return strings.HasPrefix(other.path, dir+"/") && !own[path.Dir(other.path)] })
}

func namesKey(selector string) bool {
	return strings.HasPrefix(selector, "$['") || strings.HasPrefix(selector, "$.") && !strings.HasPrefix(selector, "$.*")
}

// strangers lists the unwanted files from which the glob would bring assets or
// errors. A broken file among the wanted ones is no stranger: it is a finding.
func (f *finder) strangers(source *asset.Source, glob string, wanted map[string]bool) []*file {
	folders, subfolders := map[string]bool{}, map[string]int{}
	for member := range wanted {
		if folder := path.Dir(member); !folders[folder] {
			folders[folder] = true
			subfolders[path.Dir(folder)]++
		}
	}
	var strangers []*file
	for _, candidate := range f.files {
		if wanted[candidate.path] || !doublestar.MatchUnvalidated(glob, candidate.path) {
			continue
		}
		folder := path.Dir(candidate.path)
		// Among many folders named for topics, one called test or build is a topic too.
		if parent := path.Dir(folder); parent != "." && subfolders[parent] >= manyTopics && f.read(candidate) != nil && candidate.foreign {
			continue
		}
		if f.read(candidate) == nil && (candidate.foreign || folder == "." || !folders[folder]) || selects(source, candidate) {
			strangers = append(strangers, candidate)
		}
	}
	return strangers
}

func selects(source *asset.Source, from *file) bool {
	return from.document != nil && slices.ContainsFunc(from.document.Roots, func(root asset.Value) bool {
		return len(source.Select.Select(root)) > 0
	})
}

// exclude leaves out strangers, and whole folders of foreign ones.
func exclude(source *asset.Source, strangers []*file, wanted map[string]bool) {
	holdsWanted := map[string]bool{".": true}
	for member := range wanted {
		for dir := path.Dir(member); !holdsWanted[dir]; dir = path.Dir(dir) {
			holdsWanted[dir] = true
		}
	}
	for _, stranger := range strangers {
		glob := EscapeGlob(stranger.path)
		if dir := path.Dir(stranger.path); stranger.foreign && !holdsWanted[dir] {
			glob = EscapeGlob(dir) + "/**"
		}
		if !slices.Contains(source.Exclude, glob) {
			source.Exclude = append(source.Exclude, glob)
		}
	}
}

func commonDir(files []*file) string {
	dir := path.Dir(files[0].path)
	for _, member := range files {
		for dir != "." && !strings.HasPrefix(member.path, dir+"/") {
			dir = path.Dir(dir)
		}
	}
	return dir
}

func pathSet(files []*file) map[string]bool {
	paths := make(map[string]bool, len(files))
	for _, member := range files {
		paths[member.path] = true
	}
	return paths
}

// EscapeGlob returns the glob that matches one path.
func EscapeGlob(literal string) string {
	var escaped strings.Builder
	for _, r := range literal {
		if strings.ContainsRune(`*?[]{}\`, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
