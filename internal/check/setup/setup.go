// Package setup is `recount init`: it proposes a first .recount folder for the
// catalogs of a repository, and audits the repository with it.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

// Plan is the files that init proposes, and an audit that uses them. Nothing is written
// until Write.
type Plan struct {
	report.Header
	Types []AssetType `json:"types"`
	Rules []string    `json:"rules"`
	// Written lists the new files, and Kept those that were there already.
	Written []string      `json:"written"`
	Kept    []string      `json:"kept"`
	Audit   *check.Report `json:"audit"`
	// Steps is what is left for the user to do.
	Steps []string `json:"steps"`

	repo  *git.Repo
	edits []project.Edit
}

// AssetType is an asset type, and how much of it there is.
type AssetType struct {
	Name string `json:"name"`
	// Pack names the format, if one was recognised.
	Pack   string   `json:"pack"`
	Assets int      `json:"assets"`
	Files  int      `json:"files"`
	Globs  []string `json:"globs"`
	// Names are the templates that identify its assets, and Example is one result.
	Names   []string `json:"names"`
	Example string   `json:"example"`
}

// Propose works out a .recount folder for the working tree, keeping whatever
// part of one is there, and audits the repository with it. It asks no model.
// Unless the user has set one, judgement rules only report, since they could not decide.
func Propose(ctx context.Context, repo *git.Repo, hasModel bool) (*Plan, error) {

	if repo.Bare {
		return nil, fmt.Errorf("%s is a bare repository, with no working tree to write in; clone it", repo.Root)
	}
	folder, err := config.ReadWorktree(repo)
	if err != nil {
		return nil, err
	}
	tree := sync.OnceValues(repo.WorktreeTree)
	head, err := tree()
	if err != nil {
		return nil, err
	}
	p := &Plan{Header: report.NewHeader("init"), repo: repo}
	found, err := findCatalogs(ctx, repo, head, folder)
	if err != nil {
		return nil, err
	}
	p.Omit(found.Omissions...)
	for _, t := range found.Types {
		p.Types = append(p.Types, describeType(t))
	}
	isNew := folder.Files[config.RulesFile] == nil
	if isNew {
		if err := addMissingFiles(folder, found, hasModel); err != nil {
			return nil, err
		}
	}
	proj, err := project.OpenFolder(repo, folder, tree)
	if err != nil {
		return nil, err
	}
	defer proj.Close()
	p.Rules = proj.Catalog.IDs()
	if isNew {
		if err := p.addFolder(ctx, proj); err != nil {
			return nil, err
		}
	} else {
		p.Kept = append(p.Kept, config.Dir+"/")
	}
	return p, p.audit(ctx, proj, head)
}

// findCatalogs discovers the catalogs or, given a config, reads those that it names.
func findCatalogs(ctx context.Context, repo *git.Repo, tree string, folder config.Folder) (*discover.Result, error) {
	if folder.Empty() {
		found, err := discover.Find(ctx, repo, tree)
		if err == nil {
			found.Lists = append(found.Lists, config.List{Name: "events", Assets: "event"})
		}
		return found, err
	}
	cfg, err := config.Load(folder)
	if err != nil {
		return nil, err
	}
	found := &discover.Result{Lists: cfg.Lists}
	snapshot := catalog.NewReader(repo, cfg).At(ctx, tree)
	for _, configured := range cfg.Types {
		set, err := snapshot.Assets(configured.Name)
		if err != nil {
			return nil, err
		}
		t := discover.Type{Name: configured.Name, Sources: configured.Sources}
		for _, a := range set.Assets {
			t.Assets = append(t.Assets, *a)
		}
		found.Types = append(found.Types, t)
	}
	return found, nil
}

func describeType(t discover.Type) AssetType {
	described := AssetType{Name: t.Name, Pack: t.Pack, Assets: len(t.Assets), Files: t.Files()}
	for _, source := range t.Sources {
		described.Globs = append(described.Globs, source.Files...)
		described.Names = append(described.Names, textOf(source.Name))
	}
	described.Globs = slices.Compact(slices.Sorted(slices.Values(described.Globs)))
	described.Names = slices.Compact(slices.Sorted(slices.Values(described.Names)))
	if len(t.Assets) > 0 {
		described.Example = t.Assets[0].Name
	}
	return described
}

// addMissingFiles gives a folder its rules, and the other files if it lacks them.
func addMissingFiles(folder config.Folder, found *discover.Result, hasModel bool) (err error) {
	c := chooser{available: found.Lists}
	if err := c.choose(found.Types, found.CodeFiles); err != nil {
		return err
	}
	defaults := map[string][]byte{
		config.ConfigFile:  configFile(found.Types, c.lists),
		config.WaiversFile: waiversFile(),
	}
	for name, content := range defaults {
		if _, exists := folder.Files[name]; !exists {
			folder.Files[name] = content
		}
	}
	folder.Files[config.RulesFile], err = rulesFile(c.choices, hasModel)
	return err
}

// addFolder adds the project's files, with all that is derived from them.
func (p *Plan) addFolder(ctx context.Context, proj *project.Project) error {
	files := maps.Clone(proj.Folder.Files)
	for name, content := range proj.Catalog.CompileInstructions() {
		files[name] = []byte(content)
	}
	for _, name := range project.SchemaNames() {
		files[path.Join(project.SchemaDir, name+".json")] = project.Schema(name)
	}
	if len(proj.Catalog.Config.Lists) > 0 {
		snapshot, err := proj.Snapshot(ctx)
		if err != nil {
			return err
		}
		// The audit reports a broken file, and the reference waits until it is fixed.
		if reference, err := snapshot.Reference(); err == nil {
			files[config.ReferenceFile] = reference.Whole
			files[config.ModelReferenceFile] = reference.ForModel
		} else {
			p.Omit(report.Omission{Subject: path.Join(config.Dir, config.ReferenceFile), Reason: err.Error()})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		p.Add(path.Join(config.Dir, name), files[name])
	}
	p.Steps = []string{
		"Read " + path.Join(config.Dir, config.RulesFile) + ", " +
			"and see what it would have blocked: recount rules backtest",
		"Commit " + config.Dir + "/. From then on `recount check` fails only on what a change introduces.",
	}
	return nil
}

// Add adds a file, and reports false if one is there already, which is kept.
func (p *Plan) Add(name string, content []byte) bool {
	_, err := os.Lstat(filepath.Join(p.repo.Root, name))
	outsideCheckout, _ := p.repo.NotCheckedOut(name) // Write asks again, and reports a failure
	if !errors.Is(err, fs.ErrNotExist) || len(outsideCheckout) > 0 {
		p.Kept = append(p.Kept, name)
		return false
	}
	p.Written = append(p.Written, name)
	p.edits = append(p.edits, project.Edit{Path: name, After: content})
	return true
}

// Write writes all of the new files, or none.
func (p *Plan) Write(ctx context.Context) error {
	slices.Sort(p.Written)
	slices.Sort(p.Kept)
	return project.Write(ctx, p.repo, p.edits)
}

func (p *Plan) audit(ctx context.Context, proj *project.Project, tree string) (err error) {
	options := proj.CheckOptions()
	options.All = true
	options.RulesFrom = git.HeadWorktree
	if options.Waivers, err = config.LoadWaivers(proj.Folder); err != nil {
		return err
	}
	span := git.Range{Base: tree, Head: tree, HeadName: git.HeadWorktree, Label: "the working tree"}
	p.Audit, err = proj.Checker.Run(ctx, span, options)
	return err
}
