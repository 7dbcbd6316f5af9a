// Package publish turns reports into comments, and keeps a pull request's
// comments in step with the latest report.
package publish

import "example.com/recount/internal/publish/forge"

// markerPrefix starts every comment that recount writes, in every release.
const markerPrefix = "<!-- recount:"

// Post is a report made ready for a pull request or a Slack channel.
type Post struct {
	// Command made the report. A pull request has one comment for each command.
	Command string
	// Head is the commit that the report is about, if it names one.
	Head string
	// Base is where a check's range starts.
	Base string

	// markdown writes the comment in at most limit bytes.
	markdown      func(limit int) string
	slackSections []string
	// findings are those that may get an inline comment, most severe first.
	findings []inlineFinding
	// ruleRanFully says whether a rule ran on all that it should. Only then does a
	// missing finding mean that it is fixed. It is nil for a summary.
	ruleRanFully func(ruleKey string) bool
	annotations  string
}

// AboutCommit reports whether Head is a commit's id, and not the working tree or
// a diff from elsewhere.
func (p *Post) AboutCommit() bool { return isCommitID(p.Head) }

func (p *Post) marker() string { return markerPrefix + p.Command + " -->" }

// Comment is the post as one comment of at most limit bytes.
func (p *Post) Comment(limit int) string {
	firstLine := p.marker() + "\n"
	return firstLine + p.markdown(limit-len(firstLine))
}

// Annotations are the workflow commands that show the findings without a comment.
func (p *Post) Annotations() string { return p.annotations }

// Slack is the post as a message. pull may be empty.
func (p *Post) Slack(pull forge.PullRequest) forge.SlackMessage {
	title := "recount " + p.Command
	if pull.Title != "" {
		title += ": " + pull.Title
	}
	return forge.SlackMessage{Title: title, Sections: p.slackSections, Link: pull.URL}
}
