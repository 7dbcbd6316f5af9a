package code

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/public"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
)

// SymbolChange is a function, method or class that changed.
type SymbolChange struct {
	Kind change.Kind
	// Path is the symbol's file. OldPath is set if that was another one.
	Path, OldPath string
	// Before is nil for an added symbol, and After for a removed one.
	Before, After *syntax.Symbol
	// FromHunks marks a symbol that was read from the hunks alone. It has no
	// complexity, and is not known to be public.
	FromHunks bool
	// Overload marks an added or removed symbol whose name the file has on both sides.
	Overload bool
	// MayRemain marks a removed symbol whose name the file still seems to define, in a form that
	// is no symbol: as a constant, or inside a function. It is not set for rules.
	MayRemain bool

	// The rest is set only for rules.

	// WasPublished and Published say that code outside the repository can use the symbol.
	WasPublished, Published bool
	// WasDeprecated marks a lost symbol that was deprecated, by itself or with its class.
	WasDeprecated bool
	// LostWith is the class or module whose loss takes the symbol with it.
	LostWith string
	// LostImport is a module that offered the symbol, and does not any more.
	LostImport string
	// Aliased marks a removed, renamed or hidden symbol whose old name still works.
	Aliased bool
	// Differences are what its callers can notice.
	Differences []public.Difference
}

// Symbol is the symbol as it is now, or as it last was.
func (c SymbolChange) Symbol() *syntax.Symbol {
	return cmp.Or(c.After, c.Before)
}

// readSymbols is the contentReader for source code. Where a file cannot be parsed,
// it falls back on the hunks.
func readSymbols(ctx context.Context, f *File, content sides, depth Depth) error {
	isCode := f.Kind == classify.Source || f.kindBefore == classify.Source || classify.IsTestCode(f.Path)
	if !depth.Symbols || !isCode {
		return nil
	}
	hasGrammar := syntax.Supported(f.Path) || depth.ForRules && syntax.Supported(f.PathBefore())
	var before, after *syntax.File
	var err error
	switch {
	case !hasGrammar:
		err = syntax.ErrUnsupported
	case content.unavailable != nil:
		err = content.unavailable
	default:
		before, after, err = f.parseSides(ctx, content)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		f.symbols = symbolsFromHunks(f)
		if !errors.Is(err, syntax.ErrUnsupported) && (len(f.Hunks) > 0 || f.Binary) {
			f.omission = "its symbols come from the hunks alone, because the file is " + err.Error()
		}
		return nil
	}
	f.Parsed = true
	f.symbols = f.compareSymbols(before, after)
	f.keepNames(before, after)
	f.imports = compareImports(before.Imports, after.Imports)
	if len(f.symbols) == 0 && f.Status == diff.Modified && f.Added+f.Removed > 0 {
		f.CommentsOnly = bytes.Equal(withoutComments(content.before, before), withoutComments(content.after, after))
	}
	return nil
}

func (f *File) parseSides(ctx context.Context, s sides) (before, after *syntax.File, err error) {
	parse := func(path string, content []byte) (*syntax.File, error) {
		if len(content) == 0 || !syntax.Supported(path) {
			return &syntax.File{}, nil
		}
		return syntax.Parse(ctx, path, content)
	}
	if f.Status == diff.Copied {
		s.before = nil // its symbols are all new, and the source's stay
	}
	if bytes.Equal(s.before, s.after) && syntax.Supported(f.Path) == syntax.Supported(f.PathBefore()) {
		after, err = parse(f.Path, s.after)
		return after, after, err
	}
	var beforeErr error
	var both sync.WaitGroup
	both.Go(func() { before, beforeErr = parse(f.PathBefore(), s.before) })
	after, err = parse(f.Path, s.after)
	both.Wait()
	return before, after, cmp.Or(err, beforeErr)
}

func withoutComments(content []byte, parsed *syntax.File) []byte {
	var code []byte
	for line := range bytes.Lines(syntax.StripComments(content, parsed.Comments)) {
		if line = bytes.TrimRight(line, " \t\r\n"); len(line) > 0 {
			code = append(append(code, line...), '\n')
		}
	}
	return code
}

// compareSymbols matches a file's symbols by name. Those left over are added
// or removed, until pairSymbols finds that they were renamed or moved.
func (f *File) compareSymbols(before, after *syntax.File) []SymbolChange {
	oldPath := ""
	if f.Status == diff.Renamed {
		oldPath = f.OldPath
	}
	var changes []SymbolChange
	removed := pointers(before.Symbols)
	added := pointers(after.Symbols)
	matched := func(old, current *syntax.Symbol) {
		c := SymbolChange{Kind: change.Modified, Path: f.Path, OldPath: oldPath}
		if old.Hash == current.Hash && old.Public == current.Public && old.Deprecated == current.Deprecated {
			if oldPath == "" {
				return
			}
			c.Kind = change.Moved
		}
		// Copies, so that the file's unchanged symbols can be freed.
		c.Before = new(*old)
		c.After = new(*current)
		changes = append(changes, c)
	}
	// Overloads share a name, so the closer matches go first.
	type key struct {
		name, signature string
		hash            uint64
	}
	byBody := func(s *syntax.Symbol) key { return key{name: s.Name, hash: s.Hash} }
	bySignature := func(s *syntax.Symbol) key { return key{name: s.Name, signature: s.Signature} }
	byName := func(s *syntax.Symbol) key { return key{name: s.Name} }
	removed, added = pairBy(removed, added, byBody, matched)
	removed, added = pairBy(removed, added, bySignature, matched)
	// Match the rest from the end, since an implementation follows its overload stubs.
	slices.Reverse(removed)
	slices.Reverse(added)
	removed, added = pairBy(removed, added, byName, matched)

	// Near a syntax error the parser can miss a symbol on one side. In such a file,
	// a symbol counts as added or removed only if one of its lines changed.
	var removedLines, addedLines []int
	needsChangedLine := (before.HasErrors || after.HasErrors) && !f.Binary && f.Status != diff.Copied
	if needsChangedLine {
		removedLines, addedLines = changedLines(f.File)
	}
	oldNames := symbolNames(before)
	newNames := symbolNames(after)
	for _, old := range removed {
		if !needsChangedLine || touches(removedLines, old) {
			changes = append(changes, SymbolChange{
				Kind: change.Removed, Path: f.PathBefore(), Before: new(*old), Overload: newNames[old.Name],
			})
		}
	}
	for _, current := range added {
		if !needsChangedLine || touches(addedLines, current) {
			changes = append(changes, SymbolChange{
				Kind: change.Added, Path: f.Path, After: new(*current), Overload: oldNames[current.Name],
			})
		}
	}
	return changes
}

func symbolNames(file *syntax.File) map[string]bool {
	names := map[string]bool{}
	for _, symbol := range file.Symbols {
		names[symbol.Name] = true
	}
	return names
}

func changedLines(file *diff.File) (removed, added []int) {
	for _, hunk := range file.Hunks {
		oldLine := hunk.OldStart
		newLine := hunk.NewStart
		for mark := range hunk.Lines() {
			switch mark {
			case '-':
				removed = append(removed, oldLine)
				oldLine++
			case '+':
				added = append(added, newLine)
				newLine++
			default:
				oldLine++
				newLine++
			}
		}
	}
	slices.Sort(removed)
	slices.Sort(added)
	return removed, added
}

func touches(lines []int, symbol *syntax.Symbol) bool {
	i, _ := slices.BinarySearch(lines, symbol.StartLine)
	return i < len(lines) && lines[i] <= symbol.EndLine
}
