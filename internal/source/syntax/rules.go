package syntax

import (
	"slices"
	"strings"
)

// rules describes a language in terms of its grammar's node kinds. Lists are
// separated by spaces.
type rules struct {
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
	// looseEnds is for a grammar whose nodes take in the space and comments after them.
	looseEnds bool
	// prepare, if set, returns a copy of the source, of the same length, that the
	// grammar can read. Nodes still show the original text.
	prepare func(src []byte) []byte
	// visitors record what a node defines or imports.
	visitors map[string]visitor
	// names record variables, fields and aliases. They run before visitors.
	names map[string]visitor
	// classify decides whether a definition is public and whether it is a test.
	classify func(*reader, *definition)
}

type visitor func(*reader, Node)

// kindInfo is what the rules say about one kind of node.
type kindInfo struct {
	kind                               string
	comment, literal, branch, operator bool
	annotation, wrapper, insignificant bool
	visit, name                        visitor
}

var noInfo kindInfo

// apply completes kinds, which have only their names.
func (r rules) apply(kinds []kindInfo) {
	branches := strings.Fields(r.branches)
	operators := strings.Fields(r.operators)
	annotations := strings.Fields(r.annotations)
	wrappers := strings.Fields(r.wrappers)
	insignificant := strings.Fields(r.insignificant)
	for i := range kinds {
		kind := kinds[i].kind
		kinds[i] = kindInfo{
			kind:          kind,
			comment:       strings.HasSuffix(kind, "comment") && kind != "doc_comment",
			literal:       isLiteralKind(kind),
			branch:        slices.Contains(branches, kind),
			operator:      slices.Contains(operators, kind),
			annotation:    slices.Contains(annotations, kind),
			wrapper:       slices.Contains(wrappers, kind),
			insignificant: slices.Contains(insignificant, kind),
			name:          r.names[kind],
			visit:         r.visitors[kind],
		}
	}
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
