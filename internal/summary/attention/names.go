package attention

import (
	"slices"

	"example.com/recount/internal/change/public"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/summary/fact"
)

func (f *finder) findNames() {
	for _, kind := range []public.Kind{public.Removed, public.Changed} {
		for _, c := range f.Changes.Names {
			if c.Kind != kind || f.IsWithheld(c.Path) || f.IsWithheld(c.Successor.Path) {
				continue
			}
			at := surface.Place{File: c.Path, Line: c.Line}
			if kind == public.Removed {
				f.add(Breaking, Names, at, describeRemoval(c), c.Name)
			} else {
				f.addDifferences(c, at)
			}
		}
	}
}

func describeRemoval(c public.Change) string {
	name := "the public name " + fact.Code(c.Name)
	switch {
	case c.Successor.Name == c.Name:
		return "Moves " + name + " to " + fact.Code(c.Successor.Path)
	case c.Successor.Name != "":
		return "Renames " + name + " to " + fact.Code(c.Successor.Name)
	case c.WasDeprecated:
		return "Removes " + name + ", which was deprecated"
	}
	return "Removes " + name
}

func (f *finder) addDifferences(c public.Change, at surface.Place) {
	breaks := slices.DeleteFunc(slices.Clone(c.Differences), func(d public.Difference) bool { return !d.Breaks() })
	for _, d := range breaks {
		switch {
		case d.Before == d.After:
		case d.Kind == public.DefaultChanged:
			f.add(Action, Defaults, at, "Changes the default for "+fact.DescribeDefault(c.Name, d), c.Name)
		default:
			f.add(Breaking, Names, at, "Makes "+fact.Code(d.Name)+" of "+fact.Code(c.Name)+" required", c.Name)
		}
	}
	if details := fact.DescribeSignature(breaks); details != "" {
		f.add(Breaking, Signatures, at, "Changes the signature of "+fact.Code(c.Name)+" ("+details+")", c.Name)
	}
}
