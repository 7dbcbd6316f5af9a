package contrib

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/source/classify"
)

// This file puts the pseudonyms into a text.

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
	for layer := p; layer != nil; layer = layer.roster {
		s = layer.maskWordPairs(layer.maskIDs(s))
		if layer.unspaced != nil {
			s = layer.unspaced.Replace(s)
		}
	}
	var out strings.Builder
	copied, lastOwner := 0, -1
	replace := func(start, end int) bool {
		word := history.Fold(s[start:end])
		owner, found := p.owner(word)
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
		if _, whole := p.owner(history.Fold(s[start:end])); whole && replace(start, end) {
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

func (p *pseudonyms) maskWordPairs(s string) string {
	if len(p.wordPairs) == 0 {
		return s
	}
	var out strings.Builder
	copied, lastStart, lastEnd, last := 0, 0, 0, ""
	for start, end := range wordsIn(s) {
		word := history.Fold(s[start:end])
		number, found := p.wordPairs[[2]string{last, word}]
		if found && strings.Trim(s[lastEnd:start], " \u00a0,._-") == "" {
			out.WriteString(s[copied:lastStart] + pseudonym(number) + pseudonymEnd)
			copied, word = end, ""
		}
		lastStart, lastEnd, last = start, end, word
	}
	return out.String() + s[copied:]
}

// within finds a name inside a word, as in "relatoriojoao". A single name has
// to be at one end, and a short one beside a word that is known, or
// "declaration" would hold Clara and "analysis" Ana.
func (p *pseudonyms) within(word string) (before, after string, owner int, found bool) {
	for at := 0; at+leastEmbeddable <= len(word); at++ {
		names := p.embeddable[word[at:at+leastEmbeddable]]
		if p.roster != nil {
			names = append(slices.Clip(names), p.roster.embeddable[word[at:at+leastEmbeddable]]...)
		}
		for _, name := range names {
			after, found = strings.CutPrefix(word[at:], name.word)
			if before = word[:at]; !found || before+after == "" {
				continue
			}
			_, restIsName := p.owner(before + after)
			if rest := before + after; name.compound || (before == "" || after == "") && len(rest) >= 3 &&
				(len(name.word) >= 5 || restIsName || commonNames()[rest] || fillers()[rest] || paperWords()[rest]) {
				owner, _ = p.owner(name.word)
				return p.maskName(before), p.maskName(after), owner, true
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
