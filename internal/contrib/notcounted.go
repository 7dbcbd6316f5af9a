package contrib

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/text"
)

// Reasons for not counting lines, beside those for excluding whole files.
const (
	reasonStarter       = "starter"
	reasonScaffolding   = "scaffolding"
	reasonReformatted   = "reformatted"
	reasonMoved         = "moved"
	reasonCopied        = ledger.Copied
	reasonRepeated      = "repeated"
	reasonRemoved       = "removed"
	reasonUnknown       = "unknown"
	reasonLiterals      = "literals"
	reasonAlias         = "alias"
	reasonOwnRevision   = "own revision"
	reasonDocsElsewhere = "docs elsewhere"
)

// noWorkReason says why lines were no new work, or returns "".
func noWorkReason(w work) string {
	if w.commit.Starter {
		return reasonStarter
	}
	switch w.Fate {
	case history.Scaffolding:
		return reasonScaffolding
	case history.Reformatted:
		return reasonReformatted
	case history.Moved:
		return reasonMoved
	case history.Copied:
		return reasonCopied
	case history.Repeated:
		return reasonRepeated
	case history.Generated:
		return "generated"
	case history.Literal:
		return reasonLiterals
	case history.Vendored:
		return "vendored"
	case history.Handout:
		return "handout"
	}
	return ""
}

// Explain words the Reason of an Excluded file or of work that is NotCounted.
func Explain(reason string) string {
	return capitalized(explain(reason))
}

func explain(reason string) string {
	return cmp.Or(explanations()[reason], reason)
}

var explanations = sync.OnceValue(func() map[string]string {
	return map[string]string{
		reasonStarter:     "starter code",
		reasonScaffolding: "written by a project generator or pasted from a template",
		reasonReformatted: "only reformatted, or given a comment at the end",
		reasonMoved:       "moved, renamed or changed by a find-and-replace, so the credit stays with whoever wrote it",
		reasonCopied:      "copied from elsewhere in the repository",
		reasonRepeated:    "already counted once, and brought again by a squash, rebase, cherry-pick or revert",
		reasonRemoved:     "teammates' code that they took out or changed; only what stands in its place is credited",
		reasonUnknown:     "what became of them is not in the history at hand",
		reasonLiterals:    "rows of data, such as JSON records or a word list",
		reasonAlias: "written in a merge by an identity that takes no share; " +
			"add it to the roster to count them",
		reasonOwnRevision:         "later rewritten or removed by the same person",
		reasonDocsElsewhere:       "documentation that is unmerged or was replaced",
		ledger.Corrected:          "given to somebody else, or to nobody, by a correction",
		"lock":                    "lock files",
		"vendored":                "third-party code",
		"handout":                 "in a file that other teams of the course hold too",
		"other work":              "not written as lines, and counted as other work",
		"generated":               "generated files",
		"minified":                "minified files",
		"data":                    "data files",
		"data dump":               "data dumps",
		"media":                   "images and other media",
		filefilter.Binary:         "binary files",
		filefilter.ExcludedByUser: "left out with --exclude",
		filefilter.TooLarge:       "too large to be written by hand",
		filefilter.Missing:        "missing from the repository",
		filefilter.Link:           "symbolic links",
		filefilter.Submodule:      "submodules",
	}
})

func (m *member) addNotCounted(reason string, f *file, lines int) {
	files := m.notCounted[reason]
	if files == nil {
		files = map[*file]int{}
		put(&m.notCounted, reason, files)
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

func (m *member) listNotCounted() []NotCounted {
	const examples = 3
	var list []NotCounted
	for _, reason := range sortedKeys(m.notCounted) {
		files := m.notCounted[reason]
		entry := NotCounted{Reason: reason, Files: len(files), Examples: largestFiles(files, examples)}
		for _, lines := range files {
			entry.Lines += lines
		}
		entry.Text = fmt.Sprintf("%s: %s.", text.Count(entry.Files, "file"), explain(reason))
		if entry.Lines > 0 {
			entry.Text = text.Count(entry.Lines, "line") + " in " + entry.Text
		}
		list = append(list, entry)
	}
	slices.SortStableFunc(list, func(a, b NotCounted) int { return cmp.Compare(b.Lines, a.Lines) })
	return list
}
