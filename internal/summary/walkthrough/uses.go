package walkthrough

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/summary/prose"
)

// minNameLength is the shortest name that ties two files. One such as get turns up anywhere.
const minNameLength = 4

// owners maps a name to the one changed file that it belongs to, or to nil if there are several.
type owners map[string]*entry

func (o owners) add(name string, e *entry) {
	if earlier, taken := o[name]; taken && earlier != e {
		e = nil
	}
	o[name] = e
}

// findUses fills in which of the sources each of the users mentions in its changed lines:
// by a changed symbol, or by the name of the file.
func findUses(sources, users []*entry) {
	names := owners{}
	for _, e := range sources {
		stem, _, _ := strings.Cut(path.Base(e.Path), ".")
		if len(prose.Words(stem)) > 1 || e.file.Status == diff.Added && !slices.Contains(layerNames, stem) {
			names.add(stem, e)
		}
		for _, c := range e.changes {
			// A method of one word, such as save, is as likely to be another class's.
			name := code.ShortName(c.Symbol().Name)
			isTopLevel := name == c.Symbol().Name
			if len(prose.Words(name)) > 1 || isTopLevel && (c.Kind != change.Modified || !c.Symbol().Kind.Callable()) {
				names.add(name, e)
			}
		}
	}
	for _, user := range users {
		mentions := map[*entry]int{}
		for mark, line := range user.file.Lines() {
			if mark == ' ' {
				continue
			}
			for word := range prose.Identifiers(line) {
				if owner := names[string(word)]; owner != nil && owner != user && len(word) >= minNameLength {
					mentions[owner]++
				}
			}
		}
		user.uses = slices.SortedFunc(maps.Keys(mentions), func(a, b *entry) int {
			return cmp.Or(cmp.Compare(mentions[b], mentions[a]), cmp.Compare(a.Path, b.Path))
		})
	}
}

// definitionsFirst orders files by weight, but puts before each the files that it uses.
func definitionsFirst(files []*entry) []*entry {
	waiting := map[*entry]bool{}
	for _, e := range files {
		waiting[e] = true
	}
	var ordered []*entry
	var visit func(e *entry)
	visit = func(e *entry) {
		if !waiting[e] {
			return
		}
		delete(waiting, e)
		for _, used := range e.uses {
			visit(used)
		}
		ordered = append(ordered, e)
	}
	for _, e := range files {
		visit(e)
	}
	return ordered
}
