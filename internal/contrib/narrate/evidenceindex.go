package narrate

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
)

// verdict is what the evidence says of a statement.
type verdict int

const (
	supported verdict = iota
	// unsupported may be true, but speaks of something that the work does not show.
	unsupported
	// contradicted is what the model was told not to say, or what the work contradicts.
	contradicted
)

// evidenceIndex holds the words that some work gives evidence for. A statement
// about the work has to stay within them.
type evidenceIndex struct {
	work contrib.LineCounts
	// codeWords holds the words of paths, function names and code.
	codeWords map[string]bool
	// messageWords holds those of commit messages and other prose. Anybody can
	// write anything there, so they may name a feature but prove nothing else.
	messageWords map[string]bool
	// stems holds the stems of both.
	stems map[string]bool
	// areas holds the kinds of the files: tests, or a role such as frontend.
	areas map[string]bool
	// documented holds the stems of subjects whose commits have no code. They
	// say what was written about, and not what was built.
	documented map[string]bool
	// noWordLists is true for a language that wordlists.go does not cover. Its
	// clauses and neutral words cannot be told, so it is judged by the sentence.
	noWordLists bool
}

func newEvidenceIndex(work contrib.LineCounts) *evidenceIndex {
	return &evidenceIndex{
		work:         work,
		codeWords:    map[string]bool{},
		messageWords: map[string]bool{},
		stems:        map[string]bool{},
		areas:        map[string]bool{},
		documented:   map[string]bool{},
	}
}

// in sets the language of the statements, as --language gives it.
func (g *evidenceIndex) in(language string) *evidenceIndex {
	g.noWordLists = language != "" && !slices.ContainsFunc(termsOf(language), listedLanguages.Has)
	return g
}

func (g *evidenceIndex) size() contrib.Size {
	return contrib.SizeOf(g.work)
}

func (g *evidenceIndex) addDocumented(subject string) {
	for _, word := range termsOf(subject) {
		g.documented[stem(word)] = true
	}
}

// add adds the words of texts to set, which is codeWords or messageWords.
func (g *evidenceIndex) add(set map[string]bool, texts ...string) {
	for _, s := range texts {
		for _, word := range termsOf(compounds().Replace(s)) {
			set[word] = true
			g.stems[stem(word)] = true
			// By its first four letters, "signup" supports "sign up" and "linter" supports "lint".
			g.stems[firstLetters(word, 4)] = true
		}
	}
}

// addFile adds a file's name, and its kind if there is code in the work on it.
func (g *evidenceIndex) addFile(file string, work contrib.LineCounts) {
	g.add(g.codeWords, file)
	if work.Written() == 0 {
		return
	}
	language := lang.Of(file)
	g.add(g.codeWords, language.Name)
	switch {
	case classify.Path(file) == classify.Test:
		g.areas[areaTests] = true
	case language.Content == lang.Style:
		g.add(g.messageWords, styleWords)
		g.areas[contrib.RoleFrontend] = true
	default:
		g.areas[contrib.RoleOfFile(file)] = true
		if language.Area == lang.FrontendOrBackend {
			g.areas[contrib.RoleFrontend] = true
		}
	}
}

// contradicts reports whether a statement, without pseudonyms, grades, accuses,
// miscounts, overstates, or claims a part of the product that the work is not in.
func (g *evidenceIndex) contradicts(statement string) bool {
	if forbiddenPattern().MatchString(statement) || g.miscounts(statement) {
		return true
	}
	for _, clause := range clausesOf(statement) {
		// In "a form for the backend", the backend is not said to be built.
		afterPreposition := false
		for _, word := range clause {
			afterPreposition = afterPreposition || prepositions.Has(word)
			if g.codeWords[word] || g.isNeutral(word) {
				continue
			}
			overstates := magnitudeWords.Has(word) && g.size() != contrib.Substantial
			if judgingWords.Has(word) || overstates || !afterPreposition && g.lacksArea(word) {
				return true
			}
		}
	}
	return false
}

// lacksArea reports whether a word names a part of the product in which the work has no file.
func (g *evidenceIndex) lacksArea(word string) bool {
	named, isArea := areaWords()[word]
	return isArea && !g.hasFileOf(named.sure) && !g.hasFileOf(named.possible)
}

