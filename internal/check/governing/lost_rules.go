package governing

import (
	"context"
	"slices"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
)

// reviewLostRules keeps a change from leaving assets that had rules with none.
// earlier governed them before it; edited is nil if it removes .recount/.
func (r *Rules) reviewLostRules(
	ctx context.Context, repo *git.Repo, span git.Range, earlier, edited *rule.Catalog,
) error {
	keepsRule := func(assetType string) bool { return hasRule(edited, assetType) }
	if edited != nil && slices.ContainsFunc(edited.Config.ConfiguredTypes(), keepsRule) {
		return nil
	}
	head := catalog.NewReader(repo, earlier.Config).At(ctx, span.Head)
	for _, assetType := range earlier.Config.TypeNames() {
		if !hasRule(earlier, assetType) {
			continue
		}
		isUnchecked := edited == nil || len(edited.Rules) == 0
		if !earlier.Config.IsBuiltIn(assetType) {
			var err error
			isUnchecked, err = head.HasAssets(assetType)
			if err != nil {
				return err
			}
		}
		if isUnchecked {
			r.Broken = append(r.Broken, config.Folder{}.Errorf(config.RulesFile, 1,
				"the change leaves the %s assets with no rules, so later changes to them would pass unchecked; "+
					"keep a rule, with `gate: false` if it should only report, or first merge this in %s/%s: "+
					"{rule: %s, asset_type: %s, asset: %[2]s/%[6]s, reason: WHY}",
				assetType, config.Dir, config.WaiversFile, rule.InvalidRules, config.FileType, config.RulesFile))
			return nil
		}
	}
	return nil
}

func hasRule(rules *rule.Catalog, assetType string) bool {
	return slices.ContainsFunc(rules.Rules, func(rl *rule.Rule) bool {
		return slices.Contains(rl.AssetTypes, assetType)
	})
}

// reviewEmptiedTypes finds the types that a change's edits to the config leave
// with no assets. before and after are snapshots under each side's own config;
// before is nil if the base has no rules that load.
func (r *Rules) reviewEmptiedTypes(before, after *catalog.Snapshot, base, head config.Folder) error {
	old := base.Open(config.ConfigFile).Root.Get("assets")
	types := head.Open(config.ConfigFile).Root.Get("assets")
	var emptied []*config.Error
	for name, sources := range types.Fields() {
		if sources.Equal(old.Get(name)) {
			continue
		}
		had := true
		has, err := after.HasAssets(name)
		if err == nil && !has && before != nil && old.Get(name).Exists() {
			had, err = before.HasAssets(name)
		}
		if err != nil {
			return err
		}
		if had && !has {
			emptied = append(emptied, head.Errorf(config.ConfigFile, sources.Line(),
				"the change leaves the type %s with no assets, so its rules would see nothing; "+
					"correct its files, exclude, select and name, or remove the type with its rules", name))
		}
	}
	// A first config may have all of a format's types, such as an API's schemas, before each is in use.
	if old.Len() > 0 || len(emptied) == types.Len() {
		r.Broken = append(r.Broken, emptied...)
	}
	return nil
}
