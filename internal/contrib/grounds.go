package contrib

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/source/classify"
)

// finding is what the grounds say of a statement.
type finding int

const (
	supported finding = iota
	// unsupported may be true, but speaks of something that the work does not show.
	unsupported
	// untrue is what the model was told not to say, or what the work contradicts.
	untrue
)

// grounds holds what may be said about some work. A statement has to stay within it.
type grounds struct {
	work amounts
	// facts holds the words of paths, functions and code. hearsay holds those of
	// commit subjects and of texts, which may name a feature and prove nothing else.
	facts, hearsay map[string]bool
	// stems holds the stems of both, and areas the kinds of the files.
	stems, areas map[string]bool
	// documented holds the stems of subjects whose commits have no code. They
	// say what was written about, and not what was built.
	documented map[string]bool
	// unlisted is true for a language without word lists, whose clauses and
	// plain words cannot be told. It is judged by the sentence.
	unlisted bool
}

func newGrounds(work amounts) *grounds {
	return &grounds{
		work: work, facts: map[string]bool{}, hearsay: map[string]bool{}, stems: map[string]bool{}, areas: map[string]bool{}, documented: map[string]bool{},
	}
}

// in sets the language of the statements, as --language gives it.
func (g *grounds) in(language string) *grounds {
	g.unlisted = language != "" && !slices.ContainsFunc(termsOf(language), func(word string) bool { return listedLanguages()[word] })
	return g
}

func (g *grounds) addDocumented(subject string) {
	for _, word := range termsOf(subject) {
		g.documented[stem(word)] = true
	}
}

func (g *grounds) add(to map[string]bool, texts ...string) {
	for _, s := range texts {
		for _, word := range termsOf(compounds().Replace(s)) {
			// With its first four letters, "signup" shows "sign up" and "linter" shows "lint".
			to[word], g.stems[stem(word)], g.stems[firstLetters(word, 4)] = true, true, true
		}
	}
}

// addFile adds a file's name, and its kind if there is code in the work on it.
func (g *grounds) addFile(file string, work amounts) {
	g.add(g.facts, file)
	if work.written() == 0 {
		return
	}
	language := classify.Language(file)
	g.add(g.facts, language)
	switch area := areaOf(file); {
	case classify.Path(file) == classify.Test:
		g.areas[areaTests] = true
	case strings.HasSuffix(language, "SS"), language == "Sass", language == "Less":
		g.add(g.hearsay, styleWords)
		g.areas[roleFrontend] = true
	default:
		g.areas[area] = true
		// A script may run on either side.
		g.areas[roleFrontend] = g.areas[roleFrontend] || strings.HasSuffix(language, "Script")
	}
}

// termsOf returns the folded words of a text, with identifiers taken apart.
// Where a script has no spaces, each pair of characters stands for a word.
func termsOf(s string) (terms []string) {
	for start, end := range wordsIn(s) {
		for from, to := range partsOf(s[start:end]) {
			part := s[start+from : start+to]
			if letters := []rune(part); isUnspaced(letters[0]) {
				for i := 1; i < len(letters); i++ {
					terms = append(terms, string(letters[i-1:i+1]))
				}
			} else {
				terms = append(terms, history.Fold(part))
			}
		}
	}
	return terms
}

// stem is equal for "invoice", "invoices" and "invoicing".
func stem(word string) string {
	for _, ending := range []string{"ing", "ies", "ed", "es", "s", "e", "y"} {
		if start, found := strings.CutSuffix(word, ending); found && len(start) >= 3 {
			word = start
			break
		}
	}
	return firstLetters(word, 5)
}

func firstLetters(word string, count int) string {
	letters := []rune(word)
	return string(letters[:min(len(letters), count)])
}

