package summary

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/summary/release"
	"example.com/recount/internal/text"
)

// computedBreaks returns the breaks that code found, each with the commits that made it.
func computedBreaks(items []attention.Item, changes *code.Diff) []release.Break {
	items = slices.DeleteFunc(slices.Clone(items), func(item attention.Item) bool {
		return item.Kind != attention.Breaking || item.By != attention.ByCode
	})
	removers := removersOfWords(items, changes)
	breaks := make([]release.Break, len(items))
	for i, item := range items {
		breaks[i] = release.Break{Text: item.Sentence()}
		if len(item.Names) == 1 && strings.HasPrefix(item.Text, "Removes ") {
			breaks[i].Removed = item.Names[0]
		}
		if len(changes.Commits) == 1 {
			breaks[i].Commits = []string{changes.Commits[0].ID}
			continue
		}
		for _, word := range quotedWords(item) {
			breaks[i].Commits = append(breaks[i].Commits, removers[wordInFile{item.Path, word}]...)
		}
		slices.Sort(breaks[i].Commits)
		breaks[i].Commits = slices.Compact(breaks[i].Commits)
	}
	return breaks
}

type wordInFile struct{ path, word string }

// wordPattern matches an identifier, or a version whole.
var wordPattern = text.LazyRegexp(`\d+(?:\.\d+)+|\w+`)

// quotedWords returns the last word of each name or value in an item, as "export" of `GET /export`.
func quotedWords(item attention.Item) []string {
	var words []string
	for i, part := range strings.Split(item.Text, "`") {
		if found := wordPattern().FindAllString(part, -1); i%2 == 1 && len(found) > 0 {
			words = append(words, found[len(found)-1])
		}
	}
	return words
}

// removersOfWords returns, for each word that an item quotes, the commits that leave the item's file
// with fewer of it.
func removersOfWords(items []attention.Item, changes *code.Diff) map[wordInFile][]string {
	// The paths go on git's command line. Beyond this, breaks are listed without commits.
	const maxFiles = 500
	gained := map[wordInFile]map[string]int{}
	paths := map[string]bool{}
	for _, item := range items {
		if item.Path != "" && len(paths) < maxFiles {
			paths[item.Path] = true
		}
		for _, word := range quotedWords(item) {
			gained[wordInFile{item.Path, word}] = map[string]int{}
		}
	}
	span := changes.Range
	if changes.Repo() == nil || span.HeadCommit == "" || len(changes.Commits) < 2 || len(paths) == 0 {
		return nil
	}
	count := func(commit, path, line string) {
		step := 1
		if line[0] == '-' {
			step = -1
		}
		for _, word := range wordPattern().FindAllString(line, -1) {
			if byCommit := gained[wordInFile{path, word}]; byCommit != nil {
				byCommit[commit] += step
			}
		}
	}
	// Without an answer, as in a partial clone, the breaks are still listed.
	if err := changes.Repo().ChangedLines(span.Base, span.HeadCommit, slices.Sorted(maps.Keys(paths)), count); err != nil {
		return nil
	}
	removers := map[wordInFile][]string{}
	for key, byCommit := range gained {
		for commit, net := range byCommit {
			if net < 0 {
				removers[key] = append(removers[key], commit)
			}
		}
	}
	return removers
}
