package release

import (
	"slices"

	"example.com/recount/internal/summary/declared"
	"example.com/recount/internal/text"
)

// choreTitles words each sort of routine work, in the order in which they are listed.
var choreTitles = []struct {
	chore declared.Chore
	title string
}{
	{declared.Dependencies, "Dependency updates"},
	{declared.Translations, "Translations"},
	{declared.Docs, "Documentation"},
	{declared.Tests, "Tests"},
	{declared.Build, "Build and CI"},
	{declared.Maintenance, "Refactoring and maintenance"},
	{declared.Release, "Release preparation"},
}

// foldChores returns an entry for each sort of routine work.
func foldChores(statements []declared.Statement) []Entry {
	var entries []Entry
	for _, sort := range choreTitles {
		ofSort := slices.DeleteFunc(slices.Clone(statements), func(s declared.Statement) bool {
			return s.Chore != sort.chore
		})
		entries = append(entries, fold(sort.title, ofSort)...)
	}
	return entries
}

// foldSecurityUpdates lists a few updates one by one. Many become one entry, which keeps their advisories.
func foldSecurityUpdates(statements []declared.Statement) []Entry {
	const few, maxAdvisories = 3, 20
	var entries []Entry
	var advisories []string
	for _, statement := range statements {
		entries = append(entries, entryOf(statement))
		advisories = append(advisories, statement.Advisories...)
	}
	if len(entries) <= few {
		return entries
	}
	entries = fold("Security updates of dependencies", statements)
	if len(advisories) > 0 {
		slices.Sort(advisories)
		entries[0].Text += ", for " + text.ListSome(slices.Compact(advisories), maxAdvisories)
	}
	return entries
}

// foldReverted does not name what was reverted, since it never shipped.
func foldReverted(statements []declared.Statement) []Entry {
	if len(statements) == 0 {
		return nil
	}
	words := text.Count(len(statements), "change") + " made and then reverted"
	return []Entry{{Text: words, Commits: commitsOf(statements)}}
}

// fold returns one entry for all the statements, or none if there are none.
func fold(title string, statements []declared.Statement) []Entry {
	switch len(statements) {
	case 0:
		return nil
	case 1:
		entry := entryOf(statements[0])
		entry.Text = title + ": " + entry.Text
		return []Entry{entry}
	}
	return []Entry{{Text: title + ": " + text.Count(len(statements), "change"), Commits: commitsOf(statements)}}
}

func commitsOf(statements []declared.Statement) []string {
	var commits []string
	seen := map[string]bool{}
	for _, statement := range statements {
		for _, id := range statement.Commits {
			if !seen[id] {
				commits = append(commits, id)
				seen[id] = true
			}
		}
	}
	return commits
}
