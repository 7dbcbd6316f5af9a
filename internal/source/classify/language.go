package classify

// Language names the language of a file as people write it ("Python", "C++"),
// or returns "" when the path does not tell.
func Language(path string) string { return locate(path).language() }

func (l location) language() string {
	if name := programmingLanguage(l.ext); name != "" {
		return name
	}
	if name := otherLanguage(l.ext); name != "" {
		return name
	}
	switch {
	case hasPrefix(l.name, "dockerfile", "containerfile"), l.ext == "dockerfile":
		return "Dockerfile"
	case oneOf(l.name, "makefile", "gnumakefile"), l.ext == "mk":
		return "Makefile"
	case oneOf(l.name, "gemfile", "rakefile", "podfile", "vagrantfile"):
		return "Ruby"
	case l.name == "jenkinsfile":
		return "Groovy"
	}
	return ""
}

// isCode reports whether the file is in a language that tests can be written in.
func (l location) isCode() bool { return programmingLanguage(l.ext) != "" }

func programmingLanguage(ext string) string {
	switch ext {
	case "py", "pyi", "pyw":
		return "Python"
	case "js", "jsx", "mjs", "cjs":
		return "JavaScript"
	case "ts", "mts", "cts":
		return "TypeScript"
	case "tsx":
		return "TSX"
	case "go":
		return "Go"
	case "java":
		return "Java"
	case "kt", "kts":
		return "Kotlin"
	case "c", "h":
		return "C"
	case "cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "ino":
		return "C++"
	case "cs":
		return "C#"
	case "rs":
		return "Rust"
	case "rb", "rake", "gemspec", "ru":
		return "Ruby"
	case "php":
		return "PHP"
	case "swift":
		return "Swift"
	case "m", "mm":
		return "Objective-C"
	case "scala", "sc":
		return "Scala"
	case "groovy", "gradle":
		return "Groovy"
	case "dart":
		return "Dart"
	case "ex", "exs":
		return "Elixir"
	case "erl", "hrl":
		return "Erlang"
	case "hs":
		return "Haskell"
	case "ml", "mli":
		return "OCaml"
	case "fs", "fsx":
		return "F#"
	case "vb":
		return "Visual Basic"
	case "clj", "cljs", "cljc":
		return "Clojure"
	case "lua":
		return "Lua"
	case "pl", "pm", "t":
		return "Perl"
	case "r":
		return "R"
	case "jl":
		return "Julia"
	case "zig":
		return "Zig"
	case "cr":
		return "Crystal"
	case "elm":
		return "Elm"
	case "sol":
		return "Solidity"
	case "gd":
		return "GDScript"
	case "coffee":
		return "CoffeeScript"
	case "sh", "bash", "zsh", "fish", "bats":
		return "Shell"
	case "ps1", "psm1":
		return "PowerShell"
	case "vim", "vader":
		return "Vim script"
	case "sql":
		return "SQL"
	case "star", "bzl":
		return "Starlark"
	case "rego":
		return "Rego"
	case "feature":
		return "Gherkin"
	case "robot":
		return "Robot Framework"
	case "vue":
		return "Vue"
	case "svelte":
		return "Svelte"
	case "ipynb":
		return "Jupyter Notebook"
	}
	return ""
}

func otherLanguage(ext string) string {
	switch ext {
	case "html", "htm", "xhtml":
		return "HTML"
	case "jinja", "jinja2", "j2", "njk", "twig", "liquid", "hbs", "handlebars", "mustache", "ejs", "erb", "jsp",
		"cshtml", "razor", "gohtml", "tmpl", "pug", "haml", "slim":
		return "Template"
	case "astro":
		return "Astro"
	case "css":
		return "CSS"
	case "scss", "sass":
		return "Sass"
	case "less":
		return "Less"
	case "md", "markdown", "mdx":
		return "Markdown"
	case "rst":
		return "reStructuredText"
	case "adoc", "asciidoc":
		return "AsciiDoc"
	case "tex":
		return "TeX"
	case "json", "jsonc", "json5":
		return "JSON"
	case "yaml", "yml":
		return "YAML"
	case "toml":
		return "TOML"
	case "xml", "xaml", "fxml", "csproj", "plist":
		return "XML"
	case "ini", "cfg", "properties":
		return "INI"
	case "tf", "tfvars", "hcl":
		return "HCL"
	case "proto":
		return "Protocol Buffers"
	case "graphql", "gql":
		return "GraphQL"
	case "prisma":
		return "Prisma"
	case "bat", "cmd":
		return "Batch"
	}
	return ""
}
