package contrib

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // not every machine has the time zones

	"example.com/recount/internal/text"
)

// Window is the days that count, both included. The zero value is all time.
type Window struct {
	// Since and Until are written 2006-01-02, or are empty.
	Since, Until string
	// Location is nil if each commit belongs to the date that it bears in its own zone.
	Location *time.Location
}

// ParseWindow reads dates as people type them, and refuses to guess at one
// that could be read in two ways.
func ParseWindow(since, until, timezone string) (w Window, err error) {
	timezone = strings.TrimSpace(timezone)
	if timezone != "" {
		if w.Location, err = parseZone(timezone); err != nil {
			return w, err
		}
	}
	if w.Since, err = parseDate("--since", since); err != nil {
		return w, err
	}
	if w.Until, err = parseDate("--until", until); err != nil {
		return w, err
	}
	return w, w.check()
}

func parseZone(name string) (*time.Location, error) {
	if strings.EqualFold(name, "utc") || name == "Z" {
		return time.UTC, nil
	}
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if offset, err := time.Parse(layout, strings.TrimPrefix(name, "UTC")); err == nil {
			_, seconds := offset.Zone()
			return time.FixedZone(offset.Format("-07:00"), seconds), nil
		}
	}
	// "Local" would make a report depend on the machine without saying how.
	if zone, err := time.LoadLocation(name); err == nil && name != "Local" {
		return zone, nil
	}
	return nil, fmt.Errorf("--timezone %q is not known; "+
		"write a name such as America/Sao_Paulo, or an offset such as -03:00", name)
}

// dateLayouts are the ways to write a date that can be read in only one way.
var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006",
}

func parseDate(flag, value string) (string, error) {
	value = strings.TrimSpace(value)
	if value == "" {
		return "", nil
	}
	for _, layout := range dateLayouts {
		if day, err := time.Parse(layout, strings.ReplaceAll(value, ",", "")); err == nil {
			return day.Format(time.DateOnly), nil
		}
	}
	problem := "is not a date"
	if regexp.MustCompile(`^\d\d?[/.-]\d\d?([/.-]\d{2,4})?$`).MatchString(value) {
		problem = "is ambiguous, since day and month can stand in either order"
	}
	return "", fmt.Errorf("%s %q %s; write it as YYYY-MM-DD, such as 2026-03-04", flag, text.Shorten(value, 40), problem)
}

func (w Window) check() error {
	for _, date := range []string{w.Since, w.Until} {
		if _, err := time.Parse(time.DateOnly, date); err != nil && date != "" {
			return fmt.Errorf("%q is not a date; write it as YYYY-MM-DD", date)
		}
	}
	if w.Until != "" && w.Since > w.Until {
		return fmt.Errorf("--since %s is after --until %s; swap them", w.Since, w.Until)
	}
	return nil
}

// ZoneName is empty if each commit is dated in its own zone.
func (w Window) ZoneName() string {
	if w.Location == nil {
		return ""
	}
	return w.Location.String()
}

// Zone says in words in which time zone the report's dates are.
func (team *Team) Zone() string {
	return cmp.Or(team.Timezone, "each commit's own time zone")
}

// Local returns a commit's date in the zone that decides its day.
func (w Window) Local(date time.Time) time.Time {
	if w.Location == nil {
		return date
	}
	return date.In(w.Location)
}

func (w Window) Contains(date time.Time) bool {
	return !w.IsEarly(date) && !w.IsLate(date)
}

func (w Window) IsEarly(date time.Time) bool {
	return w.Since != "" && date.Before(w.Start(w.Local(date).Location()))
}

func (w Window) IsLate(date time.Time) bool {
	return w.Until != "" && !date.Before(w.End(w.Local(date).Location()))
}

// Start returns the first instant of Since in a zone.
func (w Window) Start(zone *time.Location) time.Time {
	return dayStart(w.Since, 0, zone)
}

// End returns the first instant after Until in a zone.
func (w Window) End(zone *time.Location) time.Time {
	return dayStart(w.Until, 1, zone)
}

// dayStart takes a date that check has accepted.
func dayStart(date string, daysLater int, zone *time.Location) time.Time {
	day, _ := time.Parse(time.DateOnly, date)
	day = day.AddDate(0, 0, daysLater)
	start := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone)
	// Where the clocks jump at midnight, the day starts at one.
	if start.Day() != day.Day() {
		start = start.Add(time.Hour)
	}
	return start
}

// Narrowed returns the days of w from since to until, either of which may be empty.
func (w Window) Narrowed(since, until string) Window {
	w.Since = max(w.Since, since)
	w.Until = min(cmp.Or(w.Until, until), cmp.Or(until, w.Until))
	return w
}

func (w Window) IsEmpty() bool {
	return w.Until != "" && w.Since > w.Until
}
