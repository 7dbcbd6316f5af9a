package course

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// dateOrder says how a file writes a date such as 03/04/2026.
type dateOrder int

const (
	unknownOrder dateOrder = iota
	dayFirst
	monthFirst
)

var (
	numericDate = text.LazyRegexp(`^(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)$`)
	timeOfDay   = text.LazyRegexp(`(?i),?[ T]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(Z|UTC|[+-]\d\d:?\d\d)?$`)
)

// splitNumericDate returns the three numbers of a date that ends in its year.
func splitNumericDate(value string) (first, second, year int, ok bool) {
	match := numericDate().FindStringSubmatch(timeOfDay().ReplaceAllString(value, ""))
	if match == nil {
		return 0, 0, 0, false
	}
	first, _ = strconv.Atoi(match[1])
	second, _ = strconv.Atoi(match[2])
	year, _ = strconv.Atoi(match[3])
	if year < 100 {
		year += 2000
	}
	return first, second, year, true
}

// findDateOrder goes by the dates that can be read in only one way. RepoSense always puts the day first.
func findDateOrder(s *table.Table, columns []int) dateOrder {
	seen := map[dateOrder]bool{}
	for _, i := range columns {
		for _, row := range s.Rows {
			first, second, _, _ := splitNumericDate(row.Value(i))
			seen[dayFirst] = seen[dayFirst] || first > 12
			seen[monthFirst] = seen[monthFirst] || second > 12
		}
	}
	isRepoSense := slices.Contains(s.Header, "Repository's Location")
	switch {
	case seen[monthFirst] && !seen[dayFirst]:
		return monthFirst
	case (seen[dayFirst] || isRepoSense) && !seen[monthFirst]:
		return dayFirst
	}
	return unknownOrder
}

func looksLikeDate(value string) bool {
	_, _, _, isNumeric := splitNumericDate(value)
	_, _, err := readDate(value, unknownOrder)
	return isNumeric || err == nil
}

// readDate returns the day as 2006-01-02, and whether a time within the day was dropped.
func readDate(value string, order dateOrder) (date string, hasTime bool, _ error) {
	clock := timeOfDay().FindString(value)
	date = strings.TrimSuffix(value, clock)
	hasTime = strings.ContainsAny(clock, "123456789") && !strings.Contains(clock, "23:59")
	if day, month, year, ok := splitNumericDate(date); ok {
		if order == unknownOrder && day != month && max(day, month) <= 12 {
			return "", false, fmt.Errorf("the date %s is ambiguous, since day and month can stand in either order; "+
				"write it as YYYY-MM-DD", table.Quote(value))
		}
		if order == monthFirst || month > 12 {
			day, month = month, day
		}
		date = fmt.Sprintf("%d-%d-%d", year, month, day)
	}
	// A spreadsheet shows 31-Jan-26.
	if day, err := time.Parse("2-Jan-06", date); err == nil {
		date = day.Format(time.DateOnly)
	}
	window, err := contrib.ParseWindow(date, "", "")
	if err != nil || window.Since == "" {
		return "", false, fmt.Errorf("%s is not a date; write it as YYYY-MM-DD, or leave the cell empty", table.Quote(value))
	}
	return window.Since, hasTime, nil
}
