package javascript

import (
	"strings"

	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// jsLongestGuard is the length above which a guard's arguments are left out of its name.
const jsLongestGuard = 120

// jsMayHoldSecret matches middleware that is given a password or a key in its arguments.
var jsMayHoldSecret = text.LazyRegexp(`(?i)(secret|pass\w*|token|keys?)"?: |^\w*(cookie|basic)[\w.]*\(.*"`)

// jsGuardName names middleware by its source. Function bodies, schemas and long options are
// left out, so that an edit to them does not look like the loss of a guard.
func jsGuardName(n syntax.Node) string {
	if n.Is(jsFunctionKinds...) {
		if name := n.Field("name"); name.Exists() {
			return name.Text()
		}
		return "inline function"
	}
	text := jsCompact(n)
	isLong := len(text) > jsLongestGuard || n.Find(jsFunctionKinds...).Exists()
	hasSchema := n.Find("object").Find("call_expression").Exists()
	if !isLong && !hasSchema && !jsMayHoldSecret().MatchString(text) {
		return text
	}
	if n.Is("call_expression", "new_expression") {
		callee, _, _ := strings.Cut(text, "(")
		return callee + "(...)"
	}
	return "..."
}

// jsCompact prints an expression the same way whatever its layout, quotes and comments.
func jsCompact(n syntax.Node) string {
	var out strings.Builder
	n.Walk(func(part syntax.Node) bool {
		switch {
		case part.IsComment():
		case part.Is("string"):
			out.WriteString(`"` + jsStringText(part) + `"`)
		case part.Is(","):
			if !part.Next().Is(")", "]", "}") {
				out.WriteString(", ")
			}
		case part.Is(":", "new", "await"):
			out.WriteString(part.Text() + " ")
		case part.Is("template_string", "regex") || !jsHasChildren(part):
			out.Write(part.Bytes())
		default:
			return true
		}
		return false
	})
	return out.String()
}

func jsHasChildren(n syntax.Node) bool {
	for range n.Children() {
		return true
	}
	return false
}
