package summary

import (
	"iter"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
)

// publicInterface holds the changes that code outside the project could notice.
type publicInterface struct {
	added, removed, renamed, moved, reshaped, deprecated, defaults []string
}

func (f *facts) readInterface() publicInterface {
	change := f.change
	var p publicInterface
	kinds, fileMoves := map[string]classify.Kind{}, map[string]string{}
	for _, file := range change.Files {
		kinds[file.Path], kinds[file.PathBefore()], fileMoves[file.OldPath] = file.Kind, file.Kind, file.Path
	}
	redefined := findRedefinitions(change)
	// lost files a name whose definition is gone, unless something stands in for it.
	lost := func(file, symbol string, wasDeprecated bool) (isGone bool) {
		deprecated, found := redefined[redefinition{path.Dir(file), bundle.ShortName(symbol)}]
		if found && deprecated && !wasDeprecated {
			p.deprecated = append(p.deprecated, name(symbol))
		}
		return !found
	}
	for c := range outermost(change.Symbols) {
		if kinds[c.Path] != classify.Source || f.isWithheld(c.Path) || f.isWithheld(c.OldPath) {
			continue
		}
		oldPath := c.Path
		if c.OldPath != "" {
			oldPath = c.OldPath
		}
		was := c.Before != nil && c.Before.Public && isExposed(oldPath)
		is := c.After != nil && c.After.Public && isExposed(c.Path)
		// Overloads in Python and TypeScript only describe one function.
		isStub := c.Overload && slices.Contains([]string{".py", ".pyi", ".ts", ".cts", ".mts"}, path.Ext(c.Path))
		switch {
		case isStub, c.Overload && c.Kind == bundle.Added:
		case !was && is:
			p.added = append(p.added, name(c.After.Name))
		case !was:
		case c.Overload:
			p.reshaped = append(p.reshaped, name(c.Before.Name)+" (loses an overload)")
		case (c.After == nil || c.Kind == bundle.Renamed) && !lost(oldPath, c.Before.Name, c.Before.Deprecated):
		case !is && c.Before.Deprecated:
			p.removed = append(p.removed, name(c.Before.Name)+" (deprecated earlier)")
		case !is:
			p.removed = append(p.removed, name(c.Before.Name))
		case c.Kind == bundle.Renamed && bundle.ShortName(c.Before.Name) == bundle.ShortName(c.After.Name):
			p.moved = append(p.moved, name(c.Before.Name)+" to "+name(c.After.Name))
		case c.Kind == bundle.Renamed:
			p.renamed = append(p.renamed, name(c.Before.Name)+" to "+name(c.After.Name))
		default:
			// In Go a file is no part of a name, and a moved file is told once.
			samePackage := path.Ext(c.Path) == ".go" && path.Dir(oldPath) == path.Dir(c.Path)
			if oldPath != c.Path && !samePackage && fileMoves[oldPath] != c.Path {
				p.moved = append(p.moved, name(c.After.Name)+" to "+name(c.Path))
			}
			p.compare(c.Before, c.After, !slices.Contains([]string{"Python", "JavaScript", "Ruby"}, classify.Language(c.Path)))
		}
	}
	told := map[string]bool{}
	for _, item := range slices.Concat(p.removed, p.renamed, p.deprecated) {
		told[strings.Fields(item)[0]] = true
	}
	for _, file := range change.Files {
		for _, withdrawn := range file.Withdrawn {
			if file.Kind == classify.Source && isExposed(file.PathBefore()) && !told[name(withdrawn)] && lost(file.PathBefore(), withdrawn, false) {
				p.removed = append(p.removed, name(withdrawn))
			}
		}
	}
	return p
}

// outermost yields the changes except those that only follow from their class
// being added, removed, renamed or moved.
func outermost(changes []bundle.SymbolChange) iter.Seq[bundle.SymbolChange] {
	type key struct {
		path, name string
		kind       bundle.ChangeKind
	}
	return func(yield func(bundle.SymbolChange) bool) {
		seen := map[key]bool{}
		for _, c := range changes {
			symbol := c.Symbol()
			parent := strings.TrimRight(strings.TrimSuffix(symbol.Name, bundle.ShortName(symbol.Name)), ". >")
			if c.Kind != bundle.Modified && !symbol.Kind.Callable() {
				seen[key{c.Path, symbol.Name, c.Kind}] = true
			}
			if !seen[key{c.Path, parent, c.Kind}] && !yield(c) {
				return
			}
		}
	}
}

func (p *publicInterface) compare(before, after *syntax.Symbol, typesBind bool) {
	if after.Deprecated && !before.Deprecated {
		p.deprecated = append(p.deprecated, name(after.Name))
	}
	var gained, lost, retyped []string
	find := func(params []syntax.Param, wanted syntax.Param) int {
		return slices.IndexFunc(params, func(param syntax.Param) bool { return param.Name == wanted.Name })
	}
	for _, param := range after.Params {
		i := find(before.Params, param)
		if i < 0 {
			gained = append(gained, name(param.Name))
			continue
		}
		old := before.Params[i]
		if old.Default != param.Default {
			p.defaults = append(p.defaults, name(param.Name)+" of "+name(after.Name)+valueChange(param.Name, old.Default, param.Default, "no default"))
		}
		// Python's type hints change nothing for callers.
		if typesBind && old.Type != param.Type && old.Type != "" && param.Type != "" {
			retyped = append(retyped, name(param.Name))
		}
	}
	for _, param := range before.Params {
		if find(after.Params, param) < 0 {
			lost = append(lost, name(param.Name))
		}
	}
	var parts []string
	for i, names := range [][]string{gained, lost, retyped} {
		if len(names) > 0 {
			parts = append(parts, []string{"gains ", "loses ", "new type for "}[i]+strings.Join(names[:min(len(names), 4)], ", "))
		}
	}
	if len(parts) == 0 && !slices.EqualFunc(before.Params, after.Params, func(a, b syntax.Param) bool { return a.Name == b.Name }) {
		parts = []string{"reordered"}
	}
	if typesBind && after.Kind.Callable() && besideParams(before) != besideParams(after) {
		parts = append(parts, "new result type or modifiers")
	}
	if len(parts) > 0 {
		p.reshaped = append(p.reshaped, name(after.Name)+" ("+strings.Join(parts, "; ")+")")
	}
}

// isExposed reports whether other projects are meant to use the file.
func isExposed(file string) bool {
	return !slices.ContainsFunc(strings.Split(file, "/"), func(part string) bool {
		private := strings.HasPrefix(part, "_") && !strings.HasPrefix(part, "__")
		return private || slices.Contains([]string{"internal", "examples", "example", "samples", "scripts", "tools", "bin", "docs", "benchmarks", "sandbox"}, part)
	})
}

// besideParams is a signature without its parameters, its layout, or the name
// of a Go receiver.
func besideParams(symbol *syntax.Symbol) string {
	head, rest, found := strings.Cut(symbol.Signature, bundle.ShortName(symbol.Name)+"(")
	if strings.HasPrefix(head, "func") {
		head = ""
	}
	depth := 1
	end := strings.IndexFunc(rest, func(r rune) bool {
		depth += map[rune]int{'(': 1, ')': -1}[r]
		return depth == 0
	})
	if !found || end < 0 {
		return ""
	}
	return strings.Join(strings.Fields(head+rest[end:]), "")
}
