package contrib

import (
	"cmp"
	"maps"
	"slices"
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
	put(m, key, (*m)[key]+amount)
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}

// largestFirst returns the keys by their values, and equal ones by name.
func largestFirst[V int | float64](m map[string]V) []string {
	keys := sortedKeys(m)
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(m[b], m[a]) })
	return keys
}

func comparePaths(a, b Path) int {
	return cmp.Or(cmp.Compare(a.Repo, b.Repo), cmp.Compare(a.Path, b.Path))
}

// largestFiles is largestFirst for files.
func largestFiles[V int | float64](m map[Path]V) []Path {
	return slices.SortedFunc(
		maps.Keys(m),
		func(a, b Path) int { return cmp.Or(cmp.Compare(m[b], m[a]), comparePaths(a, b)) },
	)
}
