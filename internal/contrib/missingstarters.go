package contrib

import (
	"context"
	"errors"
	"slices"

	"example.com/recount/internal/git"
)

// MissingStarters returns those of in.Starter that none of the team's repositories has.
func MissingStarters(ctx context.Context, in Input) ([]string, error) {
	revisions := slices.Clone(in.Starter)
	if len(revisions) == 0 {
		return nil, nil
	}
	in.Starter = nil
	all, _, err := openSources(ctx, in)
	defer all.close()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(revisions, func(revision string) bool {
		return !errors.Is(all.addStarter(revision), git.ErrMissing)
	}), nil
}
