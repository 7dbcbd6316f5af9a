package catalog

import (
	"context"
	"maps"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/dbt"
	"example.com/recount/internal/change/openapi"
	"example.com/recount/internal/change/protobuf"
	"example.com/recount/internal/change/schema"
	"example.com/recount/internal/git"
)

// comparisons holds the code behind each of config.Comparisons.
var comparisons = map[string]change.Comparison{
	"json-schema": schema.Comparison,
	"openapi":     openapi.Comparison,
	"protobuf":    protobuf.Comparison,
	"dbt":         dbt.Comparison,
}

// runComparisons lets each comparison refine the changes of the types that name it.
func (r *Reader) runComparisons(ctx context.Context, b *Bundle, span git.Range, types []string) error {
	typesOf := map[string][]string{}
	for _, assetType := range types {
		name := r.config.Comparison(assetType)
		if comparisons[name].Compare != nil {
			typesOf[name] = append(typesOf[name], assetType)
		}
	}
	if len(typesOf) == 0 {
		return nil
	}
	paths, err := r.changedPaths(span)
	if err != nil || len(paths) == 0 {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(typesOf)) {
		diff := &change.Diff{Base: tree{b.Base}, Head: tree{b.Head}, Types: typesOf[name], Paths: paths}
		var others []change.Change
		for _, c := range b.Changes {
			if slices.Contains(diff.Types, c.Type) {
				diff.Changes = append(diff.Changes, c)
			} else {
				others = append(others, c)
			}
		}
		if err := comparisons[name].Compare(ctx, diff); err != nil {
			return err
		}
		for i := range diff.Changes {
			diff.Changes[i].Compared = true
		}
		b.Changes = append(others, diff.Changes...)
		b.Problems = append(b.Problems, diff.Problems...)
		b.Omissions = append(b.Omissions, diff.Omissions...)
		b.failures = append(b.failures, diff.Failures...)
		b.Referenced = append(b.Referenced, diff.Read...)
	}
	return nil
}

func (r *Reader) changedPaths(span git.Range) ([]string, error) {
	changes, err := r.repo.Changes(span.Base, span.Head)
	var paths []string
	for _, c := range changes {
		if c.New.Path != "" {
			paths = append(paths, c.New.Path)
		} else {
			paths = append(paths, c.Old.Path)
		}
	}
	return paths, err
}
