package backtest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// findHead resolves the tip of the replay: a revision, or "" for the default branch.
func (b *Backtest) findHead(branch string) (err error) {
	repo := b.project.Repo
	if branch == "" {
		b.report.Branch, b.report.Head, err = repo.DefaultBranch()
	} else {
		b.report.Branch = branch
		b.report.Head, err = repo.Resolve(branch)
	}
	missing := errors.Is(err, git.ErrMissing)
	switch {
	case missing && branch != "":
		return fmt.Errorf("--branch %s: there is no such branch or commit", branch)
	case missing, err == nil && b.report.Head == "":
		return errors.New("there are no commits to replay yet; `recount check --all` audits the working tree")
	}
	return err
}

// findCommits reads the last commits of a branch, following first parents.
func (b *Backtest) findCommits(branch string, last int) error {
	if err := b.findHead(branch); err != nil {
		return err
	}
	repo := b.project.Repo
	ids, err := repo.FirstParents(git.FirstParentQuery{From: b.report.Head, Limit: last})
	if err != nil {
		return err
	}
	for _, id := range slices.Backward(ids) {
		commit, err := repo.Commit(id)
		if err != nil {
			return err
		}
		if repo.Shallow && len(b.commits) == 0 && len(commit.Parents) > 0 {
			if _, err := repo.Resolve(commit.Parents[0]); err != nil {
				b.report.Fail("commit "+git.Short(id)+" and those before it", "the clone is shallow; "+git.Unshallow)
				continue
			}
		}
		b.commits = append(b.commits, commit)
	}
	return nil
}

// noteUntrackedMove adds a note if the catalog first appears in a commit that
// deletes other files. It may have been rewritten as it moved, so that git sees
// no rename, and then that commit gets the findings of all the earlier ones.
func (b *Backtest) noteUntrackedMove(ctx context.Context, irrelevant map[string]bool) error {
	if irrelevant == nil {
		return nil
	}
	for i, commit := range b.commits {
		if irrelevant[commit.ID] {
			continue
		}
		found, err := b.hasAssets(ctx, commit.ID)
		if err != nil {
			return err
		}
		if !found {
			continue
		}
		if len(commit.Parents) == 0 {
			return nil
		}
		foundBefore, err := b.hasAssets(ctx, commit.Parents[0])
		if err != nil || foundBefore || len(b.touched[commit.ID].removed) == 0 {
			return err
		}
		b.report.Omit(report.Omission{
			Subject: "the history before " + git.Short(commit.ID),
			Reason: "the config finds no assets there (" + text.Count(i, "commit") + " of this replay), " +
				"so that commit counts every asset as added. " +
				"If the catalog was moved, widen its globs to the old place, as in {old,new}/**",
		})
		return nil
	}
	return nil
}

// hasAssets reports whether a commit has any asset of a type that the rules cover.
func (b *Backtest) hasAssets(ctx context.Context, commit string) (bool, error) {
	snapshot := b.project.Checker.Reader().At(ctx, commit)
	for _, r := range b.variants[0].catalog.Rules {
		for _, assetType := range r.AssetTypes {
			set, err := snapshot.Assets(assetType)
			if err != nil {
				return false, err
			}
			if len(set.Assets) > 0 {
				return true, nil
			}
		}
	}
	return false, nil
}

// touchedPaths are the files that a commit changed.
type touchedPaths struct{ added, removed, modified []string }

// readTouched lists, with one git process, the paths of each commit that has a parent.
func (b *Backtest) readTouched() error {
	changes, err := b.project.Repo.CommitChanges(b.commits)
	b.touched = map[string]touchedPaths{}
	for id, files := range changes {
		var paths touchedPaths
		for _, file := range files {
			switch {
			case file.Old.Path == "":
				paths.added = append(paths.added, file.New.Path)
			case file.New.Path == "":
				paths.removed = append(paths.removed, file.Old.Path)
			default:
				paths.modified = append(paths.modified, file.New.Path)
			}
		}
		b.touched[id] = paths
	}
	return err
}

// irrelevantCommits finds those that touch no file named in the config. It is
// nil if a rule or a list is about code, since any file may matter then.
func (b *Backtest) irrelevantCommits() map[string]bool {
	catalog := b.variants[0].catalog
	for _, r := range catalog.Rules {
		if slices.ContainsFunc(slices.Concat(r.AssetTypes, r.Watch), catalog.Config.IsBuiltIn) {
			return nil
		}
	}
	cfg := catalog.Config
	if slices.ContainsFunc(cfg.Lists, func(list config.List) bool { return cfg.IsBuiltIn(list.Assets) }) {
		return nil
	}
	matters := func(path string) bool {
		matches := func(glob config.Glob) bool { return doublestar.MatchUnvalidated(glob.Pattern, path) }
		isList := func(list config.List) bool { return list.File == path }
		return slices.ContainsFunc(cfg.Globs, matches) || slices.ContainsFunc(cfg.Lists, isList)
	}
	irrelevant := map[string]bool{}
	for id, paths := range b.touched {
		irrelevant[id] = !slices.ContainsFunc(slices.Concat(paths.added, paths.removed, paths.modified), matters)
	}
	return irrelevant
}
