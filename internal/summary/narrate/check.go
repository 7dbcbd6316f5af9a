package narrate

import (
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/summary/prose"
)

const (
	// evidenceTokens is as much of a change as the second opinion is shown.
	evidenceTokens = 2000
	// statementTokens is room for the rest of its request.
	statementTokens = 1700
)

// opinionTokens is the part of the run's budget that is kept for the second opinion.
func opinionTokens(model *llm.Client) int {
	if !model.Verifies() {
		return 0
	}
	return min(evidenceTokens+statementTokens, model.Settings().RunTokens/2)
}

// newEvidence is what the writers were shown. The fast model's notes are left
// out, being unchecked themselves, and the outlines behind them stand in.
func newEvidence(intro promptContext, files promptFiles) *claim.Evidence {
	passages := slices.Clone(intro.passages)
	languages := map[string]bool{}
	for _, e := range byImportance(files.entries) {
		shown := e.text
		if e.shown == InFull {
			// Perhaps only the architect was shown all of it.
			shown = e.full()
		}
		heading, content, _ := strings.Cut(shown, "\n")
		passages = append(passages, claim.Passage{Kind: claim.Code, Heading: heading, Text: content})
		languages[lang.Of(e.file.Path).Name] = true
	}
	named := strings.TrimSpace(strings.Join(slices.Sorted(maps.Keys(languages)), " "))
	return claim.NewEvidence(append(passages, claim.Passage{Kind: claim.Code, Text: named})...)
}

// check fills in what passes of a draft, with one request for a second opinion.
func (r *Result) check(
	ctx context.Context, model *llm.Client, in *Input, said draft, intro promptContext, files promptFiles,
) error {
	evidence := newEvidence(intro, files)
	summary, summaryMark := limitWords(said.summary, in.SummaryWords)
	architecture, architectureMark := limitWords(said.architecture, in.ArchitectureWords)
	statements := []claim.Statement{{Text: summary, Evidence: evidence}, {Text: architecture, Evidence: evidence}}
	items := r.placeItems(in, said.items, files.entries)
	for _, item := range items {
		statements = append(statements, claim.Statement{Text: item.Text, About: item.about(), Evidence: evidence})
	}
	const minEvidenceTokens = 300
	checker := claim.Checker{Model: model, EvidenceTokens: max(opinionTokens(model)-statementTokens, minEvidenceTokens)}
	if items != nil {
		checker.Rules = itemRules
	}
	results, err := checker.Check(ctx, statements...)
	if err != nil {
		return err
	}
	for _, result := range results {
		r.Dropped = append(r.Dropped, result.Dropped...)
	}
	r.Summary = finish(results[0].Text, summaryMark)
	r.Architecture = finish(results[1].Text, architectureMark)
	for i, result := range results[2:] {
		if result.Text != "" {
			items[i].Text = prose.AsSentence(claim.MarkIdentifiers(result.Text))
			r.Attention = append(r.Attention, items[i].Item)
		}
	}
	return nil
}

// limitWords cuts a section to its limit, and returns apart any mark that says so.
func limitWords(section string, words int) (kept, mark string) {
	limited := prose.LimitWords(section, words)
	if limited == section {
		return section, ""
	}
	mark = " " + prose.CutMark
	return strings.TrimSuffix(limited, mark), mark
}

func finish(checked, cutMark string) string {
	// A sentence that has become the first must not pass for a line of a diff.
	checked = strings.TrimLeft(claim.MarkIdentifiers(checked), "+- ")
	if checked == "" {
		return ""
	}
	return checked + cutMark
}
