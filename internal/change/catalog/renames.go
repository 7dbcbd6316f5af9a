package catalog

import (
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text/names"
)

// A rename may come with edits, if this share of the values, by length, stays.
// Less will do when the names are alike or an id is kept.
const (
	minRenameShare        = 0.6
	minRelatedRenameShare = 0.4
	// minOwnBytes is how much a pair must say that no other asset does.
	minOwnBytes = 12
	// minCopiedValues is how many values make an exact copy more than chance.
	minCopiedValues = 3
	// minTouchedUpShare is how much of a phrase must stay for any of it to count.
	minTouchedUpShare = 0.8
	// maxRenameHolders passes over values so common that they point to no asset,
	// which also keeps the search linear.
	maxRenameHolders = 8
)

// pairRenames pairs only what is unambiguous and has evidence: a wrong pair
// would hide a removal, and pass a new asset's findings off as old. all is
// every asset of the type at the head.
func pairRenames(gone, come, all []*asset.Asset) (renamed []assetPair, _, _ []*asset.Asset) {
	if len(gone) == 0 || len(come) == 0 {
		return nil, gone, come
	}
	type likeness struct {
		scope, key string
		content    uint64
	}
	w := &witness{gone: gone, come: come, all: all}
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
		// Names that change in the same way, as a parent's children do, vouch for each other.
		edits := map[[2]string]int{}
		for _, p := range pairs {
			edits[p.nameEdit()]++
		}
		for _, p := range pairs {
			if edits[p.nameEdit()] > 1 || w.vouches(p, leavesOf(p.old), leavesOf(p.current)) || w.isOnlyCopy(p) {
				renamed = append(renamed, p)
			} else {
				gone, come = append(gone, p.old), append(come, p.current)
			}
		}
	}
	similar, gone, come := w.pairSimilar(gone, come)
	return append(renamed, similar...), gone, come
}

func (p assetPair) nameEdit() [2]string {
	old, current := differingParts(p.old.Name, p.current.Name)
	return [2]string{old, current}
}

// differingParts is two texts without what they both start and end with.
func differingParts(a, b string) (_, _ string) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// leaf is one value of an asset or, with no text, a key that values are nested
// under: most of what a schema says is the names of its properties.
type leaf struct {
	scope, path, text string
}

// isStock reports whether the value is one of a few that any asset could have.
func (l leaf) isStock() bool {
	return l.text == "true" || l.text == "false" || slices.Contains([]string{"type", "kind", "format"}, l.path)
}

func eachLeaf(scope string, content asset.Value, visit func(l leaf, weight int)) {
	content.Leaves(func(path string, value asset.Value) {
		visit(leaf{scope, path, value.Text()}, len(value.Text()))
		holder := path[:max(strings.LastIndexByte(path, '.'), 0)]
		if dot := strings.LastIndexByte(holder, '.'); dot >= 0 {
			visit(leaf{scope, holder, ""}, len(holder)-dot-1)
		}
	})
}

// leavesOf returns each leaf's weight, which is its length.
func leavesOf(a *asset.Asset) map[leaf]int {
	leaves := map[leaf]int{}
	eachLeaf(a.Scope, a.Content(), func(l leaf, weight int) { leaves[l] = weight })
	return leaves
}

// witness weighs a pair against the rest of its catalog.
type witness struct {
	gone, come, all []*asset.Asset
	// common tells which values of the assets that are gone a surviving one has.
	common map[leaf]bool
	// copies counts the assets at the head by their content.
	copies map[scopedContent]int
}

type scopedContent struct {
	scope string
	hash  uint64
}

// isOnlyCopy reports whether a pair with equal content is one asset although each
// of its values is common, since no other asset has them all.
func (w *witness) isOnlyCopy(p assetPair) bool {
	values := 0
	for l := range leavesOf(p.old) {
		if l.text != "" && !l.isStock() {
			values++
		}
	}
	if values == 0 || values < minCopiedValues && !p.startsAlike() {
		return false
	}
	if w.copies == nil {
		w.copies = make(map[scopedContent]int, len(w.all))
		for _, a := range w.all {
			w.copies[scopedContent{a.Scope, a.Content().Hash()}]++
		}
	}
	return w.copies[scopedContent{p.current.Scope, p.current.Content().Hash()}] == 1
}

