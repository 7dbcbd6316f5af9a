package summary

import (
	"io"

	"example.com/recount/internal/report"
)

var jsonFormat = Format{
	Name:  "json",
	Write: func(w io.Writer, r *Report, _ Destination) error { return report.JSON(w, r) },
}
