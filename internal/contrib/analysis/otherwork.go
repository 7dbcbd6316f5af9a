package analysis

import (
	"cmp"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/source/classify"
)

// isOtherWork reports whether a file that is excluded for this reason may be the team's own.
func isOtherWork(reason string) bool {
	switch reason {
	case filefilter.OtherWork, filefilter.Binary, filefilter.TooLarge,
		string(classify.Media), string(classify.Data), "data dump":
		return true
	}
	return false
}

// workOfKind is what one member did to the files of one kind.
type workOfKind struct {
	// changes counts the commits to each file.
	changes map[*file]int
	commits map[*commit]bool
}

// countOtherWork sets each member's OtherWork. It runs after countLines, and before addPeople.
func (t *tally) countOtherWork() {
	byMember := map[*member]map[classify.WorkKind]*workOfKind{}
	for _, s := range t.sources {
		// Content that the repository held before was only moved, copied or brought back.
		seen := map[string]bool{}
		for _, skipped := range s.history.Skipped {
			c, f := &s.commits[skipped.Commit.Index], s.files[skipped.Path]
			isNew := !seen[skipped.Blob]
			seen[skipped.Blob] = true
			if !isNew || skipped.Given || !isOtherWork(skipped.Reason) || !c.counts || c.Starter {
				continue
			}
			kind := classify.WorkKindOf(f.Path)
			for _, m := range t.writersOf(c, f) {
				kinds := byMember[m]
				work := cmp.Or(kinds[kind], &workOfKind{})
				sums.Increase(&work.changes, f, 1)
				sums.Put(&work.commits, c, true)
				sums.Put(&kinds, kind, work)
				byMember[m] = kinds
			}
		}
	}
	for _, m := range t.members {
		m.OtherWork = listOtherWork(byMember[m])
	}
}

// listOtherWork puts the kind with the most commits first, and by-products last.
func listOtherWork(kinds map[classify.WorkKind]*workOfKind) []contrib.OtherWork {
	const examples = 3
	var own, byProducts []contrib.OtherWork
	for kind, work := range kinds {
		entry := contrib.OtherWork{
			Kind:     string(kind),
			Files:    len(work.changes),
			Commits:  len(work.commits),
			Examples: largestFiles(work.changes, examples),
		}
		if kind.IsByProduct() {
			byProducts = append(byProducts, entry)
		} else {
			own = append(own, entry)
		}
	}
	list := []contrib.OtherWork{}
	for _, group := range [][]contrib.OtherWork{own, byProducts} {
		slices.SortFunc(group, func(a, b contrib.OtherWork) int {
			return cmp.Or(cmp.Compare(b.Commits, a.Commits), cmp.Compare(b.Files, a.Files), cmp.Compare(a.Kind, b.Kind))
		})
		list = append(list, group...)
	}
	return list
}

// hasMuchOtherWork reports whether lines leave out too much of a person's work to judge it by: their main
// kind of other work took a few commits, and at least a third as many as the team's members made on average.
func (t *tally) hasMuchOtherWork(p *contrib.Person) bool {
	const minCommits = 3
	if len(p.OtherWork) == 0 || p.OtherWork[0].IsByProduct() {
		return false
	}
	commits, people := 0, 0
	for i := range t.Team.People {
		commits += t.Team.People[i].Commits
		people += min(1, t.Team.People[i].Commits)
	}
	main := p.OtherWork[0].Commits
	return main >= minCommits && 3*main*people >= commits
}
