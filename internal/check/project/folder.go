package project

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// CopyFolder returns a folder whose files can be replaced without changing the original.
func CopyFolder(folder config.Folder) config.Folder {
	folder.Files = maps.Clone(folder.Files)
	return folder
}

// EditsBetween lists what turns one version of the .recount folder into another.
func EditsBetween(before, after config.Folder) []Edit {
	var edits []Edit
	for name, content := range after.Files {
		old, exists := before.Files[name]
		if !exists || !bytes.Equal(old, content) {
			edits = append(edits, Edit{Path: path.Join(config.Dir, name), Before: old, After: content})
		}
	}
	for name, old := range before.Files {
		if _, exists := after.Files[name]; !exists {
			edits = append(edits, Edit{Path: path.Join(config.Dir, name), Before: old})
		}
	}
	slices.SortFunc(edits, func(a, b Edit) int { return strings.Compare(a.Path, b.Path) })
	return edits
}

// AddYAML appends to the list or map at the keys, in one of the folder's YAML files.
func AddYAML(folder config.Folder, name string, addition asset.Value, keys ...string) error {
	edited, err := yamledit.Add(folder.Files[name], keys, addition)
	if err != nil {
		block := strings.Join(yamledit.Block(addition), "\n")
		return folder.Errorf(name, 0, "%v; add this under %s by hand:\n%s", err, keys[len(keys)-1], block)
	}
	folder.Files[name] = edited
	return nil
}

// ListValue returns a reference list as config.yaml has it.
func ListValue(list config.List) asset.Value {
	value := yamledit.Map(
		yamledit.TextField("assets", list.Assets),
		yamledit.ListField("fields", list.Fields),
		yamledit.TextField("file", list.File),
		yamledit.TextField("column", list.Column),
	)
	if list.Private {
		value = value.With("private", asset.NewBool(true))
	}
	return value
}
