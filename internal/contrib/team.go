// Package contrib holds what goes into a report on who did what in one team, and what comes out: the
// input, the report's types and its wording. Package analysis makes the report, package narrate may
// then reword it, and package render writes it out.
package contrib

import (
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/feature"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/llm/claim"
)

// Team is the report on one team. Its lists are sorted. Every
// string in it may come from a repository or a model, so renderers escape it.
type Team struct {
	Name string `json:"name"`
	// Summary is the team's overall contribution.
	Summary string `json:"summary"`
	Repos   []Repo `json:"repos"`
	Since   string `json:"since"`
	Until   string `json:"until"`
	// Timezone is empty if each commit is dated in its own zone.
	Timezone string `json:"timezone"`
	// SharesReliable is false if there are Doubts. Both are nil only in a saved report that lacks them.
	SharesReliable *bool   `json:"shares_reliable,omitzero"`
	Doubts         []Doubt `json:"doubts,omitzero"`
	// Corrections holds those that changed the report. It too is nil only in a saved report.
	Corrections []correction.Applied `json:"corrections,omitzero"`
	// People is sorted by name.
	People []Person `json:"people"`
	// Bots holds bots and AI co-authors, which take no share.
	Bots []Bot `json:"bots"`
	// Unmatched holds those who match no roster row. They are in People too.
	Unmatched []Unmatched `json:"unmatched"`
	// Features is sorted by size, largest first.
	Features []Feature `json:"features"`
	Rewrites []Rewrite `json:"rewrites"`
	// Weeks runs from the first week with work to the last. Weeks without work
	// are left out only where more than half a year of them follow each other.
	Weeks []Week `json:"weeks"`
	// Months is Weeks by the calendar's months. It is nil only in a saved report that lacks it.
	Months   []Week     `json:"months,omitzero"`
	Files    []File     `json:"files"`
	Excluded []Excluded `json:"excluded"`
	// Dropped holds the model's statements that the history did not bear out, and DroppedClaims counts them.
	// It is nil only in a saved report that has no such list.
	DroppedClaims int             `json:"dropped_claims"`
	Dropped       []claim.Dropped `json:"dropped,omitzero"`
	// Listings holds the files that Input.Lines names. They are printed in place of the report.
	Listings []ledger.Listing `json:"-"`
}

// Notice goes with every rendering of a report.
const Notice = "This report sees only what is in git. Design, research, reviews, meetings and " +
	"pair work without a Co-authored-by line leave no trace there. It gives no grade."

// Repo is one of a team's repositories.

type Repo struct {
	Name string `json:"name"`
	// Head is the commit at which ownership was taken; empty if there is none.
	Head   string `json:"head"`
	Branch string `json:"branch"`
	// URL is the repository's web page, http or https and without credentials,
	// or empty. A commit is at URL + "/commit/" + ID.
	URL string `json:"url"`
}

// Path names a file.
type Path struct {
	Repo string `json:"repo"`
	Path string `json:"path"`
}

// Bot is a bot or an AI co-author.
type Bot struct {
	Name   string   `json:"name"`
	Emails []string `json:"emails"`
	// Kind is "bot" or "ai".
	Kind              string `json:"kind"`
	Commits           int    `json:"commits"`
	CoAuthoredCommits int    `json:"co_authored_commits"`
	LinesOwned        int    `json:"lines_owned"`
}

// Unmatched is somebody in the history who matches no roster row. Without a
// roster, only aliases and likely duplicates of another person are listed.
type Unmatched struct {
	Name    string   `json:"name"`
	Emails  []string `json:"emails"`
	Commits int      `json:"commits"`
	// LikelyMatch is the name of the person this may be, or empty. It is never acted on.
	LikelyMatch string `json:"likely_match"`
	// RosterLine, added to the roster, joins them to LikelyMatch or lists them.
	RosterLine string `json:"roster_line"`
}

// Feature is work that belongs together.
type Feature struct {
	// Name is unique within the team.
	Name string `json:"name"`
	Size Size   `json:"size"`
	// Lines is its credited, unmerged and replaced work.
	Lines float64 `json:"lines"`
	// Files and People are sorted by size, largest first.
	Files  []Path          `json:"files"`
	People []FeaturePerson `json:"people"`
}

// FeaturePerson is one person's part in a feature.
type FeaturePerson struct {
	Name  string  `json:"name"`
	Lines float64 `json:"lines"`
}

// Rewrite is one commit that replaced or removed much of other people's work.
type Rewrite struct {
	Repo    string `json:"repo"`
	Commit  string `json:"commit"`
	Author  string `json:"author"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
	// ReplacedLines is the teammates' work that it took out; CreditedLines is
	// what survives of the commit itself.
	ReplacedLines float64 `json:"replaced_lines"`
	CreditedLines float64 `json:"credited_lines"`
	Text          string  `json:"text"`
}

// Week is the activity of one week, from Monday, or of one month.
type Week struct {
	// Start is the first day, as 2006-01-02.
	Start string `json:"start"`
	// People holds those who were active, by name.
	People []Activity `json:"people"`
}

// Activity is what one person did in one week.
type Activity struct {
	Name string `json:"name"`
	// Commits includes co-authored ones.
	Commits int `json:"commits"`
	// Lines is the credited, unmerged and replaced work written in that week.
	Lines float64 `json:"lines"`
}

// File is a file of the default branch: a row of the functionality table.
type File struct {
	Repo          string `json:"repo"`
	Path          string `json:"path"`
	Kind          string `json:"kind"`
	Bytes         int    `json:"bytes"`
	Lines         int    `json:"lines"`
	Complexity    int    `json:"complexity"`
	HTMLTags      int    `json:"html_tags"`
	Functionality string `json:"functionality"`
	Difficulty    string `json:"difficulty"`
}

// Excluded is a file of the default branch that earns no credit.
type Excluded struct {
	Repo   string `json:"repo"`
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Lines  int    `json:"lines"`
}

// Doubt is a reason not to rely on a team's shares. Only the staff see it.
type Doubt struct {
	// Text says what is in doubt, and how to settle it.
	Text   string `json:"text"`
	Repo   string `json:"repo"`
	Commit string `json:"commit"`
	Path   string `json:"path"`
}

// SharesInDoubt reports whether the shares should not be relied on.
func (team *Team) SharesInDoubt() bool {
	return team.SharesReliable != nil && !*team.SharesReliable
}

// DistinctPeople returns the team's people, each once as far as can be told. It
// leaves out an unmatched identity that is likely somebody's, or that may be one of
// the members without commits, and those who are not expected and did nothing.
func (team *Team) DistinctPeople() []*Person {
	unmatched := map[string]Unmatched{}
	hasLikelyIdentity := map[string]bool{}
	for _, u := range team.Unmatched {
		unmatched[u.Name] = u
		hasLikelyIdentity[u.LikelyMatch] = true
	}
	missing := 0
	for _, p := range team.People {
		if p.Standing == Member && len(p.Identities) == 0 && !hasLikelyIdentity[p.Name] {
			missing++
		}
	}
	var people []*Person
	for i := range team.People {
		p := &team.People[i]
		u, isUnmatched := unmatched[p.Name]
		switch {
		case p.Standing == Alias, p.Standing != Member && !p.IsActive(), u.LikelyMatch != "":
		// Without a roster, any other unmatched member is an unconfigured machine.
		case isUnmatched && p.Standing == Member:
		case isUnmatched && missing > 0:
			missing--
		default:
			people = append(people, p)
		}
	}
	return people
}

// The two features that every project may have.
const (
	FeatureDocs  = feature.Documentation
	FeatureSetup = feature.Setup
)