// miscounts reports whether a statement has a figure that is neither measured
// nor part of a name, as in "404 page" or "story 3".
func (g *evidenceIndex) miscounts(statement string) bool {
	for _, at := range figurePattern().FindAllStringSubmatchIndex(statement, -1) {
		letterBefore := statement[at[2]:at[3]]
		figure := statement[at[4]:at[5]]
		isPercentage := at[7] > at[6]
		next := termsOf(statement[at[1]:])
		next = next[:min(len(next), 2)]
		unit := slices.IndexFunc(next, quantities.Has)
		var allowed bool
		switch {
		case isPercentage:
			// The code may have a "10% discount", but a share of the work never comes from a model.
			allowed = len(next) > 0 && !prepositions.Has(next[0]) && g.codeWords[next[0]] && g.codeWords[figure]
		case letterBefore != "" && unicode.In([]rune(letterBefore)[0], unicode.Latin):
			allowed = true
		case unit >= 0:
			allowed = strings.HasPrefix(next[unit], "lin") && g.isLineCount(figure)
		default:
			isUnknown := func(digits string) bool { return !g.codeWords[digits] && !g.messageWords[digits] }
			allowed = !slices.ContainsFunc(termsOf(figure), isUnknown)
		}
		if !allowed {
			return true
		}
	}
	return false
}

// isLineCount reports whether a figure is one of those measured for the work.
func (g *evidenceIndex) isLineCount(figure string) bool {
	digits := strings.NewReplacer(",", "", ".", "").Replace(figure)
	w := g.work
	measured := []float64{w.Credited, w.Unmerged, w.Replaced, w.Docs, w.Comments, w.Written()}
	return slices.ContainsFunc(measured, func(lines float64) bool {
		return strconv.Itoa(contrib.WholeLines(lines)) == digits
	})
}

// isNeutral reports whether a word says nothing beyond what was measured.
func (g *evidenceIndex) isNeutral(word string) bool {
	return neutralWords.Has(word) || prepositions.Has(word) ||
		len(word) < 2 || unicode.IsDigit([]rune(word)[0]) ||
		g.work.Docs+g.work.Comments > 0 && proseWords.Has(word) ||
		g.work.Unmerged > 0 && unmergedWords.Has(word) ||
		g.work.Replaced > 0 && replacedWords.Has(word) ||
		g.size() == contrib.Substantial && strings.HasPrefix(word, "substan")
}

// shows reports whether the work has something that a word may stand for.
func (g *evidenceIndex) shows(word string) bool {
	if named, isArea := areaWords()[word]; isArea {
		return g.codeWords[word] || g.hasFileOf(named.sure) || g.hasFileOf(named.possible) && g.stems[stem(word)]
	}
	return g.stems[stem(word)]
}

func (g *evidenceIndex) hasFileOf(kinds []string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return g.areas[kind] })
}

// judge checks a statement, without pseudonyms, against the work. Each clause must
// name something that the work shows. So must a third of all the specific words,
// and half where the work is minor or has no code, since there is little to paraphrase.
func (g *evidenceIndex) judge(statement string) verdict {
	clauses := clausesOf(statement)
	evaluates := func(word string) bool { return evaluativeWords.Has(word) && !g.codeWords[word] }
	if g.contradicts(statement) || slices.ContainsFunc(slices.Concat(clauses...), evaluates) {
		return contradicted
	}
	if g.noWordLists {
		clauses = nil
		for _, sentence := range sentenceEnd().Split(statement, -1) {
			clauses = append(clauses, slices.DeleteFunc(termsOf(sentence), g.isParticle))
		}
	}
	var allSpecific, allShown int
	for _, clause := range clauses {
		specific, shown := g.count(clause)
		if specific > 0 && shown == 0 {
			return unsupported
		}
		allSpecific += specific
		allShown += shown
	}
	oneIn := 3
	if g.size() == contrib.Minor || g.work.Written() == 0 {
		oneIn = 2
	}
	if g.noWordLists {
		// About half of the words that seem specific are neutral ones.
		oneIn *= 2
	}
	if allShown*oneIn < allSpecific {
		return unsupported
	}
	return supported
}

// judgeClaim is judge for a statement that replaces a factual claim, which names
// the feature. Unless the work is minor or has no code, it must name something too.
func (g *evidenceIndex) judgeClaim(statement string) verdict {
	outcome := g.judge(statement)
	if outcome != supported || g.size() == contrib.Minor || g.work.Written() == 0 {
		return outcome
	}
	namesWork := func(word string) bool { return !g.isNeutral(word) && g.shows(word) }
	if !slices.ContainsFunc(termsOf(statement), namesWork) {
		return unsupported
	}
	return supported
}

// isParticle guesses, without a list, whether a word is an article or the like.
func (g *evidenceIndex) isParticle(word string) bool {
	return len(word) <= 3 && !g.codeWords[word]
}

// count returns how many words of a clause are specific, and how many of those the work shows.
func (g *evidenceIndex) count(clause []string) (specific, shown int) {
	aboutDocs := g.work.Docs+g.work.Comments > 0 && slices.ContainsFunc(clause, proseWords.Has)
	for _, word := range clause {
		if g.isNeutral(word) || softwareWords.Has(word) && (aboutDocs || g.work.Written() > 0) {
			continue
		}
		specific++
		if g.shows(word) || aboutDocs && g.documented[stem(word)] {
			shown++
		}
	}
	return specific, shown
}
