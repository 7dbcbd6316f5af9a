package code

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"example.com/recount/internal/change"
	"example.com/recount/internal/diff"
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
	// LostImport is the module that the symbol left, and can no longer be imported
	// from. It is set only for rules.
	LostImport string
	// Aliased marks a removed or renamed symbol whose old name still works. It too
	// is set only for rules.
	Aliased bool
}

// Symbol is the symbol as it is now, or as it last was.
func (c SymbolChange) Symbol() *syntax.Symbol {
	return cmp.Or(c.After, c.Before)
}

func (f *File) compareSources(ctx context.Context, s sides, depth Depth) error {
	var before, after *syntax.File
	err := s.lack
	if !syntax.Supported(f.Path) && (!depth.ForRules || !syntax.Supported(f.PathBefore())) {
		err = syntax.ErrUnsupported
	} else if err == nil {
		before, after, err = f.parseSides(ctx, s)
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
	if depth.ForRules {
		f.importPaths = [2]string{importPath(f.PathBefore(), before), importPath(f.Path, after)}
		f.passedOn = passedOn(s.after, after)
		if slices.ContainsFunc(f.symbols, func(c SymbolChange) bool { return c.Kind == change.Removed }) {
			f.aliases = aliasesIn(s.after, after)
		}
	}
	f.Constants = compareConstants(before.Constants, after.Constants)
	f.Withdrawn = withdrawnNames(f.Path, before, after)
	f.imports = compareImports(before.Imports, after.Imports)
	f.CommentsOnly = len(f.symbols) == 0 && f.Status == diff.Modified && f.Added+f.Removed > 0 &&
		bytes.Equal(bareCode(s.before, before), bareCode(s.after, after))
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

func bareCode(content []byte, parsed *syntax.File) []byte {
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
	gone, fresh := pointers(before.Symbols), pointers(after.Symbols)
	matched := func(old, current *syntax.Symbol) {
		ch := SymbolChange{Kind: change.Modified, Path: f.Path, OldPath: oldPath}
		if old.Hash == current.Hash && old.Public == current.Public && old.Deprecated == current.Deprecated {
			if oldPath == "" {
				return
			}
			ch.Kind = change.Moved
		}
		// Copies, so that the file's unchanged symbols can be freed.
		ch.Before, ch.After = new(*old), new(*current)
		changes = append(changes, ch)
	}
	// Overloads share a name, so the closer matches go first.
	type key struct {
		name, signature string
		hash            uint64
	}
	gone, fresh = pairBy(gone, fresh, func(s *syntax.Symbol) key { return key{name: s.Name, hash: s.Hash} }, matched)
	gone, fresh = pairBy(gone, fresh, func(s *syntax.Symbol) key { return key{name: s.Name, signature: s.Signature} }, matched)
	// Last with last: an implementation follows its stubs.
	slices.Reverse(gone)
	slices.Reverse(fresh)
	gone, fresh = pairBy(gone, fresh, func(s *syntax.Symbol) key { return key{name: s.Name} }, matched)
	namesIn := func(file *syntax.File) map[string]bool {
		names := map[string]bool{}
		for _, symbol := range file.Symbols {
			names[symbol.Name] = true
		}
		return names
	}
	oldNames, newNames := namesIn(before), namesIn(after)

	// Where the grammar stumbled, a symbol can vanish though its lines did not change.
	removedLines, addedLines := []int(nil), []int(nil)
	doubtful := (before.HasErrors || after.HasErrors) && !f.Binary && f.Status != diff.Copied
	if doubtful {
		removedLines, addedLines = changedLines(f.File)
	}
	for _, old := range gone {
		if !doubtful || touches(removedLines, old) {
			changes = append(changes, SymbolChange{Kind: change.Removed, Path: f.PathBefore(), Before: new(*old), Overload: newNames[old.Name]})
		}
	}
	for _, current := range fresh {
		if !doubtful || touches(addedLines, current) {
			changes = append(changes, SymbolChange{Kind: change.Added, Path: f.Path, After: new(*current), Overload: oldNames[current.Name]})
		}
	}
	return changes
}

func pointers[T any](values []T) []*T {
	out := make([]*T, len(values))
	for i := range values {
		out[i] = &values[i]
	}
	return out
}

// pairBy matches, in order, the items of two lists that have the same key, and
// returns the rest.
func pairBy[T any, K comparable](gone, fresh []*T, key func(*T) K, matched func(old, current *T)) (goneLeft, freshLeft []*T) {
	if len(gone) == 0 || len(fresh) == 0 {
		return gone, fresh
	}
	waiting := make(map[K][]int, len(gone))
	for i, old := range gone {
		waiting[key(old)] = append(waiting[key(old)], i)
	}
	goneLeft = slices.Clone(gone)
	for _, current := range fresh {
		k := key(current)
		if candidates := waiting[k]; len(candidates) > 0 {
			matched(gone[candidates[0]], current)
			goneLeft[candidates[0]], waiting[k] = nil, candidates[1:]
		} else {
			freshLeft = append(freshLeft, current)
		}
	}
	return slices.DeleteFunc(goneLeft, func(old *T) bool { return old == nil }), freshLeft
}

func changedLines(file *diff.File) (removed, added []int) {
	for _, hunk := range file.Hunks {
		oldLine, newLine := hunk.OldStart, hunk.NewStart
		for mark := range hunk.Lines() {
			switch mark {
			case '-':
				removed, oldLine = append(removed, oldLine), oldLine+1
			case '+':
				added, newLine = append(added, newLine), newLine+1
			default:
				oldLine, newLine = oldLine+1, newLine+1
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
