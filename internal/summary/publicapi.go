package summary

import (
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/change/public"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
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
			if !isSuccessor[c.ID] {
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

// differencePhrases are in the order of a sentence. The names of parameters follow those that end in a space.
var differencePhrases = []struct {
	phrase string
	kinds  []public.DifferenceKind
}{
	{"gains ", []public.DifferenceKind{public.ParameterAdded, public.ParameterRequired}},
	{"loses ", []public.DifferenceKind{public.ParameterRemoved}},
	{"new type for ", []public.DifferenceKind{public.ParameterTypeChanged}},
	{"new position for ", []public.DifferenceKind{public.ParameterMoved}},
	{"fewer ways to pass ", []public.DifferenceKind{public.ParameterKindChanged}},
	{"new result type or modifiers", []public.DifferenceKind{public.ResultChanged}},
	{"loses an overload", []public.DifferenceKind{public.OverloadRemoved}},
	{"no longer inherits from ", []public.DifferenceKind{public.BaseRemoved}},
	{"becomes another kind of thing", []public.DifferenceKind{public.KindChanged}},
}

func (api *apiChanges) addDifferences(c public.Change) {
	const maxNames = 4
	var rest []public.Difference
	for _, d := range c.Differences {
		if d.Before == d.After {
			rest = append(rest, d)
			continue
		}
		values := describeValueChange(d.Name, d.Before, d.After, "no default")
		api.defaults = append(api.defaults, fact.Code(d.Name)+" of "+fact.Code(c.Name)+values)
	}
	var details []string
	for _, wording := range differencePhrases {
		var names []string
		for _, d := range rest {
			if slices.Contains(wording.kinds, d.Kind) {
				names = append(names, fact.Code(d.Name))
			}
		}
		switch {
		case len(names) == 0:
		case strings.HasSuffix(wording.phrase, " "):
			details = append(details, wording.phrase+text.ListSome(names, maxNames))
		default:
			details = append(details, wording.phrase)
		}
	}
	if len(details) > 0 {
		api.signatures = append(api.signatures, fact.Code(c.Name)+" ("+strings.Join(details, "; ")+")")
	}
}

// isExposed reports whether a file belongs to the product, and not to its examples or tools.
func isExposed(file string) bool {
	return !public.IsSideFile(file)
}
