package declared

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

const maxTitleLength = 300

// Input is what Read needs beside the change. Every field may be empty.
type Input struct {
	// Title and Description are the pull request's.
	Title, Description string
	// Withholds tells the files whose content must not be shown.
	Withholds func(*code.File) bool
}

// Read returns what the authors say about a change.
func Read(changes *code.Diff, in Input) *Account {
	account := &Account{}
	h, err := readHistory(changes)
	if err != nil {
		account.Omissions = append(account.Omissions, report.Omission{
			Subject: "the commits' files",
			Reason:  "not read, so commits are not grouped by pull request: " + text.OneLine(err.Error()),
		})
	}
	h.cancelReverts()
	title := text.OneLine(secret.Mask(in.Title))
	description := text.Printable(text.UnixLines(secret.Mask(in.Description)))
	merge := h.loneMerge(changes)
	if merge != nil {
		title = cmp.Or(title, merge.Subject)
		description = cmp.Or(description, merge.Body)
	}
	account.Title = text.Shorten(withoutCredits(title), maxTitleLength)
	account.Messages = h.messages(merge)
	account.Reverted = h.reverted()

	drafts := h.drafts(merge)
	if title != "" || description != "" {
		drafts = joinProposal(title, description, pathsOf(changes), drafts)
	}
	entries, omissions := readChangelogs(changes, in.Withholds)
	account.Omissions = append(account.Omissions, omissions...)
	entries = withoutRepeats(withoutReverted(entries, account.Reverted))
	drafts = joinChangelog(entries, withoutRepeats(drafts), writersOf(entries, changes))
	deferToChangelog(drafts)
	account.setStatements(drafts)

	if description == "" && len(account.Messages) == 1 {
		description = account.Messages[0].Body
	}
	subject := account.Title
	if subject == "" && len(account.Messages) == 1 {
		subject = withoutCredits(account.Messages[0].Subject)
		account.keepSubject(subject)
	}
	account.explain(subject, description)
	account.Caution = account.cautionIn(description)
	return account
}

// loneMerge returns the merge commit that the change consists of, or nil.
func (h *history) loneMerge(changes *code.Diff) *commit {
	if len(h.commits) == 0 {
		return nil
	}
	last := h.commits[len(h.commits)-1]
	isNamedAlone := changes.Range.Tip != "" && strings.HasPrefix(changes.Range.Label, "merge ")
	if last.Merge && (isNamedAlone || len(h.commits) == 1) {
		return last
	}
	return nil
}

// joinProposal puts the drafts of a request's title and description before those of its commits.
func joinProposal(title, description string, paths []string, commits []*draft) []*draft {
	const similar = 0.7
	d := newDraft(title, FromTitle)
	d.InTitle = true
	d.paths = paths
	proposal := d.withBody(description, FromDescription)
	if title == "" {
		if !d.isWarning() || len(d.details) == 0 {
			return append(proposal[1:], commits...)
		}
		d.Source = FromDescription
		d.InTitle = false
	}
	var others []*draft
	for _, commit := range commits {
		repeated := slices.IndexFunc(proposal[:min(len(proposal), maxCandidates)], func(p *draft) bool {
			return p.isNote == commit.isNote && overlap(p.terms, commit.terms) >= similar
		})
		if repeated < 0 {
			others = append(others, commit)
		} else {
			proposal[repeated].absorb(commit)
		}
	}
	return append(proposal, others...)
}

// withoutReverted drops the entries of changes that were undone, which a generated changelog keeps.
func withoutReverted(entries []*draft, reverted []Statement) []*draft {
	isReverted := map[string]bool{}
	for _, statement := range reverted {
		for _, id := range statement.Commits {
			isReverted[id[:min(len(id), shortID)]] = true
		}
	}
	return slices.DeleteFunc(entries, func(e *draft) bool { return len(e.ids) == 1 && isReverted[e.ids[0]] })
}

// deferToChangelog takes the guessed kind from the commits that a well-kept changelog
// passes over. Its authors chose what matters, and the rest is mostly follow-up work or small fixes.
func deferToChangelog(drafts []*draft) {
	const minEntries, maxCommitsPerEntry = 3, 5
	var entries, guesses []*draft
	for _, d := range drafts {
		switch {
		case d.Kind == Internal:
		case d.Source == FromChangelog:
			entries = append(entries, d)
		case d.isGuess && !d.InTitle && d.Kind != Fixed:
			guesses = append(guesses, d)
		}
	}
	if len(entries) < minEntries || len(guesses) > maxCommitsPerEntry*len(entries) {
		return
	}
	for _, d := range guesses {
		d.Kind = Other
		d.isPassedOver = true
	}
}

