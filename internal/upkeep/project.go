package upkeep

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
)

// Project is the rules in a repository's working tree. It must be closed.
type Project struct {
	Catalog *rule.Catalog
	// Model and Cache may be nil.
	Model *llm.Client
	Cache *cache.Store
	// Today is the date that scripts see, as YYYY-MM-DD.
	Today string
	// Progress is told of slow steps, possibly from several goroutines.
	Progress func(step string)

	repo   *git.Repo
	folder config.Folder
	// tree is the working tree, written when first needed.
	tree    func() (string, error)
	checker *check.Checker
	// checking guards checker, which rules share while they are compiled.
	checking sync.Mutex
}

// Open reads the .recount folder of the working tree.
func Open(repo *git.Repo) (*Project, error) {
	if repo.Bare {
		return nil, fmt.Errorf("%s is a bare repository, and rules are kept in a working tree; clone it", repo.Root)
	}
	folder, err := config.ReadWorktree(repo)
	if err != nil {
		return nil, err
	}
	if folder.Empty() {
		return nil, fmt.Errorf("%s has no %s/%s; run `recount init`", repo.Root, config.Dir, config.RulesFile)
	}
	return openFolder(repo, folder, sync.OnceValues(repo.WorktreeTree))
}

func openFolder(repo *git.Repo, folder config.Folder, tree func() (string, error)) (*Project, error) {
	catalog, err := rule.LoadFolder(folder)
	if err != nil {
		return nil, err
	}
	return &Project{
		Catalog: catalog, Today: time.Now().UTC().Format(time.DateOnly), Progress: func(string) {},
		repo: repo, folder: folder, tree: tree, checker: check.New(repo, catalog),
	}, nil
}

// with returns the project as it would be with another folder.
func (p *Project) with(folder config.Folder) (*Project, error) {
	other, err := openFolder(p.repo, folder, p.tree)
	if err == nil {
		other.Model, other.Cache, other.Today, other.Progress = p.Model, p.Cache, p.Today, p.Progress
	}
	return other, err
}

// Close stops the process that runs scripts.
func (p *Project) Close() { p.checker.Close() }

// Write makes the edits, or none of them.
func (p *Project) Write(ctx context.Context, edits []Edit) error {
	return Write(ctx, p.repo, edits)
}

func (p *Project) options() check.Options {
	return check.Options{Model: p.Model, NoModel: p.Model == nil, Cache: p.Cache, Today: p.Today}
}

func copyOf(folder config.Folder) config.Folder {
	folder.Files = maps.Clone(folder.Files)
	return folder
}

// NoModelError is work that needs a model when none is set.
type NoModelError struct {
	// Work is what needs the model, and Instead the way without one.
	Work, Instead string
}

func (e *NoModelError) Error() string {
	return fmt.Sprintf("%s needs a model: set LLM_PROVIDER and LLM_MODEL. Without one, %s", e.Work, e.Instead)
}
