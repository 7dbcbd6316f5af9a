// Package sums adds up, groups and ranks figures, so that they come out the same in every run.
package sums

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// Distinct returns values without repeats, in their order.
func Distinct[T comparable](values []T) []T {
	seen := make(map[T]bool, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool {
		repeat := seen[value]
		seen[value] = true
		return repeat
	})
}

// Put writes to a map that may not have been made yet.
func Put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// Increase adds to an entry of a map that may not have been made yet.
func Increase[K comparable, V int | float64](m *map[K]V, key K, amount V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] += amount
}

// GroupBy keeps the values of each group in their order.
func GroupBy[K comparable, V any](values []V, keyOf func(V) K) map[K][]V {
	groups := map[K][]V{}
	for _, value := range values {
		key := keyOf(value)
		groups[key] = append(groups[key], value)
	}
	return groups
}

// SortedKeys returns them in order.
func SortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}

// LargestFirst returns the keys by their values, and equal ones by name.
func LargestFirst[V int | float64](m map[string]V) []string {
	return KeysByValue(m, strings.Compare)
}

// KeysByValue sorts a copy of the entries, since looking each up for every comparison is slow.
func KeysByValue[K comparable, V int | float64](m map[K]V, compareKeys func(a, b K) int) []K {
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

// HeaviestFirst returns a sorted copy of values, in which equal ones keep their order.
func HeaviestFirst[T any](values []T, weight func(T) float64) []T {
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

// Rounded gives a figure its two decimals.
func Rounded(x float64) float64 {
	return math.Round(x*100) / 100
}

// Ratio is 0 where the whole is.
func Ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
