package summary

import (
	"context"
	"slices"
	"strings"

	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/text"
)

// Fixed wordings that programs rely on.
const (
	NoChanges              = "No changes detected in diff."
	NoArchitecturalChanges = "No architectural changes."
)

// Options are a summary's inputs beside the change.
type Options struct {
	// Title and Description are the author's, as a pull request has them.
	Title, Description string
	Comments           string
	// Assets holds the changes to the repository's catalogs, and may be nil.
	Assets *catalog.Bundle
	// Private tells which files' content must not be shown, and may be nil.
	Private *config.PrivateFiles
	// SummaryWords and ArchitectureWords bound the two written sections.
	SummaryWords, ArchitectureWords int
	// ReleaseNotes asks for the range's release notes.
	ReleaseNotes bool
	// Model may be nil.
	Model *llm.Client
}

// Summarize reports on a change. A model that fails leaves the report
// incomplete, with the facts in place of its words.
func Summarize(ctx context.Context, changes *code.Diff, options Options) *Report {
	r := &Report{
		Header:           report.NewHeader("summarize"),
		Range:            changes.Range.Label,
		Title:            text.OneLine(secret.Mask(options.Title)),
		SummaryBy:        ByFacts,
		ArchitectureBy:   ByFacts,
		TestCoverageFlag: true,
		Stats:            Count(changes),
		ReviewerComments: strings.TrimSpace(secret.Mask(text.Printable(options.Comments))),
	}
	if changes.Range.HeadName != "" {
		r.Base = changes.Range.Base
		r.Head = changes.Range.HeadName
	}
	if r.Empty() {
		r.Summary = NoChanges
		r.ArchitectureImpact = NoArchitecturalChanges
		r.addNotesOfEmptyChange(ctx, changes, options)
		return r
	}
	for _, file := range changes.Files {
		r.Files = append(r.Files, File{
			Path:    file.Path,
			OldPath: file.OldPath,
			Status:  file.Status,
			Kind:    file.Kind,
			Binary:  file.Binary,
			Added:   file.Added,
			Removed: file.Removed,
			Shown:   ShownName,
		})
	}
	r.Tests, r.TestCoverageFlag = readTests(changes)
	known := gatherFacts(ctx, changes, options)
	for _, omission := range slices.Concat(changes.Omissions, known.omissions) {
		omission.Reason = secret.Mask(omission.Reason) // a parser's error may quote the file
		r.Omit(omission)
	}
	r.Architecture = Architecture{
		Modules: known.modules,
		Imports: known.imports,
		Facts:   known.sentences(maxNamesInReport),
	}
	r.Attention = slices.Clone(known.attention)
	r.Summary = known.summaryFromFacts(options.SummaryWords)
	r.ArchitectureImpact = known.architectureFromFacts(options.ArchitectureWords)
	r.addWalkthrough(ctx, known)
	r.addReleaseNotes(ctx, known, options)
	if options.Model != nil {
		askModel(ctx, r, known, options)
		r.Model = options.Model.Usage()
	}
	attention.Sort(r.Attention)
	return r
}
