package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/rule"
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
	// broken are the mistakes that those edits make.
	broken []*config.Error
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
	rules := &Rules{Catalog: catalog, From: origin, Waivers: waivers}
	// A base that cannot be read has no waivers, and may be what the change mends.
	base, _ := config.ReadTree(repo, span.Base)
	head, err := config.ReadTree(repo, span.Head)
	if rules.noteBroken(err) != nil {
		return nil, err
	}
	rules.Edits = editedFiles(base, head)
	if len(rules.Edits) == 0 {
		return rules, nil
	}
	rules.separateNewWaivers(repo, span, base, head)
	if !maps.EqualFunc(folder.Files, head.Files, bytes.Equal) && hasRules(head) && err == nil {
		// Once merged, these edits would stop every later check.
		edited, _, err := loadAll(head)
		if err == nil {
			reader := bundle.NewReader(repo, edited.Config)
			err = reader.CheckPaths(reader.At(ctx, span.Head), reader.At(ctx, span.Base))
		}
		return rules, rules.noteBroken(err)
	}
	return rules, nil
}

// Apply returns opts with what the rules add to them.
func (r *Rules) Apply(opts Options) Options {
	opts.RulesFrom, opts.RuleEdits, opts.Waivers, opts.NewWaivers, opts.broken = r.From, r.Edits, r.Waivers, r.NewWaivers, r.broken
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

// noteBroken keeps the mistakes in err, and returns err if it is something else.
func (r *Rules) noteBroken(err error) error {
	if _, isMistake := errors.AsType[*config.Error](err); !isMistake {
		return err
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			_ = r.noteBroken(each)
		}
	} else if mistake, ok := errors.AsType[*config.Error](err); ok {
		r.broken = append(r.broken, mistake)
	}
	return nil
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
