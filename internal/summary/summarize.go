package summary

import (
	"context"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// Fixed wordings that programs rely on.
const (
	NoChanges              = "No changes detected in diff."
	NoArchitecturalChanges = "No architectural changes."
)

// Options are a summary's inputs beside the change.
type Options struct {
	Title    string
	Comments string
	// Assets holds the changes to the repository's catalogs, and may be nil.
	Assets *bundle.Bundle
	// Private tells which files go by name only, and may be nil.
	Private *config.PrivateFiles
	// SummaryWords and ArchitectureWords bound the two written sections.
	SummaryWords, ArchitectureWords int
	// Model may be nil.
	Model *llm.Client
}

// Summarize reports on a change. A model that fails leaves the report
// incomplete, with the facts in place of its words.
func Summarize(ctx context.Context, change *bundle.Diff, options Options) *Report {
	r := &Report{
		Header: report.NewHeader("summarize"), Range: change.Range.Label, Title: text.OneLine(secret.Mask(options.Title)),
		SummaryBy: ByFacts, ArchitectureBy: ByFacts, TestCoverageFlag: true, Stats: Count(change),
		ReviewerComments: strings.TrimSpace(secret.Mask(text.Printable(options.Comments))),
	}
	if change.Range.HeadName != "" {
		r.Base, r.Head = change.Range.Base, change.Range.HeadName
	}
	if r.Empty() {
		r.Summary, r.ArchitectureImpact = NoChanges, NoArchitecturalChanges
		return r
	}
	for _, file := range change.Files {
		r.Files = append(r.Files, File{file.Path, file.OldPath, file.Status, file.Kind, file.Binary, file.Added, file.Removed, ShownName})
	}
	r.Tests, r.TestCoverageFlag = readTests(change)
	known := gatherFacts(ctx, change, options)
	for _, omission := range slices.Concat(change.Omissions, known.omissions) {
		omission.Reason = secret.Mask(omission.Reason) // a parser's complaint may quote the file
		r.Omit(omission)
	}
	r.Architecture = Architecture{Modules: known.modules, Imports: known.imports, Facts: known.sentences(mostNamesInReport)}
	r.Summary = known.plainSummary(options.SummaryWords)
	r.ArchitectureImpact = known.plainArchitecture(options.ArchitectureWords)
	if options.Model != nil {
		recount(ctx, r, known, options)
		r.Model = options.Model.Usage()
	}
	return r
}
