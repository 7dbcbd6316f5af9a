package code

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/public"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
)

// fileNames is what a changed file adds to the comparison of public names.
type fileNames struct {
	before, after *syntax.File
}

func (f *File) keepNames(before, after *syntax.File) {
	namesOf := func(parsed *syntax.File, kind classify.Kind) *syntax.File {
		if kind != classify.Source || parsed.Language == "" {
			return nil
		}
		return &syntax.File{
			Package: parsed.Package, Names: parsed.Names,
			ListsExports: parsed.ListsExports, HasErrors: parsed.HasErrors,
		}
	}
	f.names = fileNames{before: namesOf(before, f.kindBefore), after: namesOf(after, f.Kind)}
}

// readPublicNames sets d.Names and, for rules, tells each changed symbol how its users fare.
func (d *Diff) readPublicNames(ctx context.Context, forRules bool) {
	var before, after public.Revision
	unsure := map[string][]int{}
	for _, f := range d.Files {
		if f.names.before != nil {
			before.Changed = append(before.Changed, public.File{Path: f.PathBefore(), Parsed: f.names.before})
		}
		if f.names.after != nil {
			after.Changed = append(after.Changed, public.File{Path: f.Path, Parsed: f.names.after})
		}
		if f.names.after != nil && f.names.after.HasErrors && !f.Binary && f.Status == diff.Modified {
			unsure[f.Path], _ = changedLines(f.File)
		}
		f.names = fileNames{}
	}
	if len(before.Changed)+len(after.Changed) == 0 {
		return
	}
	before.Rest, after.Rest = d.revisions(ctx)
	comparison := public.NewComparison(ctx, before, after)
	// Near a syntax error the parser can miss a name, so there one of its lines must be gone too.
	changes := slices.DeleteFunc(comparison.Changes(forRules), func(c public.Change) bool {
		removedLines, isUnsure := unsure[c.Path]
		lines := cmp.Or(c.Before, &syntax.Symbol{StartLine: c.Line, EndLine: c.Line})
		return c.Kind == public.Removed && isUnsure && !touches(removedLines, lines)
	})
	findSuccessors(changes, d.Symbols)
	if forRules {
		markSymbols(d.Symbols, changes, comparison)
	}
	// Next.js names a handler after its method. It is a route, and nobody imports it.
	isHandler := map[public.ID]bool{}
	for _, c := range d.Surfaces.Routes {
		isHandler[public.ID{Path: c.Latest().File, Name: c.Latest().Method}] = true
	}
	d.Names = slices.DeleteFunc(changes, func(c public.Change) bool { return !c.Published || isHandler[c.ID] })
	for _, gap := range slices.Concat(before.Rest.Gaps(), after.Rest.Gaps()) {
		omission := report.Omission{Subject: gap.File, Reason: gap.Reason}
		if !slices.Contains(d.Omissions, omission) {
			d.Omissions = append(d.Omissions, omission)
		}
	}
}

func (c SymbolChange) idBefore() public.ID {
	return public.ID{Path: cmp.Or(c.OldPath, c.Path), Name: c.Before.Name}
}

func (c SymbolChange) idAfter() public.ID {
	return public.ID{Path: c.Path, Name: c.After.Name}
}

// findSuccessors tells each removed name what its definition was renamed or moved to.
func findSuccessors(changes []public.Change, symbols []SymbolChange) {
	successors := map[public.ID]public.ID{}
	for _, c := range symbols {
		if c.Before != nil && c.After != nil && c.After.Public && c.idBefore() != c.idAfter() {
			successors[c.idBefore()] = c.idAfter()
		}
	}
	for i := range changes {
		if changes[i].Kind == public.Removed {
			changes[i].Successor = successors[changes[i].ID]
		}
	}
}

func markSymbols(symbols []SymbolChange, changes []public.Change, comparison *public.Comparison) {
	removed := map[public.ID]*public.Change{}
	differences := map[public.ID][]public.Difference{}
	for i, c := range changes {
		if c.Kind == public.Removed {
			removed[c.ID] = &changes[i]
		}
		differences[c.ID] = append(differences[c.ID], c.Differences...)
	}
	for i := range symbols {
		c := &symbols[i]
		if c.After != nil {
			c.Published = comparison.IsPublished(c.idAfter())
			c.Differences = differences[c.idAfter()]
		}
		if c.Before == nil || !comparison.Knows(c.idBefore()) {
			continue
		}
		c.WasPublished = comparison.WasPublished(c.idBefore())
		loss := lossOf(c.idBefore(), removed)
		if loss == nil || c.WasPublished && !loss.Published {
			losesOverload := slices.Contains(differences[c.idBefore()], public.Difference{Kind: public.OverloadRemoved})
			c.Aliased = c.seemsLost() && !losesOverload
			continue
		}
		c.WasDeprecated = loss.WasDeprecated
		if loss.ID != c.idBefore() {
			c.LostWith = loss.Name
		}
		keepsName := c.After != nil && c.Kind != change.Renamed
		if keepsName && loss.ID == c.idBefore() && (c.OldPath != "" || c.Published) {
			c.LostImport = loss.Module
		}
	}
}

// seemsLost reports whether the symbol alone would suggest that its users are broken.
func (c SymbolChange) seemsLost() bool {
	if !c.Before.Public && !c.WasPublished {
		return false
	}
	if c.After == nil || c.Kind == change.Renamed {
		return true
	}
	return c.Before.Public && !c.After.Public || c.WasPublished && !c.Published
}

// lossOf returns the removal of a name or of a class around it, or nil.
func lossOf(id public.ID, removed map[public.ID]*public.Change) *public.Change {
	for removed[id] == nil && strings.Contains(id.Name, ".") {
		id.Name = id.Name[:strings.LastIndexByte(id.Name, '.')]
	}
	return removed[id]
}
