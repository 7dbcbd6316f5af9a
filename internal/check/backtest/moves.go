package backtest

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// CatalogMove is a commit that brought files to where the config looks for them.
type CatalogMove struct {
	Commit string `json:"commit"`
	// From is the glob that the replay reads as well, and To the one that it stands for.
	From string `json:"from"`
	To   string `json:"to"`
}

type rename struct{ from, to string }

// followMoves returns the config with the places that its files were moved from.
// Without them, the commit that moved a folder is blamed for all that is in it.
func (b *Backtest) followMoves() (*config.Config, error) {
	cfg, sources := copyConfig(b.project.Catalog.Config)
	// Newest first, so that a folder that moved twice is followed all the way.
	for _, commit := range slices.Backward(b.commits) {
		var destinations []*asset.Source
		for _, source := range sources {
			if b.touched[commit.ID].mayMoveInto(source) {
				destinations = append(destinations, source)
			}
		}
		if len(destinations) == 0 {
			continue
		}
		m, err := b.readMove(commit)
		if err != nil {
			return nil, err
		}
		for _, source := range destinations {
			for _, move := range m.widen(source) {
				move.Commit = commit.ID
				if !slices.Contains(b.report.Moves, move) {
					b.report.Moves = append(b.report.Moves, move)
					cfg.Globs = append(cfg.Globs, config.Glob{Pattern: move.From})
				}
			}
		}
	}
	return cfg, nil
}

// copyConfig returns a config whose globs can be added to, and all of its sources.
func copyConfig(original *config.Config) (*config.Config, []*asset.Source) {
	cfg := *original
	cfg.Types = slices.Clone(cfg.Types)
	cfg.Globs = slices.Clone(cfg.Globs)
	var sources []*asset.Source
	for i, assetType := range cfg.Types {
		cfg.Types[i].Sources = nil
		for _, shared := range assetType.Sources {
			source := *shared
			source.Files = slices.Clone(source.Files)
			source.Exclude = slices.Clone(source.Exclude)
			cfg.Types[i].Sources = append(cfg.Types[i].Sources, &source)
			sources = append(sources, &source)
		}
	}
	return &cfg, sources
}

// mayMoveInto reports whether a commit adds a file to a source and removes one elsewhere.
func (t touchedPaths) mayMoveInto(source *asset.Source) bool {
	isOutside := func(path string) bool { return !source.Covers(path) }
	return slices.ContainsFunc(t.added, source.Covers) && slices.ContainsFunc(t.removed, isOutside)
}

// move is a commit's renames, with the files before it and at the replay's end.
type move struct {
	renames      []rename
	before, last []git.Entry
}

func (b *Backtest) readMove(commit git.Commit) (m move, err error) {
	repo := b.project.Repo
	changes, err := repo.ChangesWithRenames(commit.Parents[0], commit.ID)
	if err != nil {
		return m, err
	}
	for _, change := range changes {
		if change.Renamed() {
			m.renames = append(m.renames, rename{change.Old.Path, change.New.Path})
		}
	}
	if len(m.renames) == 0 {
		return m, nil
	}
	if m.before, err = repo.Tree(commit.Parents[0]); err != nil {
		return m, err
	}
	m.last, err = repo.Tree(b.report.Head)
	return m, err
}

// widen adds the old place of each glob that matched nothing before the move. A
// file that joins others, as a finished draft does, is new to the catalog.
func (m move) widen(source *asset.Source) []CatalogMove {
	var moves []CatalogMove
	for _, glob := range source.Files {
		if matchesAny(glob, m.before) {
			continue
		}
		for _, r := range m.renames {
			if !doublestar.MatchUnvalidated(glob, r.to) || !source.Covers(r.to) || source.Covers(r.from) {
				continue
			}
			// Prefer the whole old folder, which also had the files that were deleted
			// before the move. If it has since got other files, take this one alone.
			for _, old := range []string{r.oldGlob(glob), discover.EscapeGlob(r.from)} {
				if doublestar.MatchUnvalidated(old, r.from) && !matchesAny(old, m.last) {
					source.Files = append(source.Files, old)
					moves = append(moves, CatalogMove{From: old, To: glob})
					r.addOldExcludes(source)
					break
				}
			}
		}
	}
	return moves
}

func (r rename) addOldExcludes(source *asset.Source) {
	for _, glob := range source.Exclude {
		if old := r.oldGlob(glob); !slices.Contains(source.Exclude, old) {
			source.Exclude = append(source.Exclude, old)
		}
	}
}

// oldGlob puts the old folder in place of the new at the start of a glob.
func (r rename) oldGlob(glob string) string {
	from, to := strings.SplitAfter(r.from, "/"), strings.SplitAfter(r.to, "/")
	from, to = from[:len(from)-1], to[:len(to)-1]
	for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	if rest, found := strings.CutPrefix(glob, discover.EscapeGlob(strings.Join(to, ""))); found {
		return discover.EscapeGlob(strings.Join(from, "")) + rest
	}
	return glob
}

func matchesAny(glob string, files []git.Entry) bool {
	return slices.ContainsFunc(files, func(file git.Entry) bool {
		return doublestar.MatchUnvalidated(glob, file.Path)
	})
}
