package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/recount/internal/text"
)

// releaseFlags are summarize's flags for a release or a stretch of time.
type releaseFlags struct {
	notes bool
	since string
}

func addReleaseFlags(cmd *cobra.Command, flags *releaseFlags) {
	cmd.Flags().BoolVar(&flags.notes, "release-notes", false, "add release notes, from every commit of the change")
	cmd.Flags().StringVar(&flags.since, "since", "",
		"what reached this branch since `DATE`: YYYY-MM-DD, yesterday, or \"2 weeks ago\"")
}

// start returns the moment that --since names, or the zero time without the flag.
// changeIsNamed says that the user also named a change in another way.
func (f releaseFlags) start(changeIsNamed bool) (time.Time, error) {
	if f.since == "" {
		return time.Time{}, nil
	}
	if changeIsNamed {
		return time.Time{}, errors.New(
			"--since names the change by itself; leave out the RANGE, --commit, --staged, --diff or --pr")
	}
	return parseSince(f.since, time.Now())
}

var agoPattern = text.LazyRegexp(`^(\d{1,4})[ .]?(d|days?|w|weeks?|months?|years?)(?:[ .]ago)?$`)

// parseSince reads a date in now's time zone. Git's own parser is not used,
// because it takes any mistyped date for the present.
func parseSince(date string, now time.Time) (time.Time, error) {
	since, ok := readDate(strings.TrimSpace(date), now)
	if !ok {
		return since, fmt.Errorf("--since: %q is not a date; write YYYY-MM-DD, today, yesterday, "+
			"or a number of days, weeks or months, as in \"2 weeks ago\"", date)
	}
	if since.After(now) {
		return since, fmt.Errorf("--since: %s is in the future; give a day up to %s", date, now.Format(time.DateOnly))
	}
	// No commit is older than 1970, and the zero time would mean that there is no flag.
	if since.Unix() < 0 {
		return time.Unix(0, 0).UTC(), nil
	}
	return since, nil
}

func readDate(date string, now time.Time) (since time.Time, ok bool) {
	for _, layout := range []string{time.DateOnly, "2006-01-02 15:04", time.DateTime, time.RFC3339} {
		if since, err := time.ParseInLocation(layout, date, now.Location()); err == nil {
			return since, true
		}
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	date = strings.ToLower(date)
	switch date {
	case "today":
		return today, true
	case "yesterday":
		return today.AddDate(0, 0, -1), true
	}
	match := agoPattern().FindStringSubmatch(date)
	if match == nil {
		return since, false
	}
	count, _ := strconv.Atoi(match[1])
	switch match[2][0] {
	case 'd':
		return today.AddDate(0, 0, -count), true
	case 'w':
		return today.AddDate(0, 0, -7*count), true
	case 'm':
		return today.AddDate(0, -count, 0), true
	}
	return today.AddDate(-count, 0, 0), true
}
