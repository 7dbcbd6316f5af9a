package format

import (
	"io"

	"example.com/recount/internal/check"
	"example.com/recount/internal/report"
)

// rdjson is reviewdog's diagnostic format.
type rdjson struct {
	Source struct {
		Name string `json:"name"`
	} `json:"source"`
	Diagnostics []rdDiagnostic `json:"diagnostics"`
}

type rdDiagnostic struct {
	Message  string `json:"message"`
	Severity string `json:"severity"`
	Code     struct {
		Value string `json:"value"`
	} `json:"code"`
	Location struct {
		Path  string `json:"path"`
		Range struct {
			Start struct {
				Line int `json:"line"`
			} `json:"start"`
		} `json:"range"`
	} `json:"location"`
}

var rdjsonSeverities = map[level]string{levelError: "ERROR", levelWarning: "WARNING", levelNote: "INFO"}

func writeRDJSON(w io.Writer, rep *check.Report, _ bool) error {
	var out rdjson
	out.Source.Name = "recount"
	for _, f := range diagnostics(rep) {
		diagnostic := rdDiagnostic{Message: fullMessage(f), Severity: rdjsonSeverities[levelOf(f)]}
		diagnostic.Code.Value = f.Rule
		diagnostic.Location.Path = f.Path
		diagnostic.Location.Range.Start.Line = f.Line
		out.Diagnostics = append(out.Diagnostics, diagnostic)
	}
	return report.JSON(w, out)
}
