// Package declared reads what authors say about a change: in its title and
// description, its commit messages and its changelogs. Each thing said becomes
// one Statement, with a kind and a weight. Secrets are masked throughout.
package declared

import (
	"slices"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/report"
)

// Kind says what a statement means to the people who use the product.
type Kind string

// The kinds of statement.
const (
	Breaking   Kind = "breaking"
	Security   Kind = "security"
	Removed    Kind = "removed"
	Deprecated Kind = "deprecated"
	Added      Kind = "added"
	Changed    Kind = "changed"
	Fixed      Kind = "fixed"
	// Other is a change whose words do not tell its kind.
	Other Kind = "other"
	// Internal is work that users do not see. Its Chore says which.
	Internal Kind = "internal"
)

// Kinds lists the kinds in the order in which release notes give them.
var Kinds = []Kind{Breaking, Security, Removed, Deprecated, Added, Changed, Fixed, Other, Internal}

// Chore is a sort of routine work.
type Chore string

// The sorts of routine work.
const (
	Dependencies Chore = "dependencies"
	Translations Chore = "translations"
	Docs         Chore = "docs"
	Tests        Chore = "tests"
	Build        Chore = "build"
	Release      Chore = "release"
	Maintenance  Chore = "maintenance"
)

// Source says where a statement's words are written.
type Source string

// The sources of a statement.
const (
	FromTitle       Source = "title"
	FromDescription Source = "description"
	FromCommit      Source = "commit"
	FromChangelog   Source = "changelog"
)

// Statement is one thing that an author says.
type Statement struct {
	Kind Kind
	// Chore is set for an Internal statement, and for a security update of a dependency.
	Chore Chore
	// AlsoSecurity marks a Breaking statement that is a security fix too.
	AlsoSecurity bool
	// Weight is higher for a statement that matters more to users.
	Weight int
	// Text is one line, without labels such as "feat:" or references such as "(#12)".
	// Backticks mark names.
	Text string
	// HasLabel is true if such a label gave the kind.
	HasLabel bool
	// Subject is that of the message, for a warning that stands in a message's body.
	Subject string
	// Advisories are the ids that the author names, such as CVE-2099-0001.
	Advisories []string

	Source Source
	// InTitle is true if the change's title says the same, in these words or others.
	InTitle bool
	// Heading, Path and Line place a changelog's entry.
	Heading string
	Path    string
	Line    int
	// Commits are the ids of the commits that made the change, where they are known.
	Commits []string
	// PullRequest is 0 where none is known.
	PullRequest int
}

// Is reports whether the statement is of a kind. One can be both Breaking and Security.
func (s Statement) Is(kind Kind) bool {
	return s.Kind == kind || kind == Security && s.AlsoSecurity
}

// Labelled returns the text so that it can stand without its heading:
// "Removed: The `steam` option", but "Remove the `steam` option".
func (s Statement) Labelled() string {
	isWarning := s.Kind == Breaking || s.Kind == Security
	_, _, sentence := cutLabels(s.Text)
	if s.Kind == Other || s.Kind == Internal || !isWarning && kindOfWords(sentence) != Other {
		return s.Text
	}
	return strings.ToUpper(string(s.Kind[:1])) + string(s.Kind[1:]) + ": " + s.Text
}

// NeedsLabel reports whether the text misleads without the "fix:" that it came with, as "Crash on start" does.
func (s Statement) NeedsLabel() bool {
	return s.HasLabel && s.Kind == Fixed && s.Labelled() != s.Text
}

// Account is all that the authors say about a change.
type Account struct {
	// Title is the one that was given, or that of a lone merge commit's pull request.
	Title string
	// Explanation is the opening paragraph of the description, or of a lone commit's body.
	// It is "" if that is not prose, or if a statement already has it.
	Explanation string
	// Subject is that of a lone commit, if a changelog's other words have taken its place among the statements.
	Subject string
	// Caution is a sentence of that description or body which warns, or asks people to do something.
	Caution string
	// Statements has each thing once, the weightiest first. A change that was
	// reverted within the range is not among them, nor is its revert.
	Statements []Statement
	// Reverted are the changes that were made and then undone, each with its revert's commits.
	Reverted []Statement
	// Messages are the commits' messages, oldest first, without trailers, repeats,
	// fixups, reverted changes or merges that say nothing.
	Messages []diff.Commit
	// Omissions name what could not be read.
	Omissions []report.Omission

	// names has the words of every statement that is no chore.
	names map[string]bool
}

// Of returns the statements of any of these kinds, the weightiest first.
func (a *Account) Of(kinds ...Kind) []Statement {
	var found []Statement
	for _, statement := range a.Statements {
		if slices.ContainsFunc(kinds, statement.Is) {
			found = append(found, statement)
		}
	}
	return found
}

// Changelog returns the changelogs' new entries, the weightiest first.
func (a *Account) Changelog() []Statement {
	var found []Statement
	for _, statement := range a.Statements {
		if statement.Source == FromChangelog {
			found = append(found, statement)
		}
	}
	return found
}

// Mentions reports whether the authors name a symbol, route or setting in telling of a
// change, as a whole word in any case. Of a dotted name, the last part is enough.
func (a *Account) Mentions(name string) bool {
	if _, address, isRoute := strings.Cut(name, " /"); isRoute {
		name = "/" + address
	} else {
		name = name[strings.LastIndexAny(name, ".:#")+1:]
	}
	return len(name) > 1 && a.names[strings.ToLower(name)]
}
