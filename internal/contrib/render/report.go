// Package render writes teams' reports for people to read, and as CSV tables.
package render

import (
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/report"
)

// Report is what is written about one or more teams.
type Report struct {
	Teams     []Team
	Omissions []report.Omission
	// Unreported holds those on the roster who are in no team's report, for people.csv.
	Unreported []Unreported
}

// Team is one team's report.
type Team struct {
	*contrib.Team
	// Appendix holds lines of plain text to show after it, or is empty.
	Appendix string
}

// Unreported is somebody for whom there are no figures, and why.
type Unreported struct {
	Team, Name, ID string
	Flag           contrib.Flag
}
