package render

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// Report is what `recount contrib` prints.
type Report struct {
	report.Header
	Model  *llm.Usage `json:"model"`
	contrib.Notice string     `json:"notice"`
	Teams  []contrib.Team     `json:"teams"`
	// Unreported holds those on the roster who are in no team's report, for people.csv.
	Unreported []Unreported `json:"-"`
	// Appendix, if set, gives lines of plain text to print after the team at that place.
	Appendix func(team int) string `json:"-"`
}

// Unreported is somebody for whom there are no figures, and why.
type Unreported struct {
	contrib.Team, Name, ID string
	contrib.Flag           contrib.Flag
}

// NewReport puts teams together, in the order given. The caller sets Model.
func NewReport(results ...Result) *Report {
	r := &Report{Header: report.NewHeader("contrib"), Notice: contrib.Notice}
	var omissions []report.Omission
	for _, result := range results {
		r.Teams, r.Complete = append(r.Teams, result.Team), r.Complete && result.Complete
		for _, omission := range result.Omissions {
			if len(results) > 1 && !strings.HasPrefix(omission.Subject, result.Team.Name+":") {
				omission.Subject = result.Team.Name + ": " + omission.Subject
			}
			omissions = append(omissions, omission)
		}
	}
	r.Omit(omissions...)
	return r
}

// Tables returns the CSV files of --output-dir by name.
func Tables(r *Report) (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, write := range map[string]func(io.Writer, *Report) error{
		"functionality.csv": writeFunctionality, "contribution.csv": writeContribution, "people.csv": writePeople,
	} {
		var out bytes.Buffer
		if err := write(&out, r); err != nil {
			return nil, fmt.Errorf("writing %s: %w", name, err)
		}
		files[name] = out.Bytes()
	}
	return files, nil
}

func writeCSV(w io.Writer, header string, rows [][]string) error {
	for _, row := range rows {
		for i := range row {
			row[i] = text.Cell(row[i])
		}
	}
	return csv.NewWriter(w).WriteAll(append([][]string{strings.Fields(header)}, rows...))
}

func figures[T int | float64](values ...T) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = strconv.FormatFloat(float64(value), 'f', -1, 64)
	}
	return cells
}

func writeFunctionality(w io.Writer, r *Report) error {
	var rows [][]string
	for _, team := range r.Teams {
		for _, f := range team.Files {
			rows = append(rows, slices.Concat([]string{team.Name, f.Repo, f.Path, f.Kind, f.Functionality, f.Difficulty},
				figures(f.Bytes, f.Lines, f.Complexity, f.HTMLTags)))
		}
	}
	return writeCSV(w, "team repo path kind functionality difficulty bytes lines complexity html_tags", rows)
}

func writeContribution(w io.Writer, r *Report) error {
	var rows [][]string
	for _, team := range r.Teams {
		for _, p := range team.People {
			for _, f := range p.Files {
				var names []string
				complexity := 0
				for _, function := range f.Functions {
					if function.SoleAuthor {
						names, complexity = append(names, fmt.Sprintf("%s (%d)", function.Name, function.Complexity)), complexity+function.Complexity
					}
				}
				rows = append(rows, slices.Concat([]string{team.Name, p.Name, f.Repo, f.Path, f.Description}, figures(f.LinesOwned),
					figures(f.CreditedLines, f.UnmergedLines, f.ReplacedLines, f.DocsLines, f.CommentLines), []string{strings.Join(names, "; ")}, figures(complexity)))
			}
		}
	}
	return writeCSV(w, "team name repo path description lines_owned credited_lines unmerged_lines replaced_lines docs_lines comment_lines "+
		"sole_functions sole_complexity", rows)
}

func writePeople(w io.Writer, r *Report) error {
	var rows [][]string
	for _, team := range r.Teams {
		for _, p := range team.People {
			rows = append(rows, slices.Concat([]string{team.Name, p.Name, p.ID, strings.Join(p.Emails, ";"), string(p.Standing)},
				figures(p.Commits, p.CoAuthoredCommits, p.Merges, p.ActiveDays, p.LinesOwned),
				figures(p.CreditedLines, p.UnmergedLines, p.ReplacedLines, p.DocsLines, p.CommentLines, p.Share, p.WrittenShare,
					p.ByKind.Logic, p.ByKind.Markup, p.ByKind.Style, p.ByKind.Tests),
				[]string{p.Role, strings.Join(p.FlagIDs(), ";"), p.Summary}))
		}
	}
	// Their figures are left blank, since a zero would say that they did nothing.
	for _, p := range r.Unreported {
		rows = append(rows, slices.Concat([]string{p.Team, p.Name, p.ID, "", "absent"}, make([]string, 17), []string{p.Flag.ID, p.Flag.Text}))
	}
	return writeCSV(w, "team name id emails standing commits co_authored_commits merges active_days lines_owned credited_lines unmerged_lines "+
		"replaced_lines docs_lines comment_lines share written_share logic markup style tests role flags summary", rows)
}

// byShare returns the people who take a share, the largest first.
func (team *contrib.Team) byShare() []contrib.Person {
	people := slices.DeleteFunc(slices.Clone(team.People), func(p contrib.Person) bool { return p.Standing == contrib.Alias || p.Standing == contrib.StarterAuthor })
	slices.SortStableFunc(people, func(a, b contrib.Person) int {
		return cmp.Or(cmp.Compare(b.CreditedLines, a.CreditedLines), cmp.Compare(b.Written(), a.Written()))
	})
	return people
}
