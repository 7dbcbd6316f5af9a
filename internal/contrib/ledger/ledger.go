// Package ledger accounts for every line that a person committed. It holds the
// report's types for that, and adds up the entries that package contrib gives it.
package ledger

// Ledger says what became of the lines in a person's own commits.
type Ledger struct {
	// Committed is what `git log --numstat -M` adds up for those commits, merges aside.
	Committed int `json:"committed"`
	// Fates add up to Committed. Credit comes first, and then the largest.
	Fates []Fate `json:"fates"`
	// Credit adds up to the person's credited lines, some of which may come from others' commits.
	Credit []Credit `json:"credit"`
	// Commands reproduce Committed: one for each repository in which the person has commits.
	Commands []Command `json:"commands"`
}

// Fate is the lines that fared alike. Its lists have the largest first.
type Fate struct {
	Fate  string `json:"fate"`
	Lines int    `json:"lines"`
	// Text says what the fate means.
	Text    string   `json:"text"`
	Commits []Commit `json:"commits"`
	Files   []File   `json:"files"`
	// Holders have the credit for these lines, or for those that they repeat. The rest counts for nobody.
	Holders []Holder `json:"holders"`
	// RemovedBy names the teammates who changed or removed the lines.
	RemovedBy []Holder `json:"removed_by"`
}

// Credit is the credited lines that reached a person in one way.
type Credit struct {
	Source string  `json:"source"`
	Lines  float64 `json:"lines"`
	// Text says what the source means.
	Text string `json:"text"`
	// Commits is empty for Credited, whose fate lists them.
	Commits []Split `json:"commits"`
}

// Split is a person's part of a commit's credited lines.
type Split struct {
	Repo   string  `json:"repo"`
	Commit string  `json:"commit"`
	Lines  float64 `json:"lines"`
	// Of is the number of lines that were split, and Between those who have a part.
	Of      int      `json:"of"`
	Between []string `json:"between"`
}

// Commit is a commit's part of a fate.
type Commit struct {
	Repo   string `json:"repo"`
	Commit string `json:"commit"`
	Lines  int    `json:"lines"`
}

// File is a file's part of a fate, under the name that it was committed with.
type File struct {
	Repo  string `json:"repo"`
	Path  string `json:"path"`
	Lines int    `json:"lines"`
}

// Holder is a person's part of a fate.
type Holder struct {
	Name  string  `json:"name"`
	Lines float64 `json:"lines"`
}
