package contrib

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// distinct returns values without repeats, in their order.
func distinct[T comparable](values []T) []T {
	seen := make(map[T]bool, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool {
		repeat := seen[value]
		seen[value] = true
		return repeat
	})
}

// put and increase write to a map that may not have been made yet.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func increase[K comparable, V int | float64](m *map[K]V, key K, amount V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] += amount
}

// groupBy keeps the values of each group in their order.
func groupBy[K comparable, V any](values []V, keyOf func(V) K) map[K][]V {
	groups := map[K][]V{}
	for _, value := range values {
		key := keyOf(value)
		groups[key] = append(groups[key], value)
	}
	return groups
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}

// largestFirst returns the keys by their values, and equal ones by name.
func largestFirst[V int | float64](m map[string]V) []string {
	return keysByValue(m, strings.Compare)
}

func comparePaths(a, b Path) int {
	if a.Repo != b.Repo {
		return strings.Compare(a.Repo, b.Repo)
	}
	return strings.Compare(a.Path, b.Path)
}

// keysByValue sorts a copy of the entries, since looking each up for every comparison is slow.
func keysByValue[K comparable, V int | float64](m map[K]V, compareKeys func(a, b K) int) []K {
	type entry struct {
		key   K
		value V
	}
	entries := make([]entry, 0, len(m))
	for key, value := range m {
		entries = append(entries, entry{key, value})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.value != b.value {
			return cmp.Compare(b.value, a.value)
		}
		return compareKeys(a.key, b.key)
	})
	keys := slices.Grow([]K(nil), len(entries))
	for _, entry := range entries {
		keys = append(keys, entry.key)
	}
	return keys
}

// heaviestFirst returns a sorted copy of values, in which equal ones keep their order.
func heaviestFirst[T any](values []T, weight func(T) float64) []T {
	type entry struct {
		index  int
		weight float64
	}
	entries := make([]entry, len(values))
	for i, value := range values {
		entries[i] = entry{i, weight(value)}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(b.weight, a.weight), a.index-b.index) })
	sorted := make([]T, len(values))
	for i, entry := range entries {
		sorted[i] = values[entry.index]
	}
	return sorted
}
