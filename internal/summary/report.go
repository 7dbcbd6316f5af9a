// Package summary says what a change does. It computes facts about the change
// (facts.go), then words them itself (nomodel.go) or has a model do so (model.go,
// with the prompt_ files). The format files write the Report.
package summary

import (
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/summary/release"
	"example.com/recount/internal/summary/walkthrough"
)

// Report is the result of summarize. Every renderer works from its JSON alone.
type Report struct {
	report.Header
	// Base and Head are "" for a diff text that names no commit at hand.
	Base  string `json:"base"`
	Head  string `json:"head"`
	Range string `json:"range"`
	Title string `json:"title"`

	// Attention is what a reader must not miss, in the order of attention.Kinds.
	Attention []attention.Item `json:"attention"`

	// Summary and ArchitectureImpact are plain text. A blank line separates
	// paragraphs, a paragraph's later lines are a list, and backticks mark names.
	Summary            string `json:"summary"`
	SummaryBy          Writer `json:"summary_by"`
	ArchitectureImpact string `json:"architecture_impact"`
	ArchitectureBy     Writer `json:"architecture_impact_by"`

	// TestCoverageFlag is true when no test is added or modified.
	TestCoverageFlag bool         `json:"test_coverage_flag"`
	Tests            Tests        `json:"tests"`
	Stats            Stats        `json:"stats"`
	Architecture     Architecture `json:"architecture"`
	Files            []File       `json:"files"`
	ReviewerComments string       `json:"reviewer_comments"`
	Model            *llm.Usage   `json:"model"`

	Walkthrough []walkthrough.Group `json:"walkthrough"`
	// ReleaseNotes is nil unless they were asked for.
	ReleaseNotes *release.Notes `json:"release_notes"`
	// Dropped are a model's statements that were not printed.
	Dropped []claim.Dropped `json:"dropped"`
}

// Writer says where a section's words come from.
type Writer string

// The writers of a section.
const (
	ByModel Writer = "model"
	ByFacts Writer = "facts"
)

// Stats are git's own counts.
type Stats struct {
	FilesChanged int `json:"files_changed"`
	LinesAdded   int `json:"lines_added"`
	LinesRemoved int `json:"lines_removed"`
}

func (s *Stats) add(added, removed int) {
	s.FilesChanged++
	s.LinesAdded += added
	s.LinesRemoved += removed
}

// Count adds up a change's files.
func Count(changes *code.Diff) Stats {
	var stats Stats
	for _, file := range changes.Files {
		stats.add(file.Added, file.Removed)
	}
	return stats
}

// Tests is what happened to the test cases.
type Tests struct {
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Removed int `json:"removed"`
	// Expected is false when no source code was added or edited.
	Expected bool `json:"expected"`
	// UntestedAreas are the source files, or folders ending in a slash, that
	// changed, and that no name or import ties to a changed test.
	UntestedAreas []string `json:"untested_areas"`
}

// Architecture holds the computed facts.
type Architecture struct {
	Modules []Module `json:"modules"`
	Imports []Import `json:"imports"`
	// Facts are sentences, the most important first.
	Facts []string `json:"facts"`
}

// Module is a folder with changed source files. The top folder is ".".
type Module struct {
	Name   string      `json:"name"`
	Change change.Kind `json:"change"`
	Stats
}

// Import is one module starting or ceasing to import another.
type Import struct {
	From   string      `json:"from"`
	To     string      `json:"to"`
	Change change.Kind `json:"change"`
}

// File is one changed file.
type File struct {
	Path    string        `json:"path"`
	OldPath string        `json:"old_path"`
	Status  diff.Status   `json:"status"`
	Kind    classify.Kind `json:"kind"`
	Binary  bool          `json:"binary"`
	Added   int           `json:"added"`
	Removed int           `json:"removed"`
	Shown   Shown         `json:"shown"`
}

// Shown says how much of a file the model was given. With no model, it is ShownName.
type Shown string

// The levels of detail in which a file is shown.
const (
	ShownFull    Shown = "full"
	ShownOutline Shown = "outline"
	ShownName    Shown = "name"
)

// Empty reports whether the change has no files.
func (r *Report) Empty() bool {
	return r.Stats.FilesChanged == 0
}

// Failure says why the report is incomplete.
func (r *Report) Failure() string {
	for _, omission := range r.Omissions {
		if reason, failed := strings.CutPrefix(omission.Reason, modelFailed); failed {
			return reason
		}
	}
	return "see its omissions"
}
