// Package format writes a check's report for people and for other tools. A
// format is one file of this package, and one entry of the table below.
package format

import (
	"fmt"
	"io"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/report"
)

// Format is one way to write a report.
type Format struct {
	// Name is the value of --format.
	Name string
	// FindingsOnly is true for a format with no place for omissions, waivers or
	// edits to the rules. The caller must tell the user of those another way.
	FindingsOnly bool
	// LogCommands is true if the output is commands for a CI runner, which the
	// guard on CI logs must let through.
	LogCommands bool
	// Write writes the report. styled allows a terminal's colours.
	Write func(w io.Writer, rep *check.Report, styled bool) error
}

// formats has the default first.
var formats = []Format{
	{Name: "text", Write: writeText},
	{Name: "markdown", Write: writeMarkdown},
	{Name: "json", Write: writeJSON},
	{Name: "sarif", Write: writeSARIF},
	{Name: "rdjson", Write: writeRDJSON, FindingsOnly: true},
	{Name: "github", Write: writeGitHub, LogCommands: true},
	{Name: "gitlab", Write: writeGitLab, FindingsOnly: true},
}

// Names lists the formats, the default first.
func Names() []string {
	var names []string
	for _, format := range formats {
		names = append(names, format.Name)
	}
	return names
}

// Find returns the format with this name.
func Find(name string) (Format, error) {
	for _, format := range formats {
		if format.Name == name {
			return format, nil
		}
	}
	return Format{}, fmt.Errorf("unknown format %q; use one of %s", name, strings.Join(Names(), ", "))
}

func writeJSON(w io.Writer, rep *check.Report, _ bool) error {
	return report.JSON(w, rep)
}
