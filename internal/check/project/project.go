// Package project is the .recount folder of a working tree as something to
// edit: it opens the rules, changes copies of the files, and writes the changes
// all together or not at all.
package project

import (
	"context"
	"fmt"
	"sync"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/source/asset"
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

	Repo   *git.Repo
	Folder config.Folder
	// Tree returns the id of the working tree, which it stores in git on first use.
	Tree func() (string, error)
	// Checker runs the rules. It is not safe for concurrent use.
	Checker *check.Checker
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
	return OpenFolder(repo, folder, sync.OnceValues(repo.WorktreeTree))
}

// OpenFolder opens a folder that need not be on disk. tree becomes Project.Tree.
func OpenFolder(repo *git.Repo, folder config.Folder, tree func() (string, error)) (*Project, error) {
	catalog, err := rule.LoadFolder(folder)
	if err != nil {
		return nil, err
	}
	return &Project{
		Catalog:  catalog,
		Today:    time.Now().UTC().Format(time.DateOnly),
		Progress: func(string) {},
		Repo:     repo,
		Folder:   folder,
		Tree:     tree,
		Checker:  check.New(repo, catalog),
	}, nil
}

// With returns the project as it would be with another folder. It must be closed too.
func (p *Project) With(folder config.Folder) (*Project, error) {
	other, err := OpenFolder(p.Repo, folder, p.Tree)
	if err != nil {
		return nil, err
	}
	other.Model = p.Model
	other.Cache = p.Cache
	other.Today = p.Today
	other.Progress = p.Progress
	return other, nil
}

// Close stops the process that runs scripts.
func (p *Project) Close() { p.Checker.Close() }

// Write makes the edits, or none of them.
func (p *Project) Write(ctx context.Context, edits []Edit) error {
	return Write(ctx, p.Repo, edits)
}

// CheckOptions returns the options with which Checker runs the project's rules.
func (p *Project) CheckOptions() check.Options {
	return check.Options{Model: p.Model, NoModel: p.Model == nil, Cache: p.Cache, Today: p.Today}
}

// NoModelError is work that needs a model when none is set.
type NoModelError struct {
	// Work is what needs the model, and Instead the way without one.
	Work, Instead string
}

func (e *NoModelError) Error() string {
	return fmt.Sprintf("%s needs a model: set LLM_PROVIDER and LLM_MODEL. Without one, %s", e.Work, e.Instead)
}

// Snapshot reads the assets and lists of the working tree.
func (p *Project) Snapshot(ctx context.Context) (*catalog.Snapshot, error) {
	tree, err := p.Tree()
	if err != nil {
		return nil, err
	}
	return p.Checker.Reader().At(ctx, tree), nil
}

// Assets returns the working tree's assets of one type.
func (p *Project) Assets(ctx context.Context, assetType string) ([]*asset.Asset, error) {
	snapshot, err := p.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	set, err := snapshot.Assets(assetType)
	if err != nil {
		return nil, err
	}
	return set.Assets, nil
}
