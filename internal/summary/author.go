package summary

import (
	"regexp"
	"strings"
	"sync"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// authorText is what the author wrote about a change, with its secrets masked.
type authorText struct {
	title string
	// commits are oldest first, without repeats, fixups or uninformative merges.
	commits []diff.Commit
	// unreadCommits counts the older commits of a very long range.
	unreadCommits int
	changelog     []string
}

var (
	trailerPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)^(?:[a-z-]+-by|change-id|cc):.*$|^-{3,}$`)
	})
	// referencePattern matches the "(#12)" or "(abc1234)" at the end of a subject.
	referencePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?: \(#\d+\)| \([0-9a-f]{7,40}\))+$`)
	})
)

func (f *facts) readAuthorText(title string) authorText {
	changes := f.changes
	author := authorText{
		title:         text.Shorten(text.OneLine(secret.Mask(title)), 300),
		unreadCommits: changes.TotalCommits - len(changes.Commits),
	}
	rangeIsOneMerge := changes.Range.Tip != "" && strings.HasPrefix(changes.Range.Label, "merge ")
	seen := map[string]bool{}
	for i, original := range changes.Commits {
		commit := cleanCommit(original)
		if rangeIsOneMerge && commit.Merge && i == len(changes.Commits)-1 && author.title == "" {
			author.title = commit.Subject
			continue
		}
		key := normalizeSubject(commit.Subject)
		isFixup := strings.HasPrefix(commit.Subject, "fixup!") || strings.HasPrefix(commit.Subject, "squash!")
		if commit.Subject != "" && !seen[key] && !isFixup {
			author.commits = append(author.commits, commit)
			seen[key] = true
		}
	}
	for _, file := range changes.Files {
		isOwn := file.Kind != classify.Vendored && file.Kind != classify.Test
		if isOwn && classify.IsChangelog(file.Path) && !f.withholds(file) {
			author.changelog = append(author.changelog, newChangelogEntries(file.File)...)
		}
	}
	return author
}

// cleanCommit masks a message and drops its trailers. A merge's automatic subject
// becomes the pull request's title, or "" if there is none.
func cleanCommit(commit diff.Commit) diff.Commit {
	commit.Body = strings.TrimSpace(trailerPattern().ReplaceAllString(secret.Mask(commit.Body), ""))
	if commit.Merge && strings.HasPrefix(commit.Subject, "Merge ") {
		fromForge := strings.HasPrefix(commit.Subject, "Merge pull request") ||
			strings.Contains(commit.Body, "See merge request")
		commit.Subject = ""
		if fromForge {
			commit.Subject, _, _ = strings.Cut(commit.Body, "\n")
		}
		commit.Body = ""
	}
	commit.Subject = text.Shorten(text.OneLine(secret.Mask(commit.Subject)), 200)
	return commit
}

// normalizeSubject drops case, punctuation and references, so that two copies of
// one subject compare equal.
func normalizeSubject(subject string) string {
	return prose.Phrase(referencePattern().ReplaceAllString(strings.ToLower(subject), ""))
}
