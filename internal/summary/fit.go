package summary

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

func sizeOf(entries []*entry) int {
	size := 0
	for _, e := range entries {
		size += len(e.text)
	}
	return size
}

func join(entries []*entry) string {
	var out strings.Builder
	for _, e := range entries {
		out.WriteString(e.text)
	}
	return out.String()
}

// byWorth sorts a copy of entries: the most telling kind first, and within a
// kind the largest change.
func byWorth(entries []*entry) []*entry {
	return slices.SortedStableFunc(slices.Values(entries), func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(b.file.Added+b.file.Removed, a.file.Added+a.file.Removed))
	})
}

// outline raises entries from names to outlines of the given size, as far as
// room allows, and reports whether all of them fitted.
func outline(entries []*entry, size, room int) bool {
	room -= sizeOf(entries)
	all := room >= 0
	for _, e := range byWorth(entries) {
		if !all {
			break
		}
		before := len(e.text)
		e.showOutline(size)
		if room -= len(e.text) - before; room < 0 {
			e.showName()
			all = false
		}
	}
	return all
}

// deepen spends the room that outlines leave: kind by kind, on showing files in
// full and then on longer outlines of those that are too large.
func deepen(entries []*entry, room int) {
	if room -= sizeOf(entries); room <= 0 {
		return
	}
	byRank := map[int][]*entry{}
	for _, e := range entries {
		if e.shown == ShownOutline {
			byRank[e.rank()] = append(byRank[e.rank()], e)
		}
	}
	ranks := slices.Sorted(maps.Keys(byRank))
	for i, rank := range ranks {
		group := byRank[rank]
		slices.SortStableFunc(group, func(a, b *entry) int { return cmp.Compare(a.file.Size(), b.file.Size()) })
		var tooLarge []*entry
		for _, e := range group {
			full := ""
			if e.most == ShownFull && e.file.Size() <= room+len(e.text) {
				full = e.full()
			}
			if full != "" && len(full)-len(e.text) <= room {
				room -= len(full) - len(e.text)
				e.shown, e.text = ShownFull, full
			} else if e.most == ShownFull {
				tooLarge = append(tooLarge, e)
			}
		}
		share := room
		if i < len(ranks)-1 {
			share = room * 3 / 4
		}
		for _, e := range tooLarge {
			longer := *e
			if longer.showOutline(outlineSize + share/len(tooLarge) - longestSample); len(longer.text) > len(e.text) && len(longer.text)-len(e.text) <= room {
				room -= len(longer.text) - len(e.text)
				*e = longer
			}
		}
	}
}

// byFolder names files only by their folders, going up the tree until the list
// fits in room.
func byFolder(entries []*entry, room int) string {
	const deepest = 6
	for depth := deepest; ; depth-- {
		folders := map[string]*Stats{}
		for _, e := range entries {
			parts := strings.Split(path.Dir(e.file.Path), "/")
			key := fmt.Sprintf("%s/ (%s %s", path.Join(append([]string{"."}, parts[:min(len(parts), depth)]...)...), e.file.Kind, e.file.Status)
			if folders[key] == nil {
				folders[key] = &Stats{}
			}
			folders[key].add(e.file.Added, e.file.Removed)
		}
		var out strings.Builder
		for _, key := range slices.Sorted(maps.Keys(folders)) {
			stats := folders[key]
			fmt.Fprintf(&out, "## %s, %s, +%d -%d)\n", text.OneLine(key), text.Count(stats.FilesChanged, "file"), stats.LinesAdded, stats.LinesRemoved)
		}
		if out.Len() <= room || depth == 0 {
			return cutBytes(out.String(), room)
		}
	}
}

// cutBytes keeps whole lines where it can, and says that it cut.
func cutBytes(s string, size int) string {
	if len(s) <= size {
		return s
	}
	const note = "\n" + cutMark + "\n"
	if size <= len(note) {
		return ""
	}
	s = strings.ToValidUTF8(s[:size-len(note)], "")
	if i := strings.LastIndexAny(s, "\n"); i > len(s)/2 {
		s = s[:i]
	} else if i := strings.LastIndexByte(s, ' '); i > 0 {
		s = s[:i]
	}
	return s + note
}