// startsAlike reports whether the names begin with the same word. A last word
// would say less, being so often id or name, and so does a key such as get, which
// every parent has.
func (p assetPair) startsAlike() bool {
	old, current := names.Words(p.old.Name), names.Words(p.current.Name)
	return len(old) > 0 && len(current) > 0 && old[0] == current[0] && (old[0] != p.old.Key || old[0] != p.current.Key)
}

func (w *witness) isCommon(l leaf) bool {
	if w.common == nil {
		w.common = map[leaf]bool{}
		for _, a := range w.gone {
			for l := range leavesOf(a) {
				w.common[l] = false
			}
		}
		isNew := make(map[*asset.Asset]bool, len(w.come))
		for _, a := range w.come {
			isNew[a] = true
		}
		for _, a := range w.all {
			if isNew[a] {
				continue
			}
			eachLeaf(a.Scope, a.Definition, func(l leaf, _ int) {
				if _, wanted := w.common[l]; wanted {
					w.common[l] = true
				}
			})
		}
	}
	return w.common[l]
}

// vouches reports whether two assets are one, and not just alike by chance.
func (w *witness) vouches(p assetPair, old, current map[leaf]int) bool {
	share := sharedPart(old, current)
	if share < minRelatedRenameShare {
		return false
	}
	if len(names.NewLookalikes([]string{p.old.Name}).Of(p.current.Name)) > 0 {
		return true
	}
	ownValues, ownBytes, isProse := 0, 0, false
	for l, weight := range old {
		if _, kept := current[l]; !kept || weight == 0 || l.isStock() || w.isCommon(l) {
			continue
		}
		if slices.Contains([]string{"id", "uuid", "operationId"}, l.path) {
			return true
		}
		ownValues, ownBytes, isProse = ownValues+1, ownBytes+weight, isProse || strings.Contains(l.text, " ")
	}
	if share < minRenameShare {
		return false
	}
	return ownBytes >= minOwnBytes && (isProse || ownValues > 1) || ownValues > 0 && onlyAddsWords(p.old.Name, p.current.Name)
}

func sharedPart(a, b map[leaf]int) float64 {
	var shared, total int
	for l, weight := range a {
		total, shared = total+weight, shared+b[l]
	}
	for _, weight := range b {
		total += weight
	}
	if total == 0 {
		return 1
	}
	edited := editedPhrases(b, a)
	for path, old := range editedPhrases(a, b) {
		oldMiddle, _ := differingParts(old, edited[path])
		if kept := len(old) - len(oldMiddle); float64(kept) >= minTouchedUpShare*float64(max(len(old), len(edited[path]))) {
			shared += kept
		}
	}
	return float64(2*shared) / float64(total)
}

// editedPhrases returns by path the phrases that other lacks. A path with
// several gives "".
func editedPhrases(leaves, other map[leaf]int) map[string]string {
	phrases := map[string]string{}
	for l := range leaves {
		if _, kept := other[l]; kept || !strings.Contains(l.text, " ") {
			continue
		}
		if _, several := phrases[l.path]; several {
			l.text = ""
		}
		phrases[l.path] = l.text
	}
	return phrases
}

// onlyAddsWords reports whether one name has all the words of the other.
func onlyAddsWords(a, b string) bool {
	few, many := names.Words(a), names.Words(b)
	if len(few) > len(many) {
		few, many = many, few
	}
	return !slices.ContainsFunc(few, func(word string) bool { return !slices.Contains(many, word) })
}

// pairSimilar pairs assets that resemble each other and no other.
func (w *witness) pairSimilar(gone, come []*asset.Asset) (pairs []assetPair, _, _ []*asset.Asset) {
	if len(gone) == 0 || len(come) == 0 {
		return nil, gone, come
	}
	old, holders := make([]map[leaf]int, len(gone)), map[leaf][]int{}
	for i, a := range gone {
		old[i] = leavesOf(a)
		for l := range old[i] {
			holders[l] = append(holders[l], i)
		}
	}
	partner, ambiguous := map[*asset.Asset]string{}, map[string]bool{}
	for _, a := range come {
		leaves, tried := leavesOf(a), map[int]bool{}
		var matches []string
		for l := range leaves {
			if len(holders[l]) > maxRenameHolders {
				continue
			}
			for _, i := range holders[l] {
				if !tried[i] && w.vouches(assetPair{gone[i], a}, old[i], leaves) {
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
