// Package setup is `recount init`: it proposes a first .recount folder for the
// catalogs of a repository, and audits the repository with it.
package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/check/setup/discover"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// Plan is what init proposes, and the audit under it. Nothing is written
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
// part of one is there, and audits the repository with it. Its judgement rules
// only report, since they could not decide without a model.
func Propose(ctx context.Context, repo *git.Repo) (*Plan, error) {
	return propose(ctx, repo, false)
}

// ProposeWithModel is Propose for a user who has set a model, and whose
// judgement rules can therefore block. It does not ask the model.
func ProposeWithModel(ctx context.Context, repo *git.Repo) (*Plan, error) {
	return propose(ctx, repo, true)
}

func propose(ctx context.Context, repo *git.Repo, hasModel bool) (*Plan, error) {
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
	s := &Plan{Header: report.NewHeader("init"), repo: repo}
	found, err := survey(ctx, repo, head, folder)
	if err != nil {
		return nil, err
	}
	s.Omit(found.Omissions...)
	for _, t := range found.Types {
		s.Types = append(s.Types, describeType(t))
	}
	isNew := folder.Files[config.RulesFile] == nil
	if isNew {
		if err := complete(folder, found, hasModel); err != nil {
			return nil, err
		}
	}
	proj, err := project.OpenFolder(repo, folder, tree)
	if err != nil {
		return nil, err
	}
	defer proj.Close()
	if s.Rules = proj.Catalog.IDs(); isNew {
		err = s.addFolder(ctx, proj)
	} else {
		s.Kept = append(s.Kept, config.Dir+"/")
	}
	if err != nil {
		return nil, err
	}
	return s, s.audit(ctx, proj, head)
}

// survey finds the catalogs or, given a config, reads those that it names.
func survey(ctx context.Context, repo *git.Repo, tree string, folder config.Folder) (*discover.Result, error) {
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
	snapshot := bundle.NewReader(repo, cfg).At(ctx, tree)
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
		described.Globs, described.Names = append(described.Globs, source.Files...), append(described.Names, source.Name.String())
	}
	described.Globs, described.Names = slices.Compact(slices.Sorted(slices.Values(described.Globs))), slices.Compact(slices.Sorted(slices.Values(described.Names)))
	if len(t.Assets) > 0 {
		described.Example = t.Assets[0].Name
	}
	return described
}

// complete gives a folder its rules, and the other files if it lacks them.
func complete(folder config.Folder, found *discover.Result, hasModel bool) (err error) {
	c := chooser{available: found.Lists}
	if err := c.choose(found.Types, found.CodeFiles); err != nil {
		return err
	}
	for name, content := range map[string][]byte{config.ConfigFile: configFile(found.Types, c.lists), config.WaiversFile: waiversFile()} {
		if _, exists := folder.Files[name]; !exists {
			folder.Files[name] = content
		}
	}
	folder.Files[config.RulesFile], err = rulesFile(c.choices, hasModel)
	return err
}

// addFolder adds the project's files, with all that is derived from them.
func (s *Plan) addFolder(ctx context.Context, proj *project.Project) error {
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
		// The audit reports a broken file, and the reference waits until it is mended.
		if reference, err := snapshot.Reference(); err == nil {
			files[config.ReferenceFile], files[config.ModelReferenceFile] = reference.Whole, reference.ForModel
		} else {
			s.Omit(report.Omission{Subject: path.Join(config.Dir, config.ReferenceFile), Reason: err.Error()})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		s.Add(path.Join(config.Dir, name), files[name])
	}
	s.Steps = []string{
		"Read " + path.Join(config.Dir, config.RulesFile) + ", and see what it would have blocked: recount rules backtest",
		"Commit " + config.Dir + "/. From then on `recount check` fails only on what a change introduces.",
	}
	return nil
}

// Add adds a file, and reports false if one is there already, which is kept.
func (s *Plan) Add(name string, content []byte) bool {
	_, err := os.Lstat(filepath.Join(s.repo.Root, name))
	outsideCheckout, _ := s.repo.NotCheckedOut(name) // Write asks again, and reports a failure
	if !errors.Is(err, fs.ErrNotExist) || len(outsideCheckout) > 0 {
		s.Kept = append(s.Kept, name)
		return false
	}
	s.Written, s.edits = append(s.Written, name), append(s.edits, project.Edit{Path: name, After: content})
	return true
}

