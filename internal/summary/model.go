package summary

import (
	"context"
	"fmt"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/report"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/summary/narrate"
	"example.com/recount/internal/text"
)

// modelFailed starts the reason of an omission that a failed model caused.
const modelFailed = "written from the facts, because "

// askModel has the model write the two sections. One that it fails to write
// keeps the text that was computed from the facts.
func askModel(ctx context.Context, r *Report, known *facts, options Options) {
	in := &narrate.Input{
		Changes:           known.changes,
		Withholds:         known.withholds,
		Hunks:             func(file *code.File) func(int) []narrate.Line { return lazyHunks(known.changes, file) },
		Title:             known.declared.Title,
		Description:       strings.TrimSpace(secret.Mask(options.Description)),
		Comments:          r.ReviewerComments,
		Facts:             func(room int) string { return known.factList(r, room) },
		Attention:         r.Attention,
		SummaryWords:      options.SummaryWords,
		ArchitectureWords: options.ArchitectureWords,
		SkipArchitecture:  known.cannotAffectDesign(),
	}
	for _, entry := range known.declared.Changelog() {
		in.Changelog = append(in.Changelog, entry.Labelled())
	}
	for _, commit := range known.declared.Messages {
		in.Commits = append(in.Commits, narrate.Commit{Subject: commit.Subject, Body: commit.Body})
	}
	written := narrate.Write(ctx, options.Model, in)
	for _, failure := range written.Failures {
		r.Fail(failure.Section, modelFailed+failure.Err.Error())
	}
	if written.Summary != "" {
		r.Summary = written.Summary
		r.SummaryBy = ByModel
	}
	if written.Architecture != "" {
		r.ArchitectureImpact = written.Architecture
		r.ArchitectureBy = ByModel
	}
	r.Attention = append(r.Attention, written.Attention...)
	r.Omit(written.Omissions...)
	for i, detail := range written.Shown {
		r.Files[i].Shown = Shown(detail)
	}
	r.Dropped = append(r.Dropped, written.Dropped...)
	if len(written.Dropped) > 0 {
		r.Omit(report.Omission{
			Subject: text.Count(len(written.Dropped), "statement") + " by the model",
			Reason:  "dropped, as not borne out by the change",
		})
	}
}

// writeFactsBesideProse lists the architecture facts under a model's words, which never replace them.
func (r *Report) writeFactsBesideProse(w document.Writer) {
	if r.ArchitectureBy == ByModel && len(r.Architecture.Facts) > 0 {
		w.Paragraph(document.Raw("Computed from the code:"))
		writeList(w, r.Architecture.Facts)
	}
}

// factList gives the facts, with fewer names in each until they fit in room.
func (f *facts) factList(r *Report, room int) string {
	opening := fmt.Sprintf("%s\n%s changed, %s added, %s removed.\n", f.describeScope(3),
		text.Count(r.Stats.FilesChanged, "file"), text.Count(r.Stats.LinesAdded, "line"),
		text.Number(r.Stats.LinesRemoved))
	if f.binaryOnly() {
		opening += "Note: binary changes only, so there is no text to compare.\n"
	}
	if r.Tests.Added+r.Tests.Changed+r.Tests.Removed > 0 {
		opening += r.Tests.counts() + "\n"
	}
	for names := maxNamesInReport; ; names /= 2 {
		lines := append([]string{f.describeModules(max(names, 1))}, f.sentences(names)...)
		list := opening + strings.Join(lines, "\n")
		if len(list) <= room || names == 0 {
			return list
		}
	}
}
