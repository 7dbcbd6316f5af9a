package pages

import (
	"fmt"
	"slices"
	"time"

	"example.com/recount/internal/course/student"
)

// maxPeriods is the most columns that stay legible; a longer history is
// charted by month, quarter or year.
const maxPeriods = 20

type activityChart struct {
	// Unit is what one column spans.
	Unit    string
	Periods []string
	Rows    []activityRow
}

type activityRow struct {
	*member
	Cells []activityCell
}

type activityCell struct {
	Period  string
	Commits int
	// Height is Lines as a fraction of the chart's highest cell.
	Lines, Height float64
}

func newActivityChart(team *student.Team, members []*member) activityChart {
	var chart activityChart
	var spans []student.Week
	var labels []string
	for _, unit := range []string{"week", "month", "quarter", "year"} {
		chart.Unit, spans = unit, team.Months
		if unit == "week" {
			spans = team.Weeks
		}
		labels = make([]string, len(spans))
		for i, span := range spans {
			labels[i] = periodLabel(span.Start, chart.Unit)
		}
		chart.Periods = slices.Compact(slices.Clone(labels))
		// A saved report may have no months, and its weeks cannot be divided between them.
		if len(chart.Periods) <= maxPeriods || len(team.Months) == 0 {
			break
		}
	}
	if chart.Unit == "week" && len(spans) > 0 {
		chart.Periods[0] = day(spans[0].Start) // with its year
	}
	cells := map[string][]activityCell{}
	for _, m := range members {
		cells[m.Name] = make([]activityCell, len(chart.Periods))
		chart.Rows = append(chart.Rows, activityRow{m, cells[m.Name]})
	}
	period := -1
	most := 0.0
	for i, span := range spans {
		if i == 0 || labels[i] != labels[i-1] {
			period++
		}
		for _, activity := range span.People {
			if row := cells[activity.Name]; row != nil {
				row[period].Commits += activity.Commits
				row[period].Lines += activity.Lines
				most = max(most, row[period].Lines)
			}
		}
	}
	for _, row := range cells {
		for i := range row {
			row[i].Period = chart.Periods[i]
			row[i].Height = ratio(row[i].Lines, most)
		}
	}
	return chart
}

func periodLabel(start, unit string) string {
	date, _ := time.Parse(time.DateOnly, start)
	switch unit {
	case "week":
		return date.Format("2 Jan")
	case "month":
		return date.Format("Jan 2006")
	case "quarter":
		return fmt.Sprintf("Q%d %d", (date.Month()+2)/3, date.Year())
	}
	return date.Format("2006")
}
