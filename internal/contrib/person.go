package contrib

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/text"
)

// Standing says how a person came to be in a report.
type Standing string

// The standings.
const (
	// Member is on the roster or, without one, wrote commits.
	Member Standing = "member"
	// Unlisted wrote commits and is not among the team's rows of the roster. They take a share.
	Unlisted Standing = "unlisted"
	// Alias is seen only in trailers or merges and is on no roster. They take no share.
	Alias Standing = "alias"
	// StarterAuthor wrote only starter code and is on no roster.
	StarterAuthor Standing = "starter"
)

// Listing says how the roster has somebody.
type Listing string

// The listings.
const (
	NotListed         Listing = ""
	Listed            Listing = "listed"
	ListedAsStaff     Listing = "staff"
	ListedInOtherTeam Listing = "other_team"
)

// Person is one human, under all their identities.
type Person struct {
	Name string `json:"name"`
	// ID is the roster's id, if it has one.
	ID         string     `json:"id"`
	Emails     []string   `json:"emails"`
	Standing   Standing   `json:"standing"`
	Listing    Listing    `json:"roster"`
	Identities []Identity `json:"identities"`
	// Commits counts their commits on any branch, without merges, and a rebased
	// or cherry-picked one once.
	Commits           int `json:"commits"`
	CoAuthoredCommits int `json:"co_authored_commits"`
	Merges            int `json:"merges"`
	ActiveDays        int `json:"active_days"`

	LinesOwned    int     `json:"lines_owned"`
	CreditedLines float64 `json:"credited_lines"`
	UnmergedLines float64 `json:"unmerged_lines"`
	ReplacedLines float64 `json:"replaced_lines"`
	DocsLines     float64 `json:"docs_lines"`
	CommentLines  float64 `json:"comment_lines"`
	Share         float64 `json:"share"`
	WrittenShare  float64 `json:"written_share"`
	ByKind        ByKind  `json:"by_kind"`
	// ByRepo and ByFolder split CreditedLines, largest first.
	ByRepo   []RepoCredit   `json:"by_repo"`
	ByFolder []FolderCredit `json:"by_folder"`

	Role         string   `json:"role"`
	RoleEvidence []string `json:"role_evidence"`
	Flags        []Flag   `json:"flags"`
	Summary      string   `json:"summary"`
	// Claims has the largest first, and last any that gathers the remaining work.
	Claims []Claim `json:"claims"`
	// Files holds every file where they own a line or have counted work.
	Files      []Contribution `json:"files"`
	Branches   []Branch       `json:"unmerged_branches"`
	NotCounted []NotCounted   `json:"not_counted"`
	// Ledger and OtherWork are nil in a saved report that lacks them. A Period has no Ledger.
	Ledger    *ledger.Ledger `json:"ledger,omitzero"`
	OtherWork []OtherWork    `json:"other_work,omitzero"`
}

// Identity is one spelling of a person in the history.
type Identity struct {
	Name    string `json:"name"`
	Email   string `json:"email"`
	Commits int    `json:"commits"`
	// Reason says why it belongs to the person, such as "same email as Ana Lima".
	// It is empty for the identity that the others were joined to.
	Reason string `json:"reason"`
}

// ByKind splits credited lines. Configuration counts as logic.
type ByKind struct {
	Logic  float64 `json:"logic"`
	Markup float64 `json:"markup"`
	Style  float64 `json:"style"`
	Tests  float64 `json:"tests"`
}

// RepoCredit is a person's credit in one repository.
type RepoCredit struct {
	Repo          string  `json:"repo"`
	CreditedLines float64 `json:"credited_lines"`
	// Share is their part of the repository's credited lines.
	Share float64 `json:"share"`
}

// FolderCredit is a person's credit in one top-level folder; "." is the root.
type FolderCredit struct {
	Repo          string  `json:"repo"`
	Folder        string  `json:"folder"`
	CreditedLines float64 `json:"credited_lines"`
	// Share is their part of the folder's credited lines.
	Share float64 `json:"share"`
}

// Flag is something for the instructor to look at. Text gives its figures.
type Flag struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// The ids of flags.
const (
	FlagNoActivity     = "no_activity"
	FlagLowShare       = "low_share"
	FlagDominantShare  = "dominant_share"
	FlagBulkAddition   = "bulk_addition"
	FlagOnlyDocs       = "only_docs"
	FlagMostlyUnmerged = "mostly_unmerged"
	FlagLastDay        = "last_day"
	FlagRewrite        = "rewrite"
	FlagWorkReplaced   = "work_replaced"
)

