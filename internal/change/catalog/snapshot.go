package catalog

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/change"
	"example.com/recount/internal/change/excerpt"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// Snapshot is the assets and reference lists at one revision. It reads each
// when first asked, and is safe for concurrent use.
type Snapshot struct {
	ctx     context.Context
	reader  *Reader
	treeish string
	// since is the base of the change that this is the head of. If it is "", every file
	// counts as added, as every asset does when a rule looks for old findings.
	since string
	// history is the commit from which a broken file's last valid version is
	// sought, or "".
	history string
	// listFallbacks are the commits that may have a list file which this lacks.
	listFallbacks []string
	// removedPaths is removedPathsByID at the head of a change, and otherwise nil.
	removedPaths func() (map[string]string, error)

	files                 func() ([]git.Entry, error)
	sets                  memo[string, *Set]
	sources               memo[string, *excerpt.File]
	lists, lastValidLists memo[string, asset.Value]

	// These serve comparisons.
	paths    func() ([]string, error)
	folders  memo[string, map[string]git.Entry]
	extracts memo[extractKey, *extract]
	computed memo[string, any]

	lock       sync.Mutex
	unreadable map[string]*asset.SyntaxError
	omissions  []report.Omission
	gaps       []historyGap
}

// Set is every asset of one type, in the order of their files.
type Set struct {
	// Key is the same for sets that were read from the same files.
	Key    string
	Assets []*asset.Asset
}

// At returns the snapshot of a commit or tree.
func (r *Reader) At(ctx context.Context, treeish string) *Snapshot {
	s := &Snapshot{ctx: ctx, reader: r, treeish: treeish, unreadable: map[string]*asset.SyntaxError{}}
	s.files = sync.OnceValues(func() ([]git.Entry, error) { return r.listFiles(treeish) })
	s.paths = sync.OnceValues(func() ([]string, error) { return r.listPaths(treeish) })
	return s
}

// Assets returns every asset of a type. Files that do not parse are left to
// Unreadable.
func (s *Snapshot) Assets(assetType string) (*Set, error) {
	return s.sets.get(assetType, func() (*Set, error) {
		if s.reader.config.IsBuiltIn(assetType) {
			return s.builtInAssets(assetType)
		}
		if s.reader.config.Sources(assetType) == nil {
			return nil, errors.New(config.Unknown("asset type", assetType, s.reader.config.TypeNames()))
		}
		files, _, err := s.filesOf(assetType)
		if err != nil {
			return nil, err
		}
		extracts, err := s.extractAll(assetType, files)
		if err != nil {
			return nil, err
		}
		key := []string{assetType}
		if s.reader.spansFiles(assetType) {
			key = append(key, s.treeish)
		}
		for _, found := range extracts {
			key = append(key, found.file.Path, found.file.ID)
		}
		return &Set{Key: cache.Key(key...), Assets: assetsOf(extracts)}, nil
	})
}

// Find returns the asset with this scope and name, or nil. The asset of a
// built-in type is sought only in the given file.
func (s *Snapshot) Find(assetType, scope, name, file string) (*asset.Asset, error) {
	if s.reader.config.IsBuiltIn(assetType) {
		var err error
		if s, err = s.withOnlyFile(file); err != nil {
			return nil, err
		}
	}
	set, err := s.Assets(assetType)
	if err != nil {
		return nil, err
	}
	for _, a := range set.Assets {
		if a.Name == name && a.Scope == scope {
			return a, nil
		}
	}
	return nil, nil
}

// withOnlyFile returns the snapshot without its other files.
func (s *Snapshot) withOnlyFile(file string) (*Snapshot, error) {
	repo := s.reader.repo
	content, err := repo.Blob(s.treeish+":"+file, asset.MaxBytes)
	if errors.Is(err, git.ErrMissing) || errors.Is(err, git.ErrTooLarge) {
		return s.reader.At(s.ctx, repo.EmptyTree()), nil
	}
	if err != nil {
		return nil, err
	}
	tree, err := repo.OverlayTree(repo.EmptyTree(), map[string][]byte{file: content})
	return s.reader.At(s.ctx, tree), err
}

func assetsOf(extracts []*extract) []*asset.Asset {
	var assets []*asset.Asset
	for _, found := range extracts {
		assets = slices.Grow(assets, len(found.assets))
		for i := range found.assets {
			assets = append(assets, &found.assets[i])
		}
	}
	return assets
}

// filesOf returns the files that a type's sources cover, and apart from them
// the symbolic links, which are not followed.
func (s *Snapshot) filesOf(assetType string) (files, links []git.Entry, err error) {
	all, err := s.files()
	sources := s.reader.config.Sources(assetType)
	for _, file := range all {
		if !slices.ContainsFunc(sources, func(source *asset.Source) bool { return source.Covers(file.Path) }) {
			continue
		}
		if file.IsFile() {
			files = append(files, file)
		} else {
			links = append(links, file)
		}
	}
	return files, links, err
}

// HasAssets reads only as many files as it takes to find an asset of the type.
func (s *Snapshot) HasAssets(assetType string) (bool, error) {
	files, _, err := s.filesOf(assetType)
	for _, file := range files {
		if found, err := s.extract(assetType, file); err != nil || len(found.assets) > 0 || found.broken != nil {
			return true, err
		}
	}
	return false, err
}

// extractAll extracts files in parallel. For a file that does not parse it uses the last
// valid version, so that its assets do not seem to have been removed.
func (s *Snapshot) extractAll(assetType string, files []git.Entry) ([]*extract, error) {
	s.reader.parseInBulk(assetType, files)
	extracts := make([]*extract, len(files))
	group, ctx := errgroup.WithContext(s.ctx)
	// One more than the processors keeps git busy while the others parse.
	group.SetLimit(runtime.GOMAXPROCS(0) + 1)
	for i, file := range files {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			found, err := s.extract(assetType, file)
			if err == nil && found.broken != nil {
				s.noteUnreadable(file.Path, found.broken)
				found, err = s.lastValidExtract(assetType, found)
			}
			extracts[i] = found
			return err
		})
	}
	return extracts, group.Wait()
}

func (s *Snapshot) noteUnreadable(path string, reason *asset.SyntaxError) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.unreadable[path] = reason
}

func (s *Snapshot) isUnreadable(path string) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.unreadable[path] != nil
}

// Unreadable lists the files that were needed so far and do not parse.
func (s *Snapshot) Unreadable() []change.Problem {
	s.lock.Lock()
	defer s.lock.Unlock()
	var problems []change.Problem
	for path, reason := range s.unreadable {
		problems = append(problems, change.Problem{
			Kind: change.ParseError, Type: config.FileType, Name: path, Path: path, Line: reason.Line,
			Message: fmt.Sprintf("%s does not parse: %s; fix it or, if it holds no assets, first merge an exclude for it in %s",
				path, reason.Reason, configPath),
		})
	}
	slices.SortFunc(problems, func(a, b change.Problem) int { return strings.Compare(a.Path, b.Path) })
	return problems
}

func (s *Snapshot) omit(omissions ...report.Omission) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.omissions = append(s.omissions, omissions...)
}

// Omissions lists what has been skipped by design so far, possibly with repeats.
func (s *Snapshot) Omissions() []report.Omission {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Clone(s.omissions)
}
