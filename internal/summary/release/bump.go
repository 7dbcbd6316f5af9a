package release

import (
	"example.com/recount/internal/summary/declared"
	"example.com/recount/internal/text"
)

// Bump is the part of a semantic version that a release should raise.
type Bump string

// The parts of a version.
const (
	Major Bump = "major"
	Minor Bump = "minor"
	Patch Bump = "patch"
)

// semanticPattern matches v1.2.3, 1.2.3-rc.1 and name@1.2.3. A year or a padded month is a calendar version's.
var semanticPattern = text.LazyRegexp(
	`^(?:.*[A-Za-z][-_/@])?[vV]?(?:0|[1-9]\d{0,2})\.(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)(?:[-+][\w.+-]+|(?:a|b|rc)\d+)?$`)

// bumpAfter returns the bump that the groups call for, or nil if tag is no semantic version.
func bumpAfter(tag string, groups []Group) *Bump {
	if !semanticPattern().MatchString(tag) {
		return nil
	}
	bump := Patch
	for _, group := range groups {
		switch group.Kind {
		case declared.Breaking:
			return new(Major)
		case declared.Removed, declared.Deprecated, declared.Added:
			bump = Minor
		}
	}
	return &bump
}
