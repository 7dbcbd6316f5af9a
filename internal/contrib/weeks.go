package contrib

import (
	"time"
)

// addWeeks lists each week's activity. Weeks without work are listed too,
// unless there are more than half a year of them in a row.
func (t *tally) addWeeks() {
	const maxEmptyWeeks = 26
	weeks := t.activityByWeek()
	var next time.Time
	for _, start := range sortedKeys(weeks) {
		monday, _ := time.Parse(time.DateOnly, start)
		if !next.IsZero() && !monday.After(next.AddDate(0, 0, 7*maxEmptyWeeks)) {
			for ; next.Before(monday); next = next.AddDate(0, 0, 7) {
				t.Team.Weeks = append(t.Team.Weeks, Week{Start: next.Format(time.DateOnly)})
			}
		}
		week := Week{Start: start}
		for _, name := range sortedKeys(weeks[start]) {
			activity := weeks[start][name]
			week.People = append(week.People, Activity{name, activity.Commits, rounded(activity.Lines)})
		}
		t.Team.Weeks = append(t.Team.Weeks, week)
		next = monday.AddDate(0, 0, 7)
	}
}

// activityByWeek sums commits and lines by the week's Monday, and then by the person's name.
func (t *tally) activityByWeek() map[string]map[string]Activity {
	weeks := map[string]map[string]Activity{}
	mondays := map[*commit]string{}
	record := func(c *commit, m *member, commits int, lines float64) {
		if mondays[c] == "" {
			mondays[c] = mondayOf(c.date)
		}
		people := weeks[mondays[c]]
		activity := people[m.Name]
		activity.Commits += commits
		activity.Lines += lines
		put(&people, m.Name, activity)
		weeks[mondays[c]] = people
	}
	for _, c := range t.commits {
		if !c.repeat && !c.IsMerge() {
			for _, m := range c.writers {
				record(c, m, 1, 0)
			}
		}
	}
	for _, p := range t.pieces {
		record(p.commit, p.member, 0, p.Written())
	}
	return weeks
}

func mondayOf(date time.Time) string {
	daysSinceMonday := (int(date.Weekday()) + 6) % 7
	return time.Date(date.Year(), date.Month(), date.Day()-daysSinceMonday, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}
