package code

import (
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
)

// maxRenameCandidates bounds the new variables of one file that a removed one is tried against.
const maxRenameCandidates = 200

// pairRenamedVariables makes one change of an environment variable that goes and another that
// takes its place.
func pairRenamedVariables(changes []change.Change) []change.Change {
	var others, removed []change.Change
	added := map[string][]change.Change{}
	for _, c := range changes {
		switch {
		case c.Type != config.SettingType:
			others = append(others, c)
		case c.Kind == change.Removed && c.Before.Get("kind").Text() == "environment":
			removed = append(removed, c)
		case c.Kind == change.Added:
			added[c.Path] = append(added[c.Path], c)
		default:
			others = append(others, c)
		}
	}
	for _, old := range removed {
		candidates := added[old.Path]
		i := slices.IndexFunc(candidates[:min(len(candidates), maxRenameCandidates)], func(current change.Change) bool {
			isAlike := current.Line == old.Line || hasWordsOf(current.Name, old.Name) || hasWordsOf(old.Name, current.Name)
			return isAlike && current.After.Equal(old.Before)
		})
		if i < 0 {
			others = append(others, old)
			continue
		}
		others = append(others, change.New(old.Type, old.Old, candidates[i].New))
		added[old.Path] = slices.Delete(candidates, i, i+1)
	}
	for _, unpaired := range added {
		others = append(others, unpaired...)
	}
	return others
}

// hasWordsOf reports whether a name is another with more words, such as a prefix.
func hasWordsOf(longer, shorter string) bool {
	words := strings.Split(longer, "_")
	return !slices.ContainsFunc(strings.Split(shorter, "_"), func(word string) bool {
		return !slices.Contains(words, word)
	})
}
