package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/text"
)

// noWorkReason says why lines were no new work, or returns "".
func noWorkReason(w work) string {
	if w.commit.Starter {
		return contrib.ReasonStarter
	}
	switch w.Fate {
	case history.Scaffolding:
		return contrib.ReasonScaffolding
	case history.Reformatted:
		return contrib.ReasonReformatted
	case history.Moved:
		return contrib.ReasonMoved
	case history.Copied:
		return contrib.ReasonCopied
	case history.Repeated:
		return contrib.ReasonRepeated
	case history.Generated:
		return "generated"
	case history.Literal:
		return contrib.ReasonLiterals
	case history.Vendored:
		return "vendored"
	case history.Handout:
		return "handout"
	}
	return ""
}

func (m *member) addNotCounted(reason string, f *file, lines int) {
	files := m.notCounted[reason]
	if files == nil {
		files = map[*file]int{}
		sums.Put(&m.notCounted, reason, files)
	}
	files[f] += lines
}

// countSkipped lists excluded files under everybody who wrote them. The lines
// that such a file has now go to the first of them, so that they show once.
func (s *source) countSkipped() {
	seen := map[*file]bool{}
	for _, skipped := range s.history.Skipped {
		f, lines := s.files[skipped.Path], 0
		if !seen[f] {
			seen[f], lines = true, f.metrics.Lines
		}
		if c := &s.commits[skipped.Commit.Index]; c.counts {
			c.author().addNotCounted(skipped.Reason, f, lines)
		}
	}
}

func (m *member) listNotCounted() []contrib.NotCounted {
	const examples = 3
	var list []contrib.NotCounted
	for _, reason := range sums.SortedKeys(m.notCounted) {
		files := m.notCounted[reason]
		entry := contrib.NotCounted{Reason: reason, Files: len(files), Examples: largestFiles(files, examples)}
		for _, lines := range files {
			entry.Lines += lines
		}
		entry.Text = fmt.Sprintf("%s: %s.", text.Count(entry.Files, "file"), contrib.ExplainInSentence(reason))
		if entry.Lines > 0 {
			entry.Text = text.Count(entry.Lines, "line") + " in " + entry.Text
		}
		list = append(list, entry)
	}
	slices.SortStableFunc(list, func(a, b contrib.NotCounted) int { return cmp.Compare(b.Lines, a.Lines) })
	return list
}