var (
	clauseEnd = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[.!?:]+(\s|$)|,\s|\s-+\s|[;()—–。！？，；：]`)
	})
	sentenceEnd   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[.!?]+(\s|$)|[。！？]`) })
	figurePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\pL?)(\p{Nd}+(?:[.,]\d+)*) ?([%％]?)`) })
	compounds     = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("third-party", "external", "never merged", "unmerged", "entirely replaced", "replaced", "e-mail", "email", "E-mail", "email",
			"back-end", "backend", "back end", "backend", "front-end", "frontend", "front end", "frontend")
	})
)

// clausesOf splits a statement into the things that it says, each as its terms.
func clausesOf(statement string) (clauses [][]string) {
	for _, part := range clauseEnd().Split(compounds().Replace(statement), -1) {
		clauses = append(clauses, nil)
		for _, word := range termsOf(part) {
			if joints()[word] {
				clauses = append(clauses, nil)
			} else {
				clauses[len(clauses)-1] = append(clauses[len(clauses)-1], word)
			}
		}
	}
	return clauses
}

// contradicts reports whether a statement, without pseudonyms, grades, accuses,
// counts, overstates, or claims a part of the product that the work is not in.
func (g *grounds) contradicts(statement string) bool {
	if verdictPattern().MatchString(statement) || g.miscounts(statement) {
		return true
	}
	for _, clause := range clausesOf(statement) {
		linked := false
		for _, word := range clause {
			named, isArea := areaWords()[word]
			switch linked = linked || links()[word]; {
			case g.facts[word] || g.isPlain(word):
			case judgingWords()[word], grandWords()[word] && sizeOf(g.work) != Substantial, isArea && !linked && !g.hasFileOf(named.sure) && !g.hasFileOf(named.possible):
				return true
			}
		}
	}
	return false
}

// miscounts reports whether a statement has a figure that is neither measured
// nor part of a name, as in "404 page" or "story 3".
func (g *grounds) miscounts(statement string) bool {
	var measured []string
	for _, lines := range []float64{g.work.Credited, g.work.Unmerged, g.work.Replaced, g.work.Docs, g.work.Comments, g.work.written()} {
		measured = append(measured, strconv.Itoa(whole(lines)))
	}
	for _, at := range figurePattern().FindAllStringSubmatchIndex(statement, -1) {
		figure := statement[at[4]:at[5]]
		next := termsOf(statement[at[1]:])
		next = next[:min(len(next), 2)]
		counted := slices.IndexFunc(next, func(word string) bool { return quantities()[word] })
		known := !slices.ContainsFunc(termsOf(figure), func(digits string) bool { return !g.facts[digits] && !g.hearsay[digits] })
		switch {
		case at[7] > at[6]:
			// A discount has a percentage, and a share of the work never comes from a model.
			if len(next) == 0 || links()[next[0]] || !g.facts[next[0]] || !g.facts[figure] {
				return true
			}
		case at[3] > at[2] && unicode.In([]rune(statement[at[2]:])[0], unicode.Latin):
		case counted >= 0:
			if !strings.HasPrefix(next[counted], "lin") || !slices.Contains(measured, strings.NewReplacer(",", "", ".", "").Replace(figure)) {
				return true
			}
		case !known:
			return true
		}
	}
	return false
}

// isPlain reports whether a word says nothing beyond what was measured.
func (g *grounds) isPlain(word string) bool {
	return plainWords()[word] || links()[word] || len(word) < 2 || unicode.IsDigit([]rune(word)[0]) ||
		g.work.Docs+g.work.Comments > 0 && proseWords()[word] || g.work.Unmerged > 0 && unmergedWords()[word] ||
		g.work.Replaced > 0 && replacedWords()[word] || sizeOf(g.work) == Substantial && strings.HasPrefix(word, "substan")
}

// shows reports whether the work has something that a word may stand for.
func (g *grounds) shows(word string) bool {
	if named, isArea := areaWords()[word]; isArea {
		return g.facts[word] || g.hasFileOf(named.sure) || g.hasFileOf(named.possible) && g.stems[stem(word)]
	}
	return g.stems[stem(word)]
}

func (g *grounds) hasFileOf(kinds []string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return g.areas[kind] })
}

// judge holds a statement, without pseudonyms, against the work. Each clause must
// name something that the work shows. So must a third of all the telling words,
// and half where the work is minor or has no code, since there is little to stand for.
func (g *grounds) judge(statement string) finding {
	clauses := clausesOf(statement)
	weighs := func(word string) bool { return weighingWords()[word] && !g.facts[word] }
	if g.contradicts(statement) || slices.ContainsFunc(slices.Concat(clauses...), weighs) {
		return untrue
	}
	if g.unlisted {
		clauses = nil
		for _, sentence := range sentenceEnd().Split(statement, -1) {
			clauses = append(clauses, slices.DeleteFunc(termsOf(sentence), g.isParticle))
		}
	}
	allTelling, allShown := 0, 0
	for _, clause := range clauses {
		telling, shown := g.count(clause)
		if telling > 0 && shown == 0 {
			return unsupported
		}
		allTelling, allShown = allTelling+telling, allShown+shown
	}
	oneIn := 3
	if sizeOf(g.work) == Minor || g.work.written() == 0 {
		oneIn = 2
	}
	if g.unlisted {
		// About half of the words that seem to tell are plain ones.
		oneIn *= 2
	}
	if allShown*oneIn < allTelling {
		return unsupported
	}
	return supported
}

// judgeClaim is judge for a statement that displaces a factual one, which names
// the feature. Unless the work is minor or has no code, it must name something too.
func (g *grounds) judgeClaim(statement string) finding {
	found := g.judge(statement)
	names := func(word string) bool { return !g.isPlain(word) && g.shows(word) }
	if found == supported && sizeOf(g.work) != Minor && g.work.written() > 0 && !slices.ContainsFunc(termsOf(statement), names) {
		return unsupported
	}
	return found
}

// isParticle guesses, without a list, whether a word is an article or the like.
func (g *grounds) isParticle(word string) bool {
	return len(word) <= 3 && !g.facts[word]
}

// count returns how many words of a clause tell of something, and how many of those the work shows.
func (g *grounds) count(clause []string) (telling, shown int) {
	documents := g.work.Docs+g.work.Comments > 0 && slices.ContainsFunc(clause, func(word string) bool { return proseWords()[word] })
	for _, word := range clause {
		if g.isPlain(word) || softwareWords()[word] && (documents || g.work.written() > 0) {
			continue
		}
		if telling++; g.shows(word) || documents && g.documented[stem(word)] {
			shown++
		}
	}
	return telling, shown
}
