package protobuf

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

// codeOptions are the options of a file by which programs import its generated code.
var codeOptions = []string{
	"go_package", "java_package", "java_outer_classname", "csharp_namespace", "objc_class_prefix",
	"php_namespace", "ruby_package", "swift_prefix",
}

// changedOptions finds the options that get another value. One that comes or goes may only spell out the default.
func changedOptions(diff *change.Diff) ([]change.Difference, error) {
	var differences []change.Difference
	for _, file := range diff.Paths {
		if path.Ext(file) != ".proto" {
			continue
		}
		olds, baseErr := optionsIn(diff.Base, file)
		currents, headErr := optionsIn(diff.Head, file)
		if err := errors.Join(baseErr, headErr); err != nil {
			return nil, err
		}
		for _, name := range codeOptions {
			old, current := olds[name].Get("value"), currents[name].Get("value")
			if old.Exists() && current.Exists() && old.Text() != current.Text() {
				differences = append(differences, change.Difference{
					ID: renamed, Path: file, Line: currents[name].Line(),
					Message: fmt.Sprintf("its file's %s changes from %s to %s", name, old.Text(), current.Text()),
				})
			}
		}
	}
	return differences, nil
}

// optionsIn has none for a file that is missing, or that does not parse, which the catalog reports.
func optionsIn(tree change.Tree, file string) (map[string]asset.Value, error) {
	content, err := tree.Read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	options := map[string]asset.Value{}
	if document, err := Parse(content); err == nil {
		for _, option := range document.Root().Get("options").Items() {
			options[option.Get("name").Text()] = option
		}
	}
	return options, nil
}

// reportOptions gives each difference to a definition of its file, since a file is no asset.
func (c *comparer) reportOptions(differences []change.Difference) {
	for _, difference := range differences {
		i := slices.IndexFunc(c.head.all, func(a *asset.Asset) bool {
			return a.Path == difference.Path && c.wasIn(nameOf(a), a.Path)
		})
		if i >= 0 {
			c.results.Attach(c.head.typeOf[c.head.all[i]], nil, c.head.all[i], difference)
		}
	}
}
