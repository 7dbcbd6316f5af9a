package contrib

import (
	"time"
)

// calendar divides time into weeks or months.
type calendar struct {
	// first returns the first day of the period that holds a date.
	first func(time.Time) time.Time
	// months and days are the length of a period, and maxEmpty the most that are listed in a row without work.
	months, days, maxEmpty int
}

var (
	byWeek  = calendar{first: mondayOf, days: 7, maxEmpty: 26}
	byMonth = calendar{first: firstOfMonth, months: 1, maxEmpty: 24}
)

func mondayOf(date time.Time) time.Time {
	daysSinceMonday := (int(date.Weekday()) + 6) % 7
	return time.Date(date.Year(), date.Month(), date.Day()-daysSinceMonday, 0, 0, 0, 0, time.UTC)
}

func firstOfMonth(date time.Time) time.Time {
	return time.Date(date.Year(), date.Month(), 1, 0, 0, 0, 0, time.UTC)
}

func (c calendar) after(start time.Time, periods int) time.Time {
	return start.AddDate(0, c.months*periods, c.days*periods)
}

// addActivity lists the activity of each week and of each month. A week may lie in two months.
func (t *tally) addActivity() {
	t.Team.Weeks = t.listActivity(byWeek)
	t.Team.Months = t.listActivity(byMonth)
}

func (t *tally) listActivity(c calendar) []Week {
	list := []Week{}
	periods := t.sumActivity(c)
	var next time.Time
	for _, date := range sortedKeys(periods) {
		start, _ := time.Parse(time.DateOnly, date)
		if !next.IsZero() && !start.After(c.after(next, c.maxEmpty)) {
			for ; next.Before(start); next = c.after(next, 1) {
				list = append(list, Week{Start: next.Format(time.DateOnly)})
			}
		}
		period := Week{Start: date}
		for _, name := range sortedKeys(periods[date]) {
			activity := periods[date][name]
			period.People = append(period.People, Activity{name, activity.Commits, rounded(activity.Lines)})
		}
		list = append(list, period)
		next = c.after(start, 1)
	}
	return list
}

// sumActivity sums commits and lines by the period's first day, and then by the person's name.
func (t *tally) sumActivity(by calendar) map[string]map[string]Activity {
	periods := map[string]map[string]Activity{}
	starts := map[*commit]string{}
	record := func(c *commit, m *member, commits int, lines float64) {
		if starts[c] == "" {
			starts[c] = by.first(c.date).Format(time.DateOnly)
		}
		people := periods[starts[c]]
		activity := people[m.Name]
		activity.Commits += commits
		activity.Lines += lines
		put(&people, m.Name, activity)
		periods[starts[c]] = people
	}
	for _, c := range t.commits {
		for _, m := range c.authors {
			if !c.repeat && !c.IsMerge() && m.takesShare() {
				record(c, m, 1, 0)
			}
		}
	}
	for _, p := range t.pieces {
		record(p.commit, p.member, 0, p.Written())
	}
	return periods
}
