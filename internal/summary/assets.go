package summary

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// describeAssets words the catalog's changes, as "user_type gains Inspector". Those
// that can break a consumer come first, and moves are only counted.
func (f *facts) describeAssets(assets *catalog.Bundle) (sentences []string, omissions []report.Omission) {
	if assets == nil {
		return nil, nil
	}
	order := []change.Kind{change.Removed, change.Renamed, change.Modified, change.Added, change.Moved}
	sorted := slices.SortedStableFunc(slices.Values(assets.Changes), func(a, b change.Change) int {
		return cmp.Compare(slices.Index(order, a.Kind), slices.Index(order, b.Kind))
	})
	sorted = slices.DeleteFunc(sorted, func(c change.Change) bool {
		return f.isWithheld(c.Path) || f.isWithheld(c.OldPath)
	})
	for i, c := range sorted {
		remaining := len(sorted) - i
		if c.Kind == change.Moved && remaining > 1 {
			sentences = append(sentences, text.Count(remaining, "asset")+" only move to other files")
			break
		}
		sentences = append(sentences, text.Shorten(text.OneLine(c.Masked().Describe()), 300))
	}
	omissions = slices.Clone(assets.Omissions)
	for _, problem := range assets.Problems {
		if !problem.Existing && !f.isWithheld(problem.Path) {
			omissions = append(omissions, report.Omission{
				Subject: problem.Path,
				Reason:  fmt.Sprintf("its assets may be incomplete (line %d: %s)", problem.Line, problem.Message),
			})
		}
	}
	return sentences, omissions
}

// catalogFiles are the files whose changes are told as those of assets.
func catalogFiles(assets *catalog.Bundle) map[string]bool {
	files := map[string]bool{}
	if assets != nil {
		for _, c := range assets.Changes {
			files[c.Path] = true
			files[c.OldPath] = true
		}
	}
	return files
}
