package fact

import (
	"slices"
	"strings"

	"example.com/recount/internal/change/public"
	"example.com/recount/internal/text"
)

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

// DescribeSignature words the differences other than changed defaults, or returns "".
func DescribeSignature(differences []public.Difference) string {
	const maxNames = 4
	var details []string
	for _, wording := range differencePhrases {
		var names []string
		for _, d := range differences {
			if d.Before == d.After && slices.Contains(wording.kinds, d.Kind) {
				names = append(names, Code(d.Name))
			}
		}
		switch {
		case len(names) == 0:
		case strings.HasSuffix(wording.phrase, " "):
			details = append(details, wording.phrase+text.ListSome(Distinct(names), maxNames))
		default:
			details = append(details, wording.phrase)
		}
	}
	return strings.Join(details, "; ")
}

// DescribeDefault words a parameter's changed default, as in "`n` of `get` from `1` to `3`".
func DescribeDefault(function string, d public.Difference) string {
	return Code(d.Name) + " of " + Code(function) + ValueChange(d.Name, d.Before, d.After, "no default")
}
