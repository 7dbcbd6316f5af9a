package migration

import (
	"strings"

	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var (
	openingQuote = text.LazyRegexp("^(?:[A-Za-z$@]{0,3}#*(?:\"\"\"|'''|[\"'`])|%[qQ]?[^\\w\\s])")
	unescape     = strings.NewReplacer("\\\n", "\n", `\n`, "\n", `\t`, " ", `\r`, "", `\"`, `"`, `\'`, "'", "\\`", "`",
		`\$`, "$", `\\`, `\`)
	interpolation = text.LazyRegexp(`[#$]\{[^{}\n]{1,80}\}|\{\$?[A-Za-z_][\w.>-]{0,80}\}|\$[A-Za-z_]\w*\$?`)
	marginLine    = text.LazyRegexp(`(?m)^[ \t]*\|[^|]`)
)

// isText reports whether the node is a string, or strings that are joined.
func isText(node syntax.Node) bool {
	if node.Is("concatenated_string", "chained_string", "heredoc_beginning") || node.Is(stringKinds...) {
		return node.Named()
	}
	if !isJoin(node) {
		return false
	}
	for range maxJoined {
		if !isJoin(node) {
			break
		}
		node = node.FirstNamedChild()
	}
	return node.Is(stringKinds...)
}

// maxJoined is the most strings that are recognised as one.
const maxJoined = 500

func isJoin(node syntax.Node) bool {
	return node.Is("binary_expression", "binary_operator", "binary", "additive_expression") &&
		node.FirstNamedChild().Next().TextIs("+", ".")
}

// text returns the value of a node for which isText holds. What is computed is UnknownName.
func (s *script) text(root syntax.Node) string {
	var text strings.Builder
	root.Walk(func(node syntax.Node) bool {
		switch {
		case !node.Named() || node.IsComment():
		case isJoin(node) || node.Is("concatenated_string", "chained_string"):
			return true
		case node.Is("heredoc_beginning"):
			text.WriteString(s.interpolate(literal(s.heredocs[node])))
		case node.Is(stringKinds...):
			text.WriteString(s.interpolate(literal(node)))
		default:
			text.WriteString(s.constant(node.Text()))
		}
		return false
	})
	return text.String()
}

// literal returns what stands between a string's quotes.
func literal(node syntax.Node) string {
	text := node.Text()
	if node.Is("heredoc", "nowdoc", "heredoc_body") {
		_, text, _ = strings.Cut(text, "\n")
		return "\n" + text[:strings.LastIndexByte(text, '\n')+1]
	}
	opening := openingQuote().FindString(text)
	closing := max(1, len(strings.TrimLeft(opening, "$@%qQrRbBuUfFsL")))
	if len(text) < len(opening)+closing {
		return ""
	}
	text = text[len(opening) : len(text)-closing]
	switch {
	case strings.Contains(opening, "@"):
		return strings.ReplaceAll(text, `""`, `"`)
	case node.Is("raw_string_literal"):
		return text
	case marginLine().MatchString(text): // Kotlin's trimMargin
		text = marginLine().ReplaceAllStringFunc(text, func(margin string) string { return margin[len(margin)-1:] })
	}
	return unescape.Replace(text)
}

func (s *script) interpolate(text string) string {
	return interpolation().ReplaceAllStringFunc(text, func(match string) string {
		if strings.HasSuffix(match, "$") { // PostgreSQL's $body$
			return match
		}
		return s.constant(strings.Trim(match, "#${}"))
	})
}

// constant returns the string that the file gives a name, if it gives it only one.
func (s *script) constant(name string) string {
	definitions := s.definitions[bareName(name[strings.LastIndexAny(name, ".:>")+1:])]
	if len(definitions) != 1 {
		return UnknownName
	}
	value := lastChild(definitions[0])
	switch {
	case value.End()-value.Start() > longestName:
		return UnknownName
	case value.Is("simple_symbol"):
		return bareName(value.Text())
	case value.Is(stringKinds...) && !startsLikeSQL().MatchString(literal(value)):
		return interpolation().ReplaceAllLiteralString(literal(value), UnknownName)
	}
	return UnknownName
}

// name returns the name of a table or column that an argument gives.
func (s *script) name(node syntax.Node) string {
	switch {
	case node.Is("simple_symbol", "delimited_symbol", "bare_symbol", "bare_string"):
		return s.interpolate(bareName(node.Text()))
	case isText(node):
		return s.text(node)
	case len(node.Bytes()) > longestName:
		return UnknownName
	}
	return s.constant(node.Text())
}

// names reads arguments of which each is a name, or a list of names.
func (s *script) names(nodes ...syntax.Node) []string {
	var names []string
	for _, node := range nodes {
		if !node.Is(listKinds...) {
			names = append(names, s.name(node))
			continue
		}
		for _, element := range node.NamedChildren() {
			if element.Is("array_element_initializer") {
				element = lastChild(element)
			}
			names = append(names, s.name(element))
		}
	}
	return names
}
