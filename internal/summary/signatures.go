package summary

import (
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/syntax"
)

// compareSignatures records what callers would notice in a symbol that stays public.
func (api *apiChanges) compareSignatures(before, after *syntax.Symbol, language *lang.Language) {
	if after.Deprecated && !before.Deprecated {
		api.deprecated = append(api.deprecated, codeSpan(after.Name))
	}
	// Type hints, as in Python, change nothing for callers.
	typesMatter := !language.DynamicTypes
	var gained, lost, retyped []string
	for _, param := range after.Params {
		old, existed := findParam(before.Params, param.Name)
		if !existed {
			gained = append(gained, codeSpan(param.Name))
			continue
		}
		if old.Default != param.Default {
			values := describeValueChange(param.Name, old.Default, param.Default, "no default")
			api.defaults = append(api.defaults, codeSpan(param.Name)+" of "+codeSpan(after.Name)+values)
		}
		if typesMatter && old.Type != param.Type && old.Type != "" && param.Type != "" {
			retyped = append(retyped, codeSpan(param.Name))
		}
	}
	for _, param := range before.Params {
		if _, stays := findParam(after.Params, param.Name); !stays {
			lost = append(lost, codeSpan(param.Name))
		}
	}

	details := slices.Concat(
		paramDetail("gains", gained), paramDetail("loses", lost), paramDetail("new type for", retyped))
	sameName := func(a, b syntax.Param) bool { return a.Name == b.Name }
	if len(details) == 0 && !slices.EqualFunc(before.Params, after.Params, sameName) {
		details = []string{"reordered"}
	}
	if typesMatter && after.Kind.Callable() && withoutParams(before) != withoutParams(after) {
		details = append(details, "new result type or modifiers")
	}
	if len(details) > 0 {
		api.signatures = append(api.signatures, codeSpan(after.Name)+" ("+strings.Join(details, "; ")+")")
	}
}

func findParam(params []syntax.Param, name string) (param syntax.Param, found bool) {
	for _, param := range params {
		if param.Name == name {
			return param, true
		}
	}
	return syntax.Param{}, false
}

// paramDetail returns one phrase such as "gains a, b", or none if there are no names.
func paramDetail(lead string, names []string) []string {
	const maxNames = 4
	if len(names) == 0 {
		return nil
	}
	return []string{lead + " " + strings.Join(names[:min(len(names), maxNames)], ", ")}
}

// withoutParams is a signature without its parameters, its white space, or a Go
// receiver.
func withoutParams(symbol *syntax.Symbol) string {
	head, rest, found := strings.Cut(symbol.Signature, code.ShortName(symbol.Name)+"(")
	if !found {
		return ""
	}
	if strings.HasPrefix(head, "func") {
		head = ""
	}
	depth := 1
	for i, r := range rest {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return strings.Join(strings.Fields(head+rest[i:]), "")
		}
	}
	return ""
}
