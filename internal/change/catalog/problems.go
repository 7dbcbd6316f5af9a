package catalog

import (
	"fmt"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
)

// Text that several messages share.
const (
	configPath      = config.Dir + "/" + config.ConfigFile
	linkNotFollowed = "a symbolic link, which is not followed"
)

// duplicateKeys lists the repeated keys of the changed files. They are matched
// with the base's by key alone, so that moving a file does not make them new.
func duplicateKeys(before, after []*extract) []change.Problem {
	old := map[string]int{}
	for _, found := range eachFileOnce(before) {
		for _, duplicate := range found.duplicates {
			old[duplicate.Path]++
		}
	}
	var problems []change.Problem
	for _, found := range eachFileOnce(after) {
		for _, duplicate := range found.duplicates {
			old[duplicate.Path]--
			problems = append(problems, change.Problem{
				Kind: change.DuplicateKey, Type: config.FileType, Name: found.file.Path, Field: duplicate.Path,
				Path: found.file.Path, Line: duplicate.Line, Existing: old[duplicate.Path] >= 0,
				Message: fmt.Sprintf("the key %s is already set on line %d, and only the last one counts; remove or rename one",
					duplicate.Path, duplicate.FirstLine),
			})
		}
	}
	return problems
}

// eachFileOnce drops the repeats of a file that holds several types.
func eachFileOnce(extracts []*extract) []*extract {
	seen := map[string]bool{}
	var once []*extract
	for _, found := range extracts {
		if !seen[found.file.Path] {
			seen[found.file.Path] = true
			once = append(once, found)
		}
	}
	return once
}

// unnamedAssets lists the matches in changed files that could not be named. They
// are matched with the base's by content, to tell which existed before.
func unnamedAssets(assetType string, before, after []*extract) []change.Problem {
	old := map[uint64]int{}
	for _, found := range before {
		for _, unnamed := range found.unnamed {
			old[unnamed.Value.Hash()]++
		}
	}
	var problems []change.Problem
	for _, found := range after {
		for _, unnamed := range found.unnamed {
			content := unnamed.Value.Hash()
			old[content]--
			problems = append(problems, change.Problem{
				Kind: change.UnnamedAsset, Type: config.FileType, Name: found.file.Path, Field: unnamed.Placeholder,
				Path: found.file.Path, Line: unnamed.Line, Existing: old[content] >= 0,
				Message: fmt.Sprintf("this %s has no {%s} to be named by, so no rule can see it; "+
					"add that, or first merge a narrower select in %s", assetType, unnamed.Placeholder, configPath),
			})
		}
	}
	return problems
}

// assetsNamedLike finds every asset at the head that has the name of one in the lists.
func assetsNamedLike(all *Set, lists ...[]*asset.Asset) map[identity][]*asset.Asset {
	holders := map[identity][]*asset.Asset{}
	for _, list := range lists {
		for _, a := range list {
			holders[identityOf(a)] = nil
		}
	}
	for _, a := range all.Assets {
		if found, wanted := holders[identityOf(a)]; wanted {
			holders[identityOf(a)] = append(found, a)
		}
	}
	return holders
}

// duplicateNames lists the new assets whose name another already has.
func duplicateNames(assetType string, added []*asset.Asset, holders map[identity][]*asset.Asset) []change.Problem {
	isNew := map[*asset.Asset]bool{}
	for _, a := range added {
		if len(holders[identityOf(a)]) > 1 {
			isNew[a] = true
		}
	}
	originals := map[identity]*asset.Asset{}
	var problems []change.Problem
	for _, a := range added {
		if !isNew[a] {
			continue
		}
		id := identityOf(a)
		if originals[id] == nil {
			originals[id] = holders[id][0]
			for _, holder := range holders[id] {
				if !isNew[holder] {
					originals[id] = holder
					break
				}
			}
		}
		if first := originals[id]; first != a {
			problems = append(problems, change.Problem{
				Kind: change.DuplicateName, Type: assetType, Name: a.Name, Scope: a.Scope, Path: a.Path, Line: a.Line,
				Message: fmt.Sprintf("the %s %s is already defined at %s:%d; remove or rename one",
					assetType, a.Name, first.Path, first.Line),
			})
		}
	}
	return problems
}
