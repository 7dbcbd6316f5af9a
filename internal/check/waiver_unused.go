package check

import (
	"fmt"
	"slices"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
)

const noSuchFinding = "the rule has no finding there; remove it"

// unusedWaivers says, for each waiver that is known to have nothing to clear, why.
func (r *run) unusedWaivers(all []*waiver) (map[*waiver]string, error) {
	type ruleAndType struct{ rule, assetType string }
	unused := map[*waiver]string{}
	toProbe := map[ruleAndType][]*waiver{}
	if r.isTryingRules() {
		return unused, nil
	}
	for _, w := range all {
		rl := r.catalog.Find(w.Rule)
		switch {
		case w.matched || w.Expired(r.opts.Today):
		case slices.Contains(rule.BuiltInIDs(), w.Rule):
			if r.opts.All {
				unused[w] = noSuchFinding
			}
		case rl == nil:
			// A new waiver may be for a rule that arrives with it.
			if !w.isNew {
				unused[w] = config.Unknown("rule", w.Rule, r.catalog.IDs())
			}
		case !slices.Contains(rl.AssetTypes, w.AssetType):
			unused[w] = config.Unknown("asset type for this rule", w.AssetType, rl.AssetTypes)
		default:
			key := ruleAndType{w.Rule, w.AssetType}
			toProbe[key] = append(toProbe[key], w)
		}
	}
	for key, waivers := range toProbe {
		if err := r.probeWaivers(r.catalog.Find(key.rule), key.assetType, waivers, unused); err != nil {
			return unused, err
		}
	}
	return unused, nil
}

// probeWaivers runs a rule on waived assets that the change may not have touched.
func (r *run) probeWaivers(rl *rule.Rule, assetType string, waivers []*waiver, unused map[*waiver]string) error {
	// Listing a built-in type means reading the whole repository.
	if r.catalog.Config.IsBuiltIn(assetType) && !r.opts.All {
		return nil
	}
	all, err := r.head.allAdded(assetType)
	if err != nil {
		return err
	}
	exists := map[string]bool{}
	needed := map[string]bool{}
	for _, w := range waivers {
		exists[w.Asset] = false
	}
	var indexes []int
	for i := range all.Changes {
		if _, waived := exists[all.Changes[i].Name]; waived {
			indexes = append(indexes, i)
			exists[all.Changes[i].Name] = true
		}
	}
	canProbe := isScriptRule(rl) && !isAboutChange(rl) && rl.WhyUnusable() == ""
	if canProbe {
		outcome, err := r.execute(rl, r.head, all, indexes)
		if err != nil {
			return err
		}
		for _, result := range outcome.Results {
			needed[all.Changes[result.Index].Name] = true
		}
		canProbe = outcome.Stopped == ""
	}
	for _, w := range waivers {
		switch {
		case !exists[w.Asset]:
			unused[w] = fmt.Sprintf("no %s has that name; correct or remove it", assetType)
		case canProbe && !needed[w.Asset], r.judged[subject{w.Rule, assetType, w.Asset}]:
			unused[w] = noSuchFinding
		}
	}
	return nil
}
