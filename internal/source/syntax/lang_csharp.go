package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_c_sharp(void);
import "C"

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	_ "github.com/smacker/go-tree-sitter/csharp" // links the grammar
)

func init() {
	register("C#", C.tree_sitter_c_sharp(), cSharpRules)
}

func cSharpRules() rules {
	namespace := func(r *reader, n Node) { r.file.Package = n.Field("name").Text() }
	return rules{
		branches: `if_statement for_statement foreach_statement while_statement do_statement switch_section
			switch_expression_arm catch_clause conditional_expression`,
		operators:   "&& || ?? ??=",
		annotations: "attribute_list",
		prepare:     disguiseExtensions,
		names:       cSharpNames(),
		visitors: map[string]visitor{
			"class_declaration":                 cSharpClass,
			"struct_declaration":                defineAs(Class),
			"record_declaration":                defineAs(Class),
			"interface_declaration":             defineAs(Interface),
			"enum_declaration":                  defineAs(Type),
			"delegate_declaration":              defineAs(Type),
			"method_declaration":                cSharpMethod,
			"constructor_declaration":           defineAs(Method),
			"local_function_statement":          defineAs(Function),
			"field_declaration":                 cSharpField,
			"using_directive":                   cSharpUsing,
			"namespace_declaration":             namespace,
			"file_scoped_namespace_declaration": namespace,
		},
		classify: func(r *reader, d *definition) {
			d.public = r.declaredPublic(d.node, d.nameNode)
			d.test = d.kind.Callable() &&
				d.hasAnnotation("Fact", "Theory", "Test", "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod")
		},
	}
}

func cSharpUsing(r *reader, n Node) {
	r.addImport(n, n.Child("=").Next().Or(n.FirstNamedChild()).Text())
}

func cSharpField(r *reader, n Node) {
	variables := n.Child("variable_declaration")
	staticReadonly := r.hasModifier(n, variables, "static") && r.hasModifier(n, variables, "readonly")
	if !staticReadonly && !r.hasModifier(n, variables, "const") {
		return
	}
	public := r.declaredPublic(n, variables)
	for declarator := range variables.Children() {
		if declarator.Is("variable_declarator") {
			r.addConstant(declarator.Field("name"), declarator.Child("=").Next(), public)
		}
	}
}

// extensionHeader matches what opens one of C# 14's extension blocks, and captures its receiver.
var extensionHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*(extension\s*(?:<[^{;(]*>)?\s*\(([^{;)]*)\)[^{;]*)\{`)
})

// disguiseExtensions turns extension blocks, which the grammar lacks, into nested classes.
func disguiseExtensions(src []byte) []byte {
	if !bytes.Contains(src, []byte("extension")) {
		return src
	}
	disguised := bytes.Clone(src)
	for _, match := range extensionHeader().FindAllSubmatchIndex(src, -1) {
		header := disguised[match[2]:match[3]]
		copy(header, bytes.Repeat([]byte(" "), len(header)))
		copy(header, "class _")
	}
	return disguised
}

func isExtensionBlock(n Node) bool {
	return n.Is("class_declaration") && bytes.HasPrefix(n.Bytes(), []byte("extension"))
}

// cSharpClass leaves an extension block's members to the class around it.
func cSharpClass(r *reader, n Node) {
	if !isExtensionBlock(n) {
		r.define(declaration(Class, n))
	}
}

// cSharpMethod describes a method of an extension block as the static one that it compiles to.
func cSharpMethod(r *reader, n Node) {
	r.define(declaration(Method, n))
	block := n.Parent().Parent()
	if !isExtensionBlock(block) || r.scope.node != n || r.hasModifier(n, n.Field("name"), "static") {
		return
	}
	match := extensionHeader().FindSubmatch(block.Bytes())
	if match == nil {
		return
	}
	receiver := strings.TrimSpace(string(match[2]))
	space := strings.LastIndexByte(receiver, ' ')
	symbol := &r.file.Symbols[r.scope.symbol]
	symbol.Params = slices.Insert(symbol.Params, 0, Param{Name: receiver[space+1:], Type: receiver[:max(space, 0)]})
	symbol.Signature = strings.Replace(symbol.Signature, "public ", "public static ", 1)
}
