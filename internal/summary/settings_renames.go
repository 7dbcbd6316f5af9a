package summary

import (
	"slices"
	"strings"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/text/names"
)

type settingChange = surfaces.Change[setting.Setting]

// joinRenamedSettings joins a removed key or variable with an added one of the same file, if their
// labels differ in one part and that part is only spelled anew. A doubtful pair stays apart.
func joinRenamedSettings(changes []settingChange) []settingChange {
	// More keys than this that come and go under one parent are a table of data.
	const maxRivals = 40
	type slot struct {
		kind               setting.Kind
		file, above, below string
	}
	type candidate struct {
		index       int
		part, value string
	}
	removed, added := map[slot][]candidate{}, map[slot][]candidate{}
	for i, c := range changes {
		s := c.Latest()
		if c.Before != nil && c.After != nil || s.Kind != setting.Config && s.Kind != setting.Environment {
			continue
		}
		side := added
		if c.After == nil {
			side = removed
		}
		parts := strings.Split(s.Label, ".")
		for j, part := range parts {
			key := slot{s.Kind, s.File, strings.Join(parts[:j], "."), strings.Join(parts[j+1:], ".")}
			side[key] = append(side[key], candidate{i, part, s.Default})
		}
	}
	partners := map[int][]int{}
	for key, olds := range removed {
		if min(len(olds), len(added[key])) > maxRivals {
			continue
		}
		for _, old := range olds {
			for _, current := range added[key] {
				if isRespelled(old.part, current.part, old.value == current.value) {
					partners[old.index] = append(partners[old.index], current.index)
					partners[current.index] = append(partners[current.index], old.index)
				}
			}
		}
	}
	var joined []settingChange
	for i, c := range changes {
		switch {
		case len(partners[i]) != 1 || len(partners[partners[i][0]]) != 1:
			joined = append(joined, c)
		case c.After != nil:
			joined = append(joined, settingChange{Before: changes[partners[i][0]].Before, After: c.After})
		}
	}
	return joined
}

// isRespelled reports whether two names differ only in case and separators, in one word that is
// lengthened or shortened, or by one word more. Where the value changes too, only a long name is evidence.
func isRespelled(a, b string, keepsValue bool) bool {
	if strings.Contains(a+b, "[") {
		return false
	}
	short, long := names.Words(a), names.Words(b)
	if strings.EqualFold(strings.Join(short, ""), strings.Join(long, "")) {
		return true
	}
	const longName = 3
	if !keepsValue && (len(short) != len(long) || len(short) < longName) {
		return false
	}
	if len(short) > len(long) {
		short, long = long, short
	}
	i := 0
	for i < len(short) && strings.EqualFold(short[i], long[i]) {
		i++
	}
	if len(short) != len(long) {
		return len(short) > 0 && slices.EqualFunc(short[i:], long[i+1:], strings.EqualFold)
	}
	const minStem = 3
	x, y := strings.ToLower(short[i]), strings.ToLower(long[i])
	isLengthened := min(len(x), len(y)) >= minStem && (strings.HasPrefix(x, y) || strings.HasPrefix(y, x))
	return isLengthened && slices.EqualFunc(short[i+1:], long[i+1:], strings.EqualFold)
}
