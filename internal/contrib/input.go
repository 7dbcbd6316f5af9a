package contrib

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // not every machine has the time zones
	"unicode/utf8"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/history"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/text"
)

// MaxTextBytes is the size of the largest project, sprint or template text.
const MaxTextBytes = 1 << 20

// Input is one team, and how to report on it.
type Input struct {
	// Name defaults to the names of the repositories.
	Name  string
	Repos []Source
	// Roster may be nil.
	Roster *Roster
	Merges []Merge
	Window Window
	// Project, Sprint, Template and Language shape what the model writes.
	Project, Sprint, Template string
	Language                  string
	Roles                     Roles
	// Branch overrules the default branch.
	Branch string
	// Starter holds revisions, each of which must be in at least one repository.
	Starter          []string
	Include, Exclude []string
	// Cache and Model may be nil.
	Cache *cache.Store
	Model *llm.Client
}

// Source is a repository on this machine.
type Source struct {
	Dir string
	// Name defaults to the folder's, and URL to that of the remote called origin.
	Name, URL string
}

// Roles says whether people are given roles.
type Roles string

// The values of Roles.
const (
	RolesOff       Roles = ""
	RolesOn        Roles = "on"
	RolesSeniority Roles = "seniority"
)

// Check refuses options that no repository could make right.
func (in Input) Check() error {
	if err := in.filter().Check(); err != nil {
		return err
	}
	if _, _, err := in.Window.bounds(); err != nil {
		return err
	}
	if in.Roles != RolesOff && in.Roles != RolesOn && in.Roles != RolesSeniority {
		return fmt.Errorf("roles cannot be %q; use on or seniority", in.Roles)
	}
	if utf8.RuneCountInString(in.Language) > 40 || strings.ContainsAny(in.Language, "\n<>") {
		return errors.New("the language must be a short name, such as Portuguese or pt-BR")
	}
	for _, given := range []struct{ name, content string }{{"project", in.Project}, {"sprint", in.Sprint}, {"template", in.Template}} {
		if len(given.content) > MaxTextBytes || strings.ContainsRune(given.content, 0) || strings.HasPrefix(given.content, "%PDF-") {
			return fmt.Errorf("the %s must be plain text or Markdown of at most 1 MiB; export a Word or PDF file as text first", given.name)
		}
	}
	return nil
}

func (in Input) filter() history.Filter {
	return history.Filter{Include: in.Include, Exclude: in.Exclude}
}

// Window is the days that count, both included. The zero value is all time, in UTC.
type Window struct {
	// Since and Until are written 2006-01-02, or are empty.
	Since, Until string
	Location     *time.Location
}

// ParseWindow reads dates as people type them, and refuses to guess at one
// that could be read in two ways.
func ParseWindow(since, until, timezone string) (w Window, err error) {
	if w.Location, err = parseZone(strings.TrimSpace(timezone)); err != nil {
		return w, err
	}
	if w.Since, err = parseDate("--since", since); err != nil {
		return w, err
	}
	if w.Until, err = parseDate("--until", until); err != nil {
		return w, err
	}
	_, _, err = w.bounds()
	return w, err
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
	return nil, fmt.Errorf("--timezone %q is not known; write a name such as America/Sao_Paulo, or an offset such as -03:00", name)
}

func parseDate(flag, value string) (string, error) {
	if value = strings.TrimSpace(value); value == "" {
		return "", nil
	}
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"} {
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

func (w Window) location() *time.Location {
	return cmp.Or(w.Location, time.UTC)
}

// bounds returns the first instant inside the window and the first after it.
// An open end is the zero time.
func (w Window) bounds() (start, end time.Time, err error) {
	if w.Since != "" {
		if start, err = w.dayStart(w.Since, 0); err != nil {
			return start, end, err
		}
	}
	if w.Until != "" {
		if end, err = w.dayStart(w.Until, 1); err == nil && w.Since > w.Until {
			err = fmt.Errorf("--since %s is after --until %s; swap them", w.Since, w.Until)
		}
	}
	return start, end, err
}

func (w Window) dayStart(date string, daysLater int) (time.Time, error) {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return day, fmt.Errorf("%q is not a date; write it as YYYY-MM-DD", date)
	}
	day = day.AddDate(0, 0, daysLater)
	start := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, w.location())
	// Where the clocks jump at midnight, the day starts at one.
	if start.Day() != day.Day() {
		start = start.Add(time.Hour)
	}
	return start, nil
}
