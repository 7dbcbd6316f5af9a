package backtest

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// thread follows the findings that one commit drew from one rule on one asset.
type thread struct {
	rule *rule.Rule
	// original is the change that drew them, and current the asset as it is
	// now, or nil.
	original bundle.Change
	current  *asset.Asset
	findings []*PastFinding
	// total counts all that the rule had on the asset then, old findings too.
	total int
}

// follower holds the threads that still have an open finding.
type follower struct {
	open []*thread
}

type assetKey struct{ assetType, scope, name string }

func keyOf(assetType string, a *asset.Asset) assetKey { return assetKey{assetType, a.Scope, a.Name} }

// follow starts threads for a commit's new findings, which are among all.
func (f *follower) follow(catalog *rule.Catalog, findings []*PastFinding, all []check.Finding) {
	type subject struct {
		rule string
		assetKey
	}
	subjectOf := func(finding check.Finding) subject {
		return subject{finding.Rule, assetKey{finding.AssetType, finding.Scope, finding.Asset}}
	}
	threads := map[subject]*thread{}
	for _, finding := range findings {
		// A file's definition is the size of one change, which no later one mends.
		if finding.Change() == nil || finding.AssetType == config.FileType {
			continue
		}
		t := threads[subjectOf(finding.Finding)]
		if t == nil {
			t = &thread{rule: catalog.Find(finding.Rule), original: *finding.Change(), current: finding.Change().New}
			// An asset that was reopened by a watch is seen as added.
			if t.original.Old == t.original.New || !t.rule.Applies(&t.original) {
				t.original = bundle.NewChange(t.original.Type, nil, t.current)
			}
			threads[subjectOf(finding.Finding)], f.open = t, append(f.open, t)
		}
		finding.Outcome, t.findings = StillOpen, append(t.findings, finding)
	}
	for _, finding := range all {
		if t := threads[subjectOf(finding)]; t != nil {
			t.total++
		}
	}
}

func (f *follower) types() []string {
	var types []string
	for _, t := range f.open {
		if !slices.Contains(types, t.original.Type) {
			types = append(types, t.original.Type)
		}
	}
	return types
}

// advance takes the threads through a commit, and returns those whose asset changed.
func (f *follower) advance(changes []bundle.Change) []*thread {
	next := make(map[assetKey]*asset.Asset, len(changes))
	for _, change := range changes {
		if change.Old != nil {
			next[keyOf(change.Type, change.Old)] = change.New
		} else {
			next[keyOf(change.Type, change.New)] = change.New
		}
	}
	var touched []*thread
	for _, t := range f.open {
		last := t.current
		if last == nil {
			last = t.original.Old
		}
		if current, changed := next[keyOf(t.original.Type, last)]; changed {
			t.current, touched = current, append(touched, t)
		}
	}
	return touched
}

func (f *follower) forgetSettled() {
	f.open = slices.DeleteFunc(f.open, func(t *thread) bool { return len(t.findings) == 0 })
}

// settle gives an outcome to the findings that no longer stand.
func (t *thread) settle(outcome Outcome, commit string, stands func(check.Finding) bool) {
	t.findings = slices.DeleteFunc(t.findings, func(finding *PastFinding) bool {
		if stands(finding.Finding) {
			return false
		}
		finding.Outcome, finding.SettledIn = outcome, commit
		return true
	})
}

// redone is the original change, had it left the asset as it is now. That tests
// a rule about a change, such as a narrowed enum, as well as one about an asset.
func (t *thread) redone() bundle.Change {
	change := bundle.NewChange(t.original.Type, t.original.Old, t.current)
	if t.original.Kind == bundle.Modified {
		change.Kind = bundle.Modified
	}
	return change
}

// revisit is a look at open findings, at a later commit.
type revisit struct {
	ctx     context.Context
	checker *check.Checker
	head    *bundle.Snapshot
	today   string
}

func (r revisit) look(threads []*thread, commit string) error {
	byRule := map[*rule.Rule][]*thread{}
	for _, t := range threads {
		switch {
		case len(t.findings) == 0:
		case t.current == nil && t.original.New != nil:
			t.settle(AssetRemoved, commit, func(check.Finding) bool { return false })
		case t.rule.Handler == rule.AI:
			t.settle(Fixed, commit, t.stillJudged)
		default:
			byRule[t.rule] = append(byRule[t.rule], t)
		}
	}
	for each, threads := range byRule {
		if err := r.rerun(each, threads, commit); err != nil {
			return err
		}
	}
	return nil
}

// stillJudged goes by the text that the model quoted, so that following a
// judgement rule's finding costs no tokens.
func (t *thread) stillJudged(finding check.Finding) bool {
	if t.current == nil || t.original.New == nil {
		return t.current == nil
	}
	quotes := func(a *asset.Asset) bool {
		found := strings.Contains(a.Definition.Canonical(), finding.Quote) || strings.Contains(a.Name, finding.Quote)
		a.Definition.Leaves(func(_ string, leaf asset.Value) {
			found = found || strings.Contains(strings.Join(strings.Fields(leaf.Text()), " "), finding.Quote)
		})
		return found
	}
	return t.current.Name == t.original.Name && (quotes(t.current) || !quotes(t.original.New))
}

func (r revisit) rerun(each *rule.Rule, threads []*thread, commit string) error {
	changes := make([]bundle.Change, len(threads))
	for i, t := range threads {
		changes[i] = t.redone()
	}
	findings, failures, err := r.checker.Rehearse(r.ctx, each, check.Rehearsal{Changes: changes, Head: r.head, Today: r.today})
	// A script that fails has not cleared anything.
	if _, noList := errors.AsType[*bundle.ListError](err); noList || err == nil && len(failures) > 0 {
		return nil
	} else if err != nil {
		return err
	}
	remaining := map[*bundle.Change][]check.Finding{}
	for _, finding := range findings {
		remaining[finding.Change()] = append(remaining[finding.Change()], finding)
	}
	for i, t := range threads {
		// A finding that was only reworded, as when a count in it changed, stands.
		if now := remaining[&changes[i]]; len(now) < t.total {
			t.settle(Fixed, commit, func(finding check.Finding) bool { return slices.ContainsFunc(now, finding.Repeats) })
			t.total = len(now)
		}
	}
	return nil
}
