package config

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/source/asset"
)

// Globs reads a key that holds one glob or a list of them.
func (f *Form) Globs(v asset.Value, key string) []string {
	var globs []string
	for _, glob := range f.Scalars(v, key) {
		globs = append(globs, readGlob(f, glob))
	}
	return globs
}

// MatchesPath reports whether a rule's glob matches a path, or a folder above it.
func MatchesPath(glob, path string) bool {
	glob = strings.TrimSuffix(glob, "/")
	return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
}
