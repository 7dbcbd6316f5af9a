// Package author helps to write rules: it compiles their prose into scripts,
// drafts a rule from a mistake, runs their examples, and lists and explains them.
package author

import (
	"sync"

	"example.com/recount/internal/check/project"
)

// Author works on the rules of a project.
type Author struct {
	*project.Project
	// revisions are those of the change that a draft is about. A list that one
	// of them marks as private is withheld, even if the change drops the mark.
	revisions []string
	// checkerLock guards the project's Checker while scripts compile in parallel.
	checkerLock sync.Mutex
}

// New returns an Author for a project, which the caller still closes.
func New(p *project.Project) *Author {
	return &Author{Project: p}
}
