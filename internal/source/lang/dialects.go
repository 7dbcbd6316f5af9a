package lang

import (
	"bytes"
	"slices"
)

// commentDialects are known only to ForComments, where their extensions overrule
// those of the languages. Their names appear in no report.
var commentDialects = []*Language{
	{
		Name: "CUDA, shaders and Processing", Syntax: cSyntax,
		Extensions: []string{
			"cu", "cuh", "cl", "glsl", "hlsl", "wgsl", "shader", "gdshader", "gdshaderinc", "cginc", "compute", "vert",
			"frag", "geom", "comp", "tesc", "tese", "vs", "vsh", "fsh", "fx", "usf", "ush", "metal", "pde",
		},
	},
	{
		Name: "Others with the comments of C", Syntax: cSyntax,
		Extensions: []string{
			"inl", "ipp", "tpp", "tcc", "inc", "ixx", "cppm", "y", "yy", "l", "ll", "lex", "flex", "jflex", "cup", "jj",
			"g4", "ld", "lds", "dts", "dtsi", "overlay", "aidl", "idl", "thrift", "qml", "gml", "hx", "as", "vala",
			"odin", "gleam", "re", "res", "cairo", "move", "circom", "stan", "scad", "jack", "hdl", "bsv", "dfy", "als",
			"pml", "cypher", "jsonnet", "cue", "bicep", "sbt", "nf", "do", "ado", "sas", "rules", "wxs", "nut", "pio",
		},
	},
	{
		Name: "Others with the comments of a shell", Syntax: hashSyntax,
		Extensions: []string{
			"pyx", "pxd", "rpy", "sage", "smk", "mojo", "vy", "nim", "tcl", "awk", "sed", "ksh", "csh", "command",
			"sbatch", "slurm", "pbs", "cmake", "nix", "bazel", "jbuilder", "xdc", "sdc", "ucf", "pcf", "lpf", "gdb",
			"gnuplot", "msg", "srv", "action", "kv", "http", "sparql", "rq", "cgi",
		},
	},
	{
		Name: "Others with two dashes", Syntax: haskellSyntax,
		Extensions: []string{"luau", "purs", "lean", "agda", "idr", "lhs", "hql", "cql", "ddl", "psql", "pgsql", "pls"},
	},
	{
		Name: "Others of the ML family", Syntax: mlSyntax,
		Extensions: []string{"sml", "mll", "mly", "fsi", "thy", "tla", "wl", "st"},
	},
	{
		Name: "Basic", Extensions: []string{"bas", "vbs", "vba"},
		Syntax: Syntax{LineComments: []string{"'"}, Quotes: doubleQuote},
	},
	{
		Name: "Other templates", Syntax: pageSyntax, Content: Markup,
		Extensions: []string{
			"jade", "ftl", "ftlh", "vm", "tpl", "phtml", "aspx", "ascx", "asp", "master", "jspf", "heex", "eex", "leex",
			"templ", "mjml", "wxml", "mako", "tera", "edge", "latte",
		},
	},
	{
		Name: "Other XML that people write", Syntax: xmlSyntax, Content: Markup,
		Extensions: []string{"axml", "axaml", "uxml", "xsl", "xslt", "xsd", "launch", "urdf", "xacro"},
	},
	{
		Name: "Other styles", Syntax: cSyntax, Content: Style,
		Extensions: []string{"styl", "pcss", "qss", "uss", "wxss", "tcss"},
	},
	{
		Name: "R Markdown and Quarto", Extensions: []string{"rmd", "qmd", "jmd", "rnw"},
		Syntax: Syntax{Blocks: []Block{htmlComment}, CodeChunks: true}, Content: Markup,
		Rival: "Markdown", IsRival: hasNoChunks,
	},
	{
		Name: "VHDL and Ada", Extensions: []string{"vhd", "vhdl", "adb", "ads"},
		Syntax: Syntax{LineComments: dashes, Blocks: []Block{slashStar}, Quotes: doubleQuote},
	},
	{
		Name: "Verilog", Extensions: []string{"v", "vh", "sv", "svh"},
		Syntax: Syntax{LineComments: slashes, Blocks: []Block{slashStar}, Quotes: doubleQuote},
	},
	{
		Name: "Assembly", Extensions: []string{"asm", "s", "nasm", "a51", "mips", "wat"},
		Syntax: Syntax{
			LineComments:      []string{";", "#", "//", "@ "},
			CommentsTouchCode: true,
			Hash:              AssemblyHash,
			Blocks:            []Block{slashStar},
			Quotes:            bothQuotes,
		},
	},
	{
		Name: "Lisp", Extensions: []string{"rkt", "scm", "ss", "lisp", "lsp", "el", "pddl", "clp", "nlogo"},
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

func hasNoChunks(content []byte) bool {
	return !containsAny(content, "```{", "``` {", ">>=")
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
