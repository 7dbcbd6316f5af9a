package summary

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// tellAssets words the catalog's changes, as "user_type gains Inspector". Those
// that can break a consumer come first, and moves are only counted.
func (f *facts) tellAssets(assets *bundle.Bundle) (told []string, omissions []report.Omission) {
	if assets == nil {
		return nil, nil
	}
	order := []bundle.ChangeKind{bundle.Removed, bundle.Renamed, bundle.Modified, bundle.Added, bundle.Moved}
	changes := slices.SortedStableFunc(slices.Values(assets.Changes), func(a, b bundle.Change) int {
		return cmp.Compare(slices.Index(order, a.Kind), slices.Index(order, b.Kind))
	})
	changes = slices.DeleteFunc(changes, func(c bundle.Change) bool { return f.isWithheld(c.Path) || f.isWithheld(c.OldPath) })
	for i, change := range changes {
		if moves := len(changes) - i; change.Kind == bundle.Moved && moves > 1 {
			told = append(told, text.Count(moves, "asset")+" only move to other files")
			break
		}
		told = append(told, text.Shorten(text.OneLine(change.Masked().Describe()), 300))
	}
	omissions = slices.Clone(assets.Omissions)
	for _, problem := range assets.Problems {
		if !problem.Existing && !f.isWithheld(problem.Path) {
			omissions = append(omissions, report.Omission{
				Subject: problem.Path, Reason: fmt.Sprintf("its assets may be incomplete (line %d: %s)", problem.Line, problem.Message),
			})
		}
	}
	return told, omissions
}

// isWithheld reports whether a file goes by name only because it holds secrets
// or a private reference list.
func (f *facts) isWithheld(path string) bool {
	return secret.IsFile(path) || f.private.Holds(path)
}
