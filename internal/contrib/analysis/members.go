package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/text"
)

// member is a person or a bot while their work is being counted.
type member struct {
	contrib.Person
	// botKind is identity.Bot, identity.AI or empty.
	botKind    string
	identities []*identity.Identity
	// allCommits counts those of all their identities, at any time.
	allCommits int
	// entry is their row of the roster, or nil.
	entry *roster.Entry
	// expected is true for somebody whose absence is worth a flag.
	expected bool
	// wrote and wroteStarter say that they authored such a commit, at any time.
	wrote, wroteStarter bool
	// lateCommits counts theirs after the deadline, if there is no roster.
	lateCommits int
	// likely is the member whose second identity this probably is, or nil. seconds is the reverse.
	likely  *member
	seconds []*member

	// self holds only the member, and name only their name. They spare most commits a list of their own.
	self [1]*member
	name [1]string

	days       map[dayNumber]bool
	files      map[*file]*fileWork
	pieces     map[pieceKey]*piece
	branches   map[contrib.Branch]float64
	notCounted map[string]map[*file]int
	credits    ledger.Credits
	// mergesForOthers counts their merges of a teammate's branch.
	mergesForOthers int
}

// fileWork is what a member has in one file.
type fileWork struct {
	owned int
	lines contrib.LineCounts
	// excerpt holds lines that have excerptFate.
	excerpt     contrib.Excerpt
	excerptFate history.Fate
}

func (m *member) in(f *file) *fileWork {
	own := m.files[f]
	if own == nil {
		own = &fileWork{}
		sums.Put(&m.files, f, own)
	}
	return own
}

func (m *member) takesShare() bool {
	return m.botKind == "" && m.Standing != contrib.Alias
}

// isAnonymous reports whether a member is only an unconfigured machine, and so probably a teammate's.
func (m *member) isAnonymous() bool {
	namesSomebody := func(id *identity.Identity) bool { return !id.IsAnonymous() }
	return m.entry == nil && !slices.ContainsFunc(m.identities, namesSomebody)
}

// identify works out who is in the team.
func (t *tally) identify() {
	entries := t.in.Roster.Persons()
	merges := t.resolveMerges(entries)
	inHistory := t.findAuthors(entries, merges)
	t.listCommits()
	t.findTemplates()
	t.findWriters()
	t.findMergeWriters()
	team, expects := t.expectedTeam(entries)
	for i := range entries {
		if !inHistory[i] && expects(&entries[i]) {
			t.members = append(t.members, &member{Person: contrib.Person{Name: entries[i].Name}, entry: &entries[i]})
		}
	}
	for _, m := range t.members {
		t.setStanding(m, team, expects)
	}
	t.noteRosterDoubts(entries, inHistory, expects)
	t.noteOverruledMerges(merges, entries)
	t.nameMembers()
	t.listUnmatched(team)
}

// findAuthors makes a member of everybody in the histories. It returns, for
// each of entries, whether that person is among them.
func (t *tally) findAuthors(entries []roster.Entry, merges []identity.Merge) (inHistory []bool) {
	var histories []*history.History
	for _, s := range t.sources {
		histories = append(histories, s.history)
	}
	t.bySignature = map[identity.Signature]*member{}
	inHistory = make([]bool, len(entries))
	authors := history.Authors(histories)
	for _, h := range histories {
		authors.Squashes = append(authors.Squashes, h.SoleAuthorSquashes()...)
	}
	for _, c := range t.lateCommits() {
		if _, listed := authors.Commits[c.Author]; !listed {
			authors.Commits[c.Author] = 0
		}
	}
	for _, person := range identity.People(authors, t.in.Roster.Index(), merges...) {
		m := &member{Person: contrib.Person{Name: person.Name}, botKind: person.Machine, identities: person.Identities}
		if person.Row != identity.NoRow {
			m.entry = &entries[person.Row]
			inHistory[person.Row] = true
		}
		for _, id := range person.Identities {
			t.bySignature[id.Signature] = m
			m.allCommits += id.Commits
		}
		t.members = append(t.members, m)
	}
	return inHistory
}

