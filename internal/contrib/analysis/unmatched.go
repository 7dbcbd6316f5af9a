package analysis

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/contrib/similarity"
)

// listUnmatched lists those whom the roster lacks, and without a roster those
// who may be somebody's second identity.
func (t *tally) listUnmatched(team string) {
	index := newNameIndex(t.members)
	for i, m := range t.members {
		if m.botKind != "" || m.entry != nil || m.Standing == contrib.StarterAuthor {
			continue
		}
		likely := t.likelyMatch(i, index)
		if likely == nil {
			likely = t.hintedMatch(i, index)
		}
		m.likely = likely
		if likely == nil && m.Standing == contrib.Member && (!m.isAnonymous() || len(t.members) == 1) {
			continue
		}
		unmatched := contrib.Unmatched{
			Name:       m.Name,
			Emails:     m.Emails,
			Commits:    m.allCommits,
			RosterLine: t.rosterLine(m, likely, team),
		}
		if likely != nil {
			unmatched.LikelyMatch = likely.Name
			likely.seconds = append(likely.seconds, m)
		}
		t.Team.Unmatched = append(t.Team.Unmatched, unmatched)
	}
}

// rosterLine returns a row that joins m to likely or, if that is nil, lists m.
func (t *tally) rosterLine(m, likely *member, team string) string {
	own := m.ownIdentities()
	switch {
	case likely == nil:
		name := m.identities[0].Name
		if m.identities[0].SharedName {
			name = m.Name
		}
		return t.in.Roster.Line(roster.Entry{Name: name, Team: team}, own)
	case likely.entry != nil:
		return t.in.Roster.Line(*likely.entry, own)
	}
	name, _, _ := strings.Cut(likely.Name, " (")
	return t.in.Roster.Line(roster.Entry{Name: name, Team: team}, slices.Concat(likely.ownIdentities(), own))
}

// ownIdentities leaves out the names and addresses that would bring a teammate onto the member's row of a roster.
func (m *member) ownIdentities() (own []*identity.Identity) {
	for _, id := range m.identities {
		if id.SharedName && !id.IsAnonymous() {
			id = &identity.Identity{Signature: identity.Signature{Email: id.Email}}
		}
		if !id.BorrowedEmail {
			own = append(own, id)
		}
	}
	return own
}

// likelyMatch returns the one person whose name is most like that of the member at a position, or nil.
func (t *tally) likelyMatch(position int, index nameIndex) *member {
	m := t.members[position]
	minScore := 1
	// In a crowd, a shared first name is chance.
	if len(t.members) > maxTeamSize {
		minScore = similarity.OneWord + 1
	}
	var best *member
	var bestScore int
	var tied bool
	for _, i := range index.Candidates(position, func(i int) bool { return t.mayBeSecondOf(m, t.members[i]) }) {
		other := t.members[i]
		score := similarity.Score(index.names[position], index.names[i])
		// A first name or an initial is not enough against an account of one's own.
		if score >= minScore && score <= similarity.InitialSurname && identity.HaveOwnAccounts(m.Emails, other.Emails) {
			continue
		}
		if score > bestScore {
			best = other
			bestScore = score
			tied = false
		} else if score == bestScore {
			tied = true
		}
	}
	if tied || bestScore < minScore {
		return nil
	}
	return best
}

// mayBeSecondOf gives a suggestion its direction: to the roster, or else to the author with more commits.
func (t *tally) mayBeSecondOf(m, other *member) bool {
	if other == m || !other.TakesShare() || t.in.Roster != nil && other.entry == nil {
		return false
	}
	ours, theirs := m.allCommits, other.allCommits
	return other.entry != nil || theirs > ours || theirs == ours && other.Name < m.Name
}

// hintedMatch pairs a bare forge account with the one teammate who has no account and whose name it hints at.
// Everybody who pushes has an account, so a faint likeness is enough for a suggestion.
func (t *tally) hintedMatch(position int, index nameIndex) *member {
	if len(t.members) > maxTeamSize {
		return nil
	}
	hints := func(account, person int) bool {
		return t.members[account].isBareAccount() && !slices.ContainsFunc(t.members[person].Emails, isAccount) &&
			similarity.Hints(index.names[account], index.names[person])
	}
	var found []*member
	for i, other := range t.members {
		if other.botKind == "" && (hints(position, i) || hints(i, position)) {
			found = append(found, other)
		}
	}
	if len(found) != 1 || !t.mayBeSecondOf(t.members[position], found[0]) {
		return nil
	}
	return found[0]
}

func isAccount(email string) bool {
	login, _ := identity.Login(email)
	return login != ""
}

// isBareAccount reports whether a member is known only by a forge's address, and by no full name.
func (m *member) isBareAccount() bool {
	return len(m.Emails) == 1 && isAccount(m.Emails[0]) && !strings.Contains(m.Name, " ")
}

// isProbably reports whether two members are one, or are suggested to be.
func (m *member) isProbably(other *member) bool {
	return m.main() == other.main()
}

// main follows suggestions to their end. They lead to the roster or to more commits, so never in a circle.
func (m *member) main() *member {
	for m.likely != nil {
		m = m.likely
	}
	return m
}

// nameIndex finds the people whose names may be like somebody's. It goes by their positions among the members.
type nameIndex struct {
	similarity.Index
	names []similarity.Names
}

// sharesName reports whether a spelling is a name that others commit under too.
func (m *member) sharesName(spelling string) bool {
	return slices.ContainsFunc(m.identities, func(id *identity.Identity) bool {
		return id.SharedName && id.Name == spelling
	})
}

func newNameIndex(members []*member) nameIndex {
	names := make([]similarity.Names, len(members))
	for i, m := range members {
		if m.botKind == "" {
			names[i] = similarity.NamesOf(slices.DeleteFunc(m.spellings(), m.sharesName))
		}
	}
	return nameIndex{similarity.NewIndex(names), names}
}
