// Package excerpt finds the lines of a file that define an asset, and compares two
// versions of them. It serves the rules that read source text.
package excerpt

import (
	"context"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/config"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/syntax"
)

// Excerpt is some lines of a file. The zero value has none.
type Excerpt struct {
	// First is the number of the first of Lines, which have no line ends.
	First int
	Lines []string

	file *File
}

// Text joins the lines.
func (e Excerpt) Text() string {
	if len(e.Lines) == 0 {
		return ""
	}
	return strings.Join(e.Lines, "\n") + "\n"
}

// Masked returns the same lines with their secrets masked. The whole file tells what
// is a secret, since a key may start above the excerpt.
func (e Excerpt) Masked() Excerpt {
	if len(e.Lines) > 0 {
		e.Lines = e.file.maskedLines()[e.First-1:][:len(e.Lines)]
	}
	return e
}

// Secrets lists the secrets of the file that the excerpt is from.
func (e Excerpt) Secrets() []string {
	if e.file == nil {
		return nil
	}
	return e.file.secrets()
}

// File is one version of a text file.
type File struct {
	lines                []string
	maskedLines, secrets func() []string
	symbols              func() []syntax.Symbol
}

// NewFile takes a file's content as UTF-8. It is parsed only if a symbol is sought.
func NewFile(ctx context.Context, path, content string) *File {
	return &File{
		lines:       splitLines(content),
		maskedLines: sync.OnceValue(func() []string { return splitLines(secret.MaskFile(path, content)) }),
		secrets:     sync.OnceValue(func() []string { return secret.InFile(path, content) }),
		symbols: sync.OnceValue(func() []syntax.Symbol {
			parsed, err := syntax.Parse(ctx, path, []byte(content))
			if err != nil {
				return nil
			}
			return parsed.Symbols
		}),
	}
}

func splitLines(content string) []string {
	var lines []string
	for line := range strings.Lines(content) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

// Whole returns all of the file.
func (f *File) Whole() Excerpt {
	return f.between(1, len(f.lines))
}

// Of returns the lines that define an asset of the file.
func (f *File) Of(assetType string, a *asset.Asset) Excerpt {
	if a.Source != nil {
		last := a.Line
		a.Definition.Leaves(func(_ string, leaf asset.Value) { last = max(last, leaf.Line()) })
		return f.between(a.Line, max(f.blockEnd(a.Line), f.blockEnd(last)))
	}
	switch assetType {
	case config.FileType, config.MigrationType:
		return f.Whole()
	case config.SymbolType:
		_, name, _ := strings.Cut(a.Name, "::")
		if symbol, found := f.symbolAt(a.Line, func(s string) bool { return s == name }); found {
			return f.between(symbol.StartLine, symbol.EndLine)
		}
	case config.RouteType:
		handler := lastWord(a.Definition.Get("handler").Text())
		if symbol, found := f.symbolAt(a.Line, func(s string) bool { return lastWord(s) == handler }); found {
			return f.between(symbol.StartLine, symbol.EndLine)
		}
	}
	return f.between(a.Line, f.blockEnd(a.Line))
}

func (f *File) symbolAt(line int, isNamed func(name string) bool) (syntax.Symbol, bool) {
	i := slices.IndexFunc(f.symbols(), func(symbol syntax.Symbol) bool {
		return symbol.StartLine <= line && line <= symbol.EndLine && isNamed(symbol.Name)
	})
	if i < 0 {
		return syntax.Symbol{}, false
	}
	return f.symbols()[i], true
}

func lastWord(name string) string {
	return name[strings.LastIndexAny(name, ".:#@")+1:]
}

// blockEnd returns the last of the lines that are indented under a line, or that of the
// bracket which closes them.
func (f *File) blockEnd(first int) int {
	if first < 1 || first > len(f.lines) {
		return first
	}
	depth := indentation(f.lines[first-1])
	last := first
	for number := first + 1; number <= len(f.lines); number++ {
		line := f.lines[number-1]
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "":
		case indentation(line) > depth:
			last = number
		case indentation(line) == depth && last > first && strings.ContainsAny(trimmed[:1], ")]}"):
			return number
		default:
			return last
		}
	}
	return last
}

func indentation(line string) int {
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

func (f *File) between(first, last int) Excerpt {
	first = max(first, 1)
	last = min(last, len(f.lines))
	if first > last {
		return Excerpt{}
	}
	return Excerpt{First: first, Lines: f.lines[first-1 : last], file: f}
}
