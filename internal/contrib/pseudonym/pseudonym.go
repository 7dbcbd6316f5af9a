// Package pseudonym hides people's names, accounts, addresses and student ids
// behind Person1, Person2 and so on, in text that a model will be sent.
package pseudonym

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/wordlist"
)

// Masker replaces names by pseudonyms. It is safe for concurrent use.
type Masker struct {
	// owners gives the number, from 1, of the person that a word or an address
	// stands for, and 0 for one that several people share.
	owners map[string]int
	// embeddable holds the names to look for inside longer words, by their
	// first bytes, the longest first.
	embeddable map[string][]embeddable
	// unspaced replaces unspacedNames, which are in scripts that put no space
	// between words. It may be nil.
	unspaced      *strings.Replacer
	unspacedNames []string
	// wordPairs holds the pairs of names of which one is too common to hide by itself, as in "Ana Page".
	wordPairs map[[2]string]int
	// ids holds the idKey of each student id.
	ids map[string]bool
	// roster hides those who are not in the team. It may be nil.
	roster *Masker
}

// embeddable is a name that may be part of a longer word.
type embeddable struct {
	word string
	// compound is true for several names run together, which no ordinary word holds.
	compound bool
}

const minEmbeddedLength = 3

// particles join the parts of a name, and identify nobody.
var particles = wordlist.New("de da do das dos del der den van von bin ibn the and of com")

// Name returns the pseudonym with that number. 0 stands for nobody in particular.
func Name(number int) string {
	return "Person" + strconv.Itoa(number)
}

// ForTeam numbers people from 1, given all the spellings of each. Names that
// only roster knows become Person0. roster may be nil.
func ForTeam(people [][]string, roster *Masker) *Masker {
	p := newMasker()
	p.roster = roster
	for i, spellings := range people {
		for _, spelling := range spellings {
			p.addSpelling(spelling, i+1)
		}
	}
	p.sortNames()
	return p
}

// ForRoster makes Person0 of all the spellings and ids.
func ForRoster(spellings, ids []string) *Masker {
	p := newMasker()
	for _, spelling := range spellings {
		p.addSpelling(spelling, 0)
	}
	for _, id := range ids {
		p.addID(id)
	}
	p.sortNames()
	return p
}

func newMasker() *Masker {
	return &Masker{
		owners:     map[string]int{},
		embeddable: map[string][]embeddable{},
		wordPairs:  map[[2]string]int{},
		ids:        map[string]bool{},
	}
}

// sortNames makes the longest name match first. Call it once all are added.
func (p *Masker) sortNames() {
	for _, words := range p.embeddable {
		slices.SortStableFunc(words, func(a, b embeddable) int { return cmp.Compare(len(b.word), len(a.word)) })
	}
	if len(p.unspacedNames) == 0 {
		return
	}
	slices.SortStableFunc(p.unspacedNames, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, name := range p.unspacedNames {
		pairs = append(pairs, name, Name(p.owners[name])+endMarker)
	}
	p.unspaced = strings.NewReplacer(pairs...)
}

// owner looks a word up among the team, and then on the roster.
func (p *Masker) owner(word string) (number int, found bool) {
	number, found = p.owners[word]
	if !found && p.roster != nil {
		return p.roster.owner(word)
	}
	return number, found
}

// addWord makes a word stand for a person, unless it is common or has fewer
// than minLetters. It reports whether it did.
func (p *Masker) addWord(word string, number, minLetters int) bool {
	if utf8.RuneCountInString(word) < minLetters || particles.Has(word) || isCommonWord(word) {
		return false
	}
	if owner, taken := p.owners[word]; taken && owner != number {
		number = 0
	}
	p.owners[word] = number
	return true
}

// addEmbeddable is addWord for a name that is also looked for inside longer words.
func (p *Masker) addEmbeddable(name embeddable, number, minLetters int) {
	if !p.addWord(name.word, number, minLetters) || len(name.word) < minEmbeddedLength {
		return
	}
	prefix := name.word[:minEmbeddedLength]
	if !slices.Contains(p.embeddable[prefix], name) {
		p.embeddable[prefix] = append(p.embeddable[prefix], name)
	}
}

func isCommonWord(word string) bool {
	return wordlist.GenericNames.Has(word) || identity.IsPlaceholderName(word)
}

// addSpelling adds a name, an account or an address, and the words that can be made from it.
func (p *Masker) addSpelling(spelling string, number int) {
	spelling = unescaped(spelling)
	for _, name := range unspacedNames(spelling) {
		p.addWord(name, number, 2)
		p.unspacedNames = append(p.unspacedNames, name)
	}
	local, _, isEmail := strings.Cut(spelling, "@")
	if login, _ := identity.Login(spelling); login != "" {
		local = login
	}
	if isEmail {
		p.owners[strings.ToLower(spelling)] = number
	}
	words := identity.Words(local)
	if len(words) == 0 || identity.IsPlaceholderName(local) || wordlist.Mailboxes.Has(local) {
		return
	}
	joined := strings.Join(words, "")
	p.addEmbeddable(embeddable{word: joined, compound: len(words) > 1 && len(joined) >= 6}, number, 3)
	if isEmail {
		for _, word := range words {
			p.addWord(word, number, 4)
		}
		return
	}
	if !strings.Contains(spelling, " ") {
		p.addHandlePrefixes(words[0], number)
	}
	const maxWords = 8
	p.addCombinations(words[:min(len(words), maxWords)], number)
}

// addHandlePrefixes adds the first name that a handle may start with, as in "mariapl2".
func (p *Masker) addHandlePrefixes(handle string, number int) {
	handle = strings.TrimRight(handle, "0123456789")
	for cut := range min(4, len(handle)) {
		prefix := handle[:len(handle)-cut]
		if !wordlist.Fillers.Has(prefix) && !wordlist.SubjectOpeners.Has(prefix) {
			p.addWord(prefix, number, 4)
		}
	}
}

// addCombinations adds each word of a name, and each pair of them.
func (p *Masker) addCombinations(words []string, number int) {
	for i, word := range words {
		p.addEmbeddable(embeddable{word: word}, number, 2)
		for j, other := range words {
			if i == j || len(word) <= 1 || particles.Has(word) || particles.Has(other) {
				continue
			}
			p.addEmbeddable(embeddable{word: word + other, compound: len(word+other) >= 7}, number, 4)
			if isCommonWord(word) || isCommonWord(other) {
				p.wordPairs[[2]string{word, other}] = number
			}
			// An initial and a name, as in "alima".
			p.addWord(other[:1]+word, number, 5)
		}
	}
}
