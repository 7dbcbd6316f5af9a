package bundle

import (
	"slices"
	"strconv"

	"example.com/recount/internal/asset"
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

// pairByContent finds renames. It pairs only what is unambiguous: a wrong pair
// would hide a removal, and pass a new asset's findings off as old.
func pairByContent(gone, come []*asset.Asset) (renamed []assetPair, _, _ []*asset.Asset) {
	type likeness struct {
		scope, key string
		content    uint64
	}
	for _, key := range []func(*asset.Asset) likeness{
		// What is named after its parent keeps its own key and fields.
		func(a *asset.Asset) likeness { return likeness{a.Scope, a.Key, a.Definition.Hash()} },
		func(a *asset.Asset) likeness {
			if content := a.Content(); content.Len() > 0 || content.IsScalar() {
				return likeness{a.Scope, "", content.Hash()}
			}
			return likeness{}
		},
	} {
		var pairs []assetPair
		pairs, gone, come = pairAssets(gone, come, key, true)
		renamed = append(renamed, pairs...)
	}
	similar, gone, come := pairSimilar(gone, come)
	return append(renamed, similar...), gone, come
}

// A rename may come with edits, if this share of the values, by length, and at
// least this many bytes of them stay.
const (
	minRenameShare = 0.75
	minRenameBytes = 24
	// maxRenameHolders passes over values so common that they point to no asset,
	// which also keeps the search linear.
	maxRenameHolders = 8
)

// pairSimilar pairs assets that resemble each other and no other.
func pairSimilar(gone, come []*asset.Asset) (pairs []assetPair, _, _ []*asset.Asset) {
	if len(gone) == 0 || len(come) == 0 {
		return nil, gone, come
	}
	old, holders := make([]map[string]int, len(gone)), map[string][]int{}
	for i, a := range gone {
		old[i] = leafWeights(a)
		for leaf := range old[i] {
			holders[leaf] = append(holders[leaf], i)
		}
	}
	partner, ambiguous := map[*asset.Asset]string{}, map[string]bool{}
	for _, a := range come {
		leaves, tried := leafWeights(a), map[int]bool{}
		var matches []string
		for leaf := range leaves {
			if len(holders[leaf]) > maxRenameHolders {
				continue
			}
			for _, i := range holders[leaf] {
				if !tried[i] && resembles(old[i], leaves) {
					matches = append(matches, strconv.Itoa(i))
				}
				tried[i] = true
			}
		}
		for _, match := range matches {
			partner[a], ambiguous[match] = match, ambiguous[match] || len(matches) > 1
		}
	}
	for i, a := range gone {
		if label := strconv.Itoa(i); !ambiguous[label] {
			partner[a] = label
		}
	}
	return pairAssets(gone, come, func(a *asset.Asset) string { return partner[a] }, true)
}

func leafWeights(a *asset.Asset) map[string]int {
	weights := map[string]int{}
	a.Content().Leaves(func(path string, leaf asset.Value) {
		weights[a.Scope+"\x00"+path+"\x00"+leaf.Text()] = len(leaf.Text())
	})
	return weights
}

func resembles(a, b map[string]int) bool {
	var shared, total int
	for leaf, weight := range a {
		total += weight
		shared += b[leaf]
	}
	for _, weight := range b {
		total += weight
	}
	return shared >= minRenameBytes && float64(2*shared) >= minRenameShare*float64(total)
}
