package declared

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// shortID is the least number of digits by which people name a commit.
const shortID = 7

// commit is a commit of the range, with its message masked.
type commit struct {
	// Subject is a merged request's title, and "" for a merge that has none.
	diff.Commit
	parents []string
	paths   []string
	// created counts the files that are new, less those that are removed.
	created int
	// isRequest is true if the commit merges or squashes a pull request, whose number may be unknown.
	isRequest bool
	number    int
	// branchType is the first folder of a merged branch's name, as in feature/fan.
	branchType string
	// isOutside marks a commit that only connects others, because it changes no path that was asked for.
	isOutside bool
	// request is the merge that brought the commit in, if it was one of a pull request.
	request *commit
	// members are the commits whose request this is.
	members []*commit
	// undoneBy is the revert that cancels this commit, and undoes the commit that this one cancels.
	undoneBy, undoes *commit
}

func (c *commit) isCancelled() bool {
	return c.undoneBy != nil || c.undoes != nil
}

var (
	trailerPattern = text.LazyRegexp(`(?i)^(?:(?:[a-z-]+-by|change-id|cc|reviewed-on):|-{3,}$)`)
	// Each of these has the groups "number" and, where the subject holds it, "title".
	mergePatterns = []lazyPattern{
		text.LazyRegexp(`^Merge pull request #(?P<number>\d+)`),                     // GitHub
		text.LazyRegexp(`^Merge pull request '(?P<title>.*)' \(#(?P<number>\d+)\)`), // Gitea
		text.LazyRegexp(`^Merged in \S+ \(pull request #(?P<number>\d+)\)`),         // Bitbucket
		text.LazyRegexp(`^(?:Merged PR |Pull request #)(?P<number>\d+): (?P<title>.*)`),
		text.LazyRegexp(`^(?:Auto merge of|Rollup merge of|Merge) #(?P<number>\d+)(?:: (?P<title>.*))?`),
	}
	gitLabPattern     = text.LazyRegexp(`(?m)^See merge request \S*(?:!|/merge_requests/)(\d+)\s*$`)
	branchTypePattern = text.LazyRegexp(`^Merge (?:pull request #\d+ from [^/]+/|branch ')` +
		`(feat|feature|fix|bugfix|hotfix)[/_-]`)
	squashPattern    = text.LazyRegexp(`\([#!](\d+)\)\.?$`)
	autoMergePattern = text.LazyRegexp(`(?i)^merged? (?:branch|remote|tag|commit|from|in |[\w/.'-]+(?: into |$))|^merge$`)
)

// readMessage masks a commit's message, drops its trailers, and finds its pull request.
func readMessage(original diff.Commit) *commit {
	c := &commit{Commit: original}
	c.Subject = text.OneLine(secret.Mask(c.Subject))
	var lines []string
	for line := range strings.Lines(text.UnixLines(secret.Mask(c.Body))) {
		if !trailerPattern().MatchString(strings.TrimSpace(line)) {
			lines = append(lines, line)
		}
	}
	c.Body = strings.TrimSpace(strings.Join(lines, ""))
	if match := branchTypePattern().FindStringSubmatch(c.Subject); match != nil {
		c.branchType = match[1]
	}
	for _, pattern := range mergePatterns {
		match := pattern().FindStringSubmatch(c.Subject)
		if match == nil {
			continue
		}
		c.setRequest(match[pattern().SubexpIndex("number")])
		c.Subject = ""
		if title := pattern().SubexpIndex("title"); title >= 0 {
			c.Subject = match[title]
		}
		c.takeTitleFromBody()
		if !c.Merge {
			c.Subject = cmp.Or(c.Subject, match[0])
		}
		return c
	}
	if match := squashPattern().FindStringSubmatch(c.Subject); match != nil {
		c.setRequest(match[1])
	}
	if match := gitLabPattern().FindStringSubmatch(c.Body); match != nil {
		c.setRequest(match[1])
		c.Body = strings.TrimSpace(strings.Replace(c.Body, match[0], "", 1))
	}
	if c.Merge && autoMergePattern().MatchString(c.Subject) {
		c.Subject = ""
		if c.isRequest {
			c.takeTitleFromBody()
		}
	}
	return c
}

func (c *commit) setRequest(number string) {
	c.isRequest = true
	c.number, _ = strconv.Atoi(number)
}

func (c *commit) takeTitleFromBody() {
	if c.Subject == "" {
		title, rest, _ := strings.Cut(c.Body, "\n")
		c.Subject = text.OneLine(title)
		c.Body = strings.TrimSpace(rest)
	}
}
