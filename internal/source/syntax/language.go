package syntax

import (
	"slices"
	"strings"
	"sync"
)

// table describes a language in terms of its grammar's node kinds. Lists are
// separated by spaces.
type table struct {
	// branches each add one to complexity. "else" and "default" arms do not.
	branches string
	// operators are the tokens that add one, where they join two operands.
	operators string
	// annotations are decorators and attributes.
	annotations string
	// wrappers hold one definition together with its keywords or annotations.
	wrappers string
	// insignificant tokens are the ones that formatters add and remove.
	insignificant string
	// visitors record what a node defines or imports.
	visitors map[string]visitor
	// judge decides whether a definition is public and whether it is a test.
	judge func(*reader, *definition)
}

type visitor func(*reader, node)

// language is a table resolved against its grammar, so that the walk looks
// kinds up by number.
type language struct {
	grammar
	rules []rule
	judge func(*reader, *definition)
}

type rule struct {
	kind                               string
	comment, literal, branch, operator bool
	annotation, wrapper, insignificant bool
	visit                              visitor
}

var noRule rule

var (
	cLanguage          = lazyLanguage("C", cTable)
	cPlusPlusLanguage  = lazyLanguage("C++", cTable)
	cSharpLanguage     = lazyLanguage("C#", cSharpTable)
	goLanguage         = lazyLanguage("Go", goTable)
	javaLanguage       = lazyLanguage("Java", javaTable)
	javaScriptLanguage = lazyLanguage("JavaScript", javaScriptTable)
	kotlinLanguage     = lazyLanguage("Kotlin", kotlinTable)
	phpLanguage        = lazyLanguage("PHP", phpTable)
	pythonLanguage     = lazyLanguage("Python", pythonTable)
	rubyLanguage       = lazyLanguage("Ruby", rubyTable)
	rustLanguage       = lazyLanguage("Rust", rustTable)
	swiftLanguage      = lazyLanguage("Swift", swiftTable)
	tsxLanguage        = lazyLanguage("TSX", javaScriptTable)
	typeScriptLanguage = lazyLanguage("TypeScript", javaScriptTable)
)

// languageNamed takes a name from classify.Language, and returns nil for one
// without a grammar.
func languageNamed(name string) func() *language {
	switch name {
	case "C":
		return cLanguage
	case "C++":
		return cPlusPlusLanguage
	case "C#":
		return cSharpLanguage
	case "Go":
		return goLanguage
	case "Java":
		return javaLanguage
	case "JavaScript":
		return javaScriptLanguage
	case "Kotlin":
		return kotlinLanguage
	case "PHP":
		return phpLanguage
	case "Python":
		return pythonLanguage
	case "Ruby":
		return rubyLanguage
	case "Rust":
		return rustLanguage
	case "Swift":
		return swiftLanguage
	case "TSX":
		return tsxLanguage
	case "TypeScript":
		return typeScriptLanguage
	}
	return nil
}

func lazyLanguage(name string, describe func() table) func() *language {
	return sync.OnceValue(func() *language {
		t := describe()
		lang := &language{grammar: loadGrammar(name), judge: t.judge}
		branches, operators := strings.Fields(t.branches), strings.Fields(t.operators)
		annotations, wrappers := strings.Fields(t.annotations), strings.Fields(t.wrappers)
		insignificant := strings.Fields(t.insignificant)
		for _, kind := range lang.kinds {
			lang.rules = append(lang.rules, rule{
				kind:          kind,
				comment:       strings.HasSuffix(kind, "comment") && kind != "doc_comment",
				literal:       isLiteralKind(kind),
				branch:        slices.Contains(branches, kind),
				operator:      slices.Contains(operators, kind),
				annotation:    slices.Contains(annotations, kind),
				wrapper:       slices.Contains(wrappers, kind),
				insignificant: slices.Contains(insignificant, kind),
				visit:         t.visitors[kind],
			})
		}
		return lang
	})
}

// isLiteralKind recognises the nodes inside which white space matters. The
// grammars agree on these names.
func isLiteralKind(kind string) bool {
	return strings.Contains(kind, "string") && !strings.Contains(kind, "concatenated") ||
		strings.HasPrefix(kind, "heredoc") || oneOf(kind, "char_literal", "character_literal", "rune_literal", "regex")
}

func oneOf(s string, options ...string) bool { return slices.Contains(options, s) }

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
