// Package governing finds the rules and waivers that govern a change, and reviews the
// change's own edits to them.
package governing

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
	// WaiverLabel approves NewWaivers; "" is none.
	WaiverLabel string
	// Edits lists the files of .recount/ that the change edits.
	Edits []string
	EditReview
}

// EditReview is what is wrong with a change's edits to .recount/.
type EditReview struct {
	// Broken are the mistakes that the edits make.
	Broken []*config.Error
	// Unusable holds, when the change is checked by its own rules, those that it
	// keeps from running.
	Unusable map[string]*config.Error
	// Edited is the config that the edits leave, if that is not the one in use.
	Edited *config.Config
	// Unstaged names the files that were used and differ from the index.
	Unstaged []report.Omission
}

// Load reads the rules for a change, from where config.FolderFor says. merged is the
// change as it will be merged, which may be span.
func Load(ctx context.Context, repo *git.Repo, span, merged git.Range, from string) (*Rules, error) {
	folder, origin, err := config.FolderFor(repo, span, from)
	if from == "" && err == nil && origin == span.Tip && !hasRules(folder) {
		// A config alone is no gate, so there is none to weaken.
		folder, origin, err = config.FolderFor(repo, git.Range{Head: span.Head, HeadName: span.HeadName}, "")
	}
	if err != nil {
		return nil, err
	}
	if !hasRules(folder) {
		return nil, fmt.Errorf("%w in %s; run `recount init` to make one", ErrNoRules, DescribeOrigin(origin))
	}
	catalog, waivers, err := loadAll(folder)
	if err != nil {
		if from == "" && origin == span.Tip {
			err = fmt.Errorf("%w\nThese are the rules at %s, which the change is compared with. "+
				"To check it by its own, pass --rules-from %s", err, git.Short(origin), git.Short(span.Head))
		}
		return nil, err
	}
	catalog.Config, err = catalog.Config.FollowMoves(repo, span)
	if err != nil {
		return nil, err
	}
	rules := &Rules{Catalog: catalog, From: origin, Waivers: waivers}
	rules.WaiverLabel = config.WaiverLabel(folder)
	if span.Tip != "" && origin != span.Tip {
		// A change must not choose the label that approves it.
		atTip, _ := config.ReadTree(repo, span.Tip)
		rules.WaiverLabel = config.WaiverLabel(atTip)
	}
	// Two sound edits to the target's rules can break them together.
	if origin == span.Tip {
		span = merged
	}
	if err := rules.compareFolders(ctx, repo, span, folder); err != nil {
		return nil, err
	}
	return rules, nil
}

// compareFolders finds and reviews the change's edits to .recount/. inUse is
// the folder that the change is checked by.
func (r *Rules) compareFolders(ctx context.Context, repo *git.Repo, span git.Range, inUse config.Folder) error {
	// A base that cannot be read has no waivers, and may be what the change fixes.
	base, _ := config.ReadTree(repo, span.Base)
	head, headErr := config.ReadTree(repo, span.Head)
	if err := r.noteBroken(headErr); err != nil {
		return err
	}
	r.Edits = editedFiles(base, head)
	arriving := head
	if span.HeadName == git.HeadIndex && r.From == git.HeadWorktree {
		arriving = inUse
		for _, file := range editedFiles(head, inUse) {
			r.Unstaged = append(r.Unstaged, report.Omission{
				Subject: file,
				Reason:  "its edits are not staged, yet this check read it from the working tree; stage or stash them",
			})
		}
	}
	if len(r.Edits)+len(r.Unstaged) > 0 {
		r.separateNewWaivers(repo, span, base, arriving)
	}
	if len(r.Edits) > 0 && headErr == nil {
		return r.reviewEdits(ctx, repo, span, inUse, base, head)
	}
	return nil
}

func hasRules(folder config.Folder) bool {
	_, found := folder.Files[config.RulesFile]
	return found
}

func loadAll(folder config.Folder) (*rule.Catalog, []config.Waiver, error) {
	catalog, err := rule.LoadFolder(folder)
	if err == nil && len(catalog.Rules) == 0 && !folder.Open(config.RulesFile).Root.Get("checks").Exists() {
		err = folder.Errorf(config.RulesFile, 1,
			"there are no rules, so every change would pass; write `checks: []` if that is meant")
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
		w.Line = 0
		w.Reason = ""
		return w
	}
	earlier, _ := config.LoadWaivers(base)
	accepted := span.Tip
	if span.HeadName == git.HeadIndex {
		// A waiver that is committed must not stop every later commit of its branch.
		accepted = span.HeadCommit
	}
	if accepted != "" {
		folder, _ := config.ReadTree(repo, accepted)
		waivers, _ := config.LoadWaivers(folder)
		earlier = append(earlier, waivers...)
	}
	known := map[config.Waiver]bool{}
	for _, w := range earlier {
		known[terms(w)] = true
	}
	arriving := map[config.Waiver]bool{}
	atHead, _ := config.LoadWaivers(head)
	for _, w := range atHead {
		if !known[terms(w)] {
			r.NewWaivers = append(r.NewWaivers, w)
			arriving[terms(w)] = true
		}
	}
	r.Waivers = slices.DeleteFunc(r.Waivers, func(w config.Waiver) bool { return arriving[terms(w)] })
}

// DescribeOrigin words a Rules.From.
func DescribeOrigin(origin string) string {
	if origin == git.HeadWorktree || origin == "" {
		return "the working tree"
	}
	return git.Short(origin)
}
