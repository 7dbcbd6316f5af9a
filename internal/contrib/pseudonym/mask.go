package pseudonym

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/text/names"
)

// endMarker marks the end of a pseudonym while masking, so that a digit after it can be set apart.
const endMarker = "\uffff"

var emailPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\w.+%-]+@(localhost|[\w-]+(\.[\w-]+)*\.[a-zA-Z]{2,})`)
})

// Pattern matches a pseudonym, also where a model has translated it. Its group is the number.
var Pattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:person|pessoa|persona) ?(\d+)`)
})

// Mask replaces every name in s: also within a path or an identifier, and where it is escaped.
func (p *Masker) Mask(s string) string {
	return p.masked(s, false)
}

// MaskName is mask for the name of a file or a feature, where letter case says nothing.
func (p *Masker) MaskName(s string) string {
	return p.masked(s, true)
}

func (p *Masker) masked(original string, isName bool) string {
	plain := unescaped(original)
	s := p.maskEmails(plain)
	for layer := p; layer != nil; layer = layer.roster {
		s = layer.maskWordPairs(layer.maskIDs(s))
		if layer.unspaced != nil {
			s = layer.unspaced.Replace(s)
		}
	}
	s = p.maskWords(s, isName)
	if s == plain {
		return original
	}
	return removeEndMarkers(s)
}

func (p *Masker) maskEmails(s string) string {
	if !strings.Contains(s, "@") {
		return s
	}
	return emailPattern().ReplaceAllStringFunc(s, func(email string) string {
		return Name(p.owners[strings.ToLower(email)]) + endMarker
	})
}

// maskWords replaces the words, and the parts of identifiers, that hold a name.
func (p *Masker) maskWords(s string, isName bool) string {
	var out strings.Builder
	copied := 0
	lastOwner := -1
	replace := func(start, end int) bool {
		name, found := p.nameAt(s, start, end, isName)
		if !found {
			return false
		}
		// "Ana Lima" becomes one pseudonym, not two.
		continuesName := s[copied:start] == " " && name.owner == lastOwner && name.before+name.after == ""
		if !continuesName {
			out.WriteString(s[copied:start] + name.before + Name(name.owner) + endMarker + name.after)
		}
		copied = end
		lastOwner = name.owner
		if name.after != "" {
			lastOwner = -1
		}
		return true
	}
	for start, end := range names.WordSpans(s) {
		if strings.HasPrefix(s[start:], "Person") && strings.HasPrefix(s[end:], endMarker) {
			continue
		}
		if _, known := p.owner(identity.Fold(s[start:end])); known && replace(start, end) {
			continue
		}
		for from, to := range names.PartSpans(s[start:end]) {
			replace(start+from, start+to)
		}
	}
	return out.String() + s[copied:]
}

// match is a person's name in a word, with the rest of the word on either side.
type match struct {
	owner         int
	before, after string
}

// nameAt finds the name that the word s[start:end] is or holds.
func (p *Masker) nameAt(s string, start, end int, isName bool) (match, bool) {
	word := identity.Fold(s[start:end])
	owner, whole := p.owner(word)
	// "Li" and "li_notes" hold a name, and "li" is a tag.
	if first, _ := utf8.DecodeRuneInString(s[start:]); whole && len(word) == 2 && !unicode.IsUpper(first) {
		whole = isName || strings.HasSuffix(s[:start], "_") || strings.HasPrefix(s[end:], "_")
	}
	name := match{owner: owner}
	if !whole {
		embedded, found := p.findEmbedded(word)
		if !found {
			return match{}, false
		}
		name = embedded
	}
	// "main.go" and "Markdown" name neither Go nor Mark.
	mayBeFileType := !whole || strings.HasSuffix(s[:start], ".")
	if mayBeFileType && lang.Of("file."+word).Name != "" {
		return match{}, false
	}
	return name, true
}

// removeEndMarkers keeps a digit apart from the pseudonym before it: "Person4_2", not "Person42".
func removeEndMarkers(s string) string {
	parts := strings.Split(s, endMarker)
	for i, part := range parts[1:] {
		if part != "" && part[0] >= '0' && part[0] <= '9' {
			parts[i+1] = "_" + part
		}
	}
	return strings.Join(parts, "")
}

func (p *Masker) maskWordPairs(s string) string {
	if len(p.wordPairs) == 0 {
		return s
	}
	var out strings.Builder
	var copied, lastStart, lastEnd int
	lastWord := ""
	for start, end := range names.WordSpans(s) {
		word := identity.Fold(s[start:end])
		number, found := p.wordPairs[[2]string{lastWord, word}]
		lastWord = word
		if found && strings.Trim(s[lastEnd:start], " \u00a0,._-") == "" {
			out.WriteString(s[copied:lastStart] + Name(number) + endMarker)
			copied = end
			lastWord = ""
		}
		lastStart, lastEnd = start, end
	}
	return out.String() + s[copied:]
}

// findEmbedded finds a name inside a word, as in "relatoriojoao".
func (p *Masker) findEmbedded(word string) (match, bool) {
	for at := 0; at+minEmbeddedLength <= len(word); at++ {
		prefix := word[at : at+minEmbeddedLength]
		candidates := p.embeddable[prefix]
		if p.roster != nil {
			candidates = append(slices.Clip(candidates), p.roster.embeddable[prefix]...)
		}
		for _, name := range candidates {
			before := word[:at]
			after, found := strings.CutPrefix(word[at:], name.word)
			if found && before+after != "" && p.isLikelyName(name, before, after) {
				owner, _ := p.owner(name.word)
				return match{owner: owner, before: p.MaskName(before), after: p.MaskName(after)}, true
			}
		}
	}
	return match{}, false
}

// isLikelyName tells a name inside a word from chance. A single name has to be
// at one end, and a short one beside a known word, or "declaration" would hold
// Clara and "analysis" Ana.
func (p *Masker) isLikelyName(name embeddable, before, after string) bool {
	if name.compound {
		return true
	}
	rest := before + after
	if before != "" && after != "" || len(rest) < 3 {
		return false
	}
	_, restIsName := p.owner(rest)
	return len(name.word) >= 5 || restIsName ||
		wordlist.GenericNames.Has(rest) || wordlist.Fillers.Has(rest) || fileNameWords.Has(rest)
}

// fileNameWords are what people put beside their name in a file's.
var fileNameWords = wordlist.New(`
	note notes report profile photo avatar resume bio about homework task part draft copy todo log login sprint
	week form notas relatorio perfil foto sobre tarefa parte rascunho copia pagina tela informe tarea`)

// MentionsOthers reports whether s has any pseudonym but the one with this number.
func MentionsOthers(s string, number int) bool {
	for _, found := range Pattern().FindAllStringSubmatch(s, -1) {
		if found[1] != strconv.Itoa(number) {
			return true
		}
	}
	return false
}
