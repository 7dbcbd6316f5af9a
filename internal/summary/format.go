package summary

import "io"

// Formats lists the values of --format, the default first.
var Formats = []Format{textFormat, markdownFormat, jsonFormat}

// Format is one way to write a report.
type Format struct {
	Name  string
	Write func(w io.Writer, r *Report, to Destination) error
	// LogsProgress is true if stdout also gets a log line before and after the report.
	LogsProgress bool
}

// Destination describes where a report goes.
type Destination struct {
	// TerminalWidth is 0 unless it is a terminal.
	TerminalWidth int
	Colour        bool
	// IsFile is true for a file that the user named, as opposed to stdout.
	IsFile bool
}

// FormatNames lists the names of the Formats.
func FormatNames() []string {
	var names []string
	for _, format := range Formats {
		names = append(names, format.Name)
	}
	return names
}

// FormatNamed returns the format of that name, or the default if there is none.
func FormatNamed(name string) Format {
	for _, format := range Formats {
		if format.Name == name {
			return format
		}
	}
	return Formats[0]
}
