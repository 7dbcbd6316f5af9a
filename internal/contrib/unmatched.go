package contrib

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/text"
)

// nameParts holds the parts of a member's spellings that resemblance is judged on.
type nameParts struct {
	// names holds the words of each name that has several.
	names [][]string
	// handles holds one-word names, accounts and the starts of addresses, in letters only.
	handles []string
}

func namePartsOf(m *member) nameParts {
	var l nameParts
	for _, spelling := range m.spellings() {
		local, _, isEmail := strings.Cut(spelling, "@")
		if login, _ := history.Login(spelling); login != "" {
			local = login
		}
		if history.IsPlaceholderName(local) || wordlist.Mailboxes.Has(local) {
			continue
		}
		words := history.Words(local)
		if !isEmail && len(words) > 1 {
			// Sorted, the words of a name resemble the same words in any order.
			l.names, l.handles = append(l.names, words), append(l.handles, strings.Join(slices.Sorted(slices.Values(words)), ""))
		}
		if handle := strings.Trim(strings.Join(words, ""), "0123456789"); len(handle) >= 3 {
			l.handles = append(l.handles, handle)
		}
	}
	l.handles = distinct(l.handles)
	return l
}

func (l nameParts) hasWord(word string) bool {
	return slices.ContainsFunc(l.names, func(name []string) bool { return slices.Contains(name, word) })
}

// similarity is 0 for strangers, and higher the more two spellings share.
func similarity(a, b nameParts) int {
	score := 0
	for _, x := range a.handles {
		for _, y := range b.handles {
			switch {
			case x == y && len(x) >= 6 && !a.hasWord(x) && !b.hasWord(x):
				score = max(score, 5)
			case min(len(x), len(y)) >= 8 && x[:2] == y[:2] && max(len(x)-len(y), len(y)-len(x)) <= 1 && text.Distance(x, y) <= 1:
				score = max(score, 4)
			case x == y:
				score = max(score, 2)
			}
		}
	}
	for _, pair := range [][2]nameParts{{a, b}, {b, a}} {
		for _, name := range pair[0].names {
			for _, handle := range pair[1].handles {
				score = max(score, handleSimilarity(handle, name))
			}
			for _, other := range pair[1].names {
				if name[0] == other[0] && !slices.ContainsFunc(name, func(word string) bool { return !slices.Contains(other, word) }) {
					score = max(score, 5)
				}
			}
		}
	}
	return score
}

func handleSimilarity(handle string, name []string) int {
	first, last := name[0], name[len(name)-1]
	rest, startsWithFirst := strings.CutPrefix(handle, first)
	initials := !slices.ContainsFunc([]byte(rest), func(c byte) bool {
		return !slices.ContainsFunc(name[1:], func(word string) bool { return word[0] == c })
	})
	switch {
	case startsWithFirst && len(first) >= 2 && rest != "" && (initials || slices.Contains(name[1:], rest)):
		return 4
	case len(last) >= 4 && handle[0] == first[0] && strings.HasSuffix(handle, last) && len(handle) <= len(last)+len(name):
		return 3
	case startsWithFirst && rest == "":
		return 2
	}
	return 0
}

// listUnmatched lists those whom the roster lacks, and without a roster those
// who may be somebody's second identity.
func (t *tally) listUnmatched(team string) {
	parts := map[*member]nameParts{}
	// Nearly every likeness shares an initial, which spares most comparisons.
	byInitial := map[byte][]*member{}
	for _, m := range t.members {
		if m.botKind != "" {
			continue
		}
		parts[m] = namePartsOf(m)
		for _, handle := range parts[m].handles {
			if others := byInitial[handle[0]]; len(others) == 0 || others[len(others)-1] != m {
				byInitial[handle[0]] = append(others, m)
			}
		}
	}
	for _, m := range t.members {
		if m.botKind != "" || m.entry != nil || m.Standing == StarterAuthor {
			continue
		}
		var candidates []*member
		var initials []byte
		for _, handle := range parts[m].handles {
			if !slices.Contains(initials, handle[0]) {
				initials, candidates = append(initials, handle[0]), append(candidates, byInitial[handle[0]]...)
			}
		}
		likely := t.likelyMatch(m, candidates, parts)
		if likely == nil && m.Standing == Member {
			continue
		}
		unmatched := Unmatched{Name: m.Name, Emails: m.Emails, Commits: m.allCommits()}
		row, identities := roster.Entry{Name: m.identities[0].Name, Team: team}, m.identities
		if likely != nil {
			unmatched.LikelyMatch = likely.Name
			if likely.entry != nil {
				row = *likely.entry
			} else {
				row.Name, identities = strings.Split(likely.Name, " (")[0], slices.Concat(likely.identities, identities)
			}
		}
		unmatched.RosterLine = t.in.Roster.Line(row, identities)
		t.Team.Unmatched = append(t.Team.Unmatched, unmatched)
	}
}

func (m *member) allCommits() (commits int) {
	for _, id := range m.identities {
		commits += id.Commits
	}
	return commits
}

// likelyMatch returns the one candidate that m resembles most, or nil.
func (t *tally) likelyMatch(m *member, candidates []*member, parts map[*member]nameParts) *member {
	var best *member
	bestScore, tied := 0, false
	// In a crowd, a shared first name is chance.
	if len(t.members) > maxTeamSize {
		bestScore, tied = 2, true
	}
	commits, own := m.allCommits(), parts[m]
	for _, other := range candidates {
		if other == m || other == best || other.Standing == Alias || t.in.Roster != nil && other.entry == nil {
			continue
		}
		// Of two authors, only the lesser is offered as the other's alias.
		if theirs := other.allCommits(); other.entry == nil && (theirs < commits || theirs == commits && other.Name > m.Name) {
			continue
		}
		if score := similarity(own, parts[other]); score > bestScore {
			best, bestScore, tied = other, score, false
		} else if score == bestScore {
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

// DistinctPeople returns the team's people, each as nearly once as can be told. It leaves
// out an unmatched identity that is likely somebody's, or that may be one of the
// members without commits, and those who are not expected and did nothing.
func (team *Team) DistinctPeople() []*Person {
	unmatched, claimed := map[string]Unmatched{}, map[string]bool{}
	for _, u := range team.Unmatched {
		unmatched[u.Name], claimed[u.LikelyMatch] = u, true
	}
	missing := 0
	for _, p := range team.People {
		if p.Standing == Member && len(p.Identities) == 0 && !claimed[p.Name] {
			missing++
		}
	}
	var heads []*Person
	for i := range team.People {
		p := &team.People[i]
		switch u, isUnmatched := unmatched[p.Name]; {
		case p.Standing == Alias, p.Standing != Member && !p.active(), u.LikelyMatch != "":
		case isUnmatched && missing > 0:
			missing--
		default:
			heads = append(heads, p)
		}
	}
	return heads
}
