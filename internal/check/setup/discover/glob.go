package discover

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/source/asset"
)

// setGlobs gives a source the widest globs that match these files, and no
// other file with assets. A file added beside them is then checked too. word is
// what the files may be named for.
func (f *finder) setGlobs(source *asset.Source, files []*file, word string) {
	groups := map[string][]*file{}
	for _, member := range files {
		top, _, _ := strings.Cut(path.Dir(member.path), "/")
		key := top + "/" + extensions(member.path)
		groups[key] = append(groups[key], member)
	}
	wanted := pathSet(files)
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		f.addGlobForGroup(source, groups[key], wanted, word)
	}
}

func (f *finder) addGlobForGroup(source *asset.Source, group []*file, wanted map[string]bool, word string) {
	for _, glob := range f.globsFor(source, group, word) {
		unwanted := f.unwantedMatches(source, glob, wanted)
		others := slices.DeleteFunc(slices.Clone(unwanted), func(match *file) bool { return match.ignored })
		// A glob with a few exclusions is better than a list of names, which would miss new files.
		if len(others) == 0 || len(others)*2 < len(group) {
			if !slices.Contains(source.Files, glob) {
				source.Files = append(source.Files, glob)
			}
			exclude(source, unwanted, wanted)
			f.excludeOtherFormats(source, glob)
			return
		}
	}
	byFolder := map[string][]*file{}
	for _, member := range group {
		byFolder[path.Dir(member.path)] = append(byFolder[path.Dir(member.path)], member)
	}
	if len(byFolder) > 1 {
		for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
			f.addGlobForGroup(source, byFolder[folder], wanted, word)
		}
		return
	}
	for _, member := range group {
		source.Files = append(source.Files, EscapeGlob(member.path))
	}
}

// excludeOtherFormats keeps files such as a README out of a glob that names no extension.
func (f *finder) excludeOtherFormats(source *asset.Source, glob string) {
	if !strings.HasSuffix(glob, "*") && !strings.HasSuffix(glob, "]") {
		return
	}
	for _, entry := range f.entries {
		isOther := !isJSONOrYAML(entry.Path) && !mayBeJSON(entry.Path)
		if isOther && doublestar.MatchUnvalidated(glob, entry.Path) && source.Covers(entry.Path) {
			source.Exclude = append(source.Exclude, "**/*"+EscapeGlob(path.Ext(entry.Path)))
		}
	}
}

// globsFor lists the globs that match all of a group, widest first.
func (f *finder) globsFor(source *asset.Source, group []*file, word string) []string {
	dir := commonDir(group)
	keyed := selectsByKey(source.Select.String())
	extension := extensions(group[0].path)
	var globs []string
	// Where types are told apart by their keys, any file of the catalog may gain one.
	for _, earlier := range f.result.Types {
		first := earlier.Sources[0]
		if keyed && selectsByKey(first.Select.String()) && earlier.Pack == "" {
			globs = append(globs, first.Files[0])
		}
	}
	named := func(folder string) []string {
		return []string{
			folder + "*" + EscapeGlob(word) + "*" + extension,
			folder + "*" + EscapeGlob(stem(group[0].path)) + "*" + extension,
		}
	}
	folder := EscapeGlob(dir) + "/"
	children := folder + "*" + extension
	descendants := folder + "**/*" + extension
	switch {
	// The top is where every tool keeps its settings, so names come first there.
	case dir == "." && keyed:
		globs = append(append(globs, named("")...), "*"+extension)
	case dir == ".":
		globs = append(globs, named("")...)
	// A selector that names no key reads any file, so it stays out of others' folders.
	case !keyed && f.hasOtherFolders(dir, group):
		globs = slices.Concat(globs, []string{children}, named(folder+"**/"), []string{descendants})
	default:
		globs = slices.Concat(globs, []string{descendants, children}, named(folder+"**/"))
	}
	return slices.DeleteFunc(globs, func(glob string) bool {
		isMissed := func(member *file) bool { return !doublestar.MatchUnvalidated(glob, member.path) }
		return slices.ContainsFunc(group, isMissed)
	})
}

// hasOtherFolders reports whether a folder below dir holds data but none of the group's.
func (f *finder) hasOtherFolders(dir string, group []*file) bool {
	own := map[string]bool{dir: true}
	for _, member := range group {
		own[path.Dir(member.path)] = true
	}
	return slices.ContainsFunc(f.files, func(other *file) bool {
		return strings.HasPrefix(other.path, dir+"/") && !own[path.Dir(other.path)]
	})
}

// selectsByKey reports whether a selector starts with a key's name, and not a wildcard.
func selectsByKey(selector string) bool {
	if strings.HasPrefix(selector, "$.*") {
		return false
	}
	return strings.HasPrefix(selector, "$['") || strings.HasPrefix(selector, "$.")
}

// unwantedMatches lists the other files from which the glob would bring assets or
// errors. A broken file beside the wanted ones is not listed: the audit reports it.
func (f *finder) unwantedMatches(source *asset.Source, glob string, wanted map[string]bool) []*file {
	folders := map[string]bool{}
	for member := range wanted {
		folders[path.Dir(member)] = true
	}
	var unwanted []*file
	for _, candidate := range f.files {
		if wanted[candidate.path] || !doublestar.MatchUnvalidated(glob, candidate.path) {
			continue
		}
		folder := path.Dir(candidate.path)
		readable := f.read(candidate) != nil
		besideWanted := !candidate.ignored && folder != "." && folders[folder]
		if !readable && !besideWanted || selects(source, candidate) {
			unwanted = append(unwanted, candidate)
		}
	}
	return unwanted
}

func selects(source *asset.Source, from *file) bool {
	return from.document != nil && slices.ContainsFunc(from.document.Roots, func(root asset.Value) bool {
		return len(source.Select.Select(root)) > 0
	})
}

// exclude leaves out unwanted files, and whole folders of ignored ones.
func exclude(source *asset.Source, unwanted []*file, wanted map[string]bool) {
	holdsWanted := map[string]bool{".": true}
	for member := range wanted {
		for dir := path.Dir(member); !holdsWanted[dir]; dir = path.Dir(dir) {
			holdsWanted[dir] = true
		}
	}
	for _, match := range unwanted {
		glob := EscapeGlob(match.path)
		if dir := path.Dir(match.path); match.ignored && !holdsWanted[dir] {
			glob = EscapeGlob(dir) + "/**"
		}
		// The next example will stand in another folder below the same one.
		for dir := path.Dir(match.path); match.ignored && !holdsWanted[dir]; dir = path.Dir(dir) {
			if isExampleFolder(path.Base(dir)) {
				glob = EscapeGlob(dir) + "/**"
			}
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
