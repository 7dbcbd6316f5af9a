// Package dbt finds what a change to a dbt project breaks. A model's YAML mostly documents what
// its SQL builds, so it reads both.
package dbt

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"example.com/recount/internal/change"
)

// Comparison is what a source with `compare: dbt` uses.
var Comparison = change.Comparison{Compare: compare}

// The IDs of differences.
const (
	columnRemoved      = "column-removed"
	columnUndocumented = "column-undocumented"
	columnTypeChanged  = "column-type-changed"
	modelRemoved       = "model-removed"
	referenceBroken    = "reference-broken"
)

var extensions = []string{".sql", ".py", ".csv", ".yml", ".yaml"}

// comparer compares the two revisions of one project.
type comparer struct {
	base, head *project
	changed    map[string]bool
	results    *change.Attacher
	// modelType and scope are those of the project's models.
	modelType, scope string
	// others holds the files outside the project that may build a model, by its name.
	others map[string][]string
}

func compare(_ context.Context, diff *change.Diff) error {
	changed := map[string]bool{}
	for _, file := range diff.Paths {
		if slices.Contains(extensions, path.Ext(file)) {
			changed[file] = true
		}
	}
	if len(changed) == 0 {
		return nil
	}
	paths, err := diff.Head.Paths()
	if err != nil {
		return err
	}
	results := change.NewAttacher(diff)
	for _, dir := range projectDirs(paths) {
		if !slices.ContainsFunc(diff.Paths, func(file string) bool { return changed[file] && isUnder(file, dir) }) {
			continue
		}
		c := &comparer{changed: changed, results: results, others: map[string][]string{}}
		if err := c.compareProject(diff, dir, paths); err != nil {
			return err
		}
	}
	results.Finish()
	return nil
}

func (c *comparer) compareProject(diff *change.Diff, dir string, paths []string) (err error) {
	if c.base, err = readProject(diff.Base, dir, diff.Types); err != nil {
		return err
	}
	if c.head, err = readProject(diff.Head, dir, diff.Types); err != nil {
		return err
	}
	// A project that the config does not cover has no assets.
	if !c.adoptTypeAndScope(diff.Types) {
		return nil
	}
	for _, file := range paths {
		isBuilder := slices.Contains([]string{".sql", ".csv"}, path.Ext(file))
		if isBuilder && !isUnder(file, dir) {
			c.others[stem(file)] = append(c.others[stem(file)], file)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.base.models)) {
		c.compareModel(name)
	}
	c.checkUndescribedColumns()
	c.checkReferences()
	diff.Read = slices.Concat(diff.Read, c.head.queries, c.base.queries)
	return errors.Join(c.base.err, c.head.err)
}

// adoptTypeAndScope finds them for the models that have no YAML, from those that do.
func (c *comparer) adoptTypeAndScope(types []string) bool {
	for _, properties := range []map[string]described{c.head.models, c.base.models, c.head.sources, c.base.sources} {
		for _, found := range properties {
			c.modelType, c.scope = found.assetType, found.Scope
			if isSource(found.Asset) && slices.Contains(types, "model") {
				c.modelType = "model"
			}
			return true
		}
	}
	return false
}
