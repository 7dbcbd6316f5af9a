package render

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/text"
)

// Tables returns the CSV files of --output-dir by name.
func Tables(r *Report) (map[string][]byte, error) {
	tables := map[string][][]string{
		"functionality.csv": functionalityRows(r),
		"contribution.csv":  contributionRows(r),
		"people.csv":        peopleRows(r),
	}
	files := map[string][]byte{}
	for name, rows := range tables {
		var err error
		if files[name], err = writeTable(rows); err != nil {
			return nil, fmt.Errorf("writing %s: %w", name, err)
		}
	}
	return files, nil
}

// ByteOrderMark starts every table. Without it, Excel garbles accents.
const ByteOrderMark = "\ufeff"

func writeTable(rows [][]string) ([]byte, error) {
	for _, row := range rows {
		for i := range row {
			row[i] = text.Cell(row[i])
		}
	}
	out := bytes.NewBufferString(ByteOrderMark)
	err := csv.NewWriter(out).WriteAll(rows)
	return out.Bytes(), err
}

// SprintTable returns the CSV file of some SprintRows.
func SprintTable(rows [][]string) ([]byte, error) {
	header := strings.Fields(`team sprint since until name id commits co_authored_commits active_days
		credited_lines unmerged_lines replaced_lines docs_lines share written_share shares_reliable flags summary`)
	return writeTable(append([][]string{header}, rows...))
}

// SprintRows returns a row for each person in a team's report on a sprint.
func SprintRows(sprint string, team *contrib.Team) [][]string {
	var rows [][]string
	for _, p := range team.People {
		rows = append(rows, slices.Concat(
			[]string{team.Name, sprint, team.Since, team.Until, p.Name, p.ID},
			figures(p.Commits, p.CoAuthoredCommits, p.ActiveDays),
			figures(p.CreditedLines, p.UnmergedLines, p.ReplacedLines, p.DocsLines, p.Share, p.WrittenShare),
			[]string{strconv.FormatBool(!team.SharesInDoubt()), strings.Join(p.FlagIDs(), ";"), p.Summary},
		))
	}
	return rows
}

func figures[T int | float64](values ...T) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = strconv.FormatFloat(float64(value), 'f', -1, 64)
	}
	return cells
}

func functionalityRows(r *Report) [][]string {
	rows := [][]string{strings.Fields("team repo path kind functionality difficulty bytes lines complexity html_tags")}
	for _, team := range r.Teams {
		for _, f := range team.Files {
			rows = append(rows, slices.Concat(
				[]string{team.Name, f.Repo, f.Path, f.Kind, f.Functionality, f.Difficulty},
				figures(f.Bytes, f.Lines, f.Complexity, f.HTMLTags),
			))
		}
	}
	return rows
}

func contributionRows(r *Report) [][]string {
	rows := [][]string{strings.Fields(`team name repo path description lines_owned
		credited_lines unmerged_lines replaced_lines docs_lines comment_lines sole_functions sole_complexity`)}
	for _, team := range r.Teams {
		for _, p := range team.People {
			for _, f := range p.Files {
				rows = append(rows, slices.Concat(
					[]string{team.Name, p.Name, f.Repo, f.Path, f.Description},
					figures(f.LinesOwned),
					figures(f.CreditedLines, f.UnmergedLines, f.ReplacedLines, f.DocsLines, f.CommentLines),
					[]string{soleFunctions(f)},
					figures(f.SoleComplexity()),
				))
			}
		}
	}
	return rows
}

func soleFunctions(c contrib.Contribution) string {
	var functions []string
	for _, f := range c.Functions {
		if f.SoleAuthor {
			functions = append(functions, fmt.Sprintf("%s (%d)", f.Name, f.Complexity))
		}
	}
	return strings.Join(functions, "; ")
}

func peopleRows(r *Report) [][]string {
	header := strings.Fields(`team name id emails standing
		commits co_authored_commits merges active_days lines_owned
		credited_lines unmerged_lines replaced_lines docs_lines comment_lines share written_share
		logic markup style tests role flags summary`)
	// A saved report without these fields must give the table that was written with it.
	extended := slices.ContainsFunc(r.Teams, func(team Team) bool { return team.SharesReliable != nil })
	if extended {
		header = append(header, "other_work", "shares_reliable", "committed_lines", "corrections")
	}
	rows := [][]string{header}
	for _, team := range r.Teams {
		for _, p := range team.People {
			row := slices.Concat(
				[]string{team.Name, p.Name, p.ID, strings.Join(p.Emails, ";"), string(p.Standing)},
				figures(p.Commits, p.CoAuthoredCommits, p.Merges, p.ActiveDays, p.LinesOwned),
				figures(p.CreditedLines, p.UnmergedLines, p.ReplacedLines, p.DocsLines, p.CommentLines),
				figures(p.Share, p.WrittenShare),
				figures(p.ByKind.Logic, p.ByKind.Markup, p.ByKind.Style, p.ByKind.Tests),
				[]string{p.Role, strings.Join(p.FlagIDs(), ";"), p.Summary},
			)
			if extended {
				row = append(row, otherWork(p.OtherWork), strconv.FormatBool(!team.SharesInDoubt()))
				row = append(row, committedLines(p.Ledger), corrections(team.Team))
			}
			rows = append(rows, row)
		}
	}
	for _, p := range r.Unreported {
		// Their figures are left blank, since a zero would say that they did nothing.
		row := make([]string, len(header))
		copy(row, []string{p.Team, p.Name, p.ID, "", "absent"})
		copy(row[slices.Index(header, "flags"):], []string{p.Flag.ID, p.Flag.Text})
		rows = append(rows, row)
	}
	return rows
}

func committedLines(book *ledger.Ledger) string {
	if book == nil {
		return ""
	}
	return strconv.Itoa(book.Committed)
}

func corrections(team *contrib.Team) string {
	var texts []string
	for _, applied := range team.Corrections {
		texts = append(texts, applied.Text)
	}
	return strings.Join(texts, "; ")
}

func otherWork(kinds []contrib.OtherWork) string {
	var parts []string
	for _, work := range kinds {
		parts = append(parts, fmt.Sprintf("%s: %s in %s",
			work.Kind, text.Count(work.Files, "file"), text.Count(work.Commits, "commit")))
	}
	return strings.Join(parts, "; ")
}
