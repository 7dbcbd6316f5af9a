package narrate

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

func sizeOf(entries []*entry) int {
	size := 0
	for _, e := range entries {
		size += len(e.text)
	}
	return size
}

func joinEntries(entries []*entry) string {
	var out strings.Builder
	for _, e := range entries {
		out.WriteString(e.text)
	}
	return out.String()
}

// byImportance sorts a copy of entries: the most telling kind first, and within a
// kind the largest change.
func byImportance(entries []*entry) []*entry {
	return slices.SortedStableFunc(slices.Values(entries), func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(b.changedLines(), a.changedLines()))
	})
}

// showOutlines raises entries from names to outlines of the given size, as far as
// room allows, and reports whether all of them fitted.
func showOutlines(entries []*entry, size, room int) bool {
	room -= sizeOf(entries)
	if room < 0 {
		return false
	}
	for _, e := range byImportance(entries) {
		before := len(e.text)
		e.showOutline(size)
		room -= len(e.text) - before
		if room < 0 {
			e.showName()
			return false
		}
	}
	return true
}

// addDetail spends the room that outlines leave: kind by kind, on showing files in
// full and then on longer outlines of those that are too large.
func addDetail(entries []*entry, room int) {
	room -= sizeOf(entries)
	if room <= 0 {
		return
	}
	byRank := map[int][]*entry{}
	for _, e := range entries {
		if e.shown == InOutline {
			byRank[e.rank()] = append(byRank[e.rank()], e)
		}
	}
	ranks := slices.Sorted(maps.Keys(byRank))
	for i, rank := range ranks {
		var tooLarge []*entry
		tooLarge, room = showInFull(byRank[rank], room)
		share := room
		if i < len(ranks)-1 {
			share = room * 3 / 4 // keep some for the kinds that follow
		}
		for _, e := range tooLarge {
			longer := *e
			longer.showOutline(outlineSize + share/len(tooLarge) - maxSampleLength)
			growth := len(longer.text) - len(e.text)
			if growth > 0 && growth <= room {
				room -= growth
				*e = longer
			}
		}
	}
}

// showInFull shows as many entries in full as fit, the smallest first.
func showInFull(entries []*entry, room int) (tooLarge []*entry, roomLeft int) {
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Compare(a.file.Size(), b.file.Size()) })
	for _, e := range entries {
		if e.maxShown != InFull {
			continue
		}
		// The first test saves masking a file that cannot fit.
		if e.file.Size() > room+len(e.text) {
			tooLarge = append(tooLarge, e)
			continue
		}
		full := e.full()
		growth := len(full) - len(e.text)
		if growth > room {
			tooLarge = append(tooLarge, e)
			continue
		}
		room -= growth
		e.show(InFull, full)
	}
	return tooLarge, room
}

// byFolder names files only by their folders, going up the tree until the list
// fits in room.
func byFolder(entries []*entry, room int) string {
	const maxDepth = 6
	for depth := maxDepth; ; depth-- {
		list := listFolders(entries, depth)
		if len(list) <= room || depth == 0 {
			return truncate(list, room)
		}
	}
}

// listFolders adds up the files by kind, status and the first depth folders of their paths.
func listFolders(entries []*entry, depth int) string {
	type counts struct{ files, added, removed int }
	groups := map[string]counts{}
	for _, e := range entries {
		parts := strings.Split(path.Dir(e.file.Path), "/")
		folder := path.Join(append([]string{"."}, parts[:min(len(parts), depth)]...)...)
		label := fmt.Sprintf("%s/ (%s %s", folder, e.file.Kind, e.file.Status)
		sum := groups[label]
		groups[label] = counts{sum.files + 1, sum.added + e.file.Added, sum.removed + e.file.Removed}
	}
	var out strings.Builder
	for _, label := range slices.Sorted(maps.Keys(groups)) {
		sum := groups[label]
		fmt.Fprintf(&out, "## %s, %s, +%d -%d)\n",
			text.OneLine(label), text.Count(sum.files, "file"), sum.added, sum.removed)
	}
	return out.String()
}

// truncate keeps whole lines where it can, and says that it cut.
func truncate(s string, size int) string {
	if len(s) <= size {
		return s
	}
	const note = "\n" + prose.CutMark + "\n"
	if size <= len(note) {
		return ""
	}
	s = strings.ToValidUTF8(s[:size-len(note)], "")
	lastBreak := strings.LastIndexByte(s, '\n')
	lastSpace := strings.LastIndexByte(s, ' ')
	if lastBreak > len(s)/2 {
		s = s[:lastBreak]
	} else if lastSpace > 0 {
		s = s[:lastSpace]
	}
	return s + note
}
