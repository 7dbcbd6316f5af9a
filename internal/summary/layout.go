package summary

import (
	"fmt"
	"strings"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// page is where a report is laid out. Text may hold names in backticks, and
// each page escapes the rest in its own way.
type page interface {
	title(text string)
	heading(text string)
	paragraph(text string)
	list(items []string)
	// note is an aside about the report itself.
	note(text string)
	flag(text string, raised bool)
	// table takes a header row first. All columns but the first hold numbers.
	table(rows [][]string)
	quote(lines []string)
}

// The test flag's fixed wordings.
const (
	flagRaised  = "⚠️ No test changes detected"
	flagLowered = "✅ Tests modified"
)

func (r *Report) layOut(p page) {
	if r.Title != "" {
		p.title(r.Title)
	}
	p.heading("Summary")
	prose(p, r.Summary)
	if note := r.writerNote(); note != "" {
		p.note(note)
	}
	p.heading("Architecture Impact")
	prose(p, r.ArchitectureImpact)

	p.heading("Test Coverage Flag")
	if r.TestCoverageFlag {
		p.flag(flagRaised, r.Tests.Expected)
	} else {
		p.flag(flagLowered, false)
	}
	if details := r.testDetails(); details != "" {
		p.paragraph(details)
	}
	p.heading("Diff Stats")
	p.table(r.statsTable())
	p.note("Range: " + r.Range)
	if credit := r.modelNote(); credit != "" {
		p.note(credit)
	}
	if r.ReviewerComments != "" {
		p.heading("Reviewer Comments")
		p.quote(strings.Split(r.ReviewerComments, "\n"))
	}
	if len(r.Omissions) > 0 {
		p.heading("Omissions")
		p.list(r.omissionLines())
	}
}

func prose(p page, section string) {
	for paragraph := range strings.SplitSeq(section, "\n\n") {
		lines := strings.Split(paragraph, "\n")
		p.paragraph(lines[0])
		if len(lines) > 1 {
			p.list(lines[1:])
		}
	}
}

func (r *Report) writerNote() string {
	switch {
	case r.SummaryBy == ByModel && r.Complete:
		return ""
	case r.SummaryBy == ByModel:
		return "This report is incomplete: see Omissions."
	case !r.Complete:
		return "Written from the facts, because the model failed: see Omissions."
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
	return fmt.Sprintf("Tests: %s added, %s changed, %s removed.", text.Number(t.Added), text.Number(t.Changed), text.Number(t.Removed))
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
		sentences = append(sentences, "The change is to test data or set-up, or to tests that recount cannot count.")
	}
	if !tests.Expected && r.TestCoverageFlag {
		sentences = append(sentences, "None was expected, since no code was added or edited.")
	}
	if len(tests.UntestedAreas) > 0 {
		lead := "Changed with no matching test change: "
		if r.TestCoverageFlag {
			lead = "Changed with no test change: "
		}
		sentences = append(sentences, lead+text.ListSome(each(tests.UntestedAreas, name), 8)+".")
	}
	return strings.Join(sentences, " ")
}

func (r *Report) statsTable() [][]string {
	byKind := map[classify.Kind]*Stats{}
	for _, file := range r.Files {
		if byKind[file.Kind] == nil {
			byKind[file.Kind] = &Stats{}
		}
		byKind[file.Kind].add(file.Added, file.Removed)
	}
	rows := [][]string{{"Kind", "Files changed", "Lines added", "Lines removed"}}
	add := func(label string, s Stats) {
		rows = append(rows, []string{label, text.Number(s.FilesChanged), text.Number(s.LinesAdded), text.Number(s.LinesRemoved)})
	}
	for _, kind := range []classify.Kind{classify.Source, classify.Test, classify.Docs, classify.Config, classify.Data, classify.Lock, classify.Generated, classify.Vendored, classify.Media} {
		if byKind[kind] != nil {
			add(strings.ToUpper(string(kind[:1]))+string(kind[1:]), *byKind[kind])
		}
	}
	if len(byKind) != 1 {
		add("Total", r.Stats)
	}
	return rows
}

// omissionLines tells each reason once, with its subjects.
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
			subject = name(subject)
		}
		subjects[omission.Reason] = append(subjects[omission.Reason], subject)
	}
	for _, reason := range reasons {
		lines = append(lines, asSentence(text.ListSome(subjects[reason], 3)+": "+reason))
	}
	return lines
}

// withNames rewrites text: the names in backticks by one function, and the
// rest by another.
func withNames(s string, plain, named func(string) string) string {
	parts := strings.Split(text.OneLine(s), "`")
	if len(parts)%2 == 0 {
		last := len(parts) - 1
		parts = append(parts[:last-1], parts[last-1]+"`"+parts[last])
	}
	var out strings.Builder
	pending := ""
	for i, part := range parts {
		// A name that touches the next one could not be fenced on its own.
		if i%2 == 0 || strings.TrimSpace(part) == "" || i > 1 && pending == "" {
			pending += part
			continue
		}
		out.WriteString(plain(pending) + named(part))
		pending = ""
	}
	return out.String() + plain(pending)
}
