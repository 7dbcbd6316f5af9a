package summary

import (
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/change/public"
	"example.com/recount/internal/summary/fact"
)

// apiChanges holds the changes that code outside the project could notice, each
// worded as an item of a list.
type apiChanges struct {
	added, removed, renamed, moved, deprecated []string
	// signatures and defaults are about functions that are still there.
	signatures, defaults []string
}

func (f *facts) findAPIChanges() *apiChanges {
	api := &apiChanges{}
	newPaths := map[string]string{}
	for _, file := range f.changes.Files {
		newPaths[file.OldPath] = file.Path
	}
	isSuccessor := map[public.ID]bool{}
	for _, c := range f.changes.Names {
		isSuccessor[c.Successor] = true
	}
	for _, c := range f.changes.Names {
		if f.isWithheld(c.Path) || f.isWithheld(c.Successor.Path) {
			continue
		}
		switch c.Kind {
		case public.Added:
			if !isSuccessor[c.ID] && c.Name != "__getattr__" { // the hook is no name to import
				api.added = append(api.added, fact.Code(c.Name))
			}
		case public.Removed:
			// A file that moved whole is reported once, as a file.
			if c.Successor != (public.ID{Path: newPaths[c.Path], Name: c.Name}) {
				api.addRemoved(c)
			}
		case public.Deprecated:
			api.deprecated = append(api.deprecated, fact.Code(c.Name))
		case public.Changed:
			api.addDifferences(c)
		}
	}
	return api
}

func (api *apiChanges) addRemoved(c public.Change) {
	name := fact.Code(c.Name)
	switch {
	case c.Successor.Name == "" && c.WasDeprecated:
		api.removed = append(api.removed, name+" (deprecated earlier)")
	case c.Successor.Name == "":
		api.removed = append(api.removed, name)
	case c.Successor.Name == c.Name:
		api.moved = append(api.moved, name+" to "+fact.Code(c.Successor.Path))
	case code.ShortName(c.Successor.Name) == code.ShortName(c.Name):
		api.moved = append(api.moved, name+" to "+fact.Code(c.Successor.Name))
	default:
		api.renamed = append(api.renamed, name+" to "+fact.Code(c.Successor.Name))
	}
}

func (api *apiChanges) addDifferences(c public.Change) {
	for _, d := range c.Differences {
		if d.Before != d.After {
			api.defaults = append(api.defaults, fact.DescribeDefault(c.Name, d))
		}
	}
	if details := fact.DescribeSignature(c.Differences); details != "" {
		api.signatures = append(api.signatures, fact.Code(c.Name)+" ("+details+")")
	}
}

// isExposed reports whether a file belongs to the product, and not to its examples or tools.
func isExposed(file string) bool {
	return !public.IsSideFile(file)
}
