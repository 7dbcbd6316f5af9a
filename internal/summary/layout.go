package summary

import (
	"fmt"
	"strings"

	"example.com/recount/internal/report/document"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/summary/prose"
	"example.com/recount/internal/text"
)

// The test flag's fixed wordings.
const (
	noTestsFlag       = "⚠️ No test changes detected"
	testsModifiedFlag = "✅ Tests modified"
)

// render lays the report out. It is the one template of every format for people.
func (r *Report) render(w document.Writer) string {
	if r.Empty() {
		return NoChanges + "\n"
	}
	if r.Title != "" {
		w.Heading(1, document.Prose(r.Title))
	}
	r.writeAttention(w)
	w.Heading(2, document.Raw("Summary"))
	writeSection(w, r.Summary)
	writeNote(w, r.writerNote())
	r.writeReleaseNotes(w)

	w.Heading(2, document.Raw("Architecture Impact"))
	writeSection(w, r.ArchitectureImpact)
	r.writeFactsBesideProse(w)

	w.Heading(2, document.Raw("Test Coverage Flag"))
	r.writeTestFlag(w)
	r.writeWalkthrough(w)

	w.Heading(2, document.Raw("Diff Stats"))
	w.Table(r.statsTable())
	writeNote(w, "Range: "+r.Range)
	writeNote(w, r.modelNote())

	if r.ReviewerComments != "" {
		w.Heading(2, document.Raw("Reviewer Comments"))
		w.Quote(mapStrings(strings.Split(r.ReviewerComments, "\n"), document.Prose)...)
	}
	if len(r.Omissions) > 0 {
		w.Heading(2, document.Raw("Omissions"))
		writeList(w, r.omissionLines())
	}
	return w.String()
}

// writeSection writes text in the form that Report.Summary describes.
func writeSection(w document.Writer, section string) {
	for paragraph := range strings.SplitSeq(section, "\n\n") {
		lines := strings.Split(paragraph, "\n")
		w.Paragraph(document.Prose(lines[0]))
		writeList(w, lines[1:])
	}
}

func writeList(w document.Writer, items []string) {
	for _, item := range items {
		w.Item(document.Prose(item))
	}
}

func writeNote(w document.Writer, note string) {
	if note != "" {
		w.Note(document.Prose(note))
	}
}

func (r *Report) writeTestFlag(w document.Writer) {
	switch {
	case !r.TestCoverageFlag:
		w.Status(document.Raw(testsModifiedFlag), document.Green)
	case r.Tests.Expected:
		w.Status(document.Raw(noTestsFlag), document.Bold|document.Yellow)
	default:
		w.Status(document.Raw(noTestsFlag), 0)
	}
	if details := r.testDetails(); details != "" {
		w.Paragraph(document.Prose(details))
	}
}

// writerNote says why the summary is not a model's, or is incomplete.
func (r *Report) writerNote() string {
	switch {
	case r.SummaryBy == ByModel && r.Complete:
		return ""
	case r.SummaryBy == ByModel:
		return "This report is incomplete: see Omissions."
	case !r.Complete:
		return "Written from the facts, because the model failed: see Omissions."
	case len(r.Dropped) > 0:
		return "Written from the facts, because nothing of the model's summary passed the checks."
	}
	return "Written from the facts, with no model. For a fuller account, set `LLM_PROVIDER` and `LLM_MODEL`."
}

// modelNote tells the reader which sections are a model's words.
func (r *Report) modelNote() string {
	var sections []string
	if r.SummaryBy == ByModel {
		sections = append(sections, "the summary")
	}
	if r.ArchitectureBy == ByModel {
		sections = append(sections, "the architecture impact")
	}
	if len(sections) == 0 || r.Model == nil {
		return ""
	}
	return fmt.Sprintf("A model (%s) wrote %s. The rest is computed.", r.Model.Name, text.List(sections))
}

func (t Tests) counts() string {
	return fmt.Sprintf("Tests: %s added, %s changed, %s removed.",
		text.Number(t.Added), text.Number(t.Changed), text.Number(t.Removed))
}

func (r *Report) testDetails() string {
	var sentences []string
	tests := r.Tests
	touched := tests.Added+tests.Changed+tests.Removed > 0
	if touched {
		sentences = append(sentences, tests.counts())
	}
	switch {
	case touched && r.TestCoverageFlag:
		sentences = append(sentences, "Only deleting from tests does not count as a test change.")
	case !touched && !r.TestCoverageFlag:
		sentences = append(sentences, "Test files change, but no test that recount can count does.")
	}
	if !tests.Expected && r.TestCoverageFlag {
		sentences = append(sentences, "None was expected, since no code was added or edited.")
	}
	if len(tests.UntestedAreas) > 0 {
		lead := "Not tied to a changed test by name or import: "
		if r.TestCoverageFlag {
			lead = "Changed with no test change: "
		}
		sentences = append(sentences, lead+text.ListSome(mapStrings(tests.UntestedAreas, fact.Code), 8)+".")
	}
	return strings.Join(sentences, " ")
}

var kindOrder = []classify.Kind{
	classify.Source, classify.Test, classify.Docs, classify.Config, classify.Data,
	classify.Lock, classify.Generated, classify.Vendored, classify.Media,
}

func (r *Report) statsTable() document.Table {
	byKind := map[classify.Kind]*Stats{}
	for _, file := range r.Files {
		if byKind[file.Kind] == nil {
			byKind[file.Kind] = &Stats{}
		}
		byKind[file.Kind].add(file.Added, file.Removed)
	}
	rows := [][]string{{"Kind", "Files changed", "Lines added", "Lines removed"}}
	add := func(label string, s Stats) {
		rows = append(rows, []string{
			label, text.Number(s.FilesChanged), text.Number(s.LinesAdded), text.Number(s.LinesRemoved),
		})
	}
	for _, kind := range kindOrder {
		if byKind[kind] != nil {
			add(strings.ToUpper(string(kind[:1]))+string(kind[1:]), *byKind[kind])
		}
	}
	hasTotal := len(byKind) != 1
	if hasTotal {
		add("Total", r.Stats)
	}
	return document.Table{Rows: document.PlainRows(rows), Numbers: 3, HasTotal: hasTotal, Padded: true}
}

// omissionLines gives each reason once, with its subjects.
func (r *Report) omissionLines() []string {
	var reasons, lines []string
	subjects := map[string][]string{}
	isPath := map[string]bool{}
	for _, file := range r.Files {
		isPath[file.Path] = true
	}
	for _, omission := range r.Omissions {
		if subjects[omission.Reason] == nil {
			reasons = append(reasons, omission.Reason)
		}
		subject := omission.Subject
		if isPath[subject] {
			subject = fact.Code(subject)
		}
		subjects[omission.Reason] = append(subjects[omission.Reason], subject)
	}
	for _, reason := range reasons {
		lines = append(lines, prose.AsSentence(text.ListSome(subjects[reason], 3)+": "+reason))
	}
	return lines
}
