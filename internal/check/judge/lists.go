package judge

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text/names"
)

// maxNearestNames is the longest shortlist for one asset.
const maxNearestNames = 25

// referenceList is a list that is ready to be sent, whole or as a shortlist.
type referenceList struct {
	names []string
	// entries holds the JSON of each name's entry, and size their total length.
	entries map[string]string
	size    int
	// ownType is true for a list of the very assets that are being judged.
	ownType bool
	// version stands for the list in the cache key of a verdict.
	version string
	index   *names.Index
}

// listNames returns the lists that the reviews' rules read, sorted.
func listNames(reviews ...*review) []string {
	var lists []string
	for _, rev := range reviews {
		for _, r := range rev.rules {
			for _, name := range r.Reference {
				if !slices.Contains(lists, name) {
					lists = append(lists, name)
				}
			}
		}
	}
	slices.Sort(lists)
	return lists
}

// loadLists adds to the group the lists that a review needs.
func (j *Judge) loadLists(group *Group, rev *review) error {
	for _, name := range listNames(rev) {
		if group.lists[name] != nil {
			continue
		}
		list, err := j.loadList(group, name)
		if err != nil {
			return err
		}
		group.lists[name] = list
	}
	return nil
}

func (j *Judge) loadList(group *Group, name string) (*referenceList, error) {
	definition, _ := j.Catalog.Config.List(name)
	if group.privateLists[name] == nil {
		group.privateLists[name] = j.checkListMayBeSent(definition)
	}
	if err := group.privateLists[name]; err != nil {
		return nil, err
	}
	entries, err := j.Head.List(name)
	if err != nil {
		return nil, err
	}
	list := &referenceList{
		entries: make(map[string]string, entries.Len()),
		ownType: definition.Assets == group.assetType,
	}
	for _, entry := range entries.Items() {
		entry = secret.MaskAsset(definition.File, entry.Get("name").Text(), entry)
		key := entry.EntryName()
		if list.entries[key] != "" {
			continue
		}
		list.names = append(list.names, key)
		list.entries[key] = entry.Canonical()
		list.size += len(list.entries[key]) + 1
	}
	// The version leaves out the assets that the change adds, so a later push does
	// not expire this verdict. That push's assets are judged against this one.
	if list.ownType && j.Base != nil {
		entries, err = j.Base.List(name)
		if err != nil {
			return nil, err
		}
	}
	list.version = cache.Key(entries.Encoded())
	return list, nil
}

// listsPrompt writes the named lists, which share maxBytes between them.
func (j *Judge) listsPrompt(group *Group, lists []string, reviews []*review, maxBytes int) string {
	// This covers a list's brackets, and the remark that it is a shortlist.
	const labelBytes = 24
	sizes := make([]int, len(lists))
	for i, name := range lists {
		sizes[i] = group.lists[name].size
		maxBytes -= len(name) + labelBytes
	}
	var lines []string
	for i, share := range reflist.FairShares(sizes, maxBytes) {
		list := group.lists[lists[i]]
		label := lists[i]
		if share < list.size {
			label += " (nearest only)"
			j.omit("list "+lists[i], "too long for the model, which saw the entries nearest to each asset's name")
		}
		lines = append(lines, fmt.Sprintf("%s: [%s]", label, strings.Join(list.choose(reviews, share), ",")))
	}
	return strings.Join(lines, "\n")
}

// choose returns the entries that fit in maxBytes: all, or else a shortlist.
func (l *referenceList) choose(reviews []*review, maxBytes int) []string {
	skip := map[string]bool{}
	// An asset that finds itself in the list would seem to conflict with itself.
	for _, rev := range reviews {
		skip[rev.name] = l.ownType
	}
	candidates := l.names
	if maxBytes < l.size {
		candidates = l.nearestNames(reviews)
	}
	var chosen []string
	for _, name := range candidates {
		entry := l.entries[name]
		if skip[name] || len(entry) >= maxBytes {
			continue
		}
		chosen = append(chosen, entry)
		skip[name] = true
		maxBytes -= len(entry) + 1
	}
	slices.Sort(chosen)
	return chosen
}

// nearestNames returns each asset's nearest name, then each one's second, and so on.
func (l *referenceList) nearestNames(reviews []*review) []string {
	if l.index == nil {
		l.index = names.NewIndex(l.names)
	}
	byRank := make([][]string, maxNearestNames)
	for _, rev := range reviews {
		for rank, name := range l.index.Nearest(rev.change.Name, maxNearestNames) {
			byRank[rank] = append(byRank[rank], name)
		}
	}
	return slices.Concat(byRank...)
}
