// Package student holds what a team's students may see of its report. Their
// pages are rendered from these types alone, so a field that is added to the
// report stays with the staff until it is added here.
package student

// Team is a team's work. Fields mean what those of the same name do in contrib.
type Team struct {
	Name, Summary          string
	Since, Until, Timezone string
	// Complete is about the figures. It comes without reasons, which may name people, paths and accounts.
	Complete bool
	// SharesInDoubt comes without reasons too, since they question somebody's commit.
	SharesInDoubt bool
	Repos         []Repo
	// Corrections words each of the instructor's, with its reason.
	Corrections []string
	// Members take a share, largest first. Others do not.
	Members, Others []Person
	Bots            []Bot
	Features        []Feature
	Weeks, Months   []Week
	Sprints         []Sprint
	Weekly          []WeekReport
	Files           []File
	Excluded        []Excluded
}

// Sprint is a named period, with the report on it.
type Sprint struct {
	Name, Text string
	Report     *Team
}

// Repo is one of the team's repositories.
type Repo struct {
	Name, Branch, URL string
}

// Person is one person's work.
type Person struct {
	Name, Summary string
	// StarterOnly tells the authors of starter code from the rest of Team.Others.
	StarterOnly  bool
	Role         string
	RoleEvidence []string

	Commits, CoAuthoredCommits, ActiveDays      int
	CreditedLines, UnmergedLines, ReplacedLines float64
	DocsLines, CommentLines                     float64
	Share, WrittenShare                         float64

	ByKind           ByKind
	ByRepo, ByFolder []Credit
	Identities       []Identity
	Claims           []Claim
	Files            []Contribution
	Branches         []Branch
	NotCounted       []NotCounted
	// Ledger is nil for a saved report that has none.
	Ledger    *Ledger
	OtherWork []OtherWork
}

// OtherWork is work of one kind that is not measured in lines.
type OtherWork struct {
	Kind           string
	Files, Commits int
	Examples       []Path
}

// ByKind splits credited lines.
type ByKind struct {
	Logic, Markup, Style, Tests float64
}

// Credit is a person's credit in a repository, or in one folder of it.
type Credit struct {
	Repo, Folder         string
	CreditedLines, Share float64
}

// Identity is a name and an address from the team's own commits.
type Identity struct {
	Name, Email string
	Commits     int
}

// Claim is one statement about a person's work.
type Claim struct {
	Text, Feature, Size string
	Lines               float64
	Evidence            []Evidence
}

// Evidence is a commit, and a file that holds work from it.
type Evidence struct {
	Repo, Commit, Path string
}

// Contribution is one person's work in one file.
type Contribution struct {
	Repo, Path, Description                                string
	LinesOwned                                             int
	CreditedLines, UnmergedLines, ReplacedLines, DocsLines float64
	Functions                                              []Function
}

// Function is a function in which a person has credited lines.
type Function struct {
	Name       string
	Complexity int
	SoleAuthor bool
}

// Branch is a person's work that exists only on another branch.
type Branch struct {
	Repo, Name    string
	UnmergedLines float64
}

// NotCounted is what a person got no credit for, for one reason.
type NotCounted struct {
	Reason, Text string
	Examples     []Path
}

// Path names a file.
type Path struct {
	Repo, Path string
}

// Bot is a bot or an AI co-author.
type Bot struct {
	Name, Kind                 string
	Commits, CoAuthoredCommits int
}

// Feature is work that belongs together.
type Feature struct {
	Name      string
	Lines     float64
	FileCount int
	People    []FeaturePerson
}

// FeaturePerson is one person's part in a feature.
type FeaturePerson struct {
	Name  string
	Lines float64
}

// Week is the activity of the week or month from Start.
type Week struct {
	Start  string
	People []Activity
}

// Activity is what one person did in one week.
type Activity struct {
	Name    string
	Commits int
	Lines   float64
}

// WeekReport is the part of the report that was written in one week.
type WeekReport struct {
	Since, Until, Summary string
	People                []WeekPerson
}

// WeekPerson is one person's part in a WeekReport.
type WeekPerson struct {
	Name, Summary                                      string
	Commits, CoAuthoredCommits                         int
	CreditedLines, UnmergedLines, ReplacedLines, Share float64
}

// File is a file of the default branch.
type File struct {
	Repo, Path, Functionality, Difficulty string
	Lines, Complexity, HTMLTags           int
}

// Excluded is a file of the default branch that earns no credit.
type Excluded struct {
	Repo, Path, Reason string
	Lines              int
}
