package analysis

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/sums"
)

// dayNumber counts days from 1 January 1970.
type dayNumber int

const secondsPerDay = 24 * 60 * 60

// dayOf returns the day of a date in its own zone.
func dayOf(date time.Time) dayNumber {
	_, offset := date.Zone()
	return dayNumber(date.Add(time.Duration(offset)*time.Second).Truncate(day).Unix() / secondsPerDay)
}

func (d dayNumber) midnight() time.Time {
	return time.Unix(int64(d)*secondsPerDay, 0).UTC()
}

// calendar divides time into weeks or months.
type calendar struct {
	// daysBefore counts those of a date's period that come before it.
	daysBefore func(time.Time) int
	// months and days are the length of a period, and maxEmpty the most that are listed in a row without work.
	months, days, maxEmpty int
}

var (
	byWeek  = calendar{daysBefore: daysSinceMonday, days: 7, maxEmpty: 26}
	byMonth = calendar{daysBefore: func(date time.Time) int { return date.Day() - 1 }, months: 1, maxEmpty: 24}
)

func daysSinceMonday(date time.Time) int {
	return (int(date.Weekday()) + 6) % 7
}

func (c calendar) after(start time.Time, periods int) time.Time {
	return start.AddDate(0, c.months*periods, c.days*periods)
}

// addActivity lists the activity of each week and of each month. A week may lie in two months.
func (t *tally) addActivity() {
	t.Team.Weeks = t.listActivity(byWeek)
	t.Team.Months = t.listActivity(byMonth)
}

func (t *tally) listActivity(c calendar) []contrib.Week {
	list := []contrib.Week{}
	periods := t.sumActivity(c)
	var next time.Time
	for _, first := range slices.Sorted(maps.Keys(periods)) {
		start := first.midnight()
		if !next.IsZero() && !start.After(c.after(next, c.maxEmpty)) {
			for ; next.Before(start); next = c.after(next, 1) {
				list = append(list, contrib.Week{Start: next.Format(time.DateOnly)})
			}
		}
		people := make([]contrib.Activity, 0, len(periods[first]))
		for m, activity := range periods[first] {
			people = append(people, contrib.Activity{
				Name: m.Name, Commits: activity.Commits, Lines: sums.Rounded(activity.Lines),
			})
		}
		slices.SortFunc(people, func(a, b contrib.Activity) int { return cmp.Compare(a.Name, b.Name) })
		list = append(list, contrib.Week{Start: start.Format(time.DateOnly), People: people})
		next = c.after(start, 1)
	}
	return list
}

// sumActivity sums commits and lines by the period's first day, and then by person.
func (t *tally) sumActivity(by calendar) map[dayNumber]map[*member]contrib.Activity {
	periods := map[dayNumber]map[*member]contrib.Activity{}
	record := func(c *commit, m *member, commits int, lines float64) {
		first := dayOf(c.date) - dayNumber(by.daysBefore(c.date))
		people := periods[first]
		if people == nil {
			people = map[*member]contrib.Activity{}
			periods[first] = people
		}
		sum := people[m]
		people[m] = contrib.Activity{Commits: sum.Commits + commits, Lines: sum.Lines + lines}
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
