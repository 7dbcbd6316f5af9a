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

func (b *Backtest) findCommits(branch string, last int) (err error) {
	repo := b.project.Repo
	if b.report.Branch = branch; branch == "" {
		b.report.Branch, b.report.Head, err = repo.DefaultBranch()
	} else if b.report.Head, err = repo.Resolve(branch); errors.Is(err, git.ErrMissing) {
		return fmt.Errorf("--branch %s: there is no such branch or commit", branch)
	}
	if errors.Is(err, git.ErrMissing) || err == nil && b.report.Head == "" {
		return errors.New("there are no commits to replay yet; `recount check --all` audits the working tree")
	} else if err != nil {
		return err
	}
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

// noteArrival says so when the catalog first appears in a commit that deletes
// other files. If it was rewritten as it moved, that commit is blamed for all
// that came before.
func (b *Backtest) noteArrival(ctx context.Context, idle map[string]bool) error {
	if idle == nil {
		return nil
	}
	holdsAssets := func(commit string) (bool, error) {
		snapshot := b.project.Checker.Reader().At(ctx, commit)
		for _, r := range b.variants[0].catalog.Rules {
			for _, assetType := range r.AssetTypes {
				if set, err := snapshot.Assets(assetType); err != nil || len(set.Assets) > 0 {
					return true, err
				}
			}
		}
		return false, nil
	}
	for i, commit := range b.commits {
		if idle[commit.ID] {
			continue
		}
		if found, err := holdsAssets(commit.ID); err != nil || found && len(commit.Parents) == 0 {
			return err
		} else if !found {
			continue
		}
		if found, err := holdsAssets(commit.Parents[0]); err != nil || found || len(b.touched[commit.ID].removed) == 0 {
			return err
		}
		b.report.Omit(report.Omission{
			Subject: "the history before " + git.Short(commit.ID),
			Reason: fmt.Sprintf("the config finds no assets there (%s of this replay), so that commit counts every asset as added. "+
				"If the catalog was moved, widen its globs to the old place, as in {old,new}/**", text.Count(i, "commit")),
		})
		break
	}
	return nil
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

// idleCommits finds those that touch no file of the config. Where a rule is
// about code, any file may matter.
func (b *Backtest) idleCommits() map[string]bool {
	catalog := b.variants[0].catalog
	for _, r := range catalog.Rules {
		if slices.ContainsFunc(slices.Concat(r.AssetTypes, r.Watch), config.IsBuiltIn) {
			return nil
		}
	}
	cfg := catalog.Config
	if slices.ContainsFunc(cfg.Lists, func(list config.List) bool { return config.IsBuiltIn(list.Assets) }) {
		return nil
	}
	matters := func(path string) bool {
		return slices.ContainsFunc(cfg.Globs, func(glob config.Glob) bool { return doublestar.MatchUnvalidated(glob.Pattern, path) }) ||
			slices.ContainsFunc(cfg.Lists, func(list config.List) bool { return list.File == path })
	}
	idle := map[string]bool{}
	for id, paths := range b.touched {
		idle[id] = !slices.ContainsFunc(slices.Concat(paths.added, paths.removed, paths.modified), matters)
	}
	return idle
}
