package contrib

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/text"
)

// member is a person or a bot while their work is being counted.
type member struct {
	Person
	// botKind is history.Bot, history.AI or empty.
	botKind    string
	identities []*history.Identity
	// entry is their row of the roster, or nil.
	entry *roster.Entry
	// expected is true for somebody whose absence is worth a flag.
	expected bool
	// wrote and wroteStarter say that they authored such a commit, at any time.
	wrote, wroteStarter bool

	days       map[string]bool
	owned      map[Path]int
	pieces     map[pieceKey]*piece
	branches   map[Branch]float64
	excerpts   map[Path]*Excerpt
	notCounted map[string]map[Path]int
	// mergesForOthers counts their merges of a teammate's branch.
	mergesForOthers int
}

func (m *member) takesShare() bool {
	return m.botKind == "" && m.Standing != Alias
}

// identify works out who is in the team.
func (t *tally) identify() {
	entries := t.in.Roster.Persons()
	known := make([]history.Known, len(entries))
	for i, entry := range entries {
		known[i] = history.Known{
			Name: entry.Name, Emails: entry.Emails, Aliases: entry.Aliases,
			Logins: entry.Logins, CampusLogins: entry.CampusLogins,
		}
	}
	var histories []*history.History
	for _, s := range t.sources {
		histories = append(histories, s.history)
	}
	t.bySignature = map[history.Signature]*member{}
	seen := make([]bool, len(entries))
	merges := t.resolveMerges(entries)
	for _, person := range history.People(histories, known, merges...) {
		m := &member{Person: Person{Name: person.Name}, botKind: person.Machine, identities: person.Identities}
		if person.Known >= 0 {
			m.entry, seen[person.Known] = &entries[person.Known], true
		}
		for _, id := range person.Identities {
			t.bySignature[id.Signature] = m
		}
		t.members = append(t.members, m)
	}
	for _, h := range histories {
		for _, commit := range h.Commits {
			m := t.bySignature[commit.Author]
			m.wrote = m.wrote || !commit.IsMerge() && !commit.Starter
			m.wroteStarter = m.wroteStarter || commit.Starter
		}
	}
	t.findMergeWriters()
	team, expects := t.expectedTeam(entries)
	for i := range entries {
		if !seen[i] && expects(&entries[i]) {
			t.members = append(t.members, &member{Person: Person{Name: entries[i].Name}, entry: &entries[i]})
		}
	}
	for _, m := range t.members {
		t.setStanding(m, team, expects)
	}
	t.noteRosterDoubts(entries, seen, expects)
	t.noteOverruledMerges(merges, entries)
	t.nameMembers()
	t.listUnmatched(team)
}

// expectedTeam tells which rows of the roster belong to this team. Given a
// whole course's roster, it takes the team that most of the authors are in.
func (t *tally) expectedTeam(entries []roster.Entry) (team string, expects func(*roster.Entry) bool) {
	roster := t.in.Roster
	if roster == nil {
		return "", func(*roster.Entry) bool { return false }
	}
	votes := map[string]int{}
	for _, entry := range entries {
		if entry.Team != "" {
			votes[entry.Team] = 0
		}
	}
	if team = roster.team; !roster.narrowed && len(votes) < 2 {
		return strings.Join(sortedKeys(votes), ""), func(entry *roster.Entry) bool { return !entry.Staff }
	}
	if !slices.ContainsFunc(sortedKeys(votes), func(name string) bool { return roster.SameName(name, team) }) {
		for _, m := range t.members {
			if m.entry != nil && m.entry.Team != "" {
				votes[m.entry.Team]++
			}
		}
		if team = ""; len(votes) > 0 && votes[largestFirst(votes)[0]] > 0 {
			team = largestFirst(votes)[0]
			t.Omit("roster", fmt.Sprintf("only the rows of team %q are expected in %s, since most of its authors are in that team", team, t.in.Name))
		} else if len(votes) > 0 {
			t.Omit("roster", fmt.Sprintf("no team on it fits %s, so members without commits cannot be listed", t.in.Name))
		}
	}
	return team, func(entry *roster.Entry) bool { return !entry.Staff && team != "" && roster.SameName(entry.Team, team) }
}

// noteRosterDoubts says where the roster could be read in another way.
func (t *tally) noteRosterDoubts(entries []roster.Entry, seen []bool, expects func(*roster.Entry) bool) {
	var teamless []string
	for i := range entries {
		entry := &entries[i]
		if entry.joinedByName && (seen[i] || expects(entry)) {
			t.Omit("roster", fmt.Sprintf("the rows named %s were taken for one person; if they are two, give each an id", entry.Name))
		}
		// A course lists these itself.
		if entry.Team == "" && !entry.Staff && !seen[i] && !expects(entry) && !t.in.Roster.narrowed {
			teamless = append(teamless, entry.Name)
		}
	}
	if len(teamless) > 0 {
		t.Omit("roster", "rows with no team and no commits are not listed: "+text.ListSome(teamless, 10))
	}
	if len(entries) > 0 && t.in.Roster.filled {
		t.Omit("roster", "it names each team once, so the rows with a blank team were read as in the team above")
	}
}

func (t *tally) setStanding(m *member, team string, expects func(*roster.Entry) bool) {
	switch {
	case m.entry != nil:
		m.ID, m.Standing, m.Listing = m.entry.ID, Member, Listed
		m.expected = expects(m.entry) || !m.entry.Staff && (team == "" || m.entry.Team == "")
		if !m.expected {
			m.Standing, m.Listing = Unlisted, ListedInOtherTeam
		}
		if m.entry.Staff {
			m.Listing = ListedAsStaff
		}
	case m.wrote && t.in.Roster != nil:
		m.Standing = Unlisted
	case m.wrote:
		m.Standing, m.expected = Member, true
	case m.wroteStarter:
		m.Standing = StarterAuthor
	default:
		m.Standing = Alias
	}
	for _, id := range m.identities {
		m.Identities = append(m.Identities, Identity{Name: id.Name, Email: id.Email, Commits: id.Commits, Reason: id.Reason})
		m.Emails = append(m.Emails, strings.ToLower(id.Email))
	}
	if m.entry != nil {
		m.Emails = append(m.Emails, m.entry.Emails...)
	}
	slices.Sort(m.Emails)
	m.Emails = slices.DeleteFunc(slices.Compact(m.Emails), func(email string) bool { return email == "" })
}

// nameMembers makes names unique, and sorts by them.
func (t *tally) nameMembers() {
	uses := map[string]int{}
	for _, m := range t.members {
		uses[m.Name]++
	}
	taken := map[string]bool{}
	for _, m := range t.members {
		if detail := cmp.Or(m.ID, strings.Join(m.Emails[:min(1, len(m.Emails))], "")); uses[m.Name] > 1 && detail != "" {
			m.Name += " (" + detail + ")"
		}
		for base, n := m.Name, 2; taken[m.Name]; n++ {
			m.Name = fmt.Sprintf("%s (%d)", base, n)
		}
		taken[m.Name] = true
	}
	folded := make(map[*member]string, len(t.members))
	for _, m := range t.members {
		folded[m] = history.Fold(m.Name)
	}
	slices.SortFunc(t.members, func(a, b *member) int { return cmp.Or(cmp.Compare(folded[a], folded[b]), cmp.Compare(a.Name, b.Name)) })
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
	return distinct(all)
}
