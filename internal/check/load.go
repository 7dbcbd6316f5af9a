package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

// ErrNoRules is a repository that has not been set up.
var ErrNoRules = errors.New("there is no " + config.Dir + "/" + config.RulesFile)

// Rules is what governs one change.
type Rules struct {
	Catalog *rule.Catalog
	// From is a commit's id, or git.HeadWorktree.
	From string
	// Waivers were there before the change, and NewWaivers arrive with it.
	Waivers, NewWaivers []config.Waiver
	// Edits lists the files of .recount/ that the change edits.
	Edits []string
	review
}

// review is what came of reading those edits.
type review struct {
	// broken are the mistakes that they make.
	broken []*config.Error
	// unusable holds, when the change is checked by its own rules, those that it
	// keeps from running.
	unusable map[string]*config.Error
	// edited is the config that they leave, if that is not the one in use.
	edited *config.Config
	// unstaged names the files that were used and differ from the index.
	unstaged []report.Omission
}

// LoadRules reads the rules for a change, from where config.FolderFor says.
func LoadRules(ctx context.Context, repo *git.Repo, span git.Range, from string) (*Rules, error) {
	folder, origin, err := config.FolderFor(repo, span, from)
	if from == "" && err == nil && origin == span.Tip && !hasRules(folder) {
		// A config alone is no gate, so there is none to weaken.
		folder, origin, err = config.FolderFor(repo, git.Range{Head: span.Head, HeadName: span.HeadName}, "")
	}
	if err != nil {
		return nil, err
	}
	if !hasRules(folder) {
		return nil, fmt.Errorf("%w in %s; run `recount init` to make one", ErrNoRules, describeOrigin(origin))
	}
	catalog, waivers, err := loadAll(folder)
	if err != nil {
		if from == "" && origin == span.Tip {
			err = fmt.Errorf("%w\nThese are the rules at %s, which the change is compared with. To check it by its own, pass --rules-from %s",
				err, git.Short(origin), git.Short(span.Head))
		}
		return nil, err
	}
	if catalog.Config, err = catalog.Config.FollowMoves(repo, span); err != nil {
		return nil, err
	}
	rules := &Rules{Catalog: catalog, From: origin, Waivers: waivers}
	// A base that cannot be read has no waivers, and may be what the change mends.
	base, _ := config.ReadTree(repo, span.Base)
	head, err := config.ReadTree(repo, span.Head)
	if rules.noteBroken(err) != nil {
		return nil, err
	}
	rules.Edits = editedFiles(base, head)
	arriving := head
	if span.HeadName == git.HeadIndex && origin == git.HeadWorktree {
		arriving = folder
		for _, file := range editedFiles(head, folder) {
			rules.unstaged = append(rules.unstaged, report.Omission{Subject: file, Reason: "its edits are not staged, yet this check read it from the working tree; stage or stash them"})
		}
	}
	if len(rules.Edits)+len(rules.unstaged) > 0 {
		rules.separateNewWaivers(repo, span, base, arriving)
	}
	if len(rules.Edits) == 0 || err != nil {
		return rules, nil //nolint:nilerr // noteBroken kept it.
	}
	return rules, rules.reviewEdits(ctx, repo, span, folder, base, head)
}

// Apply returns opts with what the rules add to them.
func (r *Rules) Apply(opts Options) Options {
	opts.RulesFrom, opts.RuleEdits, opts.Waivers, opts.NewWaivers, opts.review = r.From, r.Edits, r.Waivers, r.NewWaivers, r.review
	return opts
}

func hasRules(folder config.Folder) bool {
	_, found := folder.Files[config.RulesFile]
	return found
}

func loadAll(folder config.Folder) (*rule.Catalog, []config.Waiver, error) {
	catalog, err := rule.LoadFolder(folder)
	if err == nil && len(catalog.Rules) == 0 && !folder.Open(config.RulesFile).Root.Get("checks").Exists() {
		err = folder.Errorf(config.RulesFile, 1, "there are no rules, so every change would pass; write `checks: []` if that is meant")
	}
	if err == nil {
		err = catalog.RequireScripts()
	}
	waivers, waiversErr := config.LoadWaivers(folder)
	return catalog, waivers, errors.Join(err, waiversErr)
}

func editedFiles(base, head config.Folder) []string {
	var edited []string
	for _, files := range []map[string][]byte{base.Files, head.Files} {
		for name := range files {
			if !bytes.Equal(base.Files[name], head.Files[name]) {
				edited = append(edited, path.Join(config.Dir, name))
			}
		}
	}
	slices.Sort(edited)
	return slices.Compact(edited)
}

// separateNewWaivers sets apart those that only the change has. A later expiry
// makes a waiver new; a reworded reason does not.
func (r *Rules) separateNewWaivers(repo *git.Repo, span git.Range, base, head config.Folder) {
	terms := func(w config.Waiver) config.Waiver {
		w.Line, w.Reason = 0, ""
		return w
	}
	earlier, _ := config.LoadWaivers(base)
	if span.Tip != "" {
		tip, _ := config.ReadTree(repo, span.Tip)
		atTip, _ := config.LoadWaivers(tip)
		earlier = append(earlier, atTip...)
	}
	known, arriving := map[config.Waiver]bool{}, map[config.Waiver]bool{}
	for _, w := range earlier {
		known[terms(w)] = true
	}
	atHead, _ := config.LoadWaivers(head)
	for _, w := range atHead {
		if !known[terms(w)] {
			r.NewWaivers, arriving[terms(w)] = append(r.NewWaivers, w), true
		}
	}
	r.Waivers = slices.DeleteFunc(r.Waivers, func(w config.Waiver) bool { return arriving[terms(w)] })
}

func describeOrigin(origin string) string {
	if origin == git.HeadWorktree || origin == "" {
		return "the working tree"
	}
	return git.Short(origin)
}
