package declared

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/text"
)

// isOwnWork is false for a merge, a cancelled commit, and one outside the paths asked for.
func (c *commit) isOwnWork() bool {
	return !c.Merge && !c.isOutside && !c.isCancelled()
}

// drafts returns what the commits say, oldest first. A merged request speaks for its
// commits, except for the one given, which is the change itself.
func (h *history) drafts(itself *commit) []*draft {
	speaks := map[*commit]bool{}
	for _, c := range h.commits {
		speaks[c] = c.Merge && c.isRequest && c != itself && c.isOneChange()
	}
	var drafts []*draft
	for _, c := range h.commits {
		switch {
		case speaks[c]:
			drafts = append(drafts, draftsOfRequest(c)...)
		case c.isOwnWork() && !speaks[c.request]:
			drafts = append(drafts, draftsOfCommit(c)...)
		}
	}
	return drafts
}

// draftsOfCommit returns the draft of a commit's subject, and then those of its body.
func draftsOfCommit(c *commit) []*draft {
	d := newDraft(cmp.Or(c.Subject, "(no message)"), FromCommit)
	d.Commits = []string{c.ID}
	d.PullRequest = c.number
	d.paths = c.paths
	drafts := d.withBody(c.Body, FromCommit)
	if c.isRequest {
		d.spotFeature(c.created)
	}
	return drafts
}

// withBody classifies a subject or title, and returns it with the notes of its body.
func (d *draft) withBody(body string, from Source) []*draft {
	d.classify(label{})
	d.weighPaths()
	if strings.HasPrefix(d.Text, AdvisoryMerge) {
		d.declare(Security)
		d.addDetails(plainParts([]string{explanationIn(body, "")}))
	}
	notes := d.addBody(body, from)
	for _, note := range notes {
		note.Commits = slices.Clone(d.Commits)
		note.PullRequest = d.PullRequest
		note.paths = d.paths
	}
	return append([]*draft{d}, notes...)
}

// draftsOfRequest returns the draft of a request's title, and any warning that only its commits give.
func draftsOfRequest(merge *commit) []*draft {
	d := newDraft(merge.Subject, FromCommit)
	d.PullRequest = merge.number
	var inner []*draft
	created := 0
	for _, member := range merge.members {
		if member.isOwnWork() {
			d.Commits = append(d.Commits, member.ID)
			d.paths = append(d.paths, member.paths...)
			created += member.created
			inner = append(inner, draftsOfCommit(member)...)
		}
	}
	if len(inner) == 0 {
		return nil
	}
	slices.Sort(d.paths)
	d.paths = slices.Compact(d.paths)
	drafts := d.withBody(merge.Body, FromCommit)
	for _, one := range inner {
		one.PullRequest = merge.number
		switch {
		case one.isWarning() && len(inner) == 1:
			d.absorb(one)
		case one.isWarning() && (one.isNote || !d.Is(one.Kind)):
			one.isNote = true
			drafts = append(drafts, one)
		case one.isWarning():
			d.Advisories = append(d.Advisories, advisoriesIn(one.words())...)
		}
	}
	if d.Kind == Other && merge.branchType != "" {
		d.Kind = labels()[merge.branchType].kind
	}
	if d.Kind == Other {
		d.takeKindOf(inner)
	}
	d.spotFeature(created)
	return drafts
}

// spotFeature takes a request for a feature if its title is a bare name, such as
// "API tokens", and it creates several files.
func (d *draft) spotFeature(createdFiles int) {
	const several, maxWords = 3, 4
	isBareName := kindOfVerb(d.sentence) == "" && len(strings.Fields(d.sentence)) <= maxWords
	if d.Kind == Other && createdFiles >= several && isBareName {
		d.Kind = Added
	}
}

// takeKindOf gives a title with no label the kind that its commits agree on.
func (d *draft) takeKindOf(commits []*draft) {
	weightiest := slices.MaxFunc(commits, func(a, b *draft) int {
		return slices.Index(kindsByWeight, a.Kind) - slices.Index(kindsByWeight, b.Kind)
	})
	isClear := !weightiest.isGuess || len(commits) == 1
	if isClear && !weightiest.isWarning() {
		d.Kind = weightiest.Kind
		d.Chore = weightiest.Chore
	}
}

// reverted returns a statement for each revert that cancels something.
func (h *history) reverted() []Statement {
	var statements []Statement
	undone := map[*commit][]string{}
	for _, c := range h.commits {
		if c.undoneBy != nil && !c.Merge && !c.isOutside {
			undone[c.undoneBy] = append(undone[c.undoneBy], c.ID)
		}
		if c.undoes != nil {
			statement := newDraft(c.undoes.Subject, FromCommit).finish()
			statement.Kind = Internal
			statement.Commits = append(undone[c], c.ID)
			statements = append(statements, statement)
		}
	}
	return statements
}

// messages returns the messages that say something new, other than that of the change itself.
func (h *history) messages(itself *commit) []diff.Commit {
	const maxSubjectLength = 200
	var messages []diff.Commit
	seen := map[string]bool{"": true}
	for _, c := range h.commits {
		key := subjectKey(c.Subject)
		isEmptied := len(c.members) > 0 && !slices.ContainsFunc(c.members, (*commit).isOwnWork)
		if c == itself || c.isOutside || c.isCancelled() || isEmptied || seen[key] || fixupPattern().MatchString(c.Subject) {
			continue
		}
		seen[key] = true
		message := c.Commit
		message.Subject = text.Shorten(message.Subject, maxSubjectLength)
		messages = append(messages, message)
	}
	return messages
}

var fixupPattern = text.LazyRegexp(`^(?:fixup|squash|amend)! `)
