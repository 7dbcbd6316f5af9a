// Package syntax reads source code: its symbols, imports, constants, comments
// and complexity. It is the only package that knows tree-sitter.
package syntax

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
)

// Limits on one file. Written code stays far below them.
const (
	MaxBytes = 2 << 20
	MaxTime  = 5 * time.Second
	MaxDepth = 5000
)

// The reasons why Parse gives up. Each reads as the end of "the file is ...".
var (
	ErrUnsupported = errors.New("not in a language that recount parses")
	ErrTooLarge    = errors.New("too large to parse (over 2 MiB)")
	ErrTooSlow     = errors.New("too slow to parse (over 5 seconds)")
	ErrTooDeep     = errors.New("too deeply nested to parse (over 5,000 levels)")
)

// File is what one source file holds. Lines count from 1, and every list is in
// the order of the source.
type File struct {
	Language string
	// Package is the package or namespace that the file declares, if any.
	Package   string
	Symbols   []Symbol
	Imports   []Import
	Constants []Constant
	Comments  []Comment
	// Names are in no particular order.
	Names []Name
	// ListsExports says that the file has a list such as Python's __all__.
	ListsExports bool
	// Complexity sums that of the functions and the branches outside them.
	Complexity int
	// HTMLTags counts opening tags, in HTML, templates, JSX and PHP.
	HTMLTags int
	// HasErrors says that the grammar skipped something, so that a symbol may
	// be missing. Macros make that common in valid C and C++.
	HasErrors bool
}

// Kind is the sort of a symbol. The values appear in reports.
type Kind string

// The kinds of symbol. Structs, records and objects are classes; traits and
// protocols are interfaces; enums and aliases are types.
const (
	Function  Kind = "function"
	Method    Kind = "method"
	Class     Kind = "class"
	Interface Kind = "interface"
	Type      Kind = "type"
)

// Callable reports whether the kind is Function or Method.
func (k Kind) Callable() bool { return k == Function || k == Method }

// Symbol is one definition.
type Symbol struct {
	// Name is qualified, as "Class.method", "outer.inner" or "suite > case".
	// Overloads share a name and differ in Signature.
	Name string
	Kind Kind
	// Signature is the declaration on one line, without annotations or body.
	Signature string
	Params    []Param
	// Decorators are its decorators, annotations or attributes, as written.
	Decorators []string
	// Public follows the language's rules, and needs every enclosing symbol to
	// be public. A test is never public.
	Public     bool
	Deprecated bool
	// Test marks a test case; helpers and suites are not marked.
	Test bool
	// Complexity is cyclomatic. A class has the sum of its members'.
	Complexity int
	// StartLine includes decorators and attributes, but not the comment above.
	StartLine, EndLine int
	// Hash covers the symbol's text without layout and comments, and for a
	// class without its members.
	Hash uint64
	// NamelessHash also leaves out the symbol's own name, so that it survives a
	// rename. A class's does cover its members: nothing else would tell two
	// classes apart.
	NamelessHash uint64
}

// Param is one parameter of a function. Type and Default may be empty.
type Param struct {
	Name, Type, Default string
	// Kind is set only where callers may pass any argument by name, as in Python.
	Kind ParamKind
}

// ParamKind says how an argument may be passed. The values appear in reports.
type ParamKind string

// The kinds of parameter.
const (
	AnyParam        ParamKind = "any"
	PositionalParam ParamKind = "positional"
	KeywordParam    ParamKind = "keyword"
	// RestParam takes the arguments that are left over.
	RestParam ParamKind = "rest"
)

// Import is one imported module, as written: "os.path", "..models", "./api",
// "net/http", "crate::db", "stdio.h".
type Import struct {
	Path string
	// Names are what Python's "from Path import" takes; they may be modules.
	Names []string
	Line  int
}

// Constant is a named value at the top of a file or of a class.
type Constant struct {
	Name, Value string
	Public      bool
	Line        int
}

// Comment is a comment or docstring: src[Start:End].
type Comment struct {
	Start, End         int
	StartLine, EndLine int
}

// Supported reports whether Parse can read the file at that path.
func Supported(file string) bool {
	language := lang.Of(file)
	if language.Page {
		return true
	}
	registered, ok := grammars[language.Name]
	return ok && !slices.Contains(registered.except, strings.ToLower(path.Ext(file)))
}

// Parse reads UTF-8 source. Syntax errors are tolerated; the error is one of
// this package's, or the context's. It is safe for concurrent use.
func Parse(ctx context.Context, path string, src []byte) (*File, error) {
	return parse(ctx, path, src, everything)
}

// Outline is a quicker Parse. It leaves out Names and ListsExports, and each symbol's
// Signature, Deprecated and hashes.
func Outline(ctx context.Context, path string, src []byte) (*File, error) {
	return parse(ctx, path, src, onlyOutline)
}

// detail is how much of a file is read.
type detail uint8

const (
	onlyOutline detail = iota
	everything
)

func parse(ctx context.Context, path string, src []byte, wanted detail) (*File, error) {
	if !Supported(path) {
		return nil, ErrUnsupported
	}
	if len(src) > MaxBytes {
		return nil, ErrTooLarge
	}
	language := lang.Of(path)
	if language.Page {
		return parseMarkup(ctx, path, src, wanted)
	}
	name := language.Name
	if isCPlusPlusHeader(path, src) {
		name = "C++"
	}
	return parseAs(ctx, name, path, src, wanted, MaxTime)
}

func parseAs(ctx context.Context, name, path string, src []byte, wanted detail, limit time.Duration) (*File, error) {
	tree, err := parseTree(ctx, grammars[name].load(), src, limit)
	if err != nil {
		return nil, err
	}
	defer tree.release()
	file := read(tree, classify.Path(path) == classify.Test, wanted)
	file.Language = name
	return file, nil
}
