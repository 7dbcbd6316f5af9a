package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

func sprintColumns() []table.Column {
	return []table.Column{
		{Name: "name", Required: true, Aliases: []string{
			"sprint", "sprint name", "milestone", "iteration", "title", "period", "nome", "nombre", "nom",
		}},
		{Name: "since", Aliases: []string{
			"start", "start date", "starts", "from", "begin", "first day", "since date", "inicio", "desde", "debut", "von",
		}},
		{Name: "until", Aliases: []string{
			"end", "end date", "ends", "to", "deadline", "due", "due date", "last day", "until date",
			"fim", "fin", "hasta", "ende", "bis",
		}},
		{Name: "text", Aliases: []string{"instructions", "description", "goal", "goals", "sprint goal", "texto"}},
	}
}

var textFileName = text.LazyRegexp(`(?i)^\S+\.(md|txt|pdf|docx?)$`)

// ReadSprints reads a CSV or xlsx file of sprints, and returns them as ArrangeSprints does. name is the file's.
func ReadSprints(name string, data []byte) ([]contrib.Sprint, table.Note, error) {
	sheets, note, err := table.ReadSheets(name, data, sprintColumns()...)
	if err != nil {
		return nil, note, err
	}
	var sprints []contrib.Sprint
	for i, sheet := range sheets {
		hasDates := sheet.Has("since") || sheet.Has("until")
		switch {
		case sheet.Has("name") && hasDates:
		case i > 0:
			note.Skip("the sheet %s, which has no sprints", table.Quote(sheet.Sheet))
			continue
		case hasDates:
			return nil, note, fmt.Errorf("%s, %w", name, sheet.Missing("name"))
		default:
			return nil, note, fmt.Errorf("%s, %w", name, sheet.Missing("until"))
		}
		found, err := readSprintSheet(name, sheet, &note)
		if err != nil {
			return nil, note, err
		}
		sprints = append(sprints, found...)
	}
	if len(sprints) == 0 {
		return nil, note, fmt.Errorf("%s has no sprints; add a row with a name, since and until", name)
	}
	if sprints, err = ArrangeSprints(sprints); err != nil {
		return nil, note, fmt.Errorf("%s: %w", name, err)
	}
	note.Found = text.Count(len(sprints), "sprint")
	return sprints, note, nil
}

func readSprintSheet(name string, sheet *table.Table, note *table.Note) ([]contrib.Sprint, error) {
	uses := map[int]string{}
	for _, column := range sprintColumns() {
		if sheet.Has(column.Name) {
			uses[sheet.Index(column.Name)] = column.Name
		}
	}
	note.AddTable(sheet, uses)
	dates := slices.DeleteFunc([]int{sheet.Index("since"), sheet.Index("until")}, func(i int) bool { return i < 0 })
	order := findDateOrder(sheet, dates)
	var sprints []contrib.Sprint
	var timed []string
	for _, row := range sheet.Rows {
		sprint := contrib.Sprint{Name: text.OneLine(row.Get("name")), Text: row.Get("text")}
		days := map[string]string{}
		for _, i := range dates {
			if row.Value(i) == "" {
				continue
			}
			date, hasTime, err := readDate(row.Value(i), order)
			if err != nil {
				return nil, fmt.Errorf("%s, %s: %w", name, sheet.Place(row), err)
			}
			days[uses[i]] = date
			if hasTime {
				timed = append(timed, sheet.Place(row))
			}
		}
		sprint.Since, sprint.Until = days["since"], days["until"]
		if err := sprint.Check(); err != nil {
			return nil, fmt.Errorf("%s, %s: %w", name, sheet.Place(row), err)
		}
		if textFileName().MatchString(sprint.Text) {
			note.Warnings = append(note.Warnings, fmt.Sprintf("%s: the text %s looks like a file's name, "+
				"and no file is read; put the text itself in the cell", sheet.Place(row), table.Quote(sprint.Text)))
		}
		sprints = append(sprints, sprint)
	}
	note.SkipPlaces("times of day, since only whole days count", slices.Compact(timed))
	return sprints, nil
}

// ArrangeSprints checks sprints and sorts them by date. One without a first day starts when the one before it has
// ended, and one without a last day runs until the next starts, so a list of deadlines will do.
func ArrangeSprints(given []contrib.Sprint) ([]contrib.Sprint, error) {
	sprints := slices.Clone(given)
	for i := range sprints {
		if err := sprints[i].Check(); err != nil {
			return nil, err
		}
		sprints[i].Text = text.Printable(strings.ReplaceAll(sprints[i].Text, "\r\n", "\n"))
	}
	slices.SortStableFunc(sprints, func(a, b contrib.Sprint) int {
		return cmp.Compare(cmp.Or(a.Since, a.Until), cmp.Or(b.Since, b.Until))
	})
	for i := 1; i < len(sprints); i++ {
		before, sprint := &sprints[i-1], &sprints[i]
		if sprint.Since == "" && before.Until != "" && before.Until < sprint.Until {
			sprint.Since = daysAfter(before.Until, 1)
		}
		if before.Until == "" && before.Since < sprint.Since {
			before.Until = daysAfter(sprint.Since, -1)
		}
	}
	return sprints, contrib.CheckSprints(sprints)
}

func daysAfter(date string, days int) string {
	day, _ := time.Parse(time.DateOnly, date)
	return day.AddDate(0, 0, days).Format(time.DateOnly)
}
