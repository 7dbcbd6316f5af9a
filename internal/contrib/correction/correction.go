// Package correction holds an instructor's decisions on who gets the credit for
// some lines: it reads them from a file, and finds what they apply to.
package correction

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// The lengths of a commit's id, and of the longest reason. A shorter id would be found by chance in a large course.
const (
	minCommitLength = 7
	maxCommitLength = 64
	maxReasonLength = 2000
)

// windowsSeparator is a backslash that escapes nothing in a glob.
var windowsSeparator = text.LazyRegexp(`\\[\pL\pN._]`)

// Correction is one decision.
type Correction struct {
	// Commit is the start of an id, and Path a glob. At least one is set; together they mean the lines of both.
	Commit string `json:"commit"`
	Path   string `json:"path"`
	// Team and Repo, if set, narrow where it applies.
	Team string `json:"team"`
	Repo string `json:"repo"`
	// Credit holds those who share the credit, by address, name, account or id. It is empty for nobody.
	Credit []string `json:"credit"`
	// Confirm says instead that the lines are real work of their own authors.
	Confirm bool `json:"confirm"`
	// Include makes the files of Path count, as --include does.
	Include bool   `json:"include"`
	Reason  string `json:"reason"`
	// By is who decided, or empty.
	By string `json:"by"`
	// Place says in messages where it is written, such as "corrections.yaml:3".
	Place string `json:"-"`
}

// Applied is a correction as a report shows it. Credit holds the report's names, and Commit the whole id.
type Applied struct {
	Correction
	// Lines is the code and prose that it decides on.
	Lines int `json:"lines"`
	// Text says it all in a sentence or two.
	Text string `json:"text"`
}

// Check refuses a correction that could apply to no repository.
func (c Correction) Check() error {
	isID := strings.Trim(strings.ToLower(c.Commit), "0123456789abcdef") == "" &&
		len(c.Commit) >= minCommitLength && len(c.Commit) <= maxCommitLength
	switch {
	case c.Commit == "" && c.Path == "":
		return errors.New("a correction needs a commit, a path or both")
	case c.Commit != "" && !isID:
		return fmt.Errorf("%q is not a commit's id; give at least %d of its first digits, as git log shows them",
			c.Commit, minCommitLength)
	case c.Confirm && len(c.Credit) > 0:
		return errors.New("confirm leaves the credit with the authors; remove either confirm or credit")
	case c.Include && c.Commit != "":
		return errors.New("include makes whole files count; give it a path, and no commit")
	case c.Include && !c.Confirm && len(c.Credit) == 0:
		return errors.New("credit: [] and include: true contradict each other; remove one")
	case strings.TrimSpace(c.Reason) == "":
		return errors.New("a correction needs a reason, which the report shows")
	case len([]rune(c.Reason)) > maxReasonLength:
		return fmt.Errorf("the reason is over %d characters; shorten it", maxReasonLength)
	case windowsSeparator().MatchString(c.Path):
		return fmt.Errorf("%s has a backslash; write a path with / between folders", c.Path)
	case c.Path != "":
		return filefilter.Filter{Exclude: []string{c.Path}}.Check()
	}
	return nil
}

// Errorf returns an error that says where the correction is written.
func (c Correction) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s", c.Label(), fmt.Sprintf(format, args...))
}

// Label names the correction in a message.
func (c Correction) Label() string {
	return cmp.Or(c.Place, "the correction of "+c.subject())
}

// IsFor reports whether the correction applies to a team.
func (c Correction) IsFor(team string) bool {
	return c.Team == "" || roster.SameName(c.Team, team)
}

// IsIn reports whether the correction applies to a repository, which it may name with its owner or as an address.
func (c Correction) IsIn(repo string) bool {
	named := strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(c.Repo, "/"), ".git"))
	return named == "" || strings.HasSuffix("/"+named, "/"+strings.ToLower(repo))
}

// Globs returns the correction's path as a glob, and as it stands if it has brackets, as a route's [id].js has.
func (c Correction) Globs() []string {
	if strings.ContainsAny(c.Path, "[{") {
		return []string{c.Path, bracketEscaper.Replace(c.Path)}
	}
	return []string{c.Path}
}

var bracketEscaper = strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

func (c Correction) hasPath(path string) bool {
	return slices.ContainsFunc(c.Globs(), func(glob string) bool { return filefilter.Matches(glob, path) })
}

// Idle says why a correction that matched moves no line in a report.
func (c Correction) Idle() string {
	return "it moves no lines, since " + c.subject() + " has none that are new work in this period, or another " +
		"correction decides them; the ledger gives their fate, and include: true makes an excluded file count"
}

// Unmatched says why a correction that matched nothing may have, and how to fix it.
func (c Correction) Unmatched() string {
	where := "the branches that were read"
	if c.Repo != "" {
		where = fmt.Sprintf("a repository called %q", c.Repo)
	}
	if c.Team != "" {
		where += fmt.Sprintf(" of a team called %q", c.Team)
	}
	switch {
	case c.Path == "":
		return fmt.Sprintf("commit %s is not in %s; check it against git log, or remove the correction", c.Commit, where)
	case c.Commit == "":
		return fmt.Sprintf("%q matches no file in %s; write it from the repository's top, like src/**/*.c, "+
			"or remove the correction", c.Path, where)
	}
	return fmt.Sprintf("no commit %s adds to %q in %s; check both with git show --stat, or remove the correction",
		c.Commit, c.Path, where)
}

func (c Correction) subject() string {
	switch {
	case c.Path == "":
		return "commit " + git.Short(c.Commit)
	case c.Commit == "":
		return c.Path
	}
	return c.Path + " in commit " + git.Short(c.Commit)
}

// Apply returns the correction as a report shows it, given the names of those whom it credits.
func (c Correction) Apply(names []string, lines int) Applied {
	c.Credit = names
	decision := "credited to " + cmp.Or(text.List(names), "nobody")
	if c.Confirm {
		decision = "confirmed as real work"
	}
	if c.Include {
		decision = "counted, and " + decision
	}
	subject := c.subject()
	if c.Repo != "" {
		subject += " of " + c.Repo
	}
	sentence := fmt.Sprintf("The work in %s (%s) is %s. Reason: %s",
		subject, text.Count(lines, "line"), decision, text.OneLine(c.Reason))
	if c.By != "" {
		sentence += " (" + text.OneLine(c.By) + ")"
	}
	return Applied{Correction: c, Lines: lines, Text: sentence}
}
