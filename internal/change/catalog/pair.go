package catalog

import (
	"slices"

	"example.com/recount/internal/source/asset"
)

// identity is what makes two assets the same one.
type identity struct {
	scope, name, version string
}

func identityOf(a *asset.Asset) identity {
	return identity{a.Scope, a.Name, a.Version()}
}

type assetPair struct {
	old, current *asset.Asset
}

func isUnchanged(old, current *asset.Asset) bool {
	return identityOf(old) == identityOf(current) && old.Path == current.Path && old.Definition.Equal(current.Definition)
}

// pairByName returns the assets that kept their name and changed, and those
// with no counterpart on either side.
func pairByName(before, after []*asset.Asset) (changed []assetPair, removed, added []*asset.Asset) {
	// Most of a large file is usually untouched, and in the same order.
	for len(before) > 0 && len(after) > 0 && isUnchanged(before[0], after[0]) {
		before = before[1:]
		after = after[1:]
	}
	for len(before) > 0 && len(after) > 0 && isUnchanged(before[len(before)-1], after[len(after)-1]) {
		before = before[:len(before)-1]
		after = after[:len(after)-1]
	}
	if changed, removed, added, ok := pairUniqueNames(before, after); ok {
		return changed, removed, added
	}
	type matchKey struct {
		identity
		path    string
		content uint64
	}
	// Where a name is duplicated, the closest counterparts are paired first.
	keys := []func(*asset.Asset) matchKey{
		func(a *asset.Asset) matchKey { return matchKey{identityOf(a), a.Path, a.Definition.Hash()} },
		func(a *asset.Asset) matchKey { return matchKey{identityOf(a), "", a.Definition.Hash()} },
		func(a *asset.Asset) matchKey { return matchKey{identityOf(a), a.Path, 0} },
		func(a *asset.Asset) matchKey { return matchKey{identityOf(a), "", 0} },
	}
	for _, key := range keys {
		var pairs []assetPair
		pairs, before, after = pairAssets(before, after, key, false)
		pairs = slices.DeleteFunc(pairs, func(p assetPair) bool { return isUnchanged(p.old, p.current) })
		changed = append(changed, pairs...)
	}
	return changed, before, after
}

// pairUniqueNames is pairByName for the usual case, and gives up at a name with a choice of counterparts.
func pairUniqueNames(before, after []*asset.Asset) (changed []assetPair, removed, added []*asset.Asset, ok bool) {
	places := make(map[identity]int, len(before))
	for i, a := range before {
		places[identityOf(a)] = i
	}
	if len(places) < len(before) {
		return nil, nil, nil, false
	}
	unpaired := slices.Clone(before)
	for _, a := range after {
		i, found := places[identityOf(a)]
		switch {
		case !found:
			added = append(added, a)
			continue
		case unpaired[i] == nil:
			return nil, nil, nil, false
		case !isUnchanged(before[i], a):
			changed = append(changed, assetPair{before[i], a})
		}
		unpaired[i] = nil
	}
	return changed, slices.DeleteFunc(unpaired, func(a *asset.Asset) bool { return a == nil }), added, true
}

// pairAssets pairs assets with equal keys, in order. With onlyUnique, a key that
// several have on either side pairs none. The zero key never pairs.
func pairAssets[K comparable](
	before, after []*asset.Asset, key func(*asset.Asset) K, onlyUnique bool,
) (pairs []assetPair, removed, added []*asset.Asset) {
	if len(before) == 0 || len(after) == 0 {
		return nil, before, after
	}
	var zero K
	waiting := make(map[K][]int, len(before))
	for i, a := range before {
		if k := key(a); k != zero {
			waiting[k] = append(waiting[k], i)
		}
	}
	keys := make([]K, len(after))
	addedWithKey := map[K]int{}
	for i, a := range after {
		keys[i] = key(a)
		if onlyUnique {
			addedWithKey[keys[i]]++
		}
	}
	taken := make([]bool, len(before))
	for i, a := range after {
		candidates := waiting[keys[i]]
		if len(candidates) == 0 || onlyUnique && (len(candidates) > 1 || addedWithKey[keys[i]] > 1) {
			added = append(added, a)
			continue
		}
		pairs = append(pairs, assetPair{before[candidates[0]], a})
		taken[candidates[0]] = true
		waiting[keys[i]] = candidates[1:]
	}
	for i, a := range before {
		if !taken[i] {
			removed = append(removed, a)
		}
	}
	return pairs, removed, added
}

// pairNewVersions pairs an asset with the version that takes its place.
func pairNewVersions(removed, added []*asset.Asset) (pairs []assetPair, removedLeft, addedLeft []*asset.Asset) {
	withoutVersion := func(a *asset.Asset) identity { return identity{scope: a.Scope, name: a.Name} }
	return pairAssets(removed, added, withoutVersion, false)
}

// pairMovedScopes follows assets whose scope is made of their path, when
// their file was moved.
func pairMovedScopes(
	removed, added []*asset.Asset, removedFiles, addedFiles map[string]bool,
) (pairs []assetPair, removedLeft, addedLeft []*asset.Asset) {
	type matchKey struct {
		name    string
		content uint64
	}
	for _, exact := range []bool{true, false} {
		var found []assetPair
		found, removed, added = pairAssets(removed, added, func(a *asset.Asset) matchKey {
			switch {
			case a.Scope == "" || !removedFiles[a.Path] && !addedFiles[a.Path]:
				return matchKey{}
			case exact:
				return matchKey{a.Name, a.Definition.Hash()}
			}
			return matchKey{a.Name, 0}
		}, true)
		pairs = append(pairs, found...)
		if len(pairs) == 0 {
			// With nothing in common, this is one catalog removed and another added.
			break
		}
	}
	return pairs, removed, added
}
