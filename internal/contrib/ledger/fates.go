package ledger

import (
	"slices"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/filefilter"
)

// The fates, beside history's reasons and contrib's for not counting lines.
const (
	Credited          = "credited"
	Shared            = "shared"
	Unmerged          = "unmerged"
	Replaced          = "replaced"
	Docs              = "docs"
	Comments          = "comments"
	CommentsElsewhere = "comments elsewhere"
	Copied            = "copied"
	Corrected         = "corrected"
	BeforeWindow      = "before window"
	OtherRepository   = "other repository"
	ByBot             = "bot"
)

// The sources of credit, beside Credited, Shared and Corrected.
const (
	CoAuthored = "co-authored"
	InMerges   = "merges"
	Uncounted  = "uncounted"
)

// meaning is an id and its words.
type meaning struct{ id, text string }

// earning holds the fates that go into a person's figures, in the order in which a ledger shows them.
var earning = []meaning{
	{Credited, "Code that is in the delivered project; the share comes from this"},
	{Shared, "Code in the delivered project, split equally between those who wrote it together"},
	{Unmerged, "Code that is only on branches that were not merged"},
	{Replaced, "Code that a teammate later changed or removed"},
	{Docs, "Documentation in the delivered project; it is reported, and is no part of the share"},
	{Comments, "Comments in the delivered project; they are reported, and are no part of the share"},
}

var others = []meaning{
	{CommentsElsewhere, "Comments that are unmerged or were replaced"},
	{BeforeWindow, "Written before the first day that counts"},
	{OtherRepository, "In commits that another of the team's repositories has too, where they count"},
	{history.AfterWindow, "Written after the last day that counts, or on top of such work"},
	{ByBot, "Committed by a bot or an AI agent, with no person as co-author"},
	{history.BlankLines, "Lines with nothing on them"},
	{history.WhiteSpace, "Changed only in spaces or line ends"},
	{history.NotebookOutput, "A notebook's output and structure; only the source of its cells counts"},
	{history.BuiltSite, "On the branch of a built site"},
	{filefilter.Missing, "In files whose content the repository lacks, so that git cannot count their lines either"},
}

var sources = []meaning{
	{Credited, "From their own commits"},
	{Shared, "Their part of their own commits that they share with others"},
	{CoAuthored, "Their part of others' commits that name them as a co-author"},
	{Corrected, "From others' commits, by a correction"},
	{InMerges, "Written in merges, which git's sum leaves out"},
	{Uncounted, "Lines that git does not count as added, as in a file that it takes for binary"},
}

// Earns reports whether lines of this fate go into their writers' figures.
func Earns(fate string) bool {
	return rank(fate) < len(earning)
}

func rank(fate string) int {
	if i := slices.IndexFunc(earning, func(m meaning) bool { return m.id == fate }); i >= 0 {
		return i
	}
	return len(earning)
}

// Explain words a fate, and leaves to fallback those that this package does not know.
func Explain(fate string, fallback func(string) string) string {
	for _, known := range slices.Concat(earning, others) {
		if known.id == fate {
			return known.text
		}
	}
	return fallback(fate)
}
