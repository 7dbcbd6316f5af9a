package walkthrough

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/summary/testmatch"
)

const (
	// maxLinkedFiles bounds a group that grows by uses, since in a large change all is linked.
	maxLinkedFiles = 10
	// minWeightAlone is how much a file must change to make a group by itself.
	minWeightAlone = 40
)

// purpose is source files that belong together.
type purpose struct {
	// files are sorted by weight once the groups are settled.
	files []*entry
	// folder is set if the files share nothing but that.
	folder string
}

func (p *purpose) weight() int {
	weight := 0
	for _, e := range p.files {
		weight += e.weight
	}
	return weight
}

// groupByPurpose groups the sources, the largest group first, and puts each test after its
// source. It also returns the tests that have no source among them.
func groupByPurpose(sources, testFiles []*entry) (groups []Group, otherTests []*entry) {
	sortByWeight(sources)
	findUses(sources, slices.Concat(sources, testFiles))
	testsOf, otherTests := matchTests(sources, testFiles)
	purposes := joinByFolder(joinByUse(sources))
	weights := map[*purpose]int{}
	for _, p := range purposes {
		sortByWeight(p.files)
		// Odds and ends come last, however many they are.
		if p.folder != "." {
			weights[p] = p.weight()
		}
	}
	slices.SortStableFunc(purposes, func(a, b *purpose) int { return cmp.Compare(weights[b], weights[a]) })
	taken := map[string]bool{}
	for _, p := range purposes {
		files := definitionsFirst(p.files)
		for _, source := range slices.Clone(files) {
			files = append(files, testsOf[source]...)
		}
		title := p.title(len(purposes))
		if taken[title] {
			title += " (" + cmp.Or(p.folder, path.Dir(p.files[0].Path)) + ")"
		}
		taken[title] = true
		groups = append(groups, newGroup(title, false, files))
	}
	return groups, otherTests
}

// joinByUse joins files that use each other, the nearest first.
func joinByUse(sources []*entry) []*purpose {
	type link struct {
		user, used *entry
		nearness   int
	}
	var links []link
	groupOf := map[*entry]*purpose{}
	for _, e := range sources {
		groupOf[e] = &purpose{files: []*entry{e}}
		for _, used := range e.uses {
			links = append(links, link{e, used, len(commonFolder(e.Path, used.Path))})
		}
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(b.nearness, a.nearness) })
	for _, l := range links {
		into, from := groupOf[l.user], groupOf[l.used]
		if into == from || len(into.files)+len(from.files) > maxLinkedFiles {
			continue
		}
		into.files = append(into.files, from.files...)
		for _, e := range from.files {
			groupOf[e] = into
		}
	}
	var purposes []*purpose
	for _, e := range sources {
		if groupOf[e].files[0] == e {
			purposes = append(purposes, groupOf[e])
		}
	}
	return purposes
}

// joinByFolder finds a place for each small file that is still alone: in a group from its
// folder, or else with others like it under the nearest folder that they share.
func joinByFolder(purposes []*purpose) []*purpose {
	var joined []*purpose
	inFolder := map[string]*purpose{}
	var alone []*entry
	// The largest group stays, however small it is.
	slices.SortStableFunc(purposes, func(a, b *purpose) int { return cmp.Compare(b.weight(), a.weight()) })
	for i, p := range purposes {
		if i > 0 && len(p.files) == 1 && p.weight() < minWeightAlone {
			alone = append(alone, p.files[0])
			continue
		}
		joined = append(joined, p)
		for _, e := range p.files {
			inFolder[path.Dir(e.Path)] = cmp.Or(inFolder[path.Dir(e.Path)], p)
		}
	}
	below := map[string]int{}
	alone = slices.DeleteFunc(alone, func(e *entry) bool {
		if p := inFolder[path.Dir(e.Path)]; p != nil && len(p.files) < maxLinkedFiles {
			p.files = append(p.files, e)
			return true
		}
		for _, folder := range foldersAbove(e.Path) {
			below[folder]++
		}
		return false
	})
	const minFilesOfFolder = 3
	byFolder := map[string][]*entry{}
	for _, e := range alone {
		folders := foldersAbove(e.Path)
		shared := "."
		if at := slices.IndexFunc(folders, func(f string) bool { return below[f] >= minFilesOfFolder }); at >= 0 {
			shared = folders[at]
		}
		byFolder[shared] = append(byFolder[shared], e)
	}
	var rest []*entry
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		if files := byFolder[folder]; len(files) > 1 && folderWords(folder) != "" {
			joined = append(joined, &purpose{files: files, folder: folder})
		} else {
			rest = append(rest, files...)
		}
	}
	if len(rest) > 0 {
		joined = append(joined, &purpose{files: rest, folder: "."})
	}
	return joined
}