// Write writes all of the new files, or none.
func (s *Plan) Write(ctx context.Context) error {
	slices.Sort(s.Written)
	slices.Sort(s.Kept)
	return project.Write(ctx, s.repo, s.edits)
}

func (s *Plan) audit(ctx context.Context, proj *project.Project, tree string) (err error) {
	options := proj.CheckOptions()
	options.All, options.RulesFrom = true, git.HeadWorktree
	if options.Waivers, err = config.LoadWaivers(proj.Folder); err != nil {
		return err
	}
	s.Audit, err = proj.Checker.Run(ctx, git.Range{Base: tree, Head: tree, HeadName: git.HeadWorktree, Label: "the working tree"}, options)
	return err
}

// Proposal says what was found, for the user to agree to.
func (s *Plan) Proposal() string {
	var out project.Lines
	if len(s.Types) == 0 {
		out.Add("Found no catalog, so the rules are about code: files, symbols and dependencies.")
	} else {
		out.Add("Found %s:", text.Count(len(s.Types), "asset type"))
		rows := [][]string{{"TYPE", "ASSETS", "FILES", "NAMED BY", "SUCH AS", "IN"}}
		for _, t := range s.Types {
			label := t.Name
			if t.Pack != "" {
				label += " (" + t.Pack + ")"
			}
			rows = append(rows, []string{label, text.Number(t.Assets), text.Number(t.Files), strings.Join(t.Names, ", "), text.Shorten(t.Example, 40), text.ListSome(t.Globs, 3)})
		}
		out.Table("  ", rows)
	}
	out.Omissions(s.Omissions)
	out.Add("")
	out.Block("", yamledit.WrapText("", fmt.Sprintf("%s: %s.", text.Count(len(s.Rules), "rule"), cmp.Or(strings.Join(s.Rules, ", "), "none yet"))))
	return out.String()
}

// Outcome says what was written and what the audit found.
func (s *Plan) Outcome() string {
	var out project.Lines
	out.Add("")
	if len(s.Written) > 0 {
		out.Add("Wrote %s.", text.List(folded(s.Written)))
	}
	if len(s.Kept) > 0 {
		out.Add("Left %s as it was: init overwrites nothing.", text.List(s.Kept))
	}
	s.writeAudit(&out)
	if len(s.Steps) > 0 {
		out.Section("Next:")
	}
	for _, step := range s.Steps {
		out.Add("  - %s", step)
	}
	return out.String()
}

// folded names config.Dir in place of the files in it.
func folded(paths []string) []string {
	paths = slices.Clone(paths)
	for i, name := range paths {
		if strings.HasPrefix(name, config.Dir+"/") {
			paths[i] = config.Dir + "/"
		}
	}
	return slices.Compact(paths)
}

// writeAudit gives each rule's count and first finding: an old catalog may have thousands.
func (s *Plan) writeAudit(out *project.Lines) {
	counts := map[string]int{}
	var firsts []check.Finding
	for _, finding := range s.Audit.Findings {
		if finding.Status == check.StatusWaived {
			continue
		}
		if counts[finding.Rule]++; counts[finding.Rule] == 1 {
			firsts = append(firsts, finding)
		}
	}
	total := len(s.Audit.Findings) - s.Audit.Count(check.StatusWaived)
	out.Section("Audit: %s in %s.", text.Count(total, "finding"), text.Count(s.Audit.Stats.Assets, "asset"))
	for _, first := range firsts {
		out.Add("  %s %s: %s, such as", first.Severity, first.Rule, text.Count(counts[first.Rule], "finding"))
		out.Add("    %s:%d: %s", first.Path, first.Line, first.Message)
	}
	seen := map[string]bool{}
	for _, skipped := range s.Audit.NotEvaluated {
		reason, _, _ := strings.Cut(skipped.Reason, "\n")
		if slices.ContainsFunc(s.Audit.Rules, func(info check.RuleInfo) bool { return info.ID == skipped.Rule && info.Handler == rule.AI }) {
			reason = "a judgement rule, which `recount check` runs when a model is set"
		}
		if !seen[skipped.Rule] {
			out.Add("  Not evaluated: %s: %s", skipped.Rule, reason)
		}
		seen[skipped.Rule] = true
	}
	if total > len(firsts) {
		out.Add("`recount check --all` lists them all.")
	}
}

// Text is the report for people.
func (s *Plan) Text() string { return s.Proposal() + s.Outcome() }