// lateCommits returns those after the deadline, which show who is in the team where no roster does.
func (t *tally) lateCommits() (late []*graph.Commit) {
	if t.in.Roster != nil {
		return nil
	}
	for _, s := range t.sources {
		for _, c := range s.history.Late {
			if !c.IsMerge() {
				late = append(late, c)
			}
		}
	}
	return late
}

// findWriters marks the members who wrote commits, inside the window or not.
func (t *tally) findWriters() {
	for _, c := range t.lateCommits() {
		t.bySignature[c.Author].wrote = true
		t.bySignature[c.Author].lateCommits++
	}
	for _, s := range t.sources {
		for i := range s.commits {
			if c := &s.commits[i]; c.Starter {
				for _, writer := range c.authors {
					writer.wroteStarter = true
				}
			} else if !c.IsMerge() {
				c.author().wrote = true
			}
		}
	}
}

// expectedTeam tells which rows of the roster belong to this team.
func (t *tally) expectedTeam(entries []roster.Entry) (team string, expects func(*roster.Entry) bool) {
	if t.in.Roster == nil {
		return "", func(*roster.Entry) bool { return false }
	}
	rosterTeams := map[string]bool{}
	for _, entry := range entries {
		if entry.Team != "" {
			rosterTeams[entry.Team] = true
		}
	}
	teams := sums.SortedKeys(rosterTeams)
	team, chosen := t.in.Roster.Team()
	if !chosen && len(teams) < 2 {
		return strings.Join(teams, ""), func(entry *roster.Entry) bool { return !entry.Staff }
	}
	switch {
	case len(teams) == 0:
		team = ""
	case !slices.ContainsFunc(teams, func(name string) bool { return roster.SameName(name, team) }):
		team = t.guessTeam()
	}
	spellings := slices.DeleteFunc(teams, func(name string) bool { return team == "" || !roster.SameName(name, team) })
	return team, func(entry *roster.Entry) bool { return !entry.Staff && slices.Contains(spellings, entry.Team) }
}

// guessTeam returns the team of the roster that most of the authors are in, or "".
func (t *tally) guessTeam() string {
	votes := map[string]int{}
	for _, m := range t.members {
		if m.entry != nil && m.entry.Team != "" {
			votes[m.entry.Team]++
		}
	}
	if len(votes) == 0 {
		t.Omit("roster", fmt.Sprintf("no team on it fits %s, so members without commits cannot be listed", t.in.Name))
		return ""
	}
	team := sums.LargestFirst(votes)[0]
	// Package student recognises this note by its first words.
	t.Omit("roster", fmt.Sprintf(
		"only the rows of team %q are expected in %s, since most of its authors are in that team", team, t.in.Name))
	return team
}

// noteRosterDoubts says where the roster could be read in another way.
func (t *tally) noteRosterDoubts(entries []roster.Entry, inHistory []bool, expects func(*roster.Entry) bool) {
	if len(entries) == 0 {
		return
	}
	var teamless []string
	for i := range entries {
		entry := &entries[i]
		inReport := inHistory[i] || expects(entry)
		if entry.JoinedByName && inReport {
			t.Omit("roster", fmt.Sprintf(
				"the rows named %s were taken for one person; if they are two, give each an id", entry.Name))
		}
		if entry.Team == "" && !entry.Staff && !inReport {
			teamless = append(teamless, entry.Name)
		}
	}
	for _, shared := range t.in.Roster.SharedEmails {
		hasIt := func(m *member) bool { return slices.Contains(m.Emails, shared.Email) }
		if slices.ContainsFunc(t.members, hasIt) {
			t.Omit("roster", shared.Warning())
		}
	}
	// A course's report lists these itself.
	if _, inCourse := t.in.Roster.Team(); len(teamless) > 0 && !inCourse {
		t.Omit("roster", "rows with no team and no commits are not listed: "+text.ListSome(teamless, 10))
	}
	if t.in.Roster.TeamsFilledDown {
		t.Omit("roster", "it names each team once, so the rows with a blank team were read as in the team above")
	}
}

