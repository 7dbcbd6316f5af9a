package summary

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// authorWords is the author's own account of a change.
type authorWords struct {
	title string
	// commits are oldest first, without merges that say nothing.
	commits []diff.Commit
	// unread counts the older commits of a very long range.
	unread    int
	changelog []string
}

type markupPatterns struct {
	link, role, trailer, bullet, reference *regexp.Regexp
}

var markup = sync.OnceValue(func() markupPatterns {
	return markupPatterns{
		link:      regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`),
		role:      regexp.MustCompile(":(\\w+):`[~.]*([^`]*)`"),
		trailer:   regexp.MustCompile(`(?im)^(?:[a-z-]+-by|change-id|cc):.*$|^-{3,}$`),
		reference: regexp.MustCompile(`(?: \(#\d+\)| \([0-9a-f]{7,40}\))+$`),
		bullet:    regexp.MustCompile(`^(?:[-*+•]|\d+[.)])\s+`),
	}
})

func (f *facts) readAuthorWords(title string) authorWords {
	change := f.change
	words := authorWords{title: text.Shorten(text.OneLine(secret.Mask(title)), 300), unread: change.TotalCommits - len(change.Commits)}
	seen := map[string]bool{}
	for i, commit := range change.Commits {
		commit.Body = strings.TrimSpace(markup().trailer.ReplaceAllString(secret.Mask(commit.Body), ""))
		if commit.Merge && strings.HasPrefix(commit.Subject, "Merge ") {
			// A forge puts the pull request's title in the body.
			if !strings.HasPrefix(commit.Subject, "Merge pull request") && !strings.Contains(commit.Body, "See merge request") {
				continue
			}
			commit.Subject, _, _ = strings.Cut(commit.Body, "\n")
			commit.Body = ""
		}
		commit.Subject = text.Shorten(text.OneLine(secret.Mask(commit.Subject)), 200)
		if commit.Merge && i == len(change.Commits)-1 && words.title == "" && change.Range.Tip != "" && strings.HasPrefix(change.Range.Label, "merge ") {
			words.title = commit.Subject
		} else if commit.Subject != "" && !seen[gist(commit.Subject)] && !strings.HasPrefix(commit.Subject, "fixup!") && !strings.HasPrefix(commit.Subject, "squash!") {
			words.commits, seen[gist(commit.Subject)] = append(words.commits, commit), true
		}
	}
	for _, file := range change.Files {
		if classify.IsChangelog(file.Path) && file.Kind != classify.Vendored && file.Kind != classify.Test && !f.withholds(file) {
			words.changelog = append(words.changelog, changelogGains(file.File)...)
		}
	}
	return words
}

// gist is what two wordings of one subject share.
func gist(subject string) string {
	return plainWords(markup().reference.ReplaceAllString(strings.ToLower(subject), ""))
}

// changelogGains returns the entries that a changelog gains, leaving out those
// that were only moved or wrapped anew.
func changelogGains(file *diff.File) []string {
	old := map[string]bool{}
	for _, entry := range changelogEntries(file, '-') {
		old[entry] = true
	}
	return slices.DeleteFunc(changelogEntries(file, '+'), func(entry string) bool { return old[entry] })
}

// changelogEntries gathers one side's changed lines into list items or paragraphs.
func changelogEntries(file *diff.File, side byte) []string {
	const mostEntries, longestEntry = 2000, 2000
	isYAML := strings.HasSuffix(file.Path, ".yaml") || strings.HasSuffix(file.Path, ".yml")
	var all []string
	entry, changed := "", false
	finish := func() {
		isPicture := strings.HasPrefix(entry, "<") || strings.HasPrefix(entry, "![")
		if entry = plainEntry(entry); changed && !isPicture && len(strings.Fields(entry)) > 2 {
			all = append(all, entry)
		}
		entry, changed = "", false
	}
	for _, hunk := range file.Hunks {
		inCode := false
		for mark, raw := range hunk.Lines() {
			if mark != ' ' && mark != side || len(all) >= mostEntries {
				continue
			}
			line := strings.TrimSpace(string(raw[:min(len(raw), longestEntry)]))
			bullet := markup().bullet.FindString(line)
			switch {
			case strings.HasPrefix(line, "```"):
				// A hunk can start inside a block, so only a named fence is sure to open one.
				inCode = len(line) > 3 || !inCode && entry != ""
				finish()
			case inCode:
			case line != "" && strings.Trim(line, "=-~^") == "":
				entry, changed = "", false // the line above was a heading
			case line == "", line[0] == '#', strings.HasPrefix(line, "<"), strings.HasPrefix(line, ".. "), strings.Contains(line, "]: http"):
				finish()
			case isYAML && raw[0] != ' ':
				// In a YAML fragment, one key holds the sentence.
				if key, value, _ := strings.Cut(line, ":"); key == "note" || key == "summary" || key == "body" {
					finish()
					entry, changed = strings.Trim(value, ` "'>|-`), mark == side
				} else {
					finish()
				}
			case bullet != "":
				finish()
				entry, changed = line[len(bullet):], mark == side
			case len(entry) < longestEntry && (entry != "" || mark == side && raw[0] != ' '):
				entry, changed = entry+" "+line, changed || mark == side
			}
		}
		finish()
	}
	return all
}

// plainEntry removes a changelog's markup.
func plainEntry(entry string) string {
	if entry == "" {
		return ""
	}
	entry = markup().link.ReplaceAllString(secret.Mask(entry), "$1")
	entry = markup().role.ReplaceAllStringFunc(entry, func(role string) string {
		parts := markup().role.FindStringSubmatch(role)
		if parts[1] == "issue" || parts[1] == "pr" {
			return "#" + parts[2]
		}
		return "`" + parts[2] + "`"
	})
	return text.Shorten(text.OneLine(strings.NewReplacer("``", "`", "**", "").Replace(entry)), 400)
}