// Size is a word for an amount of work. Code picks it, never the model.
type Size string

// The sizes, from the smallest.
const (
	Minor       Size = "minor"
	Moderate    Size = "moderate"
	Substantial Size = "substantial"
)

// Claim is one statement about a person's work, with evidence that is theirs.
type Claim struct {
	Text string `json:"text"`
	// Feature is the Name of one of the team's Features, or empty.
	Feature string `json:"feature"`
	Size    Size   `json:"size"`
	// Lines is the credited, unmerged and replaced work in the cited files.
	Lines float64 `json:"lines"`
	// Source is "model" or "facts".
	Source   string     `json:"source"`
	Evidence []Evidence `json:"evidence"`
}

// The values of Claim.Source.
const (
	SourceFacts = "facts"
	SourceModel = "model"
)

// Evidence is a commit, and a file that holds work from it.
type Evidence struct {
	Repo   string `json:"repo"`
	Commit string `json:"commit"`
	Path   string `json:"path"`
}

// Contribution is one person's work in one file: a row of the contribution table.
type Contribution struct {
	Repo          string     `json:"repo"`
	Path          string     `json:"path"`
	LinesOwned    int        `json:"lines_owned"`
	CreditedLines float64    `json:"credited_lines"`
	UnmergedLines float64    `json:"unmerged_lines"`
	ReplacedLines float64    `json:"replaced_lines"`
	DocsLines     float64    `json:"docs_lines"`
	CommentLines  float64    `json:"comment_lines"`
	Description   string     `json:"description"`
	Functions     []Function `json:"functions"`
}

// Function is a function in which a person has credited lines.
type Function struct {
	Name       string `json:"name"`
	Complexity int    `json:"complexity"`
	SoleAuthor bool   `json:"sole_author"`
}

// Branch is a person's work that exists only on another branch.
type Branch struct {
	Repo          string  `json:"repo"`
	Name          string  `json:"name"`
	UnmergedLines float64 `json:"unmerged_lines"`
}

// NotCounted is what a person committed and got no credit for, for one reason.
type NotCounted struct {
	// Reason is an id such as "lock", "scaffolding", "reformatted" or "moved".
	Reason string `json:"reason"`
	// Text gives the figures and the reason in a sentence.
	Text  string `json:"text"`
	Lines int    `json:"lines"`
	Files int    `json:"files"`
	// Examples holds the largest few of the files.
	Examples []Path `json:"examples"`
}

// IsActive reports whether they have any commits or code.
func (p *Person) IsActive() bool {
	return p.Commits+p.CoAuthoredCommits > 0 || p.Written() > 0
}

// Written is all the person's code, whatever became of it.
func (p *Person) Written() float64 {
	return p.CreditedLines + p.UnmergedLines + p.ReplacedLines
}

// FlagIDs returns the ids of the person's flags, each once.
func (p *Person) FlagIDs() []string {
	var ids []string
	for _, flag := range p.Flags {
		ids = append(ids, flag.ID)
	}
	return sums.Distinct(ids)
}

// TakesShare reports whether the person is among those whom the team's work is
// divided between. Aliases and the authors of starter code are not.
func (p *Person) TakesShare() bool {
	return p.Standing != Alias && p.Standing != StarterAuthor
}

// Title is the flag's id in words: "Low share".
func (f Flag) Title() string {
	return text.Capitalize(strings.ReplaceAll(f.ID, "_", " "))
}

// AddFlag raises one, and keeps them sorted by id.
func (p *Person) AddFlag(id, format string, args ...any) {
	p.Flags = append(p.Flags, Flag{id, fmt.Sprintf(format, args...)})
	slices.SortStableFunc(p.Flags, func(a, b Flag) int { return cmp.Compare(a.ID, b.ID) })
}

// NotInLedger returns those of NotCounted that the ledger does not cover. It has
// the others, with git's figures, unless the report was saved without one.
func (p *Person) NotInLedger() []NotCounted {
	inLedger := func(entry NotCounted) bool { return p.Ledger != nil && entry.Reason != ReasonRemoved }
	return slices.DeleteFunc(slices.Clone(p.NotCounted), inLedger)
}
