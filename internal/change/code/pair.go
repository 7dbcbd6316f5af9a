package code

import "slices"

func pointers[T any](values []T) []*T {
	out := make([]*T, len(values))
	for i := range values {
		out[i] = &values[i]
	}
	return out
}

// pairBy matches, in order, the items of two lists that have the same key, and
// returns the rest.
func pairBy[T any, K comparable](
	removed, added []*T, key func(*T) K, matched func(old, current *T),
) (removedLeft, addedLeft []*T) {
	if len(removed) == 0 || len(added) == 0 {
		return removed, added
	}
	waiting := make(map[K][]int, len(removed))
	for i, old := range removed {
		waiting[key(old)] = append(waiting[key(old)], i)
	}
	removedLeft = slices.Clone(removed)
	for _, current := range added {
		k := key(current)
		if candidates := waiting[k]; len(candidates) > 0 {
			matched(removed[candidates[0]], current)
			removedLeft[candidates[0]] = nil
			waiting[k] = candidates[1:]
		} else {
			addedLeft = append(addedLeft, current)
		}
	}
	return slices.DeleteFunc(removedLeft, func(old *T) bool { return old == nil }), addedLeft
}
