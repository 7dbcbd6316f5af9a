package contrib

import (
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
)

// Roster is roster.Roster.
//
//go:fix inline
type Roster = roster.Roster

// ReadRoster is roster.Read.
//
//go:fix inline
func ReadRoster(name string, data []byte) (*roster.Roster, error) { return roster.Read(name, data) }

// Report is the part of course.Report that the benchmarks decode.
type Report struct {
	report.Header
	Model *llm.Usage `json:"model"`
	Teams []Team     `json:"teams"`
}
