package lang

// The parts that several records share.

const (
	bothQuotes  = `"'`
	doubleQuote = `"`
	singleQuote = `'`
)

var (
	slashes = []string{"//"}
	hash    = []string{"#"}
	dashes  = []string{"--"}

	slashStar   = Block{"/*", "*/", Comment}
	parenStar   = Block{"(*", "*)", Comment}
	htmlComment = Block{"<!--", "-->", Comment}
	backticks   = Block{"`", "`", String}
	tripleQuote = Block{`"""`, `"""`, String}
	docstring   = Block{`"""`, `"""`, Docstring}

	templateComments = []Block{
		htmlComment,
		{"{#", "#}", Comment},
		{"{% comment", "endcomment %}", Comment},
		{"<%#", "%>", Comment},
		{"<%--", "--%>", Comment},
		{"{{!", "}}", Comment},
		{"{{/*", "*/}}", Comment},
		{"@*", "*@", Comment},
	}

	cSyntax        = Syntax{LineComments: slashes, Blocks: []Block{slashStar}, Quotes: bothQuotes}
	javaSyntax     = Syntax{LineComments: slashes, Blocks: []Block{slashStar, tripleQuote}, Quotes: bothQuotes}
	backtickSyntax = Syntax{LineComments: slashes, Blocks: []Block{slashStar, backticks}, Quotes: bothQuotes}
	hashSyntax     = Syntax{LineComments: hash, Quotes: bothQuotes}
	rubySyntax     = Syntax{LineComments: hash, Blocks: []Block{{"=begin", "=end", MarginComment}}, Quotes: bothQuotes}
	juliaSyntax    = Syntax{LineComments: hash, Blocks: []Block{{"#=", "=#", Comment}, docstring}, Quotes: doubleQuote}
	haskellSyntax  = Syntax{LineComments: dashes, Blocks: []Block{{"{-", "-}", Comment}}, Quotes: doubleQuote}
	mlSyntax       = Syntax{LineComments: slashes, Blocks: []Block{parenStar}, Quotes: doubleQuote}
	pageSyntax     = Syntax{Blocks: templateComments, EmbedsScripts: true}
	xmlSyntax      = Syntax{Blocks: []Block{htmlComment}}
	jsxSyntax      = Syntax{
		LineComments: slashes,
		Blocks:       []Block{{"{/*", "*/}", Comment}, slashStar, backticks},
		Quotes:       bothQuotes,
		InlineTags:   true,
	}
	pythonSyntax = Syntax{
		LineComments:      hash,
		CommentsTouchCode: true,
		Blocks:            []Block{docstring, {"'''", "'''", Docstring}},
		Quotes:            bothQuotes,
	}

	scriptModules    = Modules{Unit: FileUnit}
	namespaceModules = Modules{Imports: Namespaces, Unit: DeclaredUnit}
	includedFiles    = Modules{Imports: SearchPaths}
)
