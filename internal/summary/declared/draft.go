package declared

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/recount/internal/text"
)

// maxTextLength bounds a statement, which ends in an ellipsis if it was longer.
const maxTextLength = 600

// draft is a statement, with what is needed to classify it and to find its repeats.
type draft struct {
	Statement
	label label
	// sentence is the first line without its labels and area, and details are what follows it.
	sentence string
	details  []string
	// key is equal for two copies of one sentence, and terms are its telling words.
	key   string
	terms []string
	// numbers are the requests and issues that the words refer to, and ids the commits.
	numbers []int
	ids     []string
	// isGuess is true if no label gave the kind.
	isGuess bool
	// isPassedOver marks a commit that a well-kept changelog leaves out.
	isPassedOver bool
	// isProse marks a changelog's paragraph, as opposed to an item of a list.
	isProse bool
	// isNote marks a warning from a message's body, which stands beside that of its subject.
	isNote bool
	// paths are the files that its commits change, where they are known.
	paths []string
}

var (
	// creditPattern matches one reference or credit at the end of a line.
	creditPattern = text.LazyRegexp(`(?i)[ ,]*(?:` +
		`\(+(?:(?:closes|fixes|see|pr|gh|issue)?[ :,-]*[(\[]?(?:[#!]\d+|@[\w-]+)[)\]]?)+\)+|` +
		` !\d+|(?: in)? https://\S+/(?:pull|issues|merge_requests)/\d+|(?: PR)? #\d+ by [^.:;]{3,40}|` +
		`\([0-9a-f]{7,40}\)|\[#\d+\]|\b(?:closes|pr|in)(?: #\d+)+|\(?\b(?:by|thanks(?: to)?) @[\w\[\]-]+\)?|` +
		`\[(?:skip ci|ci skip)\])\.?$`)
	handlePattern        = text.LazyRegexp(` @[\w\[\]-]+$`)
	leadingNumberPattern = text.LazyRegexp(`^(?:#\d+|[0-9a-f]{7,10}:)[:\s]+`)
	numberPattern        = text.LazyRegexp(`(?:(?:^|[^\w&])[#!]|/pull/|/merge_requests/)(\d{1,9})\b`)
	commitIDPattern      = text.LazyRegexp(`\(([0-9a-f]{7,40})\)`)
)

// newDraft reads a subject, a title or an entry's first paragraph, which is already masked.
func newDraft(line string, from Source) *draft {
	d := &draft{Statement: Statement{Source: from}}
	line = clip(line)
	for _, match := range numberPattern().FindAllStringSubmatch(line, 20) {
		number, _ := strconv.Atoi(match[1])
		d.numbers = append(d.numbers, number)
	}
	for _, match := range commitIDPattern().FindAllStringSubmatch(line, 20) {
		d.ids = append(d.ids, match[1][:shortID])
	}
	words := withoutCredits(line)
	if from == FromChangelog {
		words = leadingNumberPattern().ReplaceAllString(words, "")
	}
	var area string
	d.label, area, d.sentence = cutLabels(words)
	d.Text = capitalised(cmp.Or(d.sentence, words))
	if area != "" && d.sentence != "" {
		d.Text = area + ": " + d.sentence
	}
	d.key = strings.Join(lettersOf(d.Text), " ")
	d.terms = termsOf(d.Text)
	return d
}

// withoutCredits drops the references and handles at the end of a line.
func withoutCredits(line string) string {
	const maxCredits, maxCreditBytes = 12, 160
	for i := range maxCredits {
		start := max(len(line)-maxCreditBytes, 0)
		tail := line[start:]
		if !strings.ContainsAny(tail, "#!@([/") {
			break
		}
		place := creditPattern().FindStringIndex(tail)
		// A bare handle is a credit only before a reference: "Use @media" ends in one too.
		if place == nil && i > 0 && len(strings.Fields(line)) > 4 {
			place = handlePattern().FindStringIndex(tail)
		}
		if place == nil || start+place[0] == 0 {
			break
		}
		line = line[:start+place[0]]
	}
	return line
}

