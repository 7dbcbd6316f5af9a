package backtest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// How much the text report shows.
const (
	commitsShown  = 30
	findingsShown = 5
	comparedShown = 40
)

// Text is the report for people.
func (r *Report) Text() string {
	var out document.Log
	out.Linef("Replayed %s of %s, up to %s; %d changed an asset that these rules cover.",
		text.Count(r.Commits, "commit"), r.Branch, git.Short(r.Head), r.Relevant)
	var oldPlaces []string
	for _, move := range r.Moves {
		oldPlaces = append(oldPlaces, fmt.Sprintf("%s (until %s)", move.From, git.Short(move.Commit)))
	}
	if len(oldPlaces) > 0 {
		out.Linef("The catalog moved, and was also read from %s.", text.ListSome(oldPlaces, 3))
	}
	if len(r.Runs) == 1 {
		r.Runs[0].writeCommits(&out)
	} else {
		r.writeComparison(&out)
	}
	out.Blank()
	out.Table("", r.tallyRows())
	out.Sectionf("Flagged and blocked count commits. A finding that was later fixed was probably right.")
	project.LogOmissions(&out, r.Omissions)
	project.LogUsage(&out, r.Model)
	return out.String()
}

// tallyRows has a row for each rule in each run, and one for the total of a run of several rules.
func (r *Report) tallyRows() [][]string {
	rows := [][]string{{"RULE", "FLAGGED", "BLOCKED", "FINDINGS", "FIXED", "REMOVED", "OPEN"}}
	for _, run := range r.Runs {
		for _, tally := range run.Rules {
			rows = append(rows, tally.row(tally.Rule+" "+run.label()))
		}
		if len(run.Rules) > 1 {
			rows = append(rows, run.Total.row("all "+run.label()))
		}
	}
	return rows
}

func (t Tally) row(label string) []string {
	row := []string{label}
	for _, count := range []int{t.Flagged, t.Blocked, t.Findings, t.Fixed, t.Removed, t.Open} {
		row = append(row, strconv.Itoa(count))
	}
	return row
}

// word is the outcome as the text report names it.
func (o Outcome) word() string {
	if o == Fixed {
		return "fixed"
	}
	return string(o)
}

func (r Run) label() string {
	var parts []string
	for name, value := range r.Params.Fields() {
		parts = append(parts, name+"="+value.Text())
	}
	return strings.Join(parts, " ")
}

func (r Run) writeCommits(out *document.Log) {
	for _, commit := range r.Commits[:min(len(r.Commits), commitsShown)] {
		verdict := "flagged"
		if commit.Blocked {
			verdict = "BLOCKED"
		}
		out.Sectionf("%s %s %s %s", verdict, git.Short(commit.Commit), commit.Date, text.Shorten(commit.Subject, 80))
		for _, finding := range commit.Findings[:min(len(commit.Findings), findingsShown)] {
			message := finding.messageWithAsset()
			inOtherScope := func(other *PastFinding) bool { return other.Scope != finding.Scope }
			if finding.Scope != "" && slices.ContainsFunc(commit.Findings, inOtherScope) {
				message = finding.Scope + ": " + message
			}
			out.Linef("  %s [%s] (%s)", message, finding.Rule, finding.outcomeText())
		}
		if more := len(commit.Findings) - findingsShown; more > 0 {
			out.Linef("  and %d more", more)
		}
	}
	if more := len(r.Commits) - commitsShown; more > 0 {
		out.Sectionf("and %s; --format json has them all", text.Count(more, "older commit"))
	}
}

// messageWithAsset is the message, with the asset's name if it lacks that.
func (f *PastFinding) messageWithAsset() string {
	if strings.Contains(f.Message, f.Asset) {
		return f.Message
	}
	return f.Asset + ": " + f.Message
}

func (f *PastFinding) outcomeText() string {
	switch {
	case f.SettledIn != "":
		return fmt.Sprintf("%s in %s", f.Outcome.word(), git.Short(f.SettledIn))
	case f.Outcome == Fixed:
		return "fixed by a change elsewhere"
	case f.Outcome == Unknown:
		return "not followed"
	}
	return f.Outcome.word()
}

// writeComparison shows, for each asset, under which params it has a finding.
func (r *Report) writeComparison(out *document.Log) {
	rows := r.comparisonRows()
	if len(rows) == 0 {
		return
	}
	out.Blank()
	out.Table("", append(r.comparisonHeader(), rows[:min(len(rows), comparedShown)]...))
	if more := len(rows) - comparedShown; more > 0 {
		out.Linef("and %d more; --format json has them all", more)
	}
}

// comparisonHeader has a line for each param, which keeps the columns narrow.
func (r *Report) comparisonHeader() [][]string {
	var header [][]string
	for name := range r.Runs[0].Params.Fields() {
		line := []string{""}
		for _, run := range r.Runs {
			line = append(line, name+"="+run.Params.Get(name).Text())
		}
		header = append(header, append(line, ""))
	}
	last := header[len(header)-1]
	last[0] = "COMMIT"
	last[len(last)-1] = "FINDING"
	return header
}

// comparisonRows has a commit, the outcome in each run and a message. The rows
// on which the runs disagree come first, since they help to choose a value.
func (r *Report) comparisonRows() [][]string {
	const noFinding = "-"
	type rowKey struct {
		commit string
		groupKey
	}
	var rows [][]string
	byKey := map[rowKey][]string{}
	for i, run := range r.Runs {
		for _, commit := range run.Commits {
			for _, finding := range commit.Findings {
				key := rowKey{commit.Commit, groupKeyOf(finding.Finding)}
				row := byKey[key]
				if row == nil {
					row = slices.Repeat([]string{noFinding}, len(r.Runs)+2)
					row[0] = git.Short(commit.Commit)
					row[len(row)-1] = text.Shorten(finding.messageWithAsset(), 130)
					byKey[key] = row
					rows = append(rows, row)
				}
				row[i+1] = finding.Outcome.word()
				if finding.Outcome == Fixed && finding.SettledIn == "" {
					row[i+1] += " elsewhere"
				}
			}
		}
	}
	var disputed, agreed [][]string
	for _, row := range rows {
		if slices.Contains(row, noFinding) {
			disputed = append(disputed, row)
		} else {
			agreed = append(agreed, row)
		}
	}
	return append(disputed, agreed...)
}