// foldersAbove lists a file's folders, the nearest first and without the top.
func foldersAbove(file string) []string {
	var folders []string
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		folders = append(folders, folder)
	}
	return folders
}

// commonFolder is the nearest folder that holds both files, or "".
func commonFolder(a, b string) string {
	for _, folder := range foldersAbove(a) {
		if strings.HasPrefix(b, folder+"/") {
			return folder
		}
	}
	return ""
}

// matchTests finds each test's source: the one that it is named after, or else the one that
// it uses most, or else the most changed one that it stands beside.
func matchTests(sources, testFiles []*entry) (testsOf map[*entry][]*entry, unmatched []*entry) {
	bySubject := owners{}
	byPlace := map[string]*entry{}
	for _, e := range slices.Backward(sources) {
		subject := testmatch.Subject(e.Path)
		bySubject.add(subject, e)
		byPlace[path.Dir(e.Path)+"/"] = e
		byPlace[path.Dir(e.Path)+"/"+subject] = e
	}
	testsOf = map[*entry][]*entry{}
	for _, test := range testFiles {
		subject := testmatch.Subject(test.Path)
		beside := testmatch.FolderBeside(test.Path) + "/"
		source := cmp.Or(byPlace[beside+subject], bySubject[subject])
		if source == nil && len(test.uses) > 0 {
			source = test.uses[0]
		}
		source = cmp.Or(source, byPlace[beside])
		if source == nil {
			unmatched = append(unmatched, test)
		} else {
			testsOf[source] = append(testsOf[source], test)
		}
	}
	return testsOf, unmatched
}

// layerNames are files that every part of a program has, so that their folder must name them.
var layerNames = []string{
	"model", "models", "view", "views", "form", "forms", "url", "urls", "route", "routes", "router", "page", "layout",
	"api", "service", "services", "handler", "handlers", "controller", "schema", "schemas", "serializers", "types",
	"util", "utils", "helper", "helpers", "constants", "config", "base", "common", "core", "client", "server", "index",
}

// title names a group after its most changed file, or after its folder.
func (p *purpose) title(groupCount int) string {
	lead := p.files[0].Path
	// Among many groups, one word does not say which part of the program is meant.
	const fewGroups = 3
	words := strings.Trim(prose.Topic(lead), "[]$ ")
	isVague := slices.Contains(layerNames, words) || groupCount > fewGroups && !strings.Contains(words, " ")
	switch {
	case p.folder == "." && groupCount > 1 && len(p.files) > 1:
		return "Other code"
	case p.folder != "" && p.folder != ".":
		words = folderWords(p.folder)
	case words == "id" || words == "slug": // a page such as [id].tsx
		words = folderWords(path.Dir(lead))
	case isVague && folderWords(path.Dir(lead)) != words:
		words = strings.TrimSpace(folderWords(path.Dir(lead)) + " " + words)
	}
	letters := []rune(cmp.Or(words, "code"))
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// folderWords are the words of the nearest folder whose name says something, or "".
func folderWords(folder string) string {
	for _, name := range slices.Backward(strings.Split(folder, "/")) {
		if !prose.IsGenericFolder(name) {
			return prose.Phrase(name)
		}
	}
	return ""
}