// capitalised raises the first letter only of an ordinary word, since a name must keep its case.
func capitalised(s string) string {
	first, _, _ := strings.Cut(s, " ")
	isWord := !strings.ContainsFunc(first, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLower(r) })
	if first == "" || !isWord || kindOfVerb(first) == "" {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

// addDetails appends an entry's later paragraphs. A warning comes first, so that a cut spares it.
func (d *draft) addDetails(details []string) {
	var warnings, others []string
	for _, detail := range details {
		detail = withoutCredits(detail)
		if tellsOfBreak(detail) || namesAdvisory(detail) {
			warnings = append(warnings, detail)
		} else {
			others = append(others, detail)
		}
	}
	d.details = slices.Concat(d.details, warnings, others)
}

// words returns all that the draft says.
func (d *draft) words() string {
	return joinSentences(append([]string{d.Text}, d.details...)...)
}

// classify sets the kind from the draft's own labels, those of the headings above it, and its words.
func (d *draft) classify(outer label) {
	meaning := d.label.with(outer)
	words := d.words()
	d.isGuess = meaning.kind == "" || meaning.kind == Other
	d.Kind = meaning.kind
	d.Chore = meaning.chore
	chore := choreOfWords(d.sentence)
	switch {
	case dropsSupportPattern().MatchString(d.sentence) && !d.isPaperwork() && d.Chore != Build:
		// Users notice this, however it is labelled.
		d.Kind = Removed
		d.Chore = ""
		d.isGuess = false
	case chore != "" && (d.isGuess || d.Kind == Internal || chore == Translations || botPattern().MatchString(words)):
		d.Kind = Internal
		d.Chore = chore
	case d.isGuess:
		d.Kind = kindOfWords(d.sentence)
		// Most of what commits remove is code that no user knew of.
		if d.Kind == Removed && d.Source != FromChangelog && !removesOffering(d.sentence) {
			d.Kind = Other
		}
	case d.Kind == Changed || d.Kind == Added:
		// "Improvements" and "feat:" are put on all of these.
		verb := kindOfVerb(d.sentence)
		if verb == Added || verb == Deprecated || verb == Removed && removesOffering(d.sentence) {
			d.Kind = verb
		}
	}
	if d.Kind == Internal {
		d.Chore = cmp.Or(d.Chore, Maintenance)
	}
	if quoted, isRevert := revertedSubject(d.Text); isRevert {
		// The quoted words tell of what is taken back, so they declare nothing.
		words = ""
		d.classifyRevert(quoted)
	}
	isSecurity := meaning.security && !isOnlyMention(words) || tellsOfSecurityFix(words, meaning.kind == Fixed) ||
		d.Chore == Dependencies && strings.Contains(strings.ToLower(words), "[security]")
	// Documents and tests fix nothing, unless a heading files them with the fixes.
	if isSecurity && (outer.security || !d.isPaperwork()) {
		d.declare(Security)
	}
	if meaning.breaking || tellsOfBreak(words) && !d.isPaperwork() {
		d.declare(Breaking)
	}
}

func (d *draft) classifyRevert(quoted string) {
	undone := newDraft(quoted, d.Source)
	if undone.label.kind == Internal || choreOfWords(undone.sentence) != "" {
		d.Kind = Internal
		d.Chore = Maintenance
	} else if d.isGuess {
		d.Kind = Changed
		d.Chore = ""
	}
}

func (d *draft) isPaperwork() bool {
	return slices.Contains([]Chore{Docs, Tests, Translations}, d.Chore)
}

// isWarning reports whether the draft tells of a break or a security fix.
func (d *draft) isWarning() bool {
	return d.Kind == Breaking || d.Kind == Security
}

// declare makes the draft Breaking or Security, and keeps it the other if it is.
func (d *draft) declare(kind Kind) {
	isBreaking := kind == Breaking || d.Kind == Breaking
	isSecurity := kind == Security || d.Is(Security)
	d.Kind = Security
	if isBreaking {
		d.Kind = Breaking
	}
	d.AlsoSecurity = isBreaking && isSecurity
	d.isGuess = false
	if isBreaking || d.Chore != Dependencies {
		d.Chore = ""
	}
}

// kindsByWeight lists the kinds from the lightest.
var kindsByWeight = []Kind{Internal, Other, Fixed, Changed, Deprecated, Added, Removed, Security, Breaking}

// weight ranks by kind first. Within a kind, what was written for users comes
// before what was labelled, and a wide change before a narrow one.
func (d *draft) weight() int {
	kind := d.Kind
	// A wide request with a bare name for a title is often a feature.
	if kind == Other && d.PullRequest != 0 && len(d.Commits) > 2 {
		kind = Changed
	}
	// What a commit only seems to remove may be a detail.
	if kind == Removed && d.isGuess && d.Source != FromChangelog {
		kind = Changed
	}
	weight := 100 * slices.Index(kindsByWeight, kind)
	switch {
	case d.Chore == Dependencies:
		return weight
	case d.Source == FromChangelog && !d.isProse, d.InTitle:
		weight += 60
	case !d.isGuess:
		weight += 20
	}
	if d.PullRequest != 0 {
		weight += 8
	}
	// A change in behaviour comes with tests or documents, where a sweep through the code does not.
	product, supporting := countPaths(d.paths)
	if product > 0 && supporting > 0 {
		weight += 10
	}
	return weight + min(product, 20)
}

// finish returns the statement.
func (d *draft) finish() Statement {
	if d.Kind == Other && d.Source == FromChangelog && !d.isProse {
		d.Kind = Changed
	}
	s := d.Statement
	words := d.words()
	s.Text = text.Shorten(words, maxTextLength)
	s.Weight = d.weight()
	s.HasLabel = !d.isGuess && d.label.kind == d.Kind
	// Whatever its verb, a sentence about an edit of the product tells of a change.
	const minWords = 3
	product, _ := countPaths(d.paths)
	isSentence := !d.isProse && len(strings.Fields(d.sentence)) >= minWords
	if d.Kind == Other && isSentence && !d.isPassedOver && product > 0 && kindOfVerb(d.sentence) != Removed {
		s.Kind = Changed
	}
	if !s.Is(Security) {
		s.Advisories = nil
		return s
	}
	s.Advisories = advisoriesIn(words + " " + strings.Join(d.Advisories, " "))
	unnamed := slices.DeleteFunc(slices.Clone(s.Advisories), func(id string) bool { return strings.Contains(s.Text, id) })
	if len(unnamed) > 0 {
		s.Text += " (" + strings.Join(unnamed, ", ") + ")"
	}
	return s
}
