package backtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// How much the text report shows.
const (
	commitsShown  = 30
	findingsShown = 5
	comparedShown = 40
)

// Outcome is what later became of a finding.
type Outcome string

// The outcomes. That a finding was mended is a sign that it was right.
const (
	Fixed        Outcome = "mended"
	AssetRemoved Outcome = "removed"
	StillOpen    Outcome = "open"
	// Unknown is for findings on files, which are not followed.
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
	// SettledIn is the commit that mended or removed the asset. It is "" for a
	// finding that a change to something else mended.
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

// Text is the report for people.
func (r *Report) Text() string {
	var out project.Lines
	out.Add("Replayed %s of %s, up to %s; %d changed an asset that these rules cover.", text.Count(r.Commits, "commit"), r.Branch, git.Short(r.Head), r.Relevant)
	var oldPlaces []string
	for _, move := range r.Moves {
		oldPlaces = append(oldPlaces, fmt.Sprintf("%s (until %s)", move.From, git.Short(move.Commit)))
	}
	if len(oldPlaces) > 0 {
		out.Add("The catalog moved, and was also read from %s.", text.ListSome(oldPlaces, 3))
	}
	if len(r.Runs) == 1 {
		r.Runs[0].writeCommits(&out)
	} else {
		r.writeComparison(&out)
	}
	rows := [][]string{{"RULE", "FLAGGED", "BLOCKED", "FINDINGS", "MENDED", "REMOVED", "OPEN"}}
	row := func(label string, t Tally) {
		rows = append(rows, append([]string{label}, strings.Fields(fmt.Sprint(t.Flagged, t.Blocked, t.Findings, t.Fixed, t.Removed, t.Open))...))
	}
	for _, run := range r.Runs {
		for _, tally := range run.Rules {
			row(tally.Rule+" "+run.label(), tally.Tally)
		}
		if len(run.Rules) > 1 {
			row("all "+run.label(), run.Total)
		}
	}
	out.Add("")
	out.Table("", rows)
	out.Section("Flagged and blocked count commits. A finding that was later mended was probably right.")
	out.Omissions(r.Omissions)
	out.Usage(r.Model)
	return out.String()
}

func (r Run) label() string {
	var parts []string
	for name, value := range r.Params.Fields() {
		parts = append(parts, name+"="+value.Text())
	}
	return strings.Join(parts, " ")
}

func (r Run) writeCommits(out *project.Lines) {
	for _, commit := range r.Commits[:min(len(r.Commits), commitsShown)] {
		verdict := "flagged"
		if commit.Blocked {
			verdict = "BLOCKED"
		}
		out.Section("%s %s %s %s", verdict, git.Short(commit.Commit), commit.Date, text.Shorten(commit.Subject, 80))
		for _, finding := range commit.Findings[:min(len(commit.Findings), findingsShown)] {
			message := finding.named()
			if finding.Scope != "" && slices.ContainsFunc(commit.Findings, func(other *PastFinding) bool { return other.Scope != finding.Scope }) {
				message = finding.Scope + ": " + message
			}
			out.Add("  %s [%s] (%s)", message, finding.Rule, finding.fate())
		}
		if more := len(commit.Findings) - findingsShown; more > 0 {
			out.Add("  and %d more", more)
		}
	}
	if more := len(r.Commits) - commitsShown; more > 0 {
		out.Section("and %s; --format json has them all", text.Count(more, "older commit"))
	}
}

// named is the message, with the asset's name if it lacks that.
func (f *PastFinding) named() string {
	if strings.Contains(f.Message, f.Asset) {
		return f.Message
	}
	return f.Asset + ": " + f.Message
}

func (f *PastFinding) fate() string {
	switch {
	case f.SettledIn != "":
		return fmt.Sprintf("%s in %s", f.Outcome, git.Short(f.SettledIn))
	case f.Outcome == Fixed:
		return "mended by a change elsewhere"
	case f.Outcome == Unknown:
		return "not followed"
	}
	return string(f.Outcome)
}

// writeComparison shows, for each asset, under which params it has a finding.
func (r *Report) writeComparison(out *project.Lines) {
	type subject struct{ commit, rule, assetType, scope, asset string }
	// A line for each param keeps the columns narrow.
	var header [][]string
	for name := range r.Runs[0].Params.Fields() {
		line := []string{""}
		for _, run := range r.Runs {
			line = append(line, name+"="+run.Params.Get(name).Text())
		}
		header = append(header, append(line, ""))
	}
	var rows [][]string
	rowOf := map[subject][]string{}
	for i, run := range r.Runs {
		for _, commit := range run.Commits {
			for _, f := range commit.Findings {
				key := subject{commit.Commit, f.Rule, f.AssetType, f.Scope, f.Asset}
				if rowOf[key] == nil {
					rowOf[key] = slices.Concat([]string{git.Short(commit.Commit)}, slices.Repeat([]string{"-"}, len(r.Runs)), []string{text.Shorten(f.named(), 130)})
					rows = append(rows, rowOf[key])
				}
				if rowOf[key][i+1] = string(f.Outcome); f.Outcome == Fixed && f.SettledIn == "" {
					rowOf[key][i+1] += " elsewhere"
				}
			}
		}
	}
	if len(rows) == 0 {
		return
	}
	// The assets on which the values disagree are those to decide by.
	disputed := func(row []string) bool { return slices.Contains(row, "-") }
	rows = slices.Concat(slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return !disputed(row) }), slices.DeleteFunc(rows, disputed))
	out.Add("")
	last := header[len(header)-1]
	last[0], last[len(last)-1] = "COMMIT", "FINDING"
	out.Table("", append(header, rows[:min(len(rows), comparedShown)]...))
	if more := len(rows) - comparedShown; more > 0 {
		out.Add("and %d more; --format json has them all", more)
	}
}
