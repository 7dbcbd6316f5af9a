package contrib

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/classify"
	"example.com/recount/internal/history"
)

// pseudonyms hides people's names, accounts and addresses behind Person1, Person2 and so on.
type pseudonyms struct {
	// owners gives the number, from 1, of the person that a word or an address
	// stands for, and 0 for one that several share.
	owners map[string]int
	// embeddable holds the words that are looked for inside longer ones, by
	// their first bytes, the longest first.
	embeddable map[string][]embeddable
	// unspaced replaces the names in scripts that put no space between words. It may be nil.
	unspaced *strings.Replacer
}

type embeddable struct {
	word string
	// compound is true for several names run together, which no ordinary word holds.
	compound bool
}

const leastEmbeddable = 3

// newPseudonyms takes the spellings of each person.
func newPseudonyms(people [][]string) *pseudonyms {
	p := &pseudonyms{owners: map[string]int{}, embeddable: map[string][]embeddable{}}
	var unspaced []string
	for i, spellings := range people {
		for _, spelling := range spellings {
			p.addSpelling(unescaped(spelling), i+1)
			for _, name := range unspacedNames(spelling) {
				p.own(name, i+1, 2)
				unspaced = append(unspaced, name)
			}
		}
	}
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

// own gives a word of at least that many letters to a person, unless it is a common one.
func (p *pseudonyms) own(word string, number, least int) bool {
	if utf8.RuneCountInString(word) < least || particles()[word] || commonNames()[word] || history.IsPlaceholderName(word) {
		return false
	}
	if owner, taken := p.owners[word]; taken && owner != number {
		number = 0
	}
	p.owners[word] = number
	return true
}

func (p *pseudonyms) addSpelling(spelling string, number int) {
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

// pseudonymEnd marks the end of a pseudonym while masking, so that a digit after it can be set apart.
const pseudonymEnd = "\uffff"

var (
	emailPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[\w.+%-]+@(localhost|[\w-]+(\.[\w-]+)*\.[a-zA-Z]{2,})`)
	})
	pseudonymPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(?:person|pessoa|persona) ?(\d+)`) })
)

// mask replaces every name in s: also within a path or an identifier, and where it is escaped.
func (p *pseudonyms) mask(s string) string {
	return p.masked(s, false)
}

// maskName is mask for the name of a file or a feature, where letter case says nothing.
func (p *pseudonyms) maskName(s string) string {
	return p.masked(s, true)
}

func (p *pseudonyms) masked(original string, isName bool) string {
	plain := unescaped(original)
	s := plain
	if strings.Contains(s, "@") {
		s = emailPattern().ReplaceAllStringFunc(s, func(email string) string { return pseudonym(p.owners[strings.ToLower(email)]) + pseudonymEnd })
	}
	if p.unspaced != nil {
		s = p.unspaced.Replace(s)
	}
	var out strings.Builder
	copied, lastOwner := 0, -1
	replace := func(start, end int) bool {
		word := history.Fold(s[start:end])
		owner, found := p.owners[word]
		// "Li" and "li_notes" hold a name, and "li" is a tag.
		if first, _ := utf8.DecodeRuneInString(s[start:]); found && len(word) == 2 && !unicode.IsUpper(first) {
			found = isName || strings.HasSuffix(s[:start], "_") || strings.HasPrefix(s[end:], "_")
		}
		isPart := !found
		before, after := "", ""
		if isPart {
			if before, after, owner, found = p.within(word); !found {
				return false
			}
		}
		// "main.go" and "Markdown" name neither Go nor Mark.
		if (isPart || strings.HasSuffix(s[:start], ".")) && classify.Language("file."+word) != "" {
			return false
		}
		if s[copied:start] != " " || owner != lastOwner || before+after != "" {
			out.WriteString(s[copied:start] + before + pseudonym(owner) + pseudonymEnd + after)
		}
		if copied, lastOwner = end, owner; after != "" {
			lastOwner = -1
		}
		return true
	}
	for start, end := range wordsIn(s) {
		if strings.HasPrefix(s[start:], "Person") && strings.HasPrefix(s[end:], pseudonymEnd) {
			continue
		}
		if _, whole := p.owners[history.Fold(s[start:end])]; whole && replace(start, end) {
			continue
		}
		for from, to := range partsOf(s[start:end]) {
			replace(start+from, start+to)
		}
	}
	if s = out.String() + s[copied:]; s == plain {
		return original
	}
	parts := strings.Split(s, pseudonymEnd)
	for i, part := range parts[1:] {
		if part != "" && part[0] >= '0' && part[0] <= '9' {
			parts[i+1] = "_" + part
		}
	}
	return strings.Join(parts, "")
}

// within finds a name inside a word, as in "relatoriojoao". A single name has
// to be at one end, and a short one beside a word that is known, or
// "declaration" would hold Clara and "analysis" Ana.
func (p *pseudonyms) within(word string) (before, after string, owner int, found bool) {
	for at := 0; at+leastEmbeddable <= len(word); at++ {
		for _, name := range p.embeddable[word[at:at+leastEmbeddable]] {
			after, found = strings.CutPrefix(word[at:], name.word)
			if before = word[:at]; !found || before+after == "" {
				continue
			}
			_, restIsName := p.owners[before+after]
			if rest := before + after; name.compound || (before == "" || after == "") && len(rest) >= 3 &&
				(len(name.word) >= 5 || restIsName || commonNames()[rest] || fillers()[rest] || paperWords()[rest]) {
				return p.maskName(before), p.maskName(after), p.owners[name.word], true
			}
		}
	}
	return "", "", 0, false
}

// paperWords are what people put beside their name in a file's.
var paperWords = wordSet(`note notes report profile photo avatar resume bio about homework task part draft copy todo log login sprint week form
	notas relatorio perfil foto sobre tarefa parte rascunho copia pagina tela informe tarea`)

// namesOthers reports whether a model's text mentions anybody but the person with this number.
func namesOthers(s string, number int) bool {
	for _, found := range pseudonymPattern().FindAllStringSubmatch(s, -1) {
		if found[1] != strconv.Itoa(number) {
			return true
		}
	}
	return false
}
