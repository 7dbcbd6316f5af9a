package contrib

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/history"
)

// pseudonyms hides people's names, accounts and addresses behind Person1, Person2 and so on.
type pseudonyms struct {
	// owners gives the number, from 1, of the person that a word or an address
	// stands for, and 0 for one that several share.
	owners map[string]int
}

// newPseudonyms takes the spellings of each person.
func newPseudonyms(people [][]string) *pseudonyms {
	p := &pseudonyms{owners: map[string]int{}}
	for i, spellings := range people {
		own := func(word string, least int) {
			if utf8.RuneCountInString(word) < least || particles()[word] || commonNames()[word] || history.IsPlaceholderName(word) {
				return
			}
			if owner, taken := p.owners[word]; !taken {
				p.owners[word] = i + 1
			} else if owner != i+1 {
				p.owners[word] = 0
			}
		}
		for _, spelling := range spellings {
			local, _, isEmail := strings.Cut(spelling, "@")
			if login, _ := history.Login(spelling); login != "" {
				local = login
			}
			if isEmail {
				p.owners[strings.ToLower(spelling)] = i + 1
			}
			if history.IsPlaceholderName(local) || mailboxNames()[local] {
				continue
			}
			words := history.Words(local)
			own(strings.Join(words, ""), 3)
			// A handle is often a first name and some initials, as in "mariapl2".
			if !isEmail && !strings.Contains(spelling, " ") && len(words) > 0 {
				handle := strings.TrimRight(words[0], "0123456789")
				for cut := range min(4, len(handle)) {
					if start := handle[:len(handle)-cut]; !fillers()[start] && !openers()[start] {
						own(start, 4)
					}
				}
			}
			for _, word := range words {
				if isEmail {
					own(word, 4)
				} else {
					own(word, 2)
				}
			}
		}
	}
	return p
}

// pseudonym stands for the person at a place in Team.People; 0 is somebody who cannot be told.
func pseudonym(number int) string {
	return "Person" + strconv.Itoa(number)
}

var (
	emailPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[\w.+%-]+@(localhost|[\w-]+(\.[\w-]+)*\.[a-zA-Z]{2,})`)
	})
	pseudonymPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(?:person|pessoa|persona) ?(\d+)`) })
)

// mask replaces every name in s, also within a path or an identifier.
func (p *pseudonyms) mask(s string) string {
	if strings.Contains(s, "@") {
		s = emailPattern().ReplaceAllStringFunc(s, func(email string) string { return pseudonym(p.owners[strings.ToLower(email)]) })
	}
	var out strings.Builder
	copied, lastOwner := 0, -1
	replace := func(start, end int) bool {
		word := s[start:end]
		owner, found := p.owners[history.Fold(word)]
		// "Li" is a name, and "li" is a tag.
		if first, _ := utf8.DecodeRuneInString(word); !found || len(word) == 2 && !unicode.IsUpper(first) {
			return false
		}
		if s[copied:start] != " " || owner != lastOwner {
			out.WriteString(s[copied:start] + pseudonym(owner))
		}
		copied, lastOwner = end, owner
		return true
	}
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mn, r) }
	for at := 0; at < len(s); {
		skip := strings.IndexFunc(s[at:], inWord)
		if skip < 0 {
			break
		}
		start, end := at+skip, len(s)
		if length := strings.IndexFunc(s[start:], func(r rune) bool { return !inWord(r) }); length >= 0 {
			end = start + length
		}
		if at = end; replace(start, end) {
			continue
		}
		from, previous := start, ' '
		for i, r := range s[start:end] {
			if unicode.IsLower(previous) && !unicode.IsLower(r) && !unicode.Is(unicode.Mn, r) {
				replace(from, start+i)
				from = start + i
			}
			previous = r
		}
		if from > start {
			replace(from, end)
		}
	}
	if copied == 0 {
		return s
	}
	return out.String() + s[copied:]
}

// namesOthers reports whether a model's text mentions anybody but the person with this number.
func namesOthers(s string, number int) bool {
	for _, found := range pseudonymPattern().FindAllStringSubmatch(s, -1) {
		if found[1] != strconv.Itoa(number) {
			return true
		}
	}
	return false
}
