package course

import (
	"bytes"
	"io"

	"example.com/recount/internal/contrib/render"
	"example.com/recount/internal/report"
)

// Format is one way to print a report.
type Format struct {
	// Name is what --format takes.
	Name  string
	Write func(*Report, io.Writer) error
	// WriteListings writes, in place of the report, the files that --lines named.
	WriteListings func(*Report, io.Writer) error
}

// Formats lists them all. The first is the default.
var Formats = []Format{
	{"text", (*Report).WriteText, (*Report).writeListingsText},
	{"markdown", (*Report).WriteMarkdown, (*Report).writeListingsMarkdown},
	{"json", (*Report).WriteJSON, (*Report).writeListingsJSON},
}

// WriteJSON writes the whole report.
func (r *Report) WriteJSON(w io.Writer) error {
	return report.JSON(w, r)
}

// Outputs returns the files of --output-dir by name, apart from the pages.
// Package outdir recognises a folder from an earlier release by making these
// again from its report.json, so their bytes must not change.
func (r *Report) Outputs() (map[string][]byte, error) {
	files, err := render.Tables(r.forRender())
	if err != nil {
		return nil, err
	}
	if len(r.Sprints()) > 0 {
		if files[SprintTable], err = r.sprintTable(); err != nil {
			return nil, err
		}
	}
	writers := map[string]func(io.Writer) error{"report.json": r.WriteJSON, "report.md": r.WriteMarkdown}
	for name, write := range writers {
		var out bytes.Buffer
		if err := write(&out); err != nil {
			return nil, err
		}
		files[name] = out.Bytes()
	}
	return files, nil
}

// SprintTable is the file of --output-dir that has each person's figures in each sprint.
const SprintTable = "people-by-sprint.csv"

func (r *Report) sprintTable() ([]byte, error) {
	var rows [][]string
	for i := range r.Teams {
		for _, sprint := range r.Teams[i].Sprints {
			rows = append(rows, render.SprintRows(sprint.Name, &r.Teams[i].InSprint(sprint.Name).Team)...)
		}
	}
	return render.SprintTable(rows)
}

// forRender is the report as package render takes it.
func (r *Report) forRender() *render.Report {
	teams := &render.Report{Omissions: r.Omissions}
	for i := range r.Teams {
		team := &r.Teams[i]
		appendix := sprintsText(team) + weeklyText(team.Weekly)
		teams.Teams = append(teams.Teams, render.Team{Team: &team.Team, Appendix: appendix})
	}
	for _, absentee := range r.Absent {
		teams.Unreported = append(teams.Unreported, render.Unreported{
			Team: absentee.Team,
			Name: absentee.Name,
			ID:   absentee.ID,
			Flag: absentee.Flag(),
		})
	}
	return teams
}
