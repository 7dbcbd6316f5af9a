package declared

import (
	"slices"
	"strings"

	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

var (
	// pastedPattern matches where a bot starts to quote another project's notes.
	pastedPattern = text.LazyRegexp(`(?im)^\W*(?:<summary>)?(?:release notes|changelog|commits)\b\W*(?:</summary>|$)|` +
		`^updated-dependencies:|^bumps |^this (?:pr|mr) contains the following updates|sourced from`)
	// footerPattern matches a line that starts a note of its own, with or without a blank line above.
	footerPattern   = text.LazyRegexp(`(?i)^\W{0,4}(?:breaking(?:[ -]changes?)?|security)\W{0,2}:`)
	detailsPattern  = text.LazyRegexp(`(?is)<details>.*?</details>`)
	checkboxPattern = text.LazyRegexp(`^\[([ xX])\]\s*`)
	sentencePattern = text.LazyRegexp(`.+?(?:[.!?](?:\s+|$)|$)`)
)

// readBody parses a commit's body or a request's description.
func readBody(body string) document {
	var lines []string
	for line := range strings.SplitSeq(detailsPattern().ReplaceAllString(body, ""), "\n") {
		if footerPattern().MatchString(line) {
			lines = append(lines, "")
		}
		lines = append(lines, line)
	}
	return readMarkdown(lines, 1)
}

// addBody finds the breaks and security fixes that a body declares. One that only adds to
// the subject goes into d, and the others are returned.
func (d *draft) addBody(body string, from Source) []*draft {
	if d.Chore == Dependencies || bumpPattern().MatchString(d.sentence) {
		if place := pastedPattern().FindStringIndex(body); place != nil {
			body = body[:place[0]]
		}
	}
	notes := d.readNotes(body, from)
	if d.Kind == Breaking && len(notes)+len(d.details) == 0 {
		// Under "feat!: ..." with no footer, the body says what breaks.
		d.addDetails(plainParts([]string{explanationIn(body, d.Text)}))
	}
	// "feat!: ..." and its one footer are the same break.
	if len(notes) == 1 && notes[0].Kind == d.Kind {
		if overlap(d.terms, notes[0].terms) < 0.8 {
			d.details = append(d.details, notes[0].words())
		}
		d.Advisories = append(d.Advisories, advisoriesIn(notes[0].words())...)
		return nil
	}
	return notes
}

func (d *draft) readNotes(body string, from Source) []*draft {
	const longBranch = 20
	if !mayWarn(body) {
		return nil
	}
	var notes []*draft
	entries := readBody(body).entries
	for _, e := range entries {
		if !slices.ContainsFunc(e.whole(), mayWarn) && !slices.ContainsFunc(e.headings, mayWarn) {
			continue
		}
		note := d.readNote(e, from)
		if note == nil {
			continue
		}
		// A squash lists its commits. They add nothing to a subject that is a security fix,
		// and those of a long branch fix what was never released.
		isSquashed := e.isItem && len(e.headings) == 0 && note.Kind == Security
		isLongBranch := len(entries) > longBranch && !tellsOfSecurityFix(note.words(), true)
		if isSquashed && (d.Is(Security) || isLongBranch) {
			d.Advisories = append(d.Advisories, advisoriesIn(note.words())...)
			continue
		}
		note.isNote = true
		note.Subject = d.Text
		notes = append(notes, note)
	}
	return notes
}

// readNote returns the warning that a body's entry is labelled as, if any.
func (d *draft) readNote(e entry, from Source) *draft {
	parts := plainParts(e.whole())
	if len(parts) == 0 {
		return nil
	}
	if box := checkboxPattern().FindStringSubmatch(parts[0]); box != nil {
		if box[1] != " " {
			d.readTickedBox(parts[0][len(box[0]):])
		}
		return nil
	}
	headings := plainParts(e.headings)
	section := labelOfSection(headings)
	note := newDraft(parts[0], from)
	note.addDetails(parts[1:])
	words := note.words()
	if isDenial(note.sentence) || noBreakPattern().MatchString(words) && section.breaking && !note.label.breaking {
		return nil
	}
	// Templates have a Security section for what the author considered.
	section.security = section.security && tellsOfSecurityFix(words, false)
	declared := note.label.with(section)
	if !declared.breaking && (!declared.security || d.isPaperwork() || isOnlyMention(words)) {
		d.readRemarks(words)
		return nil
	}
	note.classify(section)
	if !note.isWarning() {
		return nil
	}
	if d.Chore == Dependencies && note.Kind == Security {
		note.Chore = Dependencies
	}
	return note
}

// labelOfSection is stricter than a changelog's headings need: a template may ask
// "Does this introduce a breaking change?".
func labelOfSection(headings []string) label {
	for _, title := range slices.Backward(headings) {
		meaning := labelOfHeading(title)
		if (meaning.breaking || meaning.security) && !strings.Contains(title, "?") {
			return meaning
		}
	}
	return label{}
}

// readTickedBox reads a template's "Type of change", whose words are not the author's own.
func (d *draft) readTickedBox(option string) {
	words := lettersOf(option)
	if len(words) == 0 {
		return
	}
	switch {
	case words[0] == "breaking" && !strings.Contains(option, "documented"), tellsOfBreak(option):
		d.declare(Breaking)
	case slices.Equal(words[:min(len(words), 2)], []string{"security", "fix"}):
		d.declare(Security)
	}
}

// readRemarks takes a warning from the sentences of an ordinary paragraph.
func (d *draft) readRemarks(paragraph string) {
	if d.isPaperwork() || d.Chore == Build || d.Chore == Release {
		return
	}
	for _, sentence := range sentencePattern().FindAllString(paragraph, 40) {
		sentence = strings.TrimSpace(sentence)
		// A new feature that guards against an attack fixes nothing.
		mayFix := d.Kind != Added && d.Kind != Internal || namesAdvisory(sentence)
		switch {
		case !d.Is(Breaking) && tellsOfBreak(sentence):
			d.declare(Breaking)
			d.details = append(d.details, sentence)
		case d.Is(Security):
			d.Advisories = append(d.Advisories, advisoriesIn(sentence)...)
		case mayFix && remarksOnSecurityFix(sentence):
			d.declare(Security)
			d.details = append(d.details, sentence)
		}
	}
}

// explanationIn returns what a body adds to its subject: the first paragraph of prose, with any list that
// it introduces, or else the items of its opening list. It stops at a warning, which is told apart.
func explanationIn(body, subject string) string {
	const minWords, maxEntries = 6, 40
	subjectTerms := termsOf(subject)
	var parts []string
	entries := readBody(clip(body)).entries
	for _, e := range entries[:min(len(entries), maxEntries)] {
		if len(e.paragraphs) == 0 {
			continue
		}
		words := plain(e.paragraphs[0])
		meaning, _, sentence := cutLabels(words)
		meaning = meaning.with(labelOfSection(plainParts(e.headings)))
		isPastList := len(parts) > 0 && !e.isItem
		if meaning.breaking || meaning.security || isPastList || checkboxPattern().MatchString(words) {
			break
		}
		if opening := sentencePattern().FindString(sentence); overlap(subjectTerms, termsOf(opening)) > 0.8 {
			words = strings.TrimSpace(sentence[len(opening):])
		}
		count := len(strings.Fields(words))
		switch {
		case e.isItem:
			// A squash lists its commits, of which many only tidy up after the first.
			isRoutine := meaning.kind == Internal || choreOfWords(sentence) != "" || kindOfVerb(sentence) == Internal
			if count >= minWords/2 && !isRoutine && !followUpPattern().MatchString(sentence) {
				parts = append(parts, words)
			}
		case count < minWords, prose.Bullet(words) != "":
		case strings.HasSuffix(words, ":"):
			parts = append(parts, words)
		default:
			return text.Shorten(words, maxTextLength)
		}
	}
	return text.Shorten(joinSentences(distinct(parts)...), maxTextLength)
}

var followUpPattern = text.LazyRegexp(`(?i)\b(?:review|feedback|lint\w*|typos?|tests?|changelog|readme)\b|` +
	`^update \S+\.\w+$`)
