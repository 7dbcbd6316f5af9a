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
	"example.com/recount/internal/text"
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
	unsure := map[string]map[string]int{}
	for _, f := range d.Files {
		if f.names.before != nil {
			before.Changed = append(before.Changed, public.File{Path: f.PathBefore(), Parsed: f.names.before})
		}
		if f.names.after != nil {
			after.Changed = append(after.Changed, public.File{Path: f.Path, Parsed: f.names.after})
		}
		if f.names.after != nil && f.names.after.HasErrors && !f.Binary && f.Status == diff.Modified {
			unsure[f.Path] = changedWords(f)
		}
		f.names = fileNames{}
	}
	if len(before.Changed)+len(after.Changed) == 0 {
		return
	}
	before.Rest, after.Rest = d.revisions(ctx)
	comparison := public.NewComparison(ctx, before, after)
	// Near a syntax error the parser can miss a name, so there the lines must lose it too.
	changes := slices.DeleteFunc(comparison.Changes(forRules), func(c public.Change) bool {
		marks, isUnsure := unsure[c.Path]
		name := nameWord().FindString(ShortName(c.Name))
		return c.Kind == public.Removed && isUnsure && name != "" && marks[name] != inRemovedLine
	})
	findSuccessors(changes, d.Symbols)
	d.findRespellings(changes)
	if forRules {
		markSymbols(d.Symbols, changes, comparison)
	}
	// Next.js names a handler after its method. It is a route, and nobody imports it.
	isHandler := map[public.ID]bool{}
	for _, c := range d.Surfaces.Routes {
		isHandler[public.ID{Path: c.Latest().File, Name: c.Latest().Method}] = true
	}
	d.Names = slices.DeleteFunc(changes, func(c public.Change) bool { return !c.Published || isHandler[c.ID] })
	d.dropInnerNames()
	for _, gap := range slices.Concat(before.Rest.Gaps(), after.Rest.Gaps()) {
		d.Omissions = append(d.Omissions, report.Omission{Subject: gap.File, Reason: gap.Reason})
	}
}

var nameWord = text.LazyRegexp(`[\pL_$][\pL\d_$]*`)

// The marks of a word, by the changed lines that hold it.
const (
	inRemovedLine = 1 << iota
	inAddedLine
)

// changedWords marks each word of a file's changed lines.
func changedWords(f *File) map[string]int {
	marks := map[string]int{}
	for line := range f.ChangedLines() {
		mark := inAddedLine
		if line.Mark == '-' {
			mark = inRemovedLine
		}
		for _, word := range nameWord().FindAll(line.Text, -1) {
			marks[string(word)] |= mark
		}
	}
	return marks
}

// findRespellings gives a successor to a removed name whose line comes back with the name in another
// case. It serves variables and fields, which have no body to be recognised by.
func (d *Diff) findRespellings(changes []public.Change) {
	orphans := map[string][]*public.Change{}
	for i, c := range changes {
		if c.Kind == public.Removed && c.Successor.Name == "" && c.Before == nil {
			orphans[c.Path] = append(orphans[c.Path], &changes[i])
		}
	}
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
	for _, f := range d.Files {
		if len(orphans[f.Path]) == 0 {
			continue
		}
		removed, added := map[int]string{}, map[string]string{}
		for line := range f.ChangedLines() {
			if line.Mark == '-' {
				removed[line.OldNumber] = string(line.Text)
			} else {
				added[fold(string(line.Text))] = string(line.Text)
			}
		}
		for _, c := range orphans[f.Path] {
			old := ShortName(c.Name)
			for _, word := range nameWord().FindAllString(added[fold(removed[c.Line])], -1) {
				if word != old && fold(word) == fold(old) {
					c.Successor = public.ID{Path: f.Path, Name: strings.TrimSuffix(c.Name, old) + word}
					break
				}
			}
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
