// Package release writes the release notes of a range of commits.
package release

// Notes are a range's changes, grouped for the people who use the product.
type Notes struct {
	// Bump is nil where the tags are not semantic versions.
	Bump   *string `json:"bump"`
	Groups []Group `json:"groups"`
}

// Group is the entries of one kind.
type Group struct {
	Kind    string  `json:"kind"`
	Entries []Entry `json:"entries"`
}

// Entry is one change, with the commits that made it.
type Entry struct {
	Text        string   `json:"text"`
	Commits     []string `json:"commits"`
	PullRequest int      `json:"pull_request"`
}
