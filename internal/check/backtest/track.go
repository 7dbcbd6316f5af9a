package backtest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// findingGroup is the open findings of one rule on one asset, all from one commit.
type findingGroup struct {
	rule *rule.Rule
	// original is the change that caused the findings.
	original change.Change
	// current is the asset at the commit being replayed, or nil if it is removed.
	current  *asset.Asset
	findings []*PastFinding
	// total counts all of the rule's findings on the asset, older ones included.
	total int
}

// tracker holds the groups that still have an open finding.
type tracker struct {
	open []*findingGroup
}

type assetKey struct{ assetType, scope, name string }

func keyOf(assetType string, a *asset.Asset) assetKey { return assetKey{assetType, a.Scope, a.Name} }

// track starts groups for a commit's new findings. all has its older ones too.
func (t *tracker) track(catalog *rule.Catalog, findings []*PastFinding, all []check.Finding) {
	groups := map[groupKey]*findingGroup{}
	for _, finding := range findings {
		// A finding on a file or the changeset is about one change, which no later one fixes.
		if finding.Change() == nil || finding.AssetType == config.FileType || finding.Change().IsChangeset() {
			continue
		}
		key := groupKeyOf(finding.Finding)
		group := groups[key]
		if group == nil {
			group = newGroup(catalog.Find(finding.Rule), *finding.Change())
			groups[key] = group
			t.open = append(t.open, group)
		}
		finding.Outcome = StillOpen
		group.findings = append(group.findings, finding)
	}
	for _, finding := range all {
		if group := groups[groupKeyOf(finding)]; group != nil {
			group.total++
		}
	}
}

type groupKey struct {
	rule string
	assetKey
}

func groupKeyOf(finding check.Finding) groupKey {
	return groupKey{finding.Rule, assetKey{finding.AssetType, finding.Scope, finding.Asset}}
}

func newGroup(r *rule.Rule, cause change.Change) *findingGroup {
	// An asset that was checked only because the rule watches something else counts as added.
	if cause.Old == cause.New || !r.Applies(&cause) {
		cause = change.New(cause.Type, nil, cause.New)
	}
	return &findingGroup{rule: r, original: cause, current: cause.New}
}

// types lists the asset types that have open findings.
func (t *tracker) types() []string {
	var types []string
	for _, group := range t.open {
		if !slices.Contains(types, group.original.Type) {
			types = append(types, group.original.Type)
		}
	}
	return types
}

// advance takes the groups through a commit, and returns those whose asset changed.
func (t *tracker) advance(changes []change.Change) []*findingGroup {
	next := make(map[assetKey]*asset.Asset, len(changes))
	for _, c := range changes {
		if c.Old != nil {
			next[keyOf(c.Type, c.Old)] = c.New
		} else {
			next[keyOf(c.Type, c.New)] = c.New
		}
	}
	var touched []*findingGroup
	for _, group := range t.open {
		last := group.current
		if last == nil {
			last = group.original.Old
		}
		if current, changed := next[keyOf(group.original.Type, last)]; changed {
			group.current = current
			touched = append(touched, group)
		}
	}
	return touched
}

func (t *tracker) dropResolved() {
	t.open = slices.DeleteFunc(t.open, func(group *findingGroup) bool { return len(group.findings) == 0 })
}

// resolve gives an outcome to the findings for which remains is false, and drops them.
func (group *findingGroup) resolve(outcome Outcome, commit string, remains func(check.Finding) bool) {
	group.findings = slices.DeleteFunc(group.findings, func(finding *PastFinding) bool {
		if remains(finding.Finding) {
			return false
		}
		finding.Outcome = outcome
		finding.SettledIn = commit
		return true
	})
}

// cumulativeChange goes from the asset before the original change to the current
// one. That retests a rule about a change, such as a narrowed enum, as well as
// a rule about an asset.
func (group *findingGroup) cumulativeChange() change.Change {
	c := change.New(group.original.Type, group.original.Old, group.current)
	c.Base = group.original.Base
	if group.original.Kind == change.Modified {
		c.Kind = change.Modified
	}
	return c
}

// rechecker tests whether open findings remain at a later commit.
type rechecker struct {
	checker *check.Checker
	// head is the catalog at the commit headID.
	head   *catalog.Snapshot
	headID string
	today  string
}

