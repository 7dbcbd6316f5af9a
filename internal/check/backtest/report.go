package backtest

import (
	"maps"
	"slices"

	"example.com/recount/internal/check"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// Outcome is what later became of a finding.
type Outcome string

// The outcomes. That a finding was fixed is a sign that it was right.
const (
	Fixed        Outcome = "mended" // the documented value in JSON
	AssetRemoved Outcome = "removed"
	StillOpen    Outcome = "open"
	// Unknown is for findings on files, which are not tracked.
	Unknown Outcome = "unknown"
)

// Report is the result of a backtest.
type Report struct {
	report.Header
	Branch string `json:"branch"`
	Head   string `json:"head"`
	// Commits counts those replayed, and Relevant those with an asset for a rule.
	Commits  int `json:"commits"`
	Relevant int `json:"relevant"`
	// FilesParsed counts the versions of catalog files that were parsed.
	FilesParsed     int `json:"files_parsed"`
	EstimatedTokens int `json:"estimated_tokens"`
	// Moves are those that the catalog was followed back through, newest first.
	Moves []CatalogMove `json:"moves"`
	// Runs has one entry for each combination of params.
	Runs  []Run      `json:"runs"`
	Model *llm.Usage `json:"model"`
}

// Run is the replay under one combination of params.
type Run struct {
	Params asset.Value `json:"params"`
	Total  Tally       `json:"total"`
	Rules  []RuleTally `json:"rules"`
	// Commits has those with a new finding, the newest first.
	Commits []*FlaggedCommit `json:"commits"`
}

// Tally counts commits, and findings by their outcome.
type Tally struct {
	// Flagged commits have a new finding, and blocked ones fail the gate.
	Flagged  int `json:"flagged"`
	Blocked  int `json:"blocked"`
	Findings int `json:"findings"`
	Fixed    int `json:"mended"`
	Removed  int `json:"removed"`
	Open     int `json:"open"`
}

// RuleTally is one rule's part of a run.
type RuleTally struct {
	Rule string `json:"rule"`
	Tally
}

// FlaggedCommit is a commit that would have had new findings.
type FlaggedCommit struct {
	Commit   string         `json:"commit"`
	Date     string         `json:"date"`
	Subject  string         `json:"subject"`
	Blocked  bool           `json:"blocked"`
	Findings []*PastFinding `json:"findings"`
}

// PastFinding is a finding, and what became of it.
type PastFinding struct {
	check.Finding
	Outcome Outcome `json:"outcome"`
	// SettledIn is the commit that fixed or removed the asset. It is "" for a
	// finding that a change to something else fixed.
	SettledIn string `json:"settled_in"`
}

// addCommit counts the findings of one commit.
func (t *Tally) addCommit(findings []*PastFinding) {
	t.Flagged++
	t.Findings += len(findings)
	if slices.ContainsFunc(findings, func(finding *PastFinding) bool { return finding.Blocking }) {
		t.Blocked++
	}
	for _, finding := range findings {
		switch finding.Outcome {
		case Fixed:
			t.Fixed++
		case AssetRemoved:
			t.Removed++
		case StillOpen:
			t.Open++
		}
	}
}

func (v *variant) summarise() Run {
	run := Run{Params: v.params, Commits: slices.Clone(v.flagged)}
	slices.Reverse(run.Commits)
	tallies := map[string]Tally{}
	for _, id := range v.catalog.IDs() {
		tallies[id] = Tally{}
	}
	for _, commit := range run.Commits {
		run.Total.addCommit(commit.Findings)
		byRule := map[string][]*PastFinding{}
		for _, finding := range commit.Findings {
			byRule[finding.Rule] = append(byRule[finding.Rule], finding)
		}
		for id, findings := range byRule {
			tally := tallies[id]
			tally.addCommit(findings)
			tallies[id] = tally
		}
	}
	for _, id := range slices.Sorted(maps.Keys(tallies)) {
		run.Rules = append(run.Rules, RuleTally{id, tallies[id]})
	}
	return run
}
