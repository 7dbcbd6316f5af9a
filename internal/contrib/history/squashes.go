package history

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/history/provenance"
)

// commitPair is an unmerged commit, and the merged one that brought in its lines.
type commitPair struct{ from, by *graph.Commit }

// recordMerged notes that the origins of a merged commit's lines have reached the default branch.
func (r *replayer) recordMerged(commit *graph.Commit, added provenance.Range) {
	for id := added.First; id < added.End; id++ {
		if r.table.Lines[id].Is(provenance.Reclassified) {
			continue
		}
		origin := r.table.Origin(id)
		from := r.Commits[origin.Commit]
		if !origin.Is(provenance.Merged) && !from.Merged && origin.Class.IsCode() && origin.Kind == linediff.Written {
			r.squashed[commitPair{from, commit}]++
		}
		origin.Set(provenance.Merged)
		origin.Removal = 0
	}
}

func (r *replayer) squashLinks() []SquashLink {
	var links []SquashLink
	for pair, lines := range r.squashed {
		links = append(links, SquashLink{From: pair.from, By: pair.by, Branch: pair.from.UnmergedOn, Lines: lines})
	}
	slices.SortFunc(links, func(a, b SquashLink) int { return cmp.Or(a.By.Index-b.By.Index, a.From.Index-b.From.Index) })
	return links
}

// mostlyRepeats reports whether over half of some added lines are Repeated, as in a squash.
func (r *replayer) mostlyRepeats(added provenance.Range) bool {
	repeated, total := 0, 0
	for id := added.First; id < added.End; id++ {
		line := &r.table.Lines[id]
		if line.Class == Blank || line.Is(provenance.Reclassified) {
			continue
		}
		total++
		if line.Kind == linediff.Repeated {
			repeated++
		}
	}
	return repeated*2 > total
}

// shareCoAuthors gives a commit's co-authors to the one commit of the same
// author that it repeats. A squash of several people's commits shares nothing.
func (r *replayer) shareCoAuthors(commit *graph.Commit, added provenance.Range) {
	var earlier *graph.Commit
	repeated, total := 0, 0
	for id := added.First; id < added.End; id++ {
		line := &r.table.Lines[id]
		if line.Class == Blank || line.Is(provenance.Reclassified) {
			continue
		}
		total++
		if line.Kind != linediff.Repeated {
			continue
		}
		original := r.Commits[r.table.Origin(id).Commit]
		if original.Author != commit.Author {
			return
		}
		if earlier == nil || earlier == original {
			earlier = original
			repeated++
		}
	}
	if repeated*2 > total {
		earlier.LaterCoAuthors = append(earlier.LaterCoAuthors, commit.CoAuthors...)
	}
}

// IsDeclared reports whether the merged commit says that it is a squash. Anybody can
// open a pull request, so lines from one must come from the one that it names.
func (l SquashLink) IsDeclared() bool {
	number := l.By.Request()
	if strings.HasPrefix(l.Branch, "refs/pull/") {
		return l.Branch == "refs/pull/"+number+"/head"
	}
	return number != "" || strings.HasPrefix(strings.ToLower(l.By.Subject), "squash")
}
