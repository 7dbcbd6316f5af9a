package lang

import (
	"bytes"
	"slices"
)

// commentDialects are known only to ForComments, where their extensions overrule
// those of the languages. Their names appear in no report.
var commentDialects = []*Language{
	{
		Name: "CUDA, shaders and Processing", Extensions: []string{"cu", "glsl", "hlsl", "shader", "pde"},
		Syntax: cSyntax,
	},
	{
		Name: "VHDL and Ada", Extensions: []string{"vhd", "vhdl", "adb", "ads"},
		Syntax: Syntax{LineComments: dashes, Blocks: []Block{slashStar}, Quotes: doubleQuote},
	},
	{
		Name: "Verilog", Extensions: []string{"v", "sv", "svh"},
		Syntax: Syntax{LineComments: slashes, Blocks: []Block{slashStar}, Quotes: doubleQuote},
	},
	{
		Name: "Assembly", Extensions: []string{"asm", "s", "nasm"},
		Syntax: Syntax{
			LineComments:      []string{";", "#", "//", "@ "},
			CommentsTouchCode: true,
			Hash:              AssemblyHash,
			Blocks:            []Block{slashStar},
			Quotes:            bothQuotes,
		},
	},
	{
		Name: "Lisp", Extensions: []string{"rkt", "scm", "ss", "lisp", "lsp", "el"},
		Syntax: Syntax{
			LineComments:      []string{";"},
			CommentsTouchCode: true,
			Blocks:            []Block{{"#|", "|#", Comment}},
			Quotes:            doubleQuote,
		},
	},
	{
		Name: "Fortran", Extensions: []string{"f90", "f95", "f03", "f08"},
		Syntax: Syntax{LineComments: []string{"!"}, CommentsTouchCode: true, Quotes: bothQuotes},
	},
	{
		Name: "Fixed-form Fortran", Extensions: []string{"f", "for", "f77"},
		Syntax: Syntax{
			LineComments:      []string{"!"},
			CommentsTouchCode: true,
			Blocks: []Block{
				{"C", "\n", MarginComment}, {"c", "\n", MarginComment}, {"*", "\n", MarginComment},
			},
			Quotes: bothQuotes,
		},
	},
	{
		Name: "Pascal", Extensions: []string{"pas", "dpr"},
		Syntax: Syntax{LineComments: slashes, Blocks: []Block{{"{", "}", Comment}, parenStar}, Quotes: singleQuote},
	},
	{
		Name: "MATLAB", Extensions: []string{"m"},
		Rival: "Objective-C", IsRival: isObjectiveC,
		Syntax: Syntax{
			LineComments:      []string{"%", "#"},
			CommentsTouchCode: true,
			Blocks:            []Block{{"%{", "%}", Comment}},
			Quotes:            bothQuotes,
			QuoteTransposes:   true,
		},
	},
	{
		Name: "Prolog", Extensions: []string{"pl", "prolog"},
		Rival: "Perl", IsRival: isPerl,
		Syntax: Syntax{
			LineComments:      []string{"%"},
			CommentsTouchCode: true,
			Blocks:            []Block{slashStar},
			Quotes:            bothQuotes,
		},
	},
	{
		Name: "Template with scriptlets", Extensions: []string{"ejs", "jsp", "pug"},
		Content: Markup,
		Syntax: Syntax{
			LineComments: slashes,
			Blocks: slices.Concat(templateComments, []Block{
				{"<% /*", "%>", Comment},
				{"<%/*", "%>", Comment},
				{"<% //", "\n", Comment},
				{"<%//", "\n", Comment},
				slashStar,
			}),
			Quotes:        doubleQuote,
			EmbedsScripts: true,
		},
	},
}

func isObjectiveC(content []byte) bool {
	return containsAny(content, "#import", "#include", "@interface", "@implementation")
}

func isPerl(content []byte) bool {
	if containsAny(content, "bin/perl", "env perl", "use strict", "my $") {
		return true
	}
	return containsAny(content, "$", ";\n") && !containsAny(content, ":-")
}

func containsAny(content []byte, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return bytes.Contains(content, []byte(part)) })
}
