package catalog

import (
	"context"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

// builtInChanges reads the changes to the built-in types among types.
func builtInChanges(
	ctx context.Context, repo *git.Repo, span git.Range, types []string,
) ([]change.Change, []report.Omission, error) {
	if !slices.ContainsFunc(types, config.IsBuiltIn) {
		return nil, nil, nil
	}
	d, err := code.FromRange(ctx, repo, span, code.DepthFor(types))
	if err != nil {
		return nil, nil, err
	}
	return d.Changes(types), d.Omissions, nil
}

// builtInAssets lists the assets of a built-in type, as those that are added to an empty
// tree.
func (s *Snapshot) builtInAssets(assetType string) (*Set, error) {
	repo := s.reader.repo
	everything := git.Range{Base: repo.EmptyTree(), Head: s.treeish}
	changes, omissions, err := builtInChanges(s.ctx, repo, everything, []string{assetType})
	s.omit(omissions...)
	set := &Set{Key: assetType + " at " + s.treeish}
	for _, c := range changes {
		set.Assets = append(set.Assets, c.New)
	}
	return set, err
}
