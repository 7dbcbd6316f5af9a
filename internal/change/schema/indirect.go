package schema

import (
	"errors"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

func hasReference(v asset.Value) bool {
	return strings.Contains(v.Encoded(), "$ref")
}

// indirectChanges returns the assets whose own text is the same, but which refer to a file that differs.
func (d *catalogDiff) indirectChanges() ([]change.Change, error) {
	type assetKey struct{ assetType, scope, name, path, version string }
	keyOf := func(assetType string, a *asset.Asset) assetKey {
		return assetKey{assetType, a.Scope, a.Name, a.Path, a.Version()}
	}
	before := map[assetKey]*asset.Asset{}
	var files []string
	for _, assetType := range d.Types {
		assets, err := d.Base.Assets(assetType)
		if err != nil {
			return nil, err
		}
		for _, a := range assets {
			if hasReference(a.Definition) {
				before[keyOf(assetType, a)] = a
				files = append(files, a.Path)
			}
		}
	}
	for _, c := range d.Changes {
		if c.Old != nil {
			delete(before, keyOf(c.Type, c.Old))
		}
	}
	d.referrers = d.base.referrers(files)
	affected := map[string]bool{}
	for queue := slices.Clone(d.Paths); len(queue) > 0; queue = queue[1:] {
		if !affected[queue[0]] {
			affected[queue[0]] = true
			queue = append(queue, d.referrers[queue[0]]...)
		}
	}
	var changes []change.Change
	var failures []error
	for _, assetType := range d.Types {
		assets, err := d.Head.Assets(assetType)
		failures = append(failures, err)
		for _, a := range assets {
			if old := before[keyOf(assetType, a)]; old != nil && affected[a.Path] {
				changes = append(changes, change.New(assetType, old, a))
			}
		}
	}
	return changes, errors.Join(failures...)
}

// referrers follows the references of some files, and returns for each file the others that refer to it.
func (s *side) referrers(files []string) map[string][]string {
	referrers := map[string][]string{}
	seen := map[string]bool{}
	for ; len(files) > 0; files = files[1:] {
		file := files[0]
		if seen[file] {
			continue
		}
		seen[file] = true
		root, _ := s.root(file)
		targets := map[string]bool{"": true, file: true}
		visitMaps(root, func(v asset.Value) {
			ref := v.Get("$ref")
			if !ref.IsScalar() || strings.HasPrefix(ref.Text(), "#") {
				return
			}
			if found := s.resolve(part{file: file, root: root}, ref.Text()); !targets[found.file] {
				targets[found.file] = true
				referrers[found.file] = append(referrers[found.file], file)
				files = append(files, found.file)
			}
		})
	}
	return referrers
}
