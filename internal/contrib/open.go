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

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/remote"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// Repository is an open repository of the team.
type Repository struct {
	// Name is unique in the team, and URL is its web page or empty.
	Name, Dir, URL string
	Git            *git.Repo
	Refs           *graph.Refs
}

// Failure says which repository an error is about. A damaged one goes by its
// folder, which may be a clone in the cache that the user has to remove.
func (r *Repository) Failure(err error) error {
	if errors.Is(err, git.ErrDamaged) {
		return fmt.Errorf("%s: %w", r.Git.Root, err)
	}
	return fmt.Errorf("%s: %w", r.Name, err)
}

// Repositories holds all those of a team.
type Repositories []*Repository

// Close ends their processes.
func (all Repositories) Close() {
	for _, r := range all {
		r.Git.Close()
	}
}

// Opened is a team's repositories with their branches listed. It holds no process, and serves once.
type Opened struct {
	Repositories Repositories
	Omissions    []report.Omission
}

// Open opens the repositories and lists their branches. An empty repository beside others is an omission.
func (in Input) Open(ctx context.Context) (Repositories, []report.Omission, error) {
	if in.Opened != nil && in.Opened.Repositories != nil {
		all := in.Opened.Repositories
		in.Opened.Repositories = nil
		return all, in.Opened.Omissions, nil
	}
	all, omissions, err := in.openAll(ctx)
	if err != nil {
		all.Close()
		return nil, nil, err
	}
	return all, omissions, nil
}

// openAll returns, with an error too, those that it has opened.
func (in Input) openAll(ctx context.Context) (all Repositories, omissions []report.Omission, err error) {
	var empty error
	for _, given := range in.Repos {
		repo, err := openRepository(ctx, given.Dir)
		if err != nil {
			return all, nil, err
		}
		if slices.ContainsFunc(all, func(r *Repository) bool { return r.Git.GitDir == repo.GitDir }) {
			repo.Close()
			continue
		}
		r := &Repository{Git: repo, Dir: given.Dir, Name: nameOf(given, repo, all)}
		if r.Refs, err = graph.ReadRefs(repo, in.Branches...); err != nil {
			repo.Close()
			if !errors.Is(err, graph.ErrEmpty) {
				return all, nil, r.Failure(err)
			}
			empty = err
			omissions = append(omissions, report.Omission{Subject: r.Name, Reason: "it has no commits yet"})
			continue
		}
		all = append(all, r)
		if r.URL, err = pageOf(given, repo); err != nil {
			return all, nil, r.Failure(err)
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
func (all Repositories) checkBranches(names []string) error {
	for _, name := range names {
		if slices.ContainsFunc(all, func(r *Repository) bool { return r.Refs.Delivers(name) }) {
			continue
		}
		return fmt.Errorf("--branch %s: no repository of the team has that branch; "+
			"git branch --all lists those there are", name)
	}
	return nil
}

// addStarter marks starter code in each repository that has the revision.
func (all Repositories) addStarter(revision string) error {
	var missing error
	found := false
	for _, r := range all {
		id, err := r.Git.Resolve(revision)
		if errors.Is(err, git.ErrMissing) {
			missing = err
			id, err = r.Git.Resolve("origin/" + revision)
		}
		switch {
		case err == nil:
			found = true
			r.Refs.Starter = append(r.Refs.Starter, id)
		case !errors.Is(err, git.ErrMissing):
			return fmt.Errorf("--starter: %s: %w", r.Name, err)
		}
	}
	if !found {
		return fmt.Errorf("--starter: %w", missing)
	}
	return nil
}

func nameOf(given Source, repo *git.Repo, others Repositories) string {
	folder := filepath.Base(strings.TrimSuffix(repo.Root, string(filepath.Separator)+".git"))
	base := text.OneLine(cmp.Or(given.Name, strings.TrimSuffix(folder, ".git")))
	name := base
	for n := 2; slices.ContainsFunc(others, func(r *Repository) bool { return r.Name == name }); n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}

// MissingStarters returns those of in.Starter that none of the team's repositories has.
func MissingStarters(ctx context.Context, in Input) ([]string, error) {
	revisions := slices.Clone(in.Starter)
	if len(revisions) == 0 {
		return nil, nil
	}
	in.Starter = nil
	all, _, err := in.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer all.Close()
	return slices.DeleteFunc(revisions, func(revision string) bool {
		return !errors.Is(all.addStarter(revision), git.ErrMissing)
	}), nil
}
