package check

import (
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
)

// noteEdits reports the mistakes that the change makes in .recount/, and the
// edits there that are not staged.
func (r *run) noteEdits(b *catalog.Bundle) error {
	mistakes := r.opts.editReview.Broken
	if r.expectsConfigToFit() {
		reader := r.reader
		base, head := b.Base, b.Head
		if edited := r.opts.editReview.Edited; edited != nil {
			reader = catalog.NewReader(r.repo, edited)
			base = reader.At(r.ctx, r.span.Base)
			head = reader.At(r.ctx, r.span.Head)
		}
		emptied, err := reader.EmptiedGlobs(base, head, r.span.Tip)
		if err != nil {
			return err
		}
		mistakes = slices.Concat(mistakes, emptied)
	}
	for _, mistake := range mistakes {
		r.report.Findings = append(r.report.Findings, problemFinding(change.Problem{
			Kind:    rule.InvalidRules,
			Type:    config.FileType,
			Name:    mistake.File,
			Path:    mistake.File,
			Line:    mistake.Line,
			Message: mistake.Reason,
		}))
	}
	r.report.Omit(r.opts.editReview.Unstaged...)
	return nil
}

// noteUnusable reports the rules that a change breaks when it is checked by its
// own rules. It would otherwise pass if it has no asset for them.
func (r *run) noteUnusable() {
	for id, mistake := range r.opts.editReview.Unusable {
		reportsIt := func(entry NotEvaluated) bool { return entry.Rule == id && entry.Failure }
		if !slices.ContainsFunc(r.report.NotEvaluated, reportsIt) {
			mistake.Origin = ""
			entry := NotEvaluated{Rule: id, Reason: mistake.Error(), Failure: true}
			r.report.NotEvaluated = append(r.report.NotEvaluated, entry)
		}
	}
}