// nameMembers makes names unique, and sorts by them.
func (t *tally) nameMembers() {
	uses := map[string]int{}
	for _, m := range t.members {
		uses[m.Name]++
	}
	taken := map[string]bool{}
	folded := make(map[*member]string, len(t.members))
	for _, m := range t.members {
		detail := m.ID
		if detail == "" && len(m.Emails) > 0 {
			detail = m.Emails[0]
		}
		if uses[m.Name] > 1 && detail != "" {
			m.Name += " (" + detail + ")"
		}
		for base, n := m.Name, 2; taken[m.Name]; n++ {
			m.Name = fmt.Sprintf("%s (%d)", base, n)
		}
		taken[m.Name], m.name[0] = true, m.Name
		folded[m] = identity.Fold(m.Name)
	}
	slices.SortFunc(t.members, func(a, b *member) int {
		return cmp.Or(cmp.Compare(folded[a], folded[b]), cmp.Compare(a.Name, b.Name))
	})
}

// findMergeWriters treats somebody as an author if their merges hold real code.
// Otherwise they would be an alias, and that code would count for nobody.
func (t *tally) findMergeWriters() {
	const minLines = 10
	lines := map[*member]int{}
	for _, s := range t.sources {
		for w := range s.allWork {
			m := w.commit.author()
			if !m.wrote && w.commit.IsMerge() && !w.commit.Starter && w.Class.IsCode() && w.Fate <= history.Abandoned {
				lines[m] += int(w.Lines)
				m.wrote = lines[m] >= minLines
			}
		}
	}
}

func (t *tally) setStanding(m *member, team string, expects func(*roster.Entry) bool) {
	switch {
	case m.entry != nil:
		m.ID = m.entry.ID
		m.Standing = contrib.Member
		m.Listing = contrib.Listed
		m.expected = expects(m.entry) || !m.entry.Staff && (team == "" || m.entry.Team == "")
		if !m.expected {
			m.Standing, m.Listing = contrib.Unlisted, contrib.ListedInOtherTeam
		}
		if m.entry.Staff {
			m.Listing = contrib.ListedAsStaff
		}
	case m.wrote && t.in.Roster != nil:
		m.Standing = contrib.Unlisted
	case m.wrote:
		m.Standing = contrib.Member
		m.expected = !m.isAnonymous()
	case m.wroteStarter:
		m.Standing = contrib.StarterAuthor
	default:
		m.Standing = contrib.Alias
	}
	for _, id := range m.identities {
		m.Identities = append(m.Identities, contrib.Identity{
			Name: id.Name, Email: id.Email, Commits: id.Commits, Reason: id.Reason,
		})
		if !id.BorrowedEmail {
			m.Emails = append(m.Emails, strings.ToLower(id.Email))
		}
	}
	if m.entry != nil {
		m.Emails = append(m.Emails, m.entry.Emails...)
	}
	slices.Sort(m.Emails)
	m.Emails = slices.DeleteFunc(slices.Compact(m.Emails), func(email string) bool { return email == "" })
}

// spellings returns every name, address and account that a member is known by.
func (m *member) spellings() []string {
	all := slices.Clone(m.Emails)
	for _, id := range m.identities {
		all = append(all, id.Name)
	}
	if m.entry != nil {
		all = slices.Concat(all, []string{m.entry.Name}, m.entry.Logins, m.entry.Aliases)
	} else if !strings.HasSuffix(m.Name, ")") {
		all = append(all, m.Name)
	}
	return sums.Distinct(all)
}