// writersOf returns the id of the commit that wrote each entry, where git can tell.
func writersOf(entries []*draft, changes *code.Diff) map[*draft]string {
	// Each file costs a run of git. Beyond this, entries are matched by their words alone.
	const maxFiles = 30
	writers := map[*draft]string{}
	span := changes.Range
	byFile := map[string]map[int]string{}
	for _, e := range entries {
		if len(changes.Commits) == 1 {
			writers[e] = changes.Commits[0].ID
			continue
		}
		lines, isRead := byFile[e.Path]
		canBlame := changes.Repo() != nil && span.Tip != "" && len(changes.Commits) > 0
		if !isRead && canBlame && len(byFile) < maxFiles {
			// Without an answer, the entries and their commits are merely listed apart.
			lines, _ = changes.Repo().Blame(span.Base, span.HeadCommit, e.Path)
			byFile[e.Path] = lines
		}
		writers[e] = lines[e.Line]
	}
	return writers
}

func (a *Account) setStatements(drafts []*draft) {
	a.names = map[string]bool{}
	for _, d := range drafts {
		statement := d.finish()
		statement.Commits = distinct(statement.Commits)
		a.Statements = append(a.Statements, statement)
		if d.Kind == Internal {
			continue
		}
		isBoundary := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
		words := strings.ToLower(d.words())
		for name := range strings.FieldsFuncSeq(words, isBoundary) {
			a.names[name] = true
		}
		for word := range strings.FieldsSeq(words) {
			a.names[strings.Trim(word, "`'\".,;:()")] = true
		}
	}
	slices.SortStableFunc(a.Statements, func(a, b Statement) int { return b.Weight - a.Weight })
}

func distinct(ids []string) []string {
	seen := map[string]bool{}
	var kept []string
	for _, id := range ids {
		if !seen[id] {
			kept = append(kept, id)
			seen[id] = true
		}
	}
	return kept
}

func (a *Account) keepSubject(subject string) {
	d := newDraft(subject, FromCommit)
	isTold := func(s Statement) bool {
		return s.Source != FromChangelog && s.Subject == "" || strings.Contains(s.Text, d.sentence) ||
			overlap(d.terms, termsOf(s.Text)) > 0.8
	}
	if len(a.Statements) > 0 && choreOfWords(d.sentence) == "" && !slices.ContainsFunc(a.Statements, isTold) {
		a.Subject = text.Shorten(d.Text, maxTitleLength)
	}
}

var cautionPattern = text.LazyRegexp(`(?i)^\W*(?:(?:warning|important|caution|attention|action required|note|nb)\W*:|` +
	`(?:please )?note that\b)|\b(?:before|after|when) (?:upgrading|deploying)\b|` +
	`\b(?:you|users|admins|administrators|operators|clients|callers) (?:\w+ ){0,6}(?:must|need to|have to)\b|` +
	`\b(?:is|are|will) no longer\b|\b(?:is|are) now (?:required|rejected|mandatory)\b`)

// cautionIn returns the first sentence of a body that warns, unless it has been told already.
func (a *Account) cautionIn(body string) string {
	const minWords, maxEntries, toldWords = 5, 40, 40
	if place := pastedPattern().FindStringIndex(body); place != nil {
		body = body[:place[0]]
	}
	told := prose.LimitWords(a.Explanation, toldWords)
	entries := readBody(clip(body)).entries
	for _, e := range entries[:min(len(entries), maxEntries)] {
		paragraph := strings.Join(plainParts(e.whole()), " ")
		for _, sentence := range sentencePattern().FindAllString(paragraph, maxEntries) {
			sentence = strings.TrimSpace(sentence)
			if len(strings.Fields(sentence)) < minWords || !cautionPattern().MatchString(sentence) {
				continue
			}
			has := func(s Statement) bool { return strings.Contains(s.Text, strings.TrimSuffix(sentence, ".")) }
			isTold := strings.Contains(told, sentence) || slices.ContainsFunc(a.Statements, has)
			if !isTold && !checkboxPattern().MatchString(paragraph) {
				return text.Shorten(sentence, maxTitleLength)
			}
		}
	}
	return ""
}

// explain sets the explanation, unless a statement has its words or a bot wrote it.
func (a *Account) explain(subject, body string) {
	if place := pastedPattern().FindStringIndex(body); place != nil {
		body = body[:place[0]]
	}
	_, _, subject = cutLabels(subject)
	explanation := explanationIn(body, subject)
	if explanation == "" {
		return
	}
	terms := termsOf(explanation)
	opening := sentencePattern().FindString(explanation)
	for _, statement := range a.Statements {
		if strings.Contains(statement.Text, strings.TrimSpace(opening)) || overlap(terms, termsOf(statement.Text)) > 0.8 {
			return
		}
	}
	a.Explanation = explanation
}
