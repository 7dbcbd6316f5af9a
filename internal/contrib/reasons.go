package contrib

import (
	"cmp"
	"sync"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/text"
)

// Reasons for not counting lines, beside those for excluding whole files.
const (
	ReasonStarter       = "starter"
	ReasonScaffolding   = "scaffolding"
	ReasonReformatted   = "reformatted"
	ReasonMoved         = "moved"
	ReasonCopied        = ledger.Copied
	ReasonRepeated      = "repeated"
	ReasonRemoved       = "removed"
	ReasonUnknown       = "unknown"
	ReasonLiterals      = "literals"
	ReasonAlias         = "alias"
	ReasonOwnRevision   = "own revision"
	ReasonDocsElsewhere = "docs elsewhere"
)

// Explain words the Reason of an Excluded file or of work that is NotCounted.
func Explain(reason string) string {
	return text.Capitalize(ExplainInSentence(reason))
}

// ExplainInSentence is Explain for the middle of a sentence.
func ExplainInSentence(reason string) string {
	return cmp.Or(explanations()[reason], reason)
}

var explanations = sync.OnceValue(func() map[string]string {
	return map[string]string{
		ReasonStarter:     "starter code",
		ReasonScaffolding: "written by a project generator or pasted from a template",
		ReasonReformatted: "only reformatted, or given a comment at the end",
		ReasonMoved:       "moved, renamed or changed by a find-and-replace, so the credit stays with whoever wrote it",
		ReasonCopied:      "copied from elsewhere in the repository",
		ReasonRepeated:    "already counted once, and brought again by a squash, rebase, cherry-pick or revert",
		ReasonRemoved:     "teammates' code that they took out or changed; only what stands in its place is credited",
		ReasonUnknown:     "what became of them is not in the history at hand",
		ReasonLiterals:    "rows of data, such as JSON records or a word list",
		ReasonAlias: "written in a merge by an identity that takes no share; " +
			"add it to the roster to count them",
		ReasonOwnRevision:         "later rewritten or removed by the same person",
		ReasonDocsElsewhere:       "documentation that is unmerged or was replaced",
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

// ExplainFate words one of a ledger's fates.
func ExplainFate(fate string) string {
	return ledger.Explain(fate, Explain)
}
