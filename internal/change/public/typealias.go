package public

import (
	"slices"

	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var (
	identifier = text.LazyRegexp(`[\pL_][\pL\pN_.]*`)
	// typeAlias matches only another name for the same type, which Scala's opaque type is not.
	typeAlias = text.LazyRegexp(`^(?:(?:pub|public) )?type(?:alias)? \w+ = (.+?);?$`)
)

// withoutAliases returns a function's overloads with the aliases of types written out.
func (s *side) withoutAliases(function *entry) []*syntax.Symbol {
	var writeOut func(code string, depth int) string
	writeOut = func(code string, depth int) string {
		// Aliases may be a circle.
		const maxDepth = 3
		return identifier().ReplaceAllStringFunc(code, func(name string) string {
			if depth == maxDepth || name == function.shortName() {
				return name
			}
			if target := s.aliasedType(function, name); target != "" {
				return writeOut(target, depth+1)
			}
			return name
		})
	}
	var overloads []*syntax.Symbol
	for _, symbol := range function.overloads {
		plain := *symbol
		plain.Signature = writeOut(plain.Signature, 0)
		plain.Params = slices.Clone(plain.Params)
		for i, param := range plain.Params {
			plain.Params[i].Type = writeOut(param.Type, 0)
		}
		overloads = append(overloads, &plain)
	}
	return overloads
}

// aliasedType returns the type that a name in a function's signature is an alias of, or "".
func (s *side) aliasedType(function *entry, name string) string {
	definition := s.resolve(s.inScope(function.parent, name))
	if definition == nil && function.module.family == golang {
		definition = first(s.inUnchangedFiles(function, name))
	}
	if definition == nil || definition.Symbol == nil {
		return ""
	}
	if match := typeAlias().FindStringSubmatch(definition.Symbol.Signature); match != nil {
		return match[1]
	}
	return ""
}
