package pages

import (
	"cmp"
	"html/template"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/text"
)

// Functions are those that page templates may call.
func Functions() template.FuncMap {
	return template.FuncMap{
		"number": text.Number, "count": text.Count, "lines": course.Lines,
		"percent": contrib.Percent, "share": course.Share, "width": width,
		"day": day, "plain": text.Printable, "flagLabel": flagLabel, "flagTone": flagTone,
		"notice": func() string { return contrib.Notice },
	}
}

// width is a share as a CSS length.
func width(share float64) template.CSS {
	return template.CSS(strconv.FormatFloat(math.Round(share*1e4)/100, 'f', -1, 64) + "%")
}

// ratio is part divided by whole, or 0 if whole is not positive.
func ratio(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return part / whole
}

// day formats a date such as 2026-03-02 with the month's name, which is unambiguous in any locale.
func day(date string) string {
	parsed, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return date
	}
	return parsed.Format("2 Jan 2006")
}

// windowText says which days a page is on. sprint may be empty.
func windowText(sprint, since, until, timezone string) string {
	if since == "" && until == "" {
		return "The whole history"
	}
	if sprint != "" {
		sprint += " · "
	}
	return sprint + datesText(since, until) + " (" + timezone + ")"
}

func datesText(since, until string) string {
	switch {
	case since == "":
		return "Until " + day(until)
	case until == "":
		return "Since " + day(since)
	}
	return day(since) + " to " + day(until)
}

func initials(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 {
		return "?"
	}
	letters := []rune(words[0])[:1]
	if len(words) > 1 {
		letters = append(letters, []rune(words[len(words)-1])[0])
	}
	return strings.ToUpper(string(letters))
}

// sentence turns an id such as "no_activity" into "No activity".
func sentence(id string) string {
	if id == "" {
		return ""
	}
	letters := []rune(strings.ReplaceAll(id, "_", " "))
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// flagLabels has the labels that differ from the flag's id.
var flagLabels = map[string]string{
	course.FlagIdleTeam:       "No commits",
	course.FlagFailed:         "Could not be read",
	course.FlagAbsent:         "In no team",
	course.FlagUnlisted:       "Check identity",
	contrib.FlagOnlyDocs:      "Only docs",
	contrib.FlagLastDay:       "All in the last day",
	contrib.FlagDominantShare: "Large share",
}

func flagLabel(id string) string {
	return cmp.Or(flagLabels[id], sentence(id))
}

// flagTone is the CSS class for how pressing a flag is.
func flagTone(id string) string {
	urgency := course.Urgency(id)
	switch {
	case urgency <= course.Urgency(course.FlagAbsent):
		return "urgent"
	case urgency <= course.Urgency(contrib.FlagWorkReplaced):
		return "warning"
	}
	return "info"
}
