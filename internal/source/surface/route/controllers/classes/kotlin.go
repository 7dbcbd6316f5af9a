package classes

import (
	"context"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// wrapperName is that of the object which Syntax puts around a file's declarations.
const wrapperName = "_File"

var lastComma = text.LazyRegexp(`,(\s*\])`)

// Syntax parses a file, and works around two faults of Kotlin's grammar. It does not allow a
// comma at the end of a list. And at the top of a file it can take an annotated class for an
// expression, which it cannot do inside an object. Lines keep their numbers.
func Syntax(file *surface.File) (syntax.Node, error) {
	root, err := file.Syntax()
	misread := root.Child("prefix_expression", "infix_expression", "call_expression").Exists()
	if !strings.HasSuffix(file.Path, ".kt") || !misread && !root.HasErrors() {
		return root, err
	}
	start := 0
	for _, n := range root.NamedChildren() {
		if !n.Is("file_annotation", "package_header", "import_list", "import_header") {
			start = n.Start()
			break
		}
	}
	body := lastComma().ReplaceAll(file.Content[start:], []byte("$1"))
	wrapped := slices.Concat(file.Content[:start], []byte("object "+wrapperName+" { "), body, []byte("\n}\n"))
	// Parsing has a time limit of its own.
	return syntax.ParseTree(context.Background(), file.Path, wrapped)
}
