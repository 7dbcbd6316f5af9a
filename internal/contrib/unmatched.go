package contrib

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/contrib/similarity"
)

// listUnmatched lists those whom the roster lacks, and without a roster those
// who may be somebody's second identity.
func (t *tally) listUnmatched(team string) {
	index := newNameIndex(t.members)
	for i, m := range t.members {
		if m.botKind != "" || m.entry != nil || m.Standing == StarterAuthor {
			continue
		}
		likely := t.likelyMatch(i, index)
		m.likely = likely
		if likely == nil && m.Standing == Member && (!m.isAnonymous() || len(t.members) == 1) {
			continue
		}
		unmatched := Unmatched{
			Name:       m.Name,
			Emails:     m.Emails,
			Commits:    m.allCommits(),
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
	switch {
	case likely == nil:
		return t.in.Roster.Line(roster.Entry{Name: m.identities[0].Name, Team: team}, m.identities)
	case likely.entry != nil:
		return t.in.Roster.Line(*likely.entry, m.identities)
	}
	name, _, _ := strings.Cut(likely.Name, " (")
	return t.in.Roster.Line(roster.Entry{Name: name, Team: team}, slices.Concat(likely.identities, m.identities))
}

func (m *member) allCommits() (commits int) {
	for _, id := range m.identities {
		commits += id.Commits
	}
	return commits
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
	commits := m.allCommits()
	for _, i := range index.Candidates(position) {
		other := t.members[i]
		if other == m || !other.TakesShare() || t.in.Roster != nil && other.entry == nil {
			continue
		}
		// Of two authors, only the one with fewer commits is offered as the other's alias.
		theirs := other.allCommits()
		if other.entry == nil && (theirs < commits || theirs == commits && other.Name > m.Name) {
			continue
		}
		score := similarity.Score(index.names[position], index.names[i])
		// A first name or an initial is not enough against an account of one's own.
		if score > 0 && score <= similarity.InitialSurname && identity.HaveOwnAccounts(m.Emails, other.Emails) {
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

// DistinctPeople returns the team's people, each once as far as can be told. It
// leaves out an unmatched identity that is likely somebody's, or that may be one of
// the members without commits, and those who are not expected and did nothing.
func (team *Team) DistinctPeople() []*Person {
	unmatched := map[string]Unmatched{}
	hasLikelyIdentity := map[string]bool{}
	for _, u := range team.Unmatched {
		unmatched[u.Name] = u
		hasLikelyIdentity[u.LikelyMatch] = true
	}
	missing := 0
	for _, p := range team.People {
		if p.Standing == Member && len(p.Identities) == 0 && !hasLikelyIdentity[p.Name] {
			missing++
		}
	}
	var people []*Person
	for i := range team.People {
		p := &team.People[i]
		u, isUnmatched := unmatched[p.Name]
		switch {
		case p.Standing == Alias, p.Standing != Member && !p.active(), u.LikelyMatch != "":
		// Without a roster, any other unmatched member is an unconfigured machine.
		case isUnmatched && p.Standing == Member:
		case isUnmatched && missing > 0:
			missing--
		default:
			people = append(people, p)
		}
	}
	return people
}

// nameIndex finds the people whose names may be like somebody's. It goes by their positions among the members.
type nameIndex struct {
	similarity.Index
	names []similarity.Names
}

func newNameIndex(members []*member) nameIndex {
	names := make([]similarity.Names, len(members))
	for i, m := range members {
		if m.botKind == "" {
			names[i] = similarity.NamesOf(m.spellings())
		}
	}
	return nameIndex{similarity.NewIndex(names), names}
}
