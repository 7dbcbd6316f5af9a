package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxValueBytes = 200
	maxNameBytes  = 400
)

// describe fills in what all languages write alike: where the definition
// starts, its annotations, its signature and a deprecation.
func (r *reader) describe(d *definition) {
	d.first = d.first.or(d.node)
	for d.first.parent().rule().wrapper {
		d.first = d.first.parent()
	}
	// Rust and TypeScript put annotations beside the definition, not inside it.
	for before := d.first.previous(); before.rule().annotation || before.rule().comment; before = before.previous() {
		if before.rule().annotation {
			d.first = before
		}
	}
	for i, limit := d.first.index, d.nameNode.or(d.node).index; i < limit; i++ {
		if n := (node{r.tree, i}); n.rule().annotation && n.named() {
			d.annotations = append(d.annotations, n.text())
			i = n.raw().after - 1
		}
	}
	switch {
	case d.signature != "":
	case d.body.exists():
		d.signature = trimOpening(r.flatText(d.node, d.body.start()))
	case d.kind.Callable():
		d.signature = trimOpening(r.flatText(d.node, d.node.end()))
	default:
		d.signature = shorten(trimOpening(r.flatText(d.node, d.node.end())))
	}
	documented := r.documentedAsDeprecated(d.first)
	d.deprecated = documented || slices.ContainsFunc(d.annotations, marksDeprecation)
}

func trimOpening(signature string) string {
	return strings.TrimRight(strings.TrimSuffix(signature, "=>"), " :;={")
}

// flatText is the text from n up to the offset end, on one line, without
// comments and annotations, and the same however it was wrapped.
func (r *reader) flatText(n node, end int) string {
	if !n.exists() {
		return ""
	}
	var text strings.Builder
	position := n.start()
	for i := n.index + 1; i < n.raw().after && int(r.nodes[i].start) < end; i++ {
		if inner := (node{r.tree, i}); inner.named() && (inner.rule().comment || inner.rule().annotation) {
			text.Write(r.src[position:inner.start()])
			text.WriteByte(' ')
			position, i = inner.end(), inner.raw().after-1
		}
	}
	text.Write(r.src[position:max(position, end)])
	var flat []byte
	for word := range strings.FieldsSeq(text.String()) {
		last := len(flat) - 1
		switch {
		case last < 0 || flat[last] == '(' || flat[last] == '[':
		case word[0] == ')' || word[0] == ']':
			if flat[last] == ',' {
				flat = flat[:last]
			}
		default:
			flat = append(flat, ' ')
		}
		flat = append(flat, word...)
	}
	return string(flat)
}

func shorten(s string) string {
	if len(s) <= maxValueBytes {
		return s
	}
	return strings.ToValidUTF8(s[:maxValueBytes], "") + "…"
}

// shortenName keeps the end, which is the part that tells names apart.
func shortenName(s string) string {
	if len(s) <= maxNameBytes {
		return s
	}
	return "…" + strings.ToValidUTF8(s[len(s)-maxNameBytes:], "")
}

func words(s string) []string {
	return strings.FieldsFunc(s, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

func hasWord(s string, wanted ...string) bool {
	return slices.ContainsFunc(words(s), func(word string) bool { return slices.Contains(wanted, word) })
}

// modified reports whether one of the keywords comes before the name.
func (r *reader) modified(n, name node, keywords ...string) bool {
	return hasWord(r.flatText(n, name.start()), keywords...)
}

// annotated reports whether an annotation has one of the names.
func (d *definition) annotated(names ...string) bool {
	return slices.ContainsFunc(d.annotations, func(annotation string) bool {
		name, _, _ := strings.Cut(annotation, "(")
		return hasWord(name, names...)
	})
}

func marksDeprecation(annotation string) bool {
	name, arguments, _ := strings.Cut(strings.ToLower(annotation), "(")
	return hasWord(name, "deprecated", "obsolete") || hasWord(name, "available", "__attribute__") && hasWord(arguments, "deprecated")
}

// documentedAsDeprecated reads the comments directly above a definition.
func (r *reader) documentedAsDeprecated(first node) bool {
	comments := r.file.Comments[r.unclaimed:]
	r.unclaimed = len(r.file.Comments)
	line := r.lines.at(first.start())
	for _, comment := range slices.Backward(comments) {
		if comment.EndLine < line-1 {
			break
		}
		if saysDeprecated(string(r.src[comment.Start:comment.End])) {
			return true
		}
		line = min(line, comment.StartLine)
	}
	return false
}

func saysDeprecated(documentation string) bool {
	for line := range strings.Lines(documentation) {
		line = strings.TrimLeft(line, " \t/*#!\"'")
		if hasPrefix(line, "@deprecated", `\deprecated`, "Deprecated:", "Deprecated.", "DEPRECATED", ".. deprecated::") {
			return true
		}
	}
	return false
}

func startsUpper(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

func isUpperCase(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}

// parameters reads a parameter list. Most grammars wrap each parameter in a
// node; Kotlin and Swift leave its default beside it, and C# a whole "params".
func (r *reader) parameters(list node) []Param {
	if list.is("identifier") { // JavaScript's x => x
		return []Param{{Name: list.text()}}
	}
	var params []Param
	wholeFunction := list.child("func", "init").exists() // Swift has no list node
	for _, n := range list.operands() {
		switch before := n.previous(); {
		case before.is("=") && len(params) > 0:
			params[len(params)-1].Default = shorten(r.flatText(n, n.end()))
		case wholeFunction && !n.is("parameter"), n.fieldName() == "type",
			n.rule().annotation, n.is("parameter_modifiers", "keyword_separator", "positional_separator"), n.textIs("void"):
		case before.fieldName() == "type":
			params = append(params, Param{Name: n.text(), Type: before.text()})
		default:
			params = append(params, r.parameter(n)...)
		}
	}
	return params
}

// parameter returns several for Go's "a, b int".
func (r *reader) parameter(n node) []Param {
	value := n.field("value", "default_value").or(n.child("=").next())
	kind := n.field("type")
	if kind.is("type_annotation") {
		kind = kind.firstOperand()
	}
	if !kind.exists() && n.is("parameter") {
		kind = n.child(":").next()
	}
	param := Param{Type: r.flatText(kind, kind.end()), Default: shorten(r.flatText(value, value.end()))}
	var params []Param
	for child := range n.children() {
		if child.named() && child != kind && oneOf(child.fieldName(), "name", "pattern", "left", "declarator") && !child.previous().is(":") {
			if child.fieldName() == "declarator" {
				child = child.find("identifier")
			}
			param.Name = r.flatText(child, child.end())
			params = append(params, param)
		}
	}
	if params != nil {
		return params
	}
	if !n.is("parameter_declaration") { // which may be a type alone
		name := n.child("variable_declarator", "simple_identifier", "identifier", "list_splat_pattern", "dictionary_splat_pattern").or(n)
		param.Name = r.flatText(name, name.end())
	}
	return []Param{param}
}
