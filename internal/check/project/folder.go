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

func CopyFolder(folder config.Folder) config.Folder {
	folder.Files = maps.Clone(folder.Files)
	return folder
}

// EditsBetween lists what turns one version of the .recount folder into another.
func EditsBetween(before, after config.Folder) []Edit {
	var edits []Edit
	for name, content := range after.Files {
		if old, exists := before.Files[name]; !exists || !bytes.Equal(old, content) {
			edits = append(edits, Edit{path.Join(config.Dir, name), old, content})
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

// AddYAML adds to one of the folder's YAML files.
func AddYAML(folder config.Folder, name string, addition asset.Value, path ...string) error {
	edited, err := yamledit.Add(folder.Files[name], path, addition)
	if err != nil {
		return folder.Errorf(name, 0, "%v; add this under %s by hand:\n%s", err, path[len(path)-1], strings.Join(yamledit.Block(addition), "\n"))
	}
	folder.Files[name] = edited
	return nil
}

func ListValue(list config.List) asset.Value {
	value := yamledit.Map(yamledit.TextField("assets", list.Assets), yamledit.ListField("fields", list.Fields), yamledit.TextField("file", list.File), yamledit.TextField("column", list.Column))
	if list.Private {
		value = value.With("private", asset.NewBool(true))
	}
	return value
}
