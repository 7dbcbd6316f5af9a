package surfaces

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/setting"
)

// settleVariables keeps one change for each environment variable. One is added only if no file
// read or listed it before, and removed only if none does now.
func settleVariables(changes []settingChange, before, after *surface.Revision) []settingChange {
	var kept []settingChange
	byName := map[string]settingChange{}
	for _, change := range changes {
		latest := change.Latest()
		if latest.Kind != setting.Environment {
			kept = append(kept, change)
			continue
		}
		// A list gives no default, so a move between one and code shows no change of default.
		isModified := change.Before != nil && change.After != nil
		if isModified && setting.IsEnvironmentList(change.Before.File) != setting.IsEnvironmentList(change.After.File) {
			continue
		}
		if chosen, seen := byName[latest.Label]; !seen || detail(change) > detail(chosen) {
			byName[latest.Label] = change
		}
	}
	added, removed := map[string]bool{}, map[string]bool{}
	for name, change := range byName {
		if change.Before == nil {
			added[name] = true
		} else if change.After == nil {
			removed[name] = true
		}
	}
	for _, name := range slices.Concat(variablesIn(before, added, byName), variablesIn(after, removed, byName)) {
		delete(byName, name)
	}
	return slices.AppendSeq(kept, maps.Values(byName))
}

// detail ranks the changes to one variable by how much they tell.
func detail(change settingChange) int {
	latest := change.Latest()
	switch {
	case change.Before != nil && change.After != nil:
		return 4
	case latest.Required:
		return 3
	case latest.Default != "":
		return 2
	case !setting.IsEnvironmentList(latest.File):
		return 1
	}
	return 0
}

// variablesIn returns those of the wanted variables that some file of the revision reads or lists.
func variablesIn(revision *surface.Revision, wanted map[string]bool, changes map[string]settingChange) []string {
	if len(wanted) == 0 {
		return nil
	}
	labels := slices.Sorted(maps.Keys(wanted))
	words := fewPrefixes(labels)
	byHelper := slices.DeleteFunc(labels, func(label string) bool { return !changes[label].Latest().ByLocalHelper })
	var found []string
	for _, name := range revision.Search(append(words, setting.SettingsClass), setting.EnvironmentGlobs()...) {
		kind := classify.Path(name)
		if kind != classify.Source && kind != classify.Config || !setting.MayUseEnvironment(name) {
			continue
		}
		file := revision.File(name)
		if file == nil || !file.Contains(words...) && !setting.DeclaresSettingsClass(file) {
			continue
		}
		variables, err := setting.Variables(file)
		if err != nil {
			reason := "its environment variables were not read, because it is " + err.Error()
			revision.AddGap(surface.Place{File: name}, reason)
		}
		// A helper's calls in other files are not recognised, so there the quoted name must do.
		for _, label := range byHelper {
			if file.Contains(`("`+label+`"`, "('"+label+"'") {
				variables = append(variables, setting.Setting{Label: label})
			}
		}
		for _, variable := range variables {
			if wanted[variable.Label] {
				delete(wanted, variable.Label)
				found = append(found, variable.Label)
			}
		}
		if len(wanted) == 0 {
			break
		}
	}
	return found
}

// changedModules returns the Terraform modules that came or went with these files.
func changedModules(files []string, before, after *surface.Revision) []settingChange {
	if len(files) == 0 {
		return nil
	}
	slices.Sort(files)
	old, current := before.Search(nil, "**/*.tf"), after.Search(nil, "**/*.tf")
	// A diff from another repository shows no other file, so a folder may have more than it seems.
	remains := func(file string) bool {
		_, found := slices.BinarySearch(current, file)
		return found
	}
	if !slices.ContainsFunc(old, remains) {
		return nil
	}
	existed, exists := foldersOf(old), foldersOf(current)
	settled := map[string]bool{".": true}
	var changes []settingChange
	for _, file := range files {
		folder := path.Dir(file)
		if existed[folder] == exists[folder] || settled[folder] {
			continue
		}
		settled[folder] = true
		module := &setting.Setting{Place: surface.Place{File: file}, Label: folder, Kind: setting.TerraformModule}
		if exists[folder] {
			changes = append(changes, settingChange{After: module})
		} else {
			changes = append(changes, settingChange{Before: module})
		}
	}
	return changes
}

func foldersOf(files []string) map[string]bool {
	folders := map[string]bool{}
	for _, file := range files {
		folders[path.Dir(file)] = true
	}
	return folders
}

// joinRenames pairs a removed variable or output with an added one, if they are the only two of
// their module with that description.
func joinRenames(changes []settingChange) []settingChange {
	type identity struct {
		kind               setting.Kind
		scope, description string
	}
	var kept []settingChange
	groups := map[identity][]settingChange{}
	for _, change := range changes {
		latest := change.Latest()
		if len(latest.Description) <= len(`""`) || change.Before != nil && change.After != nil {
			kept = append(kept, change)
			continue
		}
		key := identity{latest.Kind, latest.Scope, latest.Description}
		groups[key] = append(groups[key], change)
	}
	for _, group := range groups {
		switch {
		case len(group) == 2 && group[0].Before != nil && group[1].After != nil:
			kept = append(kept, settingChange{Before: group[0].Before, After: group[1].After})
		case len(group) == 2 && group[1].Before != nil && group[0].After != nil:
			kept = append(kept, settingChange{Before: group[1].Before, After: group[0].After})
		default:
			kept = append(kept, group...)
		}
	}
	return kept
}

// withoutMovedObjects drops the keys of a Kubernetes object that only moves to another file of
// the same folder.
func withoutMovedObjects(changes []settingChange) []settingChange {
	type identity struct{ folder, label, value string }
	identityOf := func(s setting.Setting) identity { return identity{path.Dir(s.File), s.Label, s.Default} }
	added, removed := map[identity]bool{}, map[identity]bool{}
	for _, change := range changes {
		latest := change.Latest()
		object, _, _ := strings.Cut(latest.Label, ".")
		if latest.Kind != setting.Config || !strings.Contains(object, "/") {
			continue
		}
		if change.Before == nil {
			added[identityOf(latest)] = true
		} else if change.After == nil {
			removed[identityOf(latest)] = true
		}
	}
	return slices.DeleteFunc(changes, func(change settingChange) bool {
		key := identityOf(change.Latest())
		return (change.Before == nil || change.After == nil) && added[key] && removed[key]
	})
}

// fewPrefixes shortens sorted names until few are distinct, since each is sought in every file.
func fewPrefixes(names []string) []string {
	const most = 100
	prefixes := slices.Clone(names)
	for length := 32; len(prefixes) > most && length > 0; length-- {
		for i, prefix := range prefixes {
			prefixes[i] = prefix[:min(len(prefix), length)]
		}
		prefixes = slices.Compact(prefixes)
	}
	return prefixes
}
