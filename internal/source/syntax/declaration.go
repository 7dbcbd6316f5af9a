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
	d.first = d.first.Or(d.node)
	for d.first.Parent().info().wrapper {
		d.first = d.first.Parent()
	}
	// Rust and TypeScript put annotations beside the definition, not inside it.
	for before := d.first.Previous(); before.Exists(); before = before.Previous() {
		if before.info().annotation {
			d.first = before
		} else if !before.info().comment {
			break
		}
	}
	for i, limit := d.first.index, d.nameNode.Or(d.node).index; i < limit; i++ {
		n := Node{r.tree, i}
		if n.info().annotation && n.Named() {
			d.annotations = append(d.annotations, n.Text())
			i = n.raw().after - 1
		}
	}
	if r.wanted == onlyOutline {
		return
	}
	switch {
	case d.signature != "":
	case d.body.Exists():
		d.signature = trimOpening(r.flatText(d.node, d.body.Start()))
	case d.kind.Callable():
		d.signature = trimOpening(r.flatText(d.node, d.node.End()))
	default:
		d.signature = shorten(trimOpening(r.flatText(d.node, d.node.End())))
	}
	documented := r.documentedAsDeprecated(d.first)
	d.deprecated = documented || slices.ContainsFunc(d.annotations, marksDeprecation)
}

func trimOpening(signature string) string {
	return strings.TrimRight(strings.TrimSuffix(signature, "=>"), " :;={")
}

// flatText is the text from n up to the offset end, on one line, without
// comments and annotations, and the same however it was wrapped.
func (r *reader) flatText(n Node, end int) string {
	if !n.Exists() {
		return ""
	}
	var text strings.Builder
	position := n.Start()
	for i := n.index + 1; i < n.raw().after && int(r.nodes[i].start) < end; i++ {
		inner := Node{r.tree, i}
		if inner.Named() && (inner.info().comment || inner.info().annotation) {
			text.Write(r.src[position:inner.Start()])
			text.WriteByte(' ')
			position = inner.End()
			i = inner.raw().after - 1
		}
	}
	text.Write(r.src[position:max(position, end)])
	return unwrap(text.String())
}

// unwrap joins lines, and drops the spaces and trailing commas that wrapping
// puts inside brackets.
func unwrap(text string) string {
	var flat []byte
	for word := range strings.FieldsSeq(text) {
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

// words returns the identifiers and keywords in s, each of them whole.
func words(s string) []string {
	return strings.FieldsFunc(s, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

func hasWord(s string, wanted ...string) bool {
	return slices.ContainsFunc(words(s), func(word string) bool { return slices.Contains(wanted, word) })
}

// hasModifier reports whether one of the keywords comes before the name.
func (r *reader) hasModifier(n, name Node, keywords ...string) bool {
	return hasWord(r.flatText(n, name.Start()), keywords...)
}

// hasAnnotation reports whether an annotation has one of the names.
func (d *definition) hasAnnotation(names ...string) bool {
	return slices.ContainsFunc(d.annotations, func(annotation string) bool {
		name, _, _ := strings.Cut(annotation, "(")
		return hasWord(name, names...)
	})
}

func marksDeprecation(annotation string) bool {
	name, arguments, _ := strings.Cut(strings.ToLower(annotation), "(")
	return hasWord(name, "deprecated", "obsolete") ||
		hasWord(name, "available", "__attribute__") && hasWord(arguments, "deprecated")
}

// documentedAsDeprecated reads the comments directly above a definition.
func (r *reader) documentedAsDeprecated(first Node) bool {
	comments := r.file.Comments[r.nextComment:]
	r.nextComment = len(r.file.Comments)
	line := r.lines.at(first.Start())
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
