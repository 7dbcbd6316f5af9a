// Package lang describes each language that recount knows, as one record of
// plain data. Other packages read these fields rather than compare names or
// extensions. The records are in languages.go; grammars are in package syntax.
package lang

// Language is all that recount knows about a language, apart from its grammar.
// Records are shared: do not change them.
type Language struct {
	// Name is how people write it, such as "Python" or "C++". It appears in reports.
	Name string
	// Extensions are in lower case, without the dot.
	Extensions []string
	// FileNames and FilePrefixes are in lower case. They apply when no extension does.
	FileNames, FilePrefixes []string

	// Programming is true for a language that tests can be written in.
	Programming bool
	// Content is what a line holds when it is not a comment.
	Content Content
	// Area is the part of a project that files in this language belong to.
	Area Area
	// Page is true for HTML and its templates, whose scripts and links are read.
	Page bool
	// Notebook is true for a file of cells, with Python code and Markdown prose.
	Notebook bool

	Syntax  Syntax
	Modules Modules
	// Tests is how test files are named. Nil stands for the usual names; see TestNames.
	Tests *TestNames

	// DynamicTypes is true where declared types do not bind a caller.
	DynamicTypes bool
	// PositionalArguments is true where no caller can pass an argument by name.
	PositionalArguments bool
	// OverloadsAreStubs is true where overloads only describe a single function.
	OverloadsAreStubs bool

	// Rival names another language that uses the same extension, and IsRival
	// recognises it from a file's content. Only the comment scanner asks.
	Rival   string
	IsRival func(content []byte) bool
}

// Content is the sort of text that a language holds.
type Content uint8

// The sorts of content.
const (
	Logic Content = iota
	Markup
	Style
	Prose
)

// Area is a part of a project that a language points to.
type Area uint8

// The areas.
const (
	// AnyArea says that the language does not tell.
	AnyArea Area = iota
	DevOps
	Frontend
	// FrontendOrBackend is for languages used on both sides, where the path must tell.
	FrontendOrBackend
	Data
)

// Syntax is what it takes to tell comments from code without a grammar.
type Syntax struct {
	// LineComments run to the end of the line. Other than // and --, they must
	// start the line or follow a space, unless CommentsTouchCode is set.
	LineComments      []string
	CommentsTouchCode bool
	// Hash says where a # is code, although it is among LineComments.
	Hash HashRule
	// Blocks are tried in order, so a longer opening comes before its prefix.
	Blocks []Block
	// Quotes open strings that end on the same line.
	Quotes string
	// QuoteTransposes is true where a quote straight after a value is an operator.
	QuoteTransposes bool
	// InlineTags is true where elements stand among the code, as in JSX.
	InlineTags bool
	// EmbedsScripts is true where <script> and <style> switch the language.
	EmbedsScripts bool
	// CodeChunks is true for prose with chunks of code that are run, as in R Markdown.
	CodeChunks bool
}

// Block is a comment or string that may run over several lines.
type Block struct {
	Open, Close string
	Kind        BlockKind
}

// BlockKind says whether a Block is a comment or a string.
type BlockKind uint8

// The kinds of block.
const (
	Comment BlockKind = iota
	String
	// Docstring is a comment where it stands as a statement, and otherwise a string.
	Docstring
	// MarginComment opens only in the first column.
	MarginComment
)

// HashRule is for languages where # starts a comment in some places only.
type HashRule uint8

// The rules for #.
const (
	NoHashRule HashRule = iota
	// SQLHash takes PostgreSQL's operators and T-SQL's temporary tables for code.
	SQLHash
	// AssemblyHash takes immediate values for code.
	AssemblyHash
)

// Modules says how one file reaches what another defines.
type Modules struct {
	Imports ImportStyle
	Unit    ModuleUnit
}

// ImportStyle is how an import's path leads to a folder of the repository.
type ImportStyle uint8

// The styles of import.
const (
	// RelativePaths start with "." or with an alias such as "@/".
	RelativePaths ImportStyle = iota
	// SearchPaths are relative, or else looked for in the usual source folders.
	SearchPaths
	// Namespaces have one segment for each folder, as "com.shop.cart" does.
	Namespaces
	GoModules
	PythonPackages
	RustCrates
)

// ModuleUnit is what other code names to reach a file's symbols.
type ModuleUnit uint8

// The units.
const (
	// NoUnit is for languages where a symbol's place is no part of its name.
	NoUnit ModuleUnit = iota
	FileUnit
	// FolderUnit also means that a test covers its whole folder.
	FolderUnit
	// DeclaredUnit is the package or namespace that the file declares.
	DeclaredUnit
)
