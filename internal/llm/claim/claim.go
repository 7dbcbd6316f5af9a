// Package claim checks a model's statements against evidence, sentence by
// sentence. Code checks that every number and name is in the evidence. The fast
// model then gives a second opinion on what is left, with quotes that code verifies.
package claim

import (
	"context"
	"strings"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// Statement is some prose that a model wrote.
type Statement struct {
	Text string
	// About tells the second opinion what the text describes, where that is not all of the evidence.
	About    string
	Evidence *Evidence
	// Objection, if set, returns the caller's own reason to drop a sentence, or "".
	// Such a sentence is never sent for a second opinion.
	Objection func(sentence string) string
}

// Result is what became of a Statement.
type Result struct {
	// Text holds the sentences that passed, and may be empty.
	Text    string    `json:"text"`
	Dropped []Dropped `json:"dropped"`
}

// Dropped is a model's statement that was not printed.
type Dropped struct {
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

// NewDropped returns a Dropped that is fit for a report.
func NewDropped(statement, reason string) Dropped {
	const maxLength = 1000
	return Dropped{
		Text:   text.Shorten(secret.Mask(text.OneLine(statement)), maxLength),
		Reason: text.Shorten(secret.Mask(reason), maxLength),
	}
}

// Checker checks statements for one job.
type Checker struct {
	// Model gives the second opinion. There is none if it is nil, or LLM_VERIFY is off.
	Model *llm.Client
	// Rules is what the second opinion must know about the job.
	Rules string
	// EvidenceTokens bounds how much of each Evidence is sent. The most relevant parts are chosen.
	EvidenceTokens int
}

// sentence is one sentence of a statement.
type sentence struct {
	statement *Statement
	// text ends with the space that followed it.
	text string
	// reason says why it is dropped, and is "" while it is not.
	reason string
}

// Check returns a Result for each statement. It makes one request, unless the
// evidence needs more. If it fails, no statement may be printed.
func (c Checker) Check(ctx context.Context, statements ...Statement) ([]Result, error) {
	sentences := make([][]*sentence, len(statements))
	var remaining []*sentence
	for i := range statements {
		statement := &statements[i]
		for _, part := range Sentences(text.OneLine(statement.Text)) {
			s := &sentence{statement: statement, text: part, reason: statement.checkByCode(part)}
			sentences[i] = append(sentences[i], s)
			if s.reason == "" {
				remaining = append(remaining, s)
			}
		}
	}
	if c.Model != nil && c.Model.Verifies() {
		if err := c.askSecondOpinion(ctx, remaining); err != nil {
			return nil, err
		}
	}
	results := make([]Result, len(statements))
	for i := range results {
		results[i] = resultOf(sentences[i])
	}
	return results, nil
}

// checkByCode returns the reason to drop a sentence, or "".
func (s *Statement) checkByCode(sentence string) string {
	if s.Objection != nil {
		if reason := s.Objection(sentence); reason != "" {
			return reason
		}
	}
	if missing := s.Evidence.Missing(sentence); missing != "" {
		return missing + " is not in the evidence"
	}
	return ""
}

func resultOf(sentences []*sentence) Result {
	var result Result
	var kept strings.Builder
	for _, s := range sentences {
		if s.reason == "" {
			kept.WriteString(s.text)
		} else {
			result.Dropped = append(result.Dropped, NewDropped(s.text, s.reason))
		}
	}
	result.Text = strings.TrimSpace(kept.String())
	return result
}
