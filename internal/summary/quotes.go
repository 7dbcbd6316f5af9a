package summary

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/summary/declared"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// quotes are the author's words that a summary with no model gives.
type quotes struct {
	title, explanation, caution string
	// statements are the weightiest first.
	statements []string
	// chores is a sentence that counts the routine work, or "".
	chores string
	// isRecord is true if the statements are changelog entries, and the work that they tell of is elsewhere.
	isRecord bool
}

var choreNouns = map[declared.Chore]string{
	declared.Dependencies: "libraries",
	declared.Translations: "translations",
	declared.Docs:         "documentation",
	declared.Tests:        "tests",
	declared.Build:        "the build",
	declared.Release:      "releasing",
	declared.Maintenance:  "upkeep",
}

// chooseStatements takes each thing once. Routine work is quoted only if there is nothing else.
func (f *facts) chooseStatements() quotes {
	q := quotes{
		title: cmp.Or(f.declared.Title, f.declared.Subject), explanation: f.declared.Explanation,
		caution: f.declared.Caution,
	}
	var chores, sorts, flagged, footers []string
	fromChangelog := 0
	for _, s := range f.declared.Statements {
		if s.Source == declared.FromChangelog && s.Kind != declared.Internal {
			fromChangelog++
		}
		// A label goes between the quotation marks only where it is the author's own.
		words := s.Text
		hasHeading := strings.Contains(strings.ToLower(s.Heading), string(s.Kind[:3])) && s.Kind != declared.Changed
		if hasHeading || s.NeedsLabel() {
			words = s.Labelled()
		}
		isFlagged := s.Kind == declared.Security || s.Kind == declared.Breaking
		switch {
		case s.InTitle && q.title != "":
			// A changelog's entry may say more than the title that it matches.
			if s.Source == declared.FromChangelog && len(s.Text) > 2*len(q.title) {
				q.title = s.Text
			}
		case s.Kind == declared.Internal:
			chores = append(chores, words)
			if noun := choreNouns[s.Chore]; noun != "" {
				sorts = append(sorts, noun)
			}
		case isFlagged && s.Source == declared.FromCommit && s.Subject != "" && len(f.declared.Messages) == 1:
			footers = append(footers, words)
		case isFlagged:
			flagged = append(flagged, words)
		default:
			q.statements = append(q.statements, words)
		}
	}
	// Needs attention quotes these already, so a long run of them must not crowd out the rest.
	lead := min(len(flagged), 2)
	q.statements = slices.Concat(flagged[:lead], q.statements, flagged[lead:])
	// A lone commit's footers are whole under Needs attention, so its subject is enough here.
	if len(q.statements) == 0 {
		q.statements = footers
	}
	q.isRecord = f.cannotAffectDesign() && len(q.statements) > 0 && len(q.statements) == fromChangelog
	switch {
	case q.title != "" && len(q.statements) == 0:
	case len(q.statements) == 0:
		q.statements = chores
	case q.isRecord && q.title == "" && len(chores) == 1:
		q.title = chores[0]
	case len(chores) > 1 && len(sorts) > 0:
		q.chores = "Left out: " + text.Count(len(chores), "routine change") +
			" (" + text.ListSome(fact.Distinct(sorts), 3) + ")."
	case len(chores) > 0:
		q.statements = append(q.statements, chores...)
	}
	return q
}

// paragraphs quotes at most limit statements, and shortens them as the limit falls.
func (q quotes) paragraphs(limit int) []string {
	var paragraphs []string
	lead := "In the author's words"
	if q.title != "" {
		paragraphs = append(paragraphs, lead+": "+fact.Quote(q.title))
		lead = "The author also says"
	}
	if q.isRecord {
		lead = "The changelog gains"
	}
	if len(q.statements) > 0 {
		// Many entries in brief tell more than a few in full.
		words := min(20+8*limit, 70)
		if len(q.statements) > 4 {
			words = 18
		}
		items := slices.Clone(q.statements)
		for i := range min(limit, len(items)) {
			items[i] = fact.Quote(prose.LimitWords(items[i], words))
		}
		paragraphs = append(paragraphs, leadAndList(lead, items, limit))
	}
	explanation := prose.LimitWords(q.explanation, min(10*limit, 70))
	if explanation != "" {
		paragraphs = append(paragraphs, "The author adds: "+fact.Quote(explanation))
	}
	if !strings.Contains(explanation, q.caution) {
		paragraphs = append(paragraphs, "The author notes: "+fact.Quote(q.caution))
	}
	if q.chores != "" {
		paragraphs = append(paragraphs, q.chores)
	}
	return paragraphs
}
