package contrib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/remote"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// source is an open repository of the team.
type source struct {
	name, dir, url string
	repo           *git.Repo
	refs           *history.Refs
	history        *history.History
	// metrics holds those of the files in history.Files.
	metrics map[string]fileMetrics
	// commits is parallel to history.Commits, and files to history.Paths.
	commits []commit
	files   []*file
	// unmeasured holds those whose content git could not read.
	unmeasured []string
}

// failure says which repository an error is about. A damaged one goes by its
// folder, which may be a clone in the cache that the user has to remove.
func (s *source) failure(err error) error {
	if errors.Is(err, git.ErrDamaged) {
		return fmt.Errorf("%s: %w", s.repo.Root, err)
	}
	return fmt.Errorf("%s: %w", s.name, err)
}

type sources []*source

func (all sources) close() {
	for _, s := range all {
		s.repo.Close()
	}
}

func (all sources) named(name string) *source {
	return all[slices.IndexFunc(all, func(s *source) bool { return s.name == name })]
}

// Opened is a team's repositories with their branches listed. It holds no process, and serves once.
type Opened struct {
	sources   sources
	omissions []report.Omission
}

// openSources opens the repositories and lists their branches. What it returns
// must be closed, even with an error. An empty repository beside others is an omission.
func openSources(ctx context.Context, in Input) (all sources, omissions []report.Omission, err error) {
	if in.Opened != nil && in.Opened.sources != nil {
		all, in.Opened.sources = in.Opened.sources, nil
		return all, in.Opened.omissions, nil
	}
	var empty error
	for _, given := range in.Repos {
		repo, err := openRepository(ctx, given.Dir)
		if err != nil {
			return all, nil, err
		}
		if slices.ContainsFunc(all, func(s *source) bool { return s.repo.GitDir == repo.GitDir }) {
			repo.Close()
			continue
		}
		s := &source{repo: repo, dir: given.Dir, name: sourceName(given, repo, all)}
		if s.refs, err = history.ReadRefs(repo, in.Branches...); err != nil {
			repo.Close()
			if !errors.Is(err, history.ErrEmpty) {
				return all, nil, s.failure(err)
			}
			empty = err
			omissions = append(omissions, report.Omission{Subject: s.name, Reason: "it has no commits yet"})
			continue
		}
		all = append(all, s)
		if s.url, err = pageOf(given, repo); err != nil {
			return all, nil, s.failure(err)
		}
	}
	if len(all) == 0 {
		return nil, nil, cmp.Or(empty, errors.New("the team has no repository"))
	}
	if err := all.checkBranches(in.Branches); err != nil {
		return all, nil, err
	}
	for _, revision := range in.Starter {
		if err := all.addStarter(revision); err != nil {
			return all, nil, err
		}
	}
	return all, omissions, nil
}

// openRepository opens the clone whose top folder is dir. For any other folder,
// git would answer with the repository around it.
func openRepository(ctx context.Context, dir string) (*git.Repo, error) {
	repo, err := git.Open(ctx, dir)
	if errors.Is(err, git.ErrNoRepository) {
		return nil, fmt.Errorf("%s is %w; name the folder of a clone", dir, git.ErrNoRepository)
	}
	if err != nil || IsTop(dir, repo) {
		return repo, err
	}
	repo.Close()
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
		return nil, fmt.Errorf("git cannot read the .git in %s; clone the repository again", dir)
	}
	return nil, fmt.Errorf("%s is a folder inside the repository %s, and contrib reports on whole repositories; "+
		"name the repository, and leave other folders out with --exclude", dir, repo.Root)
}

// IsTop reports whether dir is the repository's top folder.
func IsTop(dir string, repo *git.Repo) bool {
	given, err := os.Stat(dir)
	if err != nil {
		return false
	}
	top, err := os.Stat(repo.Root)
	return err == nil && os.SameFile(given, top)
}

// pageOf returns the web page of a repository, or "" if it has none.
func pageOf(given Source, repo *git.Repo) (string, error) {
	url := given.URL
	if url == "" {
		var err error
		if url, err = repo.OriginURL(); err != nil {
			return "", err
		}
	}
	address, _ := remote.Parse(url) // what cannot be parsed has no page
	return address.WebURL(), nil
}

// checkBranches refuses a delivered branch that none of the repositories has.
func (all sources) checkBranches(names []string) error {
	for _, name := range names {
		if slices.ContainsFunc(all, func(s *source) bool { return s.refs.Delivers(name) }) {
			continue
		}
		return fmt.Errorf("--branch %s: no repository of the team has that branch; "+
			"git branch --all lists those there are", name)
	}
	return nil
}

// addStarter marks starter code in each repository that has the revision.
func (all sources) addStarter(revision string) error {
	var missing error
	found := false
	for _, s := range all {
		id, err := s.repo.Resolve(revision)
		if errors.Is(err, git.ErrMissing) {
			missing = err
			id, err = s.repo.Resolve("origin/" + revision)
		}
		switch {
		case err == nil:
			found = true
			s.refs.Starter = append(s.refs.Starter, id)
		case !errors.Is(err, git.ErrMissing):
			return fmt.Errorf("--starter: %s: %w", s.name, err)
		}
	}
	if !found {
		return fmt.Errorf("--starter: %w", missing)
	}
	return nil
}

func sourceName(given Source, repo *git.Repo, others sources) string {
	folder := filepath.Base(strings.TrimSuffix(repo.Root, string(filepath.Separator)+".git"))
	base := text.OneLine(cmp.Or(given.Name, strings.TrimSuffix(folder, ".git")))
	name := base
	for n := 2; slices.ContainsFunc(others, func(s *source) bool { return s.name == name }); n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}

// read loads the repository's history and measures its files.
func (s *source) read(ctx context.Context, in Input) error {
	options := history.Options{Late: in.Window.late, Filter: in.filter(), Cache: in.Cache}
	var err error
	if s.history, err = history.Read(ctx, s.repo, s.refs, options); err != nil {
		return err
	}
	if err := s.measureFiles(ctx, in.Cache); err != nil {
		return err
	}
	return s.repo.Failure()
}
