package catalog

import (
	"example.com/recount/internal/source/asset"
)

// Thresholds for taking a removed and an added asset for one that was renamed.
const (
	// minRenameShare is the share of the values, by length, that must stay the same.
	minRenameShare = 0.6
	// minRelatedRenameShare replaces it when the names are alike or an id is kept.
	minRelatedRenameShare = 0.4
	// minUniqueBytes is how much text the two must share that no other asset has.
	minUniqueBytes = 12
	// minCopiedValues is how many values an exact copy needs, to be no coincidence.
	minCopiedValues = 3
	// minEditedPhraseShare is how much of an edited phrase must stay for it to count.
	minEditedPhraseShare = 0.8
	// maxAssetsPerLeaf skips values so common that they identify no asset. It also
	// keeps the search linear.
	maxAssetsPerLeaf = 8
)

// pairRenames pairs only what is unambiguous and has evidence: a wrong pair
// would hide a removal, and pass a new asset's findings off as old. all is
// every asset of the type at the head.
func pairRenames(removed, added, all []*asset.Asset) (renamed []assetPair, removedLeft, addedLeft []*asset.Asset) {
	if len(removed) == 0 || len(added) == 0 {
		return nil, removed, added
	}
	type matchKey struct {
		scope, key string
		content    uint64
	}
	scorer := &renameScorer{removed: removed, added: added, all: all}
	for _, key := range []func(*asset.Asset) matchKey{
		// An asset that is named after its parent keeps its key and fields when the
		// parent is renamed.
		func(a *asset.Asset) matchKey { return matchKey{a.Scope, a.Key, a.Definition.Hash()} },
		// Any other keeps its content, apart from the name.
		func(a *asset.Asset) matchKey {
			if content := a.Content(); content.Len() > 0 || content.IsScalar() {
				return matchKey{a.Scope, "", content.Hash()}
			}
			return matchKey{}
		},
	} {
		var pairs []assetPair
		pairs, removed, added = pairAssets(removed, added, key, true)
		// Several names that change in the same way, as a parent's children do, are evidence.
		edits := map[[2]string]int{}
		for _, p := range pairs {
			edits[p.nameEdit()]++
		}
		for _, p := range pairs {
			sameEditElsewhere := edits[p.nameEdit()] > 1
			if sameEditElsewhere ||
				scorer.isRename(p, leavesOf(p.old), leavesOf(p.current)) || scorer.isOnlyCopy(p) {
				renamed = append(renamed, p)
			} else {
				removed = append(removed, p.old)
				added = append(added, p.current)
			}
		}
	}
	similar, removed, added := scorer.pairSimilar(removed, added)
	return append(renamed, similar...), removed, added
}

// nameEdit is the part of the old name that was replaced, and what replaced it.
func (p assetPair) nameEdit() [2]string {
	old, current := differingParts(p.old.Name, p.current.Name)
	return [2]string{old, current}
}

// differingParts is two texts without what they both start and end with.
func differingParts(a, b string) (restOfA, restOfB string) {
	for a != "" && b != "" && a[0] == b[0] {
		a = a[1:]
		b = b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a = a[:len(a)-1]
		b = b[:len(b)-1]
	}
	return a, b
}
