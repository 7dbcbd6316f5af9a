package contrib

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/recount/internal/contrib/history"
)

// pseudonyms hides people's names, accounts, addresses and ids behind Person1, Person2 and so on.
type pseudonyms struct {
	// owners gives the number, from 1, of the person that a word or an address
	// stands for, and 0 for one that several share.
	owners map[string]int
	// embeddable holds the words that are looked for inside longer ones, by
	// their first bytes, the longest first.
	embeddable map[string][]embeddable
	// unspaced replaces the names in scripts that put no space between words. It may be nil.
	unspaced      *strings.Replacer
	unspacedNames []string
	// wordPairs holds the pairs of names of which one is too common to hide by itself, as in "Ana Page".
	wordPairs map[[2]string]int
	// ids holds the idKey of each student id.
	ids map[string]bool
	// roster hides those who are not in the team. It may be nil.
	roster *pseudonyms
}

type embeddable struct {
	word string
	// compound is true for several names run together, which no ordinary word holds.
	compound bool
}

const leastEmbeddable = 3

// newPseudonyms takes the spellings of each person in the team, and the roster, which may be nil.
func newPseudonyms(people [][]string, roster *Roster) *pseudonyms {
	p := emptyPseudonyms()
	for i, spellings := range people {
		for _, spelling := range spellings {
			p.addSpelling(spelling, i+1)
		}
	}
	if roster != nil {
		p.roster = roster.pseudonyms()
	}
	return p.prepared()
}

// rosterPseudonyms makes Person0 of every name, account and id on a roster.
func rosterPseudonyms(entries []RosterEntry, ids []string) *pseudonyms {
	p := emptyPseudonyms()
	for _, entry := range entries {
		for _, spelling := range slices.Concat([]string{entry.Name}, entry.Emails, entry.Logins, entry.Aliases) {
			p.addSpelling(spelling, 0)
		}
		for _, login := range entry.CampusLogins {
			p.addID(login)
		}
	}
	for _, id := range ids {
		p.addID(id)
	}
	return p.prepared()
}

func emptyPseudonyms() *pseudonyms {
	return &pseudonyms{
		owners: map[string]int{}, embeddable: map[string][]embeddable{},
		wordPairs: map[[2]string]int{}, ids: map[string]bool{},
	}
}

// prepared puts the longest names first, once all are added.
func (p *pseudonyms) prepared() *pseudonyms {
	unspaced := p.unspacedNames
	for _, words := range p.embeddable {
		slices.SortStableFunc(words, func(a, b embeddable) int { return cmp.Compare(len(b.word), len(a.word)) })
	}
	if len(unspaced) > 0 {
		slices.SortStableFunc(unspaced, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		var pairs []string
		for _, name := range unspaced {
			pairs = append(pairs, name, pseudonym(p.owners[name])+pseudonymEnd)
		}
		p.unspaced = strings.NewReplacer(pairs...)
	}
	return p
}

// owner looks a word up among the team, and then on the roster.
func (p *pseudonyms) owner(word string) (number int, found bool) {
	number, found = p.owners[word]
	if !found && p.roster != nil {
		return p.roster.owner(word)
	}
	return number, found
}

// own gives a word of at least that many letters to a person, unless it is a common one.
func (p *pseudonyms) own(word string, number, least int) bool {
	if utf8.RuneCountInString(word) < least || particles()[word] || isCommonWord(word) {
		return false
	}
	if owner, taken := p.owners[word]; taken && owner != number {
		number = 0
	}
	p.owners[word] = number
	return true
}

func isCommonWord(word string) bool {
	return commonNames()[word] || history.IsPlaceholderName(word)
}

func (p *pseudonyms) addSpelling(spelling string, number int) {
	spelling = unescaped(spelling)
	for _, name := range unspacedNames(spelling) {
		p.own(name, number, 2)
		p.unspacedNames = append(p.unspacedNames, name)
	}
	embed := func(word string, least int, compound bool) {
		if p.own(word, number, least) && len(word) >= leastEmbeddable {
			if start, entry := word[:leastEmbeddable], (embeddable{word, compound}); !slices.Contains(p.embeddable[start], entry) {
				p.embeddable[start] = append(p.embeddable[start], entry)
			}
		}
	}
	local, _, isEmail := strings.Cut(spelling, "@")
	if login, _ := history.Login(spelling); login != "" {
		local = login
	}
	if isEmail {
		p.owners[strings.ToLower(spelling)] = number
	}
	words := history.Words(local)
	if len(words) == 0 || history.IsPlaceholderName(local) || mailboxNames()[local] {
		return
	}
	whole := strings.Join(words, "")
	embed(whole, 3, len(words) > 1 && len(whole) >= 6)
	if isEmail {
		for _, word := range words {
			p.own(word, number, 4)
		}
		return
	}
	// A handle is often a first name and some initials, as in "mariapl2".
	if handle := strings.TrimRight(words[0], "0123456789"); !strings.Contains(spelling, " ") {
		for cut := range min(4, len(handle)) {
			if start := handle[:len(handle)-cut]; !fillers()[start] && !openers()[start] {
				p.own(start, number, 4)
			}
		}
	}
	words = words[:min(len(words), 8)]
	for i, word := range words {
		embed(word, 2, false)
		for j, other := range words {
			if i != j && len(word) > 1 && !particles()[word] && !particles()[other] {
				embed(word+other, 4, len(word+other) >= 7)
				if isCommonWord(word) || isCommonWord(other) {
					p.wordPairs[[2]string{word, other}] = number
				}
				// An initial and a name, as in "alima".
				p.own(other[:1]+word, number, 5)
			}
		}
	}
}

// pseudonym stands for the person at a place in Team.People; 0 is somebody who cannot be told.
func pseudonym(number int) string {
	return "Person" + strconv.Itoa(number)
}
