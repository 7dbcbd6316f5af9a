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
	"time"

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
	// Calibration is nil unless init chose rules.
	Calibration *Calibration `json:"calibration"`
	// Offered lists the catalogs that an existing config does not read, and Edited the
	// files that they are added to.
	Offered []AssetType `json:"offered"`
	Edited  []string    `json:"edited"`
	// Written lists the new files, and Kept those that were there already.
	Written []string      `json:"written"`
	Kept    []string      `json:"kept"`
	Audit   *check.Report `json:"audit"`
	// AuditCutShort is true if the audit ran out of time, and left out the rules about code.
	AuditCutShort bool `json:"audit_cut_short"`
	// Steps is what is left for the user to do.
	Steps []string `json:"steps"`

	repo *git.Repo
	// tree is the id of the working tree.
	tree    string
	options Options
	started time.Time
	edits   []project.Edit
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

// DefaultBudget is the time that calibration may take.
const DefaultBudget = 15 * time.Second

// Options shape a proposal.
type Options struct {
	// HasModel is false if judgement rules could not decide. They then only report.
	HasModel bool
	// AddNew adds the catalogs that an existing config does not read.
	AddNew bool
	// Budget is how long after its start init stops replaying history. With none, it replays no commit.
	Budget time.Duration
	// Progress, if it is not nil, is told the number of commits to replay. It returns what to
	// call after each.
	Progress func(commits int) func()
}

// Propose works out a .recount folder for the working tree, keeping whatever
// part of one is there, and audits the repository with it. It asks no model.
func Propose(ctx context.Context, repo *git.Repo, options Options) (*Plan, error) {
	if repo.Bare {
		return nil, fmt.Errorf("%s is a bare repository, with no working tree to write in; clone it", repo.Root)
	}
	folder, err := config.ReadWorktree(repo)
	if err != nil {
		return nil, err
	}
	p := &Plan{Header: report.NewHeader("init"), repo: repo, options: options, started: time.Now()}
	if p.tree, err = repo.WorktreeTree(); err != nil {
		return nil, err
	}
	found, err := discover.Find(ctx, repo, p.tree)
	if err != nil {
		return nil, err
	}
	found.Lists = append(found.Lists, config.List{Name: "events", Assets: "event"})
	isNew := folder.Files[config.RulesFile] == nil
	if folder.Empty() {
		p.Omit(found.Omissions...)
		p.Types = describeTypes(found.Types)
		err = p.addRules(ctx, folder, found)
	} else {
		err = p.extend(ctx, folder, found)
	}
	if err != nil {
		return nil, err
	}
	proj, err := p.open(folder)
	if err != nil {
		return nil, err
	}
	defer proj.Close()
	p.Rules = proj.Catalog.IDs()
	switch {
	case isNew:
		err = p.addFolder(ctx, proj)
	case len(p.Edited) == 0:
		p.Kept = append(p.Kept, config.Dir+"/")
	}
	if err != nil {
		return nil, err
	}
	return p, p.audit(ctx, proj)
}

// open returns the project that a folder would be. It must be closed.
func (p *Plan) open(folder config.Folder) (*project.Project, error) {
	return project.OpenFolder(p.repo, folder, func() (string, error) { return p.tree, nil })
}

func describeTypes(types []discover.Type) []AssetType {
	var described []AssetType
	for _, t := range types {
		described = append(described, describeType(t))
	}
	return described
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

// addRules gives a folder its rules, and the other files if it lacks them.
func (p *Plan) addRules(ctx context.Context, folder config.Folder, found *discover.Result) error {
	c, err := choose(found)
	if err != nil {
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
	choices, err := p.calibrate(ctx, folder, c.choices, nil)
	folder.Files[config.RulesFile] = rulesFile(choices)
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

// Files lists the files that Write would make or add to.
func (p *Plan) Files() []string { return slices.Concat(p.Written, p.Edited) }

// Write writes all of the files, or none.
func (p *Plan) Write(ctx context.Context) error {
	slices.Sort(p.Written)
	slices.Sort(p.Kept)
	return project.Write(ctx, p.repo, p.edits)
}
