package analysis

import (
	"context"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/measure"
)

// source is a repository while its work is being counted.
type source struct {
	*contrib.Repository
	history *history.History
	// metrics holds those of the files in history.Files, and unmeasured the files whose content git could not read.
	metrics    map[string]measure.Metrics
	unmeasured []string
	// commits is parallel to history.Commits, and files to history.Paths.
	commits []commit
	files   []*file
}

type sources []*source

func (all sources) named(name string) *source {
	return all[slices.IndexFunc(all, func(s *source) bool { return s.Name == name })]
}

// read loads the repository's history and measures its files.
func (s *source) read(ctx context.Context, in contrib.Input) error {
	options := history.Options{Late: in.Window.IsLate, Filter: in.Filter(), Cache: in.Cache}
	var err error
	if s.history, err = history.Read(ctx, s.Git, s.Refs, options); err != nil {
		return err
	}
	if s.metrics, s.unmeasured, err = measure.Files(ctx, s.Git, s.history.Files, in.Cache); err != nil {
		return err
	}
	return s.Git.Failure()
}
