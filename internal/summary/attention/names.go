package attention

import (
	"slices"

	"example.com/recount/internal/change/public"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

func (f *finder) findNames() {
	// Functions of one file that change alike are told together.
	type signatureChange struct{ path, details string }
	var order []signatureChange
	alike := map[signatureChange][]public.Change{}
	for _, kind := range []public.Kind{public.Removed, public.Changed} {
		for _, c := range f.Changes.Names {
			if c.Kind != kind || f.IsWithheld(c.Path) || f.IsWithheld(c.Successor.Path) {
				continue
			}
			at := surface.Place{File: c.Path, Line: c.Line}
			if kind == public.Removed {
				f.add(Breaking, Names, at, describeRemoval(c), c.Name)
				continue
			}
			breaks := slices.DeleteFunc(slices.Clone(c.Differences), func(d public.Difference) bool { return !d.Breaks() })
			f.addDefaults(c, breaks, at)
			if key := (signatureChange{c.Path, fact.DescribeSignature(breaks)}); key.details != "" {
				if alike[key] == nil {
					order = append(order, key)
				}
				alike[key] = append(alike[key], c)
			}
		}
	}
	for _, key := range order {
		var names []string
		for _, c := range alike[key] {
			names = append(names, c.Name)
		}
		sentence := "Changes the signature of " + text.ListSome(codes(names), 3) + " (" + key.details + ")"
		f.add(Breaking, Signatures, surface.Place{File: key.path, Line: alike[key][0].Line}, sentence, names...)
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

func (f *finder) addDefaults(c public.Change, breaks []public.Difference, at surface.Place) {
	for _, d := range breaks {
		switch {
		case d.Before == d.After:
		case d.Kind == public.DefaultChanged:
			f.add(Action, DefaultArguments, at, "Changes the default for "+fact.DescribeDefault(c.Name, d), c.Name)
		default:
			f.add(Breaking, Names, at, "Makes "+fact.Code(d.Name)+" of "+fact.Code(c.Name)+" required", c.Name)
		}
	}
}
