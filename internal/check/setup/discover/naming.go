package discover

import (
	"path"
	"slices"
	"strings"
)

// manyFiles is how many files side by side may be named for topics.
const manyFiles = 4

// namer names a type after the place of its files. A large catalog is divided by topic, as
// attributes/http and attributes/event are, and a topic does not say what its files hold.
type namer struct {
	// stems and subfolders list the names in each folder.
	stems, subfolders map[string][]string
	// topicalFiles and topicalFolders are true for a folder whose entries are named for topics.
	topicalFiles, topicalFolders map[string]bool
}

func newNamer(files []*file) *namer {
	n := &namer{
		stems:          map[string][]string{},
		subfolders:     map[string][]string{},
		topicalFiles:   map[string]bool{},
		topicalFolders: map[string]bool{},
	}
	seen := map[string]bool{".": true}
	for _, member := range files {
		folder := path.Dir(member.path)
		n.stems[folder] = append(n.stems[folder], stem(member.path))
		for ; !seen[folder]; folder = path.Dir(folder) {
			seen[folder] = true
			n.subfolders[path.Dir(folder)] = append(n.subfolders[path.Dir(folder)], path.Base(folder))
		}
	}
	for folder, stems := range n.stems {
		n.topicalFiles[folder] = folder != "." && len(stems) >= manyFiles && !areMostlyPlural(stems)
	}
	for folder, names := range n.subfolders {
		isMany := len(names) >= manyTopics || len(names) > 1 && isCatalogWord(typeName(path.Base(folder)))
		n.topicalFolders[folder] = folder != "." && isMany && !areMostlyPlural(names)
	}
	return n
}

func isPlural(name string) bool {
	return singular(strings.ToLower(name)) != strings.ToLower(name)
}

func areMostlyPlural(names []string) bool {
	return fraction(names, isPlural) > 0.5
}

// folderNames lists the folders above a file that are not topics, the innermost first.
func (n *namer) folderNames(file string) []string {
	var names []string
	for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
		if !n.topicalFolders[path.Dir(folder)] {
			names = append(names, path.Base(folder))
		}
	}
	return names
}

// ofFileAsset names the type of a file in a folder, which is one asset and has that asset's name.
func (n *namer) ofFileAsset(file string) string {
	names := n.folderNames(file)
	fallback := names[0]
	folder := path.Dir(file)
	if len(n.stems[folder]) == 1 && !n.topicalFolders[path.Dir(folder)] && !isPlural(fallback) {
		fallback = stem(file)
	}
	return firstCatalogWord(names, fallback)
}

// ofCollection names the type of the assets that a file holds under no telling key.
func (n *namer) ofCollection(file string) string {
	name, folder := stem(file), path.Dir(file)
	names := n.folderNames(file)
	if n.topicalFiles[folder] && (!isPlural(name) || !isCatalogWord(typeName(name))) {
		return firstCatalogWord(names, names[0])
	}
	fallback := name
	if folder != "." && len(n.stems[folder]) > 1 && !isPlural(name) {
		fallback = names[0]
	}
	return firstCatalogWord(slices.Insert(names, 0, name), fallback)
}

func firstCatalogWord(names []string, fallback string) string {
	for _, name := range names {
		if isCatalogWord(typeName(name)) {
			return lastWord(typeName(name))
		}
	}
	return typeName(fallback)
}
