package contrib

import (
	"cmp"
	"slices"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// OtherWork is a person's work of one kind that is not measured in lines, such as scenes, boards or art.
type OtherWork struct {
	// Kind is a noun in the singular, such as "scene".
	Kind    string `json:"kind"`
	Files   int    `json:"files"`
	Commits int    `json:"commits"`
	// Examples holds a few of the files.
	Examples []Path `json:"examples"`
}

func (w OtherWork) isByProduct() bool { return classify.WorkKind(w.Kind).IsByProduct() }

// DescribeOtherWork words the main kinds of some work: "5 scenes and 20 pictures". It
// names backups, import records and project files only if there is nothing else.
func DescribeOtherWork(work []OtherWork) string {
	const maxKinds = 4
	var parts []string
	for _, kind := range work[:min(len(work), maxKinds)] {
		if !kind.isByProduct() || work[0].isByProduct() {
			parts = append(parts, text.Count(kind.Files, kind.Kind))
		}
	}
	return text.List(parts)
}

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
			kind := classify.WorkKindOf(f.Path.Path)
			for _, m := range t.writersOf(c, f) {
				kinds := byMember[m]
				work := cmp.Or(kinds[kind], &workOfKind{})
				increase(&work.changes, f, 1)
				put(&work.commits, c, true)
				put(&kinds, kind, work)
				byMember[m] = kinds
			}
		}
	}
	for _, m := range t.members {
		m.OtherWork = listOtherWork(byMember[m])
	}
}

// listOtherWork puts the kind with the most commits first, and by-products last.
func listOtherWork(kinds map[classify.WorkKind]*workOfKind) []OtherWork {
	const examples = 3
	var own, byProducts []OtherWork
	for kind, work := range kinds {
		entry := OtherWork{string(kind), len(work.changes), len(work.commits), largestFiles(work.changes, examples)}
		if kind.IsByProduct() {
			byProducts = append(byProducts, entry)
		} else {
			own = append(own, entry)
		}
	}
	list := []OtherWork{}
	for _, group := range [][]OtherWork{own, byProducts} {
		slices.SortFunc(group, func(a, b OtherWork) int {
			return cmp.Or(cmp.Compare(b.Commits, a.Commits), cmp.Compare(b.Files, a.Files), cmp.Compare(a.Kind, b.Kind))
		})
		list = append(list, group...)
	}
	return list
}

// hasMuchOtherWork reports whether lines leave out too much of a person's work to judge it by: their main
// kind of other work took a few commits, and at least a third as many as the team's members made on average.
func (t *tally) hasMuchOtherWork(p *Person) bool {
	const minCommits = 3
	if len(p.OtherWork) == 0 || p.OtherWork[0].isByProduct() {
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
