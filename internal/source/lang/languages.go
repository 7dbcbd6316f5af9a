package lang

// programmingLanguages are those that tests can be written in.
var programmingLanguages = []*Language{
	{
		Name: "Python", Extensions: []string{"py", "pyi", "pyw"}, Programming: true,
		Syntax: pythonSyntax, DynamicTypes: true, OverloadsAreStubs: true,
		Modules: Modules{Imports: PythonPackages, Unit: FileUnit},
	},
	{
		Name: "JavaScript", Extensions: []string{"js", "jsx", "mjs", "cjs"}, Programming: true,
		PositionalArguments: true,
		Syntax:              jsxSyntax, Tests: scriptTests, Modules: scriptModules, Area: FrontendOrBackend,
		DynamicTypes: true,
	},
	{
		Name: "TypeScript", Extensions: []string{"ts", "mts", "cts"}, Programming: true,
		PositionalArguments: true,
		Syntax:              backtickSyntax, Tests: scriptTests, Modules: scriptModules, Area: FrontendOrBackend,
		OverloadsAreStubs: true,
	},
	{
		Name: "TSX", Extensions: []string{"tsx"}, Programming: true,
		PositionalArguments: true,
		Syntax:              jsxSyntax, Tests: scriptTests, Modules: scriptModules, Area: Frontend,
	},
	{
		Name: "Go", Extensions: []string{"go"}, Programming: true,
		PositionalArguments: true,
		Syntax:              backtickSyntax, Tests: suffixTests,
		Modules: Modules{Imports: GoModules, Unit: FolderUnit},
	},
	{
		Name: "Java", Extensions: []string{"java"}, Programming: true,
		PositionalArguments: true,
		Syntax:              javaSyntax, Tests: classTests, Modules: namespaceModules,
	},
	{
		Name: "Kotlin", Extensions: []string{"kt", "kts"}, Programming: true,
		Syntax: javaSyntax, Tests: specTests, Modules: namespaceModules,
	},
	{
		Name: "Scala", Extensions: []string{"scala", "sc"}, Programming: true,
		Syntax: javaSyntax, Tests: specTests, Modules: namespaceModules,
	},
	{
		Name: "C", Extensions: []string{"c", "h"}, Programming: true,
		PositionalArguments: true,
		Syntax:              cSyntax, Tests: cTests, Modules: includedFiles,
	},
	{
		Name: "C++", Extensions: []string{"cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "ino"}, Programming: true,
		PositionalArguments: true,
		Syntax:              cSyntax, Tests: cTests, Modules: includedFiles,
	},
	{
		Name: "C#", Extensions: []string{"cs"}, Programming: true,
		Syntax: javaSyntax, Tests: classTests, Modules: namespaceModules,
	},
	{
		Name: "Rust", Extensions: []string{"rs"}, Programming: true,
		PositionalArguments: true,
		Syntax:              cSyntax,
		Modules:             Modules{Imports: RustCrates, Unit: FileUnit},
	},
	{
		Name: "Ruby", Extensions: []string{"rb", "rake", "gemspec", "ru"}, Programming: true,
		FileNames: []string{"gemfile", "rakefile", "podfile", "vagrantfile"}, Syntax: rubySyntax,
		Tests: rubyTests, Modules: includedFiles, DynamicTypes: true,
	},
	{
		Name: "PHP", Extensions: []string{"php"}, Programming: true,
		Tests: classTests, Modules: namespaceModules,
		Syntax: Syntax{
			LineComments: []string{"//", "# "},
			Blocks:       []Block{slashStar, htmlComment},
			Quotes:       bothQuotes,
			InlineTags:   true,
		},
	},
	{
		Name: "Swift", Extensions: []string{"swift"}, Programming: true,
		Syntax: javaSyntax, Tests: specTests, Modules: Modules{Imports: Namespaces},
	},
	{
		Name: "Shell", Extensions: []string{"sh", "bash", "zsh", "fish", "bats"}, Programming: true,
		Syntax: hashSyntax, Modules: includedFiles, Area: DevOps,
	},
	{Name: "Objective-C", Extensions: []string{"m", "mm"}, Programming: true, Syntax: cSyntax, Tests: specTests},
	{
		Name: "Groovy", Extensions: []string{"groovy", "gradle"}, Programming: true,
		FileNames: []string{"jenkinsfile"}, Syntax: javaSyntax, Tests: specTests,
	},
	{Name: "Dart", Extensions: []string{"dart"}, Programming: true, Syntax: javaSyntax, Area: Frontend},
	{
		Name: "Elixir", Extensions: []string{"ex", "exs"}, Programming: true,
		Syntax: Syntax{
			LineComments: hash,
			Blocks:       []Block{{`@doc """`, `"""`, Comment}, {`@moduledoc """`, `"""`, Comment}, tripleQuote},
			Quotes:       bothQuotes,
		},
	},
	{
		Name: "Erlang", Extensions: []string{"erl", "hrl"}, Programming: true,
		Syntax: Syntax{LineComments: []string{"%"}, Quotes: doubleQuote},
	},
	{Name: "Haskell", Extensions: []string{"hs"}, Programming: true, Syntax: haskellSyntax, Tests: specTests},
	{Name: "OCaml", Extensions: []string{"ml", "mli"}, Programming: true, Syntax: mlSyntax},
	{Name: "F#", Extensions: []string{"fs", "fsx"}, Programming: true, Syntax: mlSyntax, Tests: classTests},
	{
		Name: "Visual Basic", Extensions: []string{"vb"}, Programming: true,
		Syntax: Syntax{LineComments: []string{"'"}, Quotes: doubleQuote}, Tests: classTests,
	},
	{
		Name: "Clojure", Extensions: []string{"clj", "cljs", "cljc"}, Programming: true,
		Syntax: Syntax{LineComments: []string{";"}, Quotes: doubleQuote},
	},
	{
		Name: "Lua", Extensions: []string{"lua"}, Programming: true,
		Tests:  rubyTests,
		Syntax: Syntax{LineComments: dashes, Blocks: []Block{{"--[[", "]]", Comment}}, Quotes: bothQuotes},
	},
	{
		Name: "Perl", Extensions: []string{"pl", "pm", "t"}, Programming: true,
		Syntax: Syntax{
			LineComments: hash,
			Blocks:       []Block{{"=pod", "=cut", MarginComment}, {"=head", "=cut", MarginComment}},
			Quotes:       bothQuotes,
		},
	},
	{Name: "R", Extensions: []string{"r"}, Programming: true, Syntax: hashSyntax, Area: Data},
	{Name: "Julia", Extensions: []string{"jl"}, Programming: true, Syntax: juliaSyntax},
	{Name: "Zig", Extensions: []string{"zig"}, Programming: true, Syntax: cSyntax},
	{Name: "Crystal", Extensions: []string{"cr"}, Programming: true, Syntax: rubySyntax, Tests: rubyTests},
	{Name: "Elm", Extensions: []string{"elm"}, Programming: true, Syntax: haskellSyntax},
	{
		Name: "Solidity", Extensions: []string{"sol"}, Programming: true,
		Syntax: cSyntax, Tests: &TestNames{Suffixes: []string{".t"}},
	},
	{Name: "GDScript", Extensions: []string{"gd"}, Programming: true, Syntax: pythonSyntax, Area: FrontendOrBackend},
	{
		Name: "CoffeeScript", Extensions: []string{"coffee"}, Programming: true,
		Syntax: hashSyntax, Tests: scriptTests, Area: FrontendOrBackend,
	},
	{
		Name: "PowerShell", Extensions: []string{"ps1", "psm1"}, Programming: true,
		Syntax: Syntax{LineComments: hash, Blocks: []Block{{"<#", "#>", Comment}}, Quotes: bothQuotes},
	},
	{
		Name: "Vim script", Extensions: []string{"vim", "vader"}, Programming: true,
		Syntax: Syntax{LineComments: []string{`" `}, Quotes: singleQuote},
	},
	{
		Name: "SQL", Extensions: []string{"sql"}, Programming: true,
		Tests: suffixTests, Area: Data,
		Syntax: Syntax{
			LineComments: []string{"--", "#"},
			Hash:         SQLHash,
			Blocks:       []Block{slashStar, {"{#", "#}", Comment}},
			Quotes:       bothQuotes,
		},
	},
	{Name: "Starlark", Extensions: []string{"star", "bzl"}, Programming: true, Syntax: pythonSyntax},
	{Name: "Rego", Extensions: []string{"rego"}, Programming: true, Syntax: hashSyntax},
	{Name: "Gherkin", Extensions: []string{"feature"}, Programming: true, Syntax: hashSyntax},
	{Name: "Robot Framework", Extensions: []string{"robot"}, Programming: true, Syntax: hashSyntax},
	{
		Name: "Vue", Extensions: []string{"vue"}, Programming: true,
		Syntax: pageSyntax, Tests: scriptTests, Content: Markup, Area: Frontend, Page: true,
	},
	{
		Name: "Svelte", Extensions: []string{"svelte"}, Programming: true,
		Syntax: pageSyntax, Tests: scriptTests, Content: Markup, Area: Frontend, Page: true,
	},
	{
		Name: "Jupyter Notebook", Extensions: []string{"ipynb"}, Programming: true,
		Syntax: pythonSyntax, Tests: suffixTests, Area: Data, Notebook: true,
	},
}

// otherLanguages hold pages, styles, prose, settings and schemas.
var otherLanguages = []*Language{
	{
		Name: "HTML", Extensions: []string{"html", "htm", "xhtml"},
		Syntax: pageSyntax, Content: Markup, Area: Frontend, Page: true,
	},
	{
		Name: "Template",
		Extensions: []string{
			"jinja", "jinja2", "j2", "njk", "twig", "liquid", "hbs", "handlebars", "mustache", "ejs",
			"erb", "jsp", "cshtml", "razor", "gohtml", "tmpl", "pug", "haml", "slim",
		},
		Syntax: pageSyntax, Content: Markup, Area: Frontend, Page: true,
	},
	{Name: "Astro", Extensions: []string{"astro"}, Syntax: pageSyntax, Content: Markup},
	{
		Name: "CSS", Extensions: []string{"css"},
		Syntax: Syntax{Blocks: []Block{slashStar}, Quotes: bothQuotes}, Content: Style,
	},
	{Name: "Sass", Extensions: []string{"scss", "sass"}, Syntax: cSyntax, Content: Style},
	{Name: "Less", Extensions: []string{"less"}, Syntax: cSyntax, Content: Style},
	{Name: "Markdown", Extensions: []string{"md", "markdown", "mdx"}, Syntax: xmlSyntax, Content: Prose},
	{Name: "reStructuredText", Extensions: []string{"rst"}, Syntax: Unknown.Syntax},
	{Name: "AsciiDoc", Extensions: []string{"adoc", "asciidoc"}, Syntax: Unknown.Syntax},
	{Name: "TeX", Extensions: []string{"tex"}, Syntax: Unknown.Syntax},
	{Name: "JSON", Extensions: []string{"json", "jsonc", "json5"}, Syntax: cSyntax},
	{Name: "YAML", Extensions: []string{"yaml", "yml"}, Syntax: hashSyntax},
	{Name: "TOML", Extensions: []string{"toml"}, Syntax: hashSyntax},
	{Name: "XML", Extensions: []string{"xml", "xaml", "fxml", "csproj", "plist"}, Syntax: xmlSyntax, Content: Markup},
	{
		Name: "INI", Extensions: []string{"ini", "cfg", "properties"},
		Syntax: Syntax{LineComments: []string{";", "#"}, Quotes: doubleQuote},
	},
	{
		Name: "HCL", Extensions: []string{"tf", "tfvars", "hcl"},
		Syntax: Syntax{LineComments: []string{"//", "#"}, Blocks: []Block{slashStar}, Quotes: doubleQuote},
	},
	{Name: "Protocol Buffers", Extensions: []string{"proto"}, Syntax: cSyntax},
	{Name: "GraphQL", Extensions: []string{"graphql", "gql"}, Syntax: juliaSyntax},
	{Name: "Prisma", Extensions: []string{"prisma"}, Syntax: cSyntax, Area: Data},
	{
		Name: "Batch", Extensions: []string{"bat", "cmd"},
		Syntax: Syntax{LineComments: []string{"REM ", "rem ", "::"}, Quotes: doubleQuote},
	},
	{
		Name: "Dockerfile", Extensions: []string{"dockerfile"},
		FilePrefixes: []string{"dockerfile", "containerfile"}, Syntax: hashSyntax,
	},
	{
		Name: "Makefile", Extensions: []string{"mk"},
		FileNames: []string{"makefile", "gnumakefile"}, Syntax: hashSyntax, Area: DevOps,
	},
}
