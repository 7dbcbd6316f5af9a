package catalog

import (
	"slices"

	"example.com/recount/internal/source/asset"
)

// identity is what makes two assets the same one.
type identity struct {
	scope, name string
}

func identityOf(a *asset.Asset) identity {
	return identity{a.Scope, a.Name}
}

type assetPair struct {
	old, current *asset.Asset
}

func isUntouched(old, current *asset.Asset) bool {
	return identityOf(old) == identityOf(current) && old.Path == current.Path && old.Definition.Equal(current.Definition)
}

// pairByName returns the assets that kept their name and changed, and those
// with no counterpart on either side.
func pairByName(before, after []*asset.Asset) (changed []assetPair, gone, come []*asset.Asset) {
	// Most of a large file is usually untouched, and in the same order.
	for len(before) > 0 && len(after) > 0 && isUntouched(before[0], after[0]) {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && isUntouched(before[len(before)-1], after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	type likeness struct {
		identity
		path    string
		content uint64
	}
	// Where a name is duplicated, the closest counterparts are paired first.
	keys := []func(*asset.Asset) likeness{
		func(a *asset.Asset) likeness { return likeness{identityOf(a), a.Path, a.Definition.Hash()} },
		func(a *asset.Asset) likeness { return likeness{identityOf(a), "", a.Definition.Hash()} },
		func(a *asset.Asset) likeness { return likeness{identityOf(a), a.Path, 0} },
		func(a *asset.Asset) likeness { return likeness{identityOf(a), "", 0} },
	}
	if len(before) == 0 || !repeatsName(before) && !repeatsName(after) {
		keys = keys[3:]
	}
	for _, key := range keys {
		var pairs []assetPair
		pairs, before, after = pairAssets(before, after, key, false)
		changed = append(changed, slices.DeleteFunc(pairs, func(p assetPair) bool { return isUntouched(p.old, p.current) })...)
	}
	return changed, before, after
}

func repeatsName(assets []*asset.Asset) bool {
	seen := make(map[identity]struct{}, len(assets))
	for _, a := range assets {
		seen[identityOf(a)] = struct{}{}
	}
	return len(seen) < len(assets)
}

// pairAssets pairs assets with equal keys, in order. With onlyUnique, a key that
// several have on either side pairs none. The zero key never pairs.
func pairAssets[K comparable](before, after []*asset.Asset, key func(*asset.Asset) K, onlyUnique bool) (pairs []assetPair, gone, come []*asset.Asset) {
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
	keys, suitors := make([]K, len(after)), map[K]int{}
	for i, a := range after {
		if keys[i] = key(a); onlyUnique {
			suitors[keys[i]]++
		}
	}
	taken := make([]bool, len(before))
	for i, a := range after {
		candidates := waiting[keys[i]]
		if len(candidates) == 0 || onlyUnique && (len(candidates) > 1 || suitors[keys[i]] > 1) {
			come = append(come, a)
			continue
		}
		pairs, taken[candidates[0]], waiting[keys[i]] = append(pairs, assetPair{before[candidates[0]], a}), true, candidates[1:]
	}
	for i, a := range before {
		if !taken[i] {
			gone = append(gone, a)
		}
	}
	return pairs, gone, come
}

// pairRefiledScopes follows assets whose scope is made of their path, when
// their file was moved.
func pairRefiledScopes(gone, come []*asset.Asset, vanished, appeared map[string]bool) (pairs []assetPair, _, _ []*asset.Asset) {
	type likeness struct {
		name    string
		content uint64
	}
	for _, exact := range []bool{true, false} {
		var found []assetPair
		found, gone, come = pairAssets(gone, come, func(a *asset.Asset) likeness {
			switch {
			case a.Scope == "" || !vanished[a.Path] && !appeared[a.Path]:
				return likeness{}
			case exact:
				return likeness{a.Name, a.Definition.Hash()}
			}
			return likeness{a.Name, 0}
		}, true)
		if pairs = append(pairs, found...); len(pairs) == 0 {
			// With nothing in common, this is one catalog removed and another added.
			break
		}
	}
	return pairs, gone, come
}
