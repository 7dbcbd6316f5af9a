package public

import (
	"go/token"
	"slices"
	"strings"

	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/syntax"
)

// Difference is one thing that changed in a name that is still there.
type Difference struct {
	Kind DifferenceKind
	// Name is that of the parameter or base, if the difference is about one.
	Name string
	// Before and After are a parameter's defaults. They may hold secrets.
	Before, After string
}

// DifferenceKind is the sort of a Difference. The values appear in reports.
type DifferenceKind string

// The kinds of difference.
const (
	// ParameterAdded is for one that callers may leave out, and DefaultAdded for one that becomes so.
	ParameterAdded DifferenceKind = "parameter_added"
	DefaultAdded   DifferenceKind = "default_added"
	// ParameterRequired is for one that callers must now pass, whether it is new or lost its default.
	ParameterRequired DifferenceKind = "parameter_required"
	ParameterRemoved  DifferenceKind = "parameter_removed"
	ParameterMoved    DifferenceKind = "parameter_moved"
	// ParameterKindChanged is for one that can be passed only by name, or only by position.
	ParameterKindChanged DifferenceKind = "parameter_kind_changed"
	ParameterTypeChanged DifferenceKind = "parameter_type_changed"
	DefaultChanged       DifferenceKind = "default_changed"
	// ResultChanged covers the result's type and the modifiers.
	ResultChanged   DifferenceKind = "result_changed"
	OverloadRemoved DifferenceKind = "overload_removed"
	BaseRemoved     DifferenceKind = "base_removed"
	// KindChanged is for a method that became a property, and the like.
	KindChanged DifferenceKind = "kind_changed"
)

// Breaks reports whether code that worked before may fail, or act otherwise.
func (d Difference) Breaks() bool { return d.Kind != ParameterAdded && d.Kind != DefaultAdded }

func (c *Comparison) differences(before, after *entry) []Difference {
	language := lang.Of(before.file)
	switch {
	case before.implementsTrait(), isField(before) && isField(after):
		return nil
	case before.Kind.Callable() && after.Kind.Callable() && isField(before) == isField(after):
		found := compareOverloads(before.overloads, after.overloads, language)
		if language.DynamicTypes || !slices.ContainsFunc(found, Difference.Breaks) {
			return found
		}
		return compareOverloads(c.before.withoutAliases(before), c.after.withoutAliases(after), language)
	case after.Symbol == nil:
		return nil
	case before.Kind.Callable() && isField(after), isField(before) && after.Kind == syntax.Method,
		before.Kind == syntax.Class && after.Kind.Callable():
		return []Difference{{Kind: KindChanged}}
	}
	var lost []Difference
	for _, base := range before.Bases {
		if !slices.Contains(markerBases, lastPart(base)) && !c.keepsBase(before, after, base) {
			lost = append(lost, Difference{Kind: BaseRemoved, Name: base})
		}
	}
	return lost
}

// isField takes a project's own kinds of property for fields too.
func isField(e *entry) bool {
	makesProperty := func(decorator string) bool { return strings.HasSuffix(decorator, "property") }
	return e.Kind == syntax.Field || e.Symbol != nil && slices.ContainsFunc(e.Symbol.Decorators, makesProperty)
}

// markerBases give a class nothing that its users could miss.
var markerBases = []string{"object", "ABC"}

// keepsBase reports whether a type still inherits from a base, however indirectly. A private base
// is not missed: its members are compared one by one.
func (c *Comparison) keepsBase(before, after *entry, base string) bool {
	name := lastPart(base)
	isPrivate := strings.HasPrefix(name, "_") || before.module.family == golang && !token.IsExported(name)
	return isPrivate || c.after.inherits(after, name, visited{})
}

func (s *side) inherits(e *entry, name string, seen visited) bool {
	if seen[e] {
		return false
	}
	seen[e] = true
	if slices.ContainsFunc(e.Bases, func(base string) bool { return lastPart(base) == name }) {
		return true
	}
	for _, base := range e.Bases {
		if slices.ContainsFunc(s.base(e, base), func(inner *entry) bool { return s.inherits(inner, name, seen) }) {
			return true
		}
	}
	return false
}

func compareOverloads(before, after []*syntax.Symbol, language *lang.Language) []Difference {
	if language.OverloadsAreStubs || language.DynamicTypes {
		// The implementation follows its stubs.
		return compareSignatures(before[len(before)-1], after[len(after)-1], language)
	}
	var differences []Difference
	var unmatched []*syntax.Symbol
	spare := slices.Clone(after)
	for _, old := range before {
		i := slices.IndexFunc(spare, func(current *syntax.Symbol) bool { return hasSameTypes(old, current) })
		if i < 0 {
			unmatched = append(unmatched, old)
			continue
		}
		differences = append(differences, compareSignatures(old, spare[i], language)...)
		spare = slices.Delete(spare, i, i+1)
	}
	for i, old := range unmatched {
		if i >= len(spare) {
			return append(differences, Difference{Kind: OverloadRemoved})
		}
		differences = append(differences, compareSignatures(old, spare[i], language)...)
	}
	return differences
}

