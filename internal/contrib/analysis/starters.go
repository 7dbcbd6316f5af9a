package analysis

import (
	"fmt"
	"slices"
	"time"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/sums"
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
	templates := make([][]commit, len(t.sources))
	for i, s := range t.sources {
		templates[i] = t.templateOf(s)
	}
	inTeam := map[*member]bool{}
	for i, s := range t.sources {
		for n := range s.commits {
			for _, m := range humans(s.commits[n].authors) {
				inTeam[m] = inTeam[m] || n >= len(templates[i]) || m.entry != nil && !m.entry.Staff
			}
		}
		for _, c := range s.history.Late {
			for _, m := range humans(t.appendMembers([]*member{t.bySignature[c.Author]}, c.CoAuthors)) {
				inTeam[m] = true
			}
		}
	}
	for i, template := range templates {
		var authors []*member
		for _, c := range template {
			authors = append(authors, humans(c.authors)...)
		}
		if len(authors) > 0 && !slices.ContainsFunc(authors, func(m *member) bool { return inTeam[m] }) {
			t.markTemplate(t.sources[i], template, sums.Distinct(authors))
		}
	}
}

// humans leaves out the bots, and those who are no members.
func humans(authors []*member) []*member {
	return without(authors, func(m *member) bool { return m == nil || m.botKind != "" })
}

// templateOf returns the longest start of a history that is a template, or nil.
func (t *tally) templateOf(s *source) (template []commit) {
	commits := s.commits
	var places []int
	lastOf := map[*member]int{}
	for i := range commits {
		if authors := humans(commits[i].authors); len(authors) > 0 {
			for _, m := range authors {
				lastOf[m] = len(places)
			}
			places = append(places, i)
		}
	}
	if len(places) == 0 {
		return nil
	}
	first, age := &commits[places[0]], templateAge
	if slices.ContainsFunc(identity.Words(first.Subject), handoutWords.Has) {
		age = handoutAge
	}
	var newest time.Time
	// seen holds the authors so far, and end is the last commit of any of them.
	seen := map[*member]bool{}
	end, onlyStaff := 0, true
	for n, i := range places[:len(places)-1] {
		c := &commits[i]
		if t.in.Window.Since != "" && !t.in.Window.IsEarly(c.date) {
			break
		}
		if c.date.After(newest) {
			newest = c.date
		}
		for _, m := range humans(c.authors) {
			seen[m] = true
			end = max(end, lastOf[m])
			onlyStaff = onlyStaff && staffName().MatchString(m.Name)
		}
		later := len(places) - n - 1
		isTeam := later >= minTeamCommits || later > n && len(lastOf)-len(seen) > 1
		isOld := commits[places[n+1]].date.Sub(newest) >= age
		// Staff also make a team's repository, on the forge, and leave it at that.
		onlyCreated := n == 0 && later >= minTeamCommits && len(lastOf) > 2 && isBlankStart(s.history, first.Commit)
		if end == n && (isTeam && isOld || onlyStaff || onlyCreated) {
			template = commits[:i+1]
		}
	}
	return template
}

// isBlankStart reports whether a commit is what a forge writes in a new repository.
func isBlankStart(h *history.History, c *graph.Commit) bool {
	if c.Subject != "Initial commit" && c.Subject != "Create README.md" {
		return false
	}
	isCode := func(work history.Work) bool {
		return int(work.Commit) == c.Index && work.Class.IsCode() && work.Fate <= history.Abandoned
	}
	return !slices.ContainsFunc(h.Work, isCode)
}

func (t *tally) markTemplate(s *source, template []commit, authors []*member) {
	for _, c := range template {
		c.Starter = true
	}
	var names []string
	for _, m := range authors {
		names = append(names, m.Name)
	}
	last := template[len(template)-1]
	t.Omit(s.Name, fmt.Sprintf("the history up to %s of %s is taken for starter code, since %s stopped before "+
		"anybody else began; list a member of the team on the roster to count their work",
		git.Short(last.ID), last.AuthorDate().Format(time.DateOnly), text.ListSome(names, 4)))
}
