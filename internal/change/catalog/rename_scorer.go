package catalog

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text/names"
)

// leaf is one scalar value of an asset. With no text, it is a key that values are nested
// under, which matters because a schema is mostly the names of its properties.
type leaf struct {
	scope, path, text string
}

// isGeneric reports whether the value is one of a few that any asset could have.
func (l leaf) isGeneric() bool {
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

// renameScorer decides whether a removed and an added asset are one, by what they share
// that the rest of the catalog does not have.
type renameScorer struct {
	removed, added, all []*asset.Asset
	// common tells, for each leaf of a removed asset, whether an asset that stays has it.
	common map[leaf]bool
	// copies counts the assets at the head by their content.
	copies map[scopedContent]int
}

type scopedContent struct {
	scope string
	hash  uint64
}

// isOnlyCopy reports whether a pair with equal content is the only one with that
// combination of values. That is evidence even if each value is common.
func (s *renameScorer) isOnlyCopy(p assetPair) bool {
	values := 0
	for l := range leavesOf(p.old) {
		if l.text != "" && !l.isGeneric() {
			values++
		}
	}
	if values == 0 || values < minCopiedValues && !p.startsAlike() {
		return false
	}
	if s.copies == nil {
		s.copies = make(map[scopedContent]int, len(s.all))
		for _, a := range s.all {
			s.copies[scopedContent{a.Scope, a.Content().Hash()}]++
		}
	}
	return s.copies[scopedContent{p.current.Scope, p.current.Content().Hash()}] == 1
}

// startsAlike reports whether the names begin with the same word. The last word is no
// evidence, since it is so often "id" or "name". Nor is a first word that is the key of
// both, such as "get", which every parent has.
func (p assetPair) startsAlike() bool {
	old := names.Words(p.old.Name)
	current := names.Words(p.current.Name)
	return len(old) > 0 && len(current) > 0 && old[0] == current[0] && (old[0] != p.old.Key || old[0] != p.current.Key)
}

// isCommon reports whether an asset that was not removed or added has the leaf too.
func (s *renameScorer) isCommon(l leaf) bool {
	if s.common == nil {
		s.common = map[leaf]bool{}
		for _, a := range s.removed {
			for l := range leavesOf(a) {
				s.common[l] = false
			}
		}
		isNew := make(map[*asset.Asset]bool, len(s.added))
		for _, a := range s.added {
			isNew[a] = true
		}
		for _, a := range s.all {
			if isNew[a] {
				continue
			}
			eachLeaf(a.Scope, a.Definition, func(l leaf, _ int) {
				if _, wanted := s.common[l]; wanted {
					s.common[l] = true
				}
			})
		}
	}
	return s.common[l]
}

// isRename reports whether two assets are one, and not just alike by chance.
func (s *renameScorer) isRename(p assetPair, old, current map[leaf]int) bool {
	share := similarity(old, current)
	if share < minRelatedRenameShare {
		return false
	}
	if len(names.NewLookalikes([]string{p.old.Name}).Of(p.current.Name)) > 0 {
		return true
	}
	uniqueValues := 0
	uniqueBytes := 0
	isProse := false
	for l, weight := range old {
		if _, kept := current[l]; !kept || weight == 0 || l.isGeneric() || s.isCommon(l) {
			continue
		}
		if slices.Contains([]string{"id", "uuid", "operationId"}, l.path) {
			return true
		}
		uniqueValues++
		uniqueBytes += weight
		isProse = isProse || strings.Contains(l.text, " ")
	}
	if share < minRenameShare {
		return false
	}
	if uniqueBytes >= minUniqueBytes && (isProse || uniqueValues > 1) {
		return true
	}
	return uniqueValues > 0 && onlyAddsWords(p.old.Name, p.current.Name)
}

// similarity is the share of two assets' leaves, by weight, that both have.
func similarity(a, b map[leaf]int) float64 {
	var shared, total int
	for l, weight := range a {
		total += weight
		shared += b[l]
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
		kept := len(old) - len(oldMiddle)
		longest := max(len(old), len(edited[path]))
		if float64(kept) >= minEditedPhraseShare*float64(longest) {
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
	few := names.Words(a)
	many := names.Words(b)
	if len(few) > len(many) {
		few, many = many, few
	}
	return !slices.ContainsFunc(few, func(word string) bool { return !slices.Contains(many, word) })
}

// pairSimilar pairs assets that resemble each other and no other.
func (s *renameScorer) pairSimilar(
	removed, added []*asset.Asset,
) (pairs []assetPair, removedLeft, addedLeft []*asset.Asset) {
	if len(removed) == 0 || len(added) == 0 {
		return nil, removed, added
	}
	oldLeaves := make([]map[leaf]int, len(removed))
	removedWithLeaf := map[leaf][]int{}
	for i, old := range removed {
		oldLeaves[i] = leavesOf(old)
		for l := range oldLeaves[i] {
			removedWithLeaf[l] = append(removedWithLeaf[l], i)
		}
	}
	// origin maps an added asset to the removed one that it resembles, and a removed
	// one to itself, so that the two have the same key.
	origin := map[*asset.Asset]*asset.Asset{}
	ambiguous := map[*asset.Asset]bool{}
	for _, current := range added {
		leaves := leavesOf(current)
		tried := map[int]bool{}
		var matches []*asset.Asset
		for l := range leaves {
			if len(removedWithLeaf[l]) > maxAssetsPerLeaf {
				continue
			}
			for _, i := range removedWithLeaf[l] {
				if !tried[i] && s.isRename(assetPair{removed[i], current}, oldLeaves[i], leaves) {
					matches = append(matches, removed[i])
				}
				tried[i] = true
			}
		}
		for _, old := range matches {
			origin[current] = old
			if len(matches) > 1 {
				ambiguous[old] = true
			}
		}
	}
	for _, old := range removed {
		if !ambiguous[old] {
			origin[old] = old
		}
	}
	return pairAssets(removed, added, func(a *asset.Asset) *asset.Asset { return origin[a] }, true)
}
