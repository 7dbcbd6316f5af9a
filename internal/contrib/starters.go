package contrib

import (
	"fmt"
	"slices"
	"time"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

const (
	// templateAge is how long before the team's first commit a template's authors must have
	// stopped, and handoutAge the same where the first commit says that it is one.
	templateAge = 90 * day
	handoutAge  = 7 * day
	// minTeamCommits tells a team that took a project over from a few patches to somebody's own.
	minTeamCommits = 10
)

var handoutWords = wordlist.New(`
	starter skeleton template provided handout stencil esqueleto plantilla squelette vorlage`)

// staffName matches the accounts from which courses hand code out.
var staffName = text.LazyRegexp(
	`(?i)(^|[\d\W_]|course)(staff|instructors?|lecturer|professor|teaching.?team)($|[\d\W_])`)

// findTemplates takes the start of a history for starter code, if those who wrote it
// were staff, or gone well before anybody else began. --starter and the roster overrule it.
func (t *tally) findTemplates() {
	if len(t.in.Starter) > 0 {
		return
	}
	templates := make([][]*history.Commit, len(t.sources))
	inTemplate := map[*history.Commit]bool{}
	for i, s := range t.sources {
		templates[i] = t.templateOf(s.history)
		for _, c := range templates[i] {
			inTemplate[c] = true
		}
	}
	inTeam := map[*member]bool{}
	for _, s := range t.sources {
		for _, c := range slices.Concat(s.history.Commits, s.history.Late) {
			for _, m := range t.humansOf(c) {
				inTeam[m] = inTeam[m] || !inTemplate[c] || m.entry != nil && !m.entry.Staff
			}
		}
	}
	for i, template := range templates {
		var authors []*member
		for _, c := range template {
			authors = append(authors, t.humansOf(c)...)
		}
		if len(authors) > 0 && !slices.ContainsFunc(authors, func(m *member) bool { return inTeam[m] }) {
			t.markTemplate(t.sources[i], template, distinct(authors))
		}
	}
}

// humansOf returns a commit's author and co-authors, without the bots.
func (t *tally) humansOf(c *history.Commit) []*member {
	members := t.appendMembers([]*member{t.bySignature[c.Author]}, c.CoAuthors)
	return slices.DeleteFunc(members, func(m *member) bool { return m == nil || m.botKind != "" })
}

// templateOf returns the longest start of a history that is a template, or nil.
func (t *tally) templateOf(h *history.History) (template []*history.Commit) {
	commits := h.Commits
	var places []int
	lastOf := map[*member]int{}
	for i, c := range commits {
		if humans := t.humansOf(c); len(humans) > 0 {
			for _, m := range humans {
				lastOf[m] = len(places)
			}
			places = append(places, i)
		}
	}
	if len(places) == 0 {
		return nil
	}
	first, age := commits[places[0]], templateAge
	if slices.ContainsFunc(identity.Words(first.Subject), handoutWords.Has) {
		age = handoutAge
	}
	var newest time.Time
	// seen holds the authors so far, and end is the last commit of any of them.
	seen := map[*member]bool{}
	end, onlyStaff := 0, true
	for n, i := range places[:len(places)-1] {
		c := commits[i]
		if t.in.Window.Since != "" && !t.in.Window.early(c.AuthorDate()) {
			break
		}
		if c.AuthorDate().After(newest) {
			newest = c.AuthorDate()
		}
		for _, m := range t.humansOf(c) {
			seen[m] = true
			end = max(end, lastOf[m])
			onlyStaff = onlyStaff && staffName().MatchString(m.Name)
		}
		later := len(places) - n - 1
		isTeam := later >= minTeamCommits || later > n && len(lastOf)-len(seen) > 1
		isOld := commits[places[n+1]].AuthorDate().Sub(newest) >= age
		// Staff also make a team's repository, on the forge, and leave it at that.
		onlyCreated := n == 0 && later >= minTeamCommits && len(lastOf) > 2 && isBlankStart(h, first)
		if end == n && (isTeam && isOld || onlyStaff || onlyCreated) {
			template = commits[:i+1]
		}
	}
	return template
}

// isBlankStart reports whether a commit is what a forge writes in a new repository.
func isBlankStart(h *history.History, c *history.Commit) bool {
	if c.Subject != "Initial commit" && c.Subject != "Create README.md" {
		return false
	}
	isCode := func(work history.Work) bool {
		return work.Commit == c && work.Class.IsCode() && work.Fate <= history.Abandoned
	}
	return !slices.ContainsFunc(h.Work, isCode)
}

func (t *tally) markTemplate(s *source, template []*history.Commit, authors []*member) {
	for _, c := range template {
		c.Starter = true
	}
	var names []string
	for _, m := range authors {
		names = append(names, m.Name)
	}
	last := template[len(template)-1]
	t.Omit(s.name, fmt.Sprintf("the history up to %s of %s is taken for starter code, since %s stopped before "+
		"anybody else began; list a member of the team on the roster to count their work",
		git.Short(last.ID), last.AuthorDate().Format(time.DateOnly), text.ListSome(names, 4)))
}
