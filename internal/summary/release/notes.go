// Package release writes the release notes of a range of commits, from what its
// authors declare and the breaks that code computed.
package release

import (
	"slices"
	"strings"

	"example.com/recount/internal/summary/declared"
	"example.com/recount/internal/text"
)

// Notes are a range's changes, grouped for the people who use the product.
type Notes struct {
	// Bump is nil where the tags are not semantic versions.
	Bump *Bump `json:"bump"`
	// Groups are in the order of declared.Kinds, and none is empty.
	Groups []Group `json:"groups"`
}

// Group is the entries of one kind, the weightiest first.
type Group struct {
	Kind    declared.Kind `json:"kind"`
	Entries []Entry       `json:"entries"`
}

// Entry is one change, or many routine ones, with the commits that made it.
type Entry struct {
	// Text is one line, in which backticks mark names.
	Text string `json:"text"`
	// Commits is empty where no commit could be tied to a changelog's entry or a computed break.
	Commits     []string `json:"commits"`
	PullRequest *int     `json:"pull_request"`
	// Computed marks a break that was found in the code, rather than in an author's words.
	Computed bool `json:"computed"`
}

// Break is one that code computed.
type Break struct {
	Text string
	// Removed is the name, if the break is no more than its removal.
	Removed string
	Commits []string
}

// Input is what the notes are written from.
type Input struct {
	Account *declared.Account
	Breaks  []Break
	// Tag is that of the last release, or "".
	Tag string
}

// Write returns the notes. Every commit other than a merge is in some entry.
func Write(in Input) *Notes {
	entries := map[declared.Kind][]Entry{}
	routine := map[declared.Kind][]declared.Statement{}
	statements, breaks := joinBreaks(in.Account.Statements, in.Breaks)
	for _, statement := range statements {
		if statement.Chore != "" {
			routine[statement.Kind] = append(routine[statement.Kind], statement)
			continue
		}
		entries[statement.Kind] = append(entries[statement.Kind], entryOf(statement))
		if statement.AlsoSecurity {
			entries[declared.Security] = append(entries[declared.Security], entryOf(statement))
		}
	}
	for _, b := range breaks {
		entry := Entry{Text: b.Text, Commits: b.Commits, Computed: true}
		entries[declared.Breaking] = append(entries[declared.Breaking], entry)
	}
	entries[declared.Security] = append(entries[declared.Security], foldSecurityUpdates(routine[declared.Security])...)
	entries[declared.Internal] = slices.Concat(foldChores(routine[declared.Internal]), foldReverted(in.Account.Reverted))

	notes := &Notes{}
	for _, kind := range declared.Kinds {
		if len(entries[kind]) > 0 {
			notes.Groups = append(notes.Groups, Group{Kind: kind, Entries: entries[kind]})
		}
	}
	notes.Bump = bumpAfter(in.Tag, notes.Groups)
	return notes
}

// joinBreaks lets an author's words stand for the computed removal of a name that they give in
// backticks. They are then listed as a break. It returns the other breaks too.
func joinBreaks(statements []declared.Statement, breaks []Break) ([]declared.Statement, []Break) {
	statements = slices.Clone(statements)
	tellers := map[string]*declared.Statement{}
	for i, s := range statements {
		isRemoval := s.Kind == declared.Removed || s.Kind == declared.Breaking && removalPattern().MatchString(s.Text)
		for j, part := range strings.Split(s.Text, "`") {
			if isRemoval && j%2 == 1 && part != "" {
				tellers[strings.TrimSuffix(part, "()")] = &statements[i]
			}
		}
	}
	var others []Break
	for _, b := range breaks {
		teller := tellers[b.Removed]
		if teller == nil {
			others = append(others, b)
			continue
		}
		teller.Kind = declared.Breaking
		if len(teller.Commits) == 0 {
			teller.Commits = b.Commits
		}
	}
	return statements, others
}

var removalPattern = text.LazyRegexp(`(?i)\b(?:remov|drop|delet)`)

func entryOf(statement declared.Statement) Entry {
	entry := Entry{Text: statement.Text, Commits: statement.Commits}
	if statement.Subject != "" {
		entry.Text = strings.TrimSuffix(statement.Subject, ".") + ". " + statement.Text
	}
	if statement.PullRequest != 0 {
		entry.PullRequest = &statement.PullRequest
	}
	return entry
}
