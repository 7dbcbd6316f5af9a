package discover

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/table"
)

// The reference lists that are looked for, under the names that the taxonomy
// pack reads them by.
const (
	Directory = "employee_directory"
	Entities  = "core_entities"
)

// isPeopleTable reports whether a file's name suggests a table of people.
func isPeopleTable(file string) bool {
	inName := func(word string) bool { return strings.Contains(strings.ToLower(stem(file)), word) }
	words := []string{"people", "employee", "staff", "directory", "owners"}
	return strings.EqualFold(path.Ext(file), ".csv") && slices.ContainsFunc(words, inName)
}

// findLists looks for a directory of people among tables, and for a plain list of entities.
func (f *finder) findLists() {
	for _, entry := range f.entries {
		if !entry.IsFile() || !isPeopleTable(entry.Path) || isIgnored(entry.Path) {
			continue
		}
		content, err := f.repo.Blob(entry.ID, asset.MaxBytes)
		if err == nil {
			_, err = table.Read(entry.Path, content, table.Column{Name: "email", Required: true})
		}
		if err == nil {
			list := config.List{Name: Directory, File: entry.Path, Column: "email", Private: true}
			f.result.Lists = append(f.result.Lists, list)
			break
		}
	}
	for _, candidate := range f.unclaimed() {
		root := candidate.document.Root()
		isPlainList := root.Kind() == asset.List && root.Len() > 0 && len(root.Strings()) == root.Len()
		if isPlainList && strings.HasSuffix(stem(candidate.path), "entities") {
			f.result.Lists = append(f.result.Lists, config.List{Name: Entities, File: candidate.path})
			break
		}
	}
}