// recheck resolves the findings that are gone, and credits commit, which may be "".
func (r rechecker) recheck(ctx context.Context, groups []*findingGroup, commit string) error {
	byRule := map[*rule.Rule][]*findingGroup{}
	for _, group := range groups {
		switch {
		case len(group.findings) == 0:
		case group.current == nil && group.original.New != nil:
			group.resolve(AssetRemoved, commit, func(check.Finding) bool { return false })
		case group.rule.Code:
			// The quote is from a diff, so the asset's fields cannot show that it is gone.
		case group.rule.Handler == rule.AI:
			group.resolve(Fixed, commit, group.quoteRemains)
		default:
			byRule[group.rule] = append(byRule[group.rule], group)
		}
	}
	for scripted, groups := range byRule {
		if err := r.rerun(ctx, scripted, groups, commit); err != nil {
			return err
		}
	}
	return nil
}

// quoteRemains goes by the text that the model quoted, so that tracking a
// judgement rule's finding costs no tokens.
func (group *findingGroup) quoteRemains(finding check.Finding) bool {
	if group.current == nil || group.original.New == nil {
		return group.current == nil
	}
	if group.current.Name != group.original.Name {
		return false
	}
	return containsQuote(group.current, finding.Quote) || !containsQuote(group.original.New, finding.Quote)
}

func containsQuote(a *asset.Asset, quote string) bool {
	found := strings.Contains(a.Definition.Canonical(), quote) || strings.Contains(a.Name, quote)
	a.Definition.Leaves(func(_ string, leaf asset.Value) {
		oneLine := strings.Join(strings.Fields(leaf.Text()), " ")
		found = found || strings.Contains(oneLine, quote)
	})
	return found
}

// cumulativeChanges returns each group's. For a script that reads differences, the type's
// comparison runs again from the original base: two definitions alone do not show them.
func (r rechecker) cumulativeChanges(
	ctx context.Context, scripted *rule.Rule, groups []*findingGroup,
) ([]change.Change, error) {
	type comparison struct{ base, assetType string }
	compared := map[comparison]map[assetKey][]change.Difference{}
	changes := make([]change.Change, len(groups))
	for i, group := range groups {
		c := group.cumulativeChange()
		if group.original.Compared && strings.Contains(scripted.Script, ".differences") {
			key := comparison{c.Base, c.Type}
			if compared[key] == nil {
				differences, err := r.differencesSince(ctx, c.Base, c.Type)
				if err != nil {
					return nil, err
				}
				compared[key] = differences
			}
			c.Compared = true
			c.Differences = compared[key][keyOf(c.Type, cmp.Or(c.New, c.Old))]
		}
		changes[i] = c
	}
	return changes, nil
}

func (r rechecker) differencesSince(
	ctx context.Context, base, assetType string,
) (map[assetKey][]change.Difference, error) {
	span := git.Range{Base: base, Head: r.headID, HeadCommit: r.headID}
	bundle, err := r.checker.Reader().Compare(ctx, span, []string{assetType})
	if err != nil {
		return nil, err
	}
	differences := map[assetKey][]change.Difference{}
	for _, c := range bundle.Changes {
		differences[keyOf(c.Type, cmp.Or(c.New, c.Old))] = c.Differences
	}
	return differences, nil
}

// rerun runs a rule's script on its groups' assets.
func (r rechecker) rerun(ctx context.Context, scripted *rule.Rule, groups []*findingGroup, commit string) error {
	changes, err := r.cumulativeChanges(ctx, scripted, groups)
	if err != nil {
		return err
	}
	input := check.ScriptInput{Changes: changes, Head: r.head, Today: r.today}
	findings, failures, err := r.checker.RunScript(ctx, scripted, input)
	// A script that lacks its list, or that fails, shows nothing to be fixed.
	if _, noList := errors.AsType[*reflist.Error](err); noList {
		return nil
	}
	if err != nil || len(failures) > 0 {
		return err
	}
	remaining := map[*change.Change][]check.Finding{}
	for _, finding := range findings {
		remaining[finding.Change()] = append(remaining[finding.Change()], finding)
	}
	for i, group := range groups {
		// Unless there are fewer findings, one that differs was only reworded,
		// as when a count in its message changed.
		if now := remaining[&changes[i]]; len(now) < group.total {
			group.resolve(Fixed, commit, func(finding check.Finding) bool {
				return slices.ContainsFunc(now, finding.Repeats)
			})
			group.total = len(now)
		}
	}
	return nil
}