func hasSameTypes(a, b *syntax.Symbol) bool {
	return slices.EqualFunc(a.Params, b.Params, func(x, y syntax.Param) bool { return x.Type == y.Type })
}

func compareSignatures(before, after *syntax.Symbol, language *lang.Language) []Difference {
	var differences []Difference
	matched := make([]bool, len(after.Params))
	for i, old := range before.Params {
		j := counterpart(before.Params, after.Params, i, language)
		if j < 0 {
			if !isSwallowed(old, after.Params) {
				differences = append(differences, Difference{Kind: ParameterRemoved, Name: old.Name})
			}
			continue
		}
		matched[j] = true
		differences = append(differences, compareParams(old, after.Params[j], i != j, language)...)
	}
	for j, param := range after.Params {
		switch {
		case matched[j]:
		case isOptional(param, after):
			differences = append(differences, Difference{Kind: ParameterAdded, Name: param.Name})
		default:
			differences = append(differences, Difference{Kind: ParameterRequired, Name: param.Name})
		}
	}
	if !language.DynamicTypes && withoutParams(before) != withoutParams(after) {
		differences = append(differences, Difference{Kind: ResultChanged})
	}
	return differences
}

// counterpart returns the index after the change of a parameter, or -1. A new name is no
// change to callers who cannot pass the argument by name.
func counterpart(before, after []syntax.Param, i int, language *lang.Language) int {
	named := func(params []syntax.Param, name string) int {
		return slices.IndexFunc(params, func(p syntax.Param) bool { return p.Name == name })
	}
	old := before[i]
	if i < len(after) && after[i].Name == old.Name {
		return i
	}
	if j := named(after, old.Name); j >= 0 {
		return j
	}
	if old.Kind == syntax.RestParam {
		return slices.IndexFunc(after, func(p syntax.Param) bool { return stars(p) == stars(old) })
	}
	isReceiver := i == 0 && (old.Name == "self" || old.Name == "cls")
	byPosition := language.PositionalArguments || old.Kind == syntax.PositionalParam || isReceiver
	if byPosition && i < len(after) && named(before, after[i].Name) < 0 {
		return i
	}
	return -1
}

func stars(p syntax.Param) int { return len(p.Name) - len(strings.TrimLeft(p.Name, "*")) }

// isSwallowed reports whether *args and **kwargs, or Ruby's ..., still take what a removed parameter took.
func isSwallowed(old syntax.Param, params []syntax.Param) bool {
	if slices.ContainsFunc(params, func(p syntax.Param) bool { return p.Name == "..." }) {
		return true
	}
	byPosition := slices.ContainsFunc(params, func(p syntax.Param) bool { return stars(p) == 1 })
	byName := slices.ContainsFunc(params, func(p syntax.Param) bool { return stars(p) == 2 })
	return old.Kind == syntax.KeywordParam && byName || old.Kind == syntax.PositionalParam && byPosition ||
		old.Kind == syntax.AnyParam && byName && byPosition
}

func isOptional(p syntax.Param, function *syntax.Symbol) bool {
	return p.Default != "" || p.Kind == syntax.RestParam || strings.Contains(p.Name+p.Type, "...") ||
		strings.Contains(function.Signature, p.Name+"?") || strings.Contains(function.Signature, p.Name+" ...")
}

func compareParams(old, current syntax.Param, moved bool, language *lang.Language) []Difference {
	var differences []Difference
	add := func(kind DifferenceKind) { differences = append(differences, Difference{Kind: kind, Name: old.Name}) }
	addDefault := func(kind DifferenceKind) {
		differences = append(differences, Difference{
			Kind: kind, Name: old.Name, Before: old.Default, After: current.Default,
		})
	}
	isOrdered := func(p syntax.Param) bool { return p.Kind != syntax.KeywordParam && p.Kind != syntax.RestParam }
	if moved && isOrdered(old) && isOrdered(current) {
		add(ParameterMoved)
	}
	if old.Kind != current.Kind && current.Kind != syntax.AnyParam {
		add(ParameterKindChanged)
	}
	switch {
	case strings.ReplaceAll(old.Default, "'", `"`) == strings.ReplaceAll(current.Default, "'", `"`):
	case current.Default == "":
		addDefault(ParameterRequired)
	case old.Default == "":
		addDefault(DefaultAdded)
	default:
		addDefault(DefaultChanged)
	}
	isSameType := old.Type == current.Type || language.Name == "Go" && plainGoType(old.Type) == plainGoType(current.Type)
	if !language.DynamicTypes && !isSameType && old.Type != "" && current.Type != "" {
		add(ParameterTypeChanged)
	}
	return differences
}

// withoutParams is a signature without its parameters, its white space, or in Go its
// receiver and the names of its results.
func withoutParams(symbol *syntax.Symbol) string {
	head, rest, found := strings.Cut(symbol.Signature, lastPart(symbol.Name)+"(")
	if !found {
		return ""
	}
	depth := 1
	for i, r := range rest {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		switch {
		case depth > 0:
		case strings.HasPrefix(head, "func"):
			return strings.Join(strings.Fields(plainGoType("func()"+rest[i+1:])), "")
		default:
			return strings.Join(strings.Fields(head+rest[i:]), "")
		}
	}
	return ""
}
