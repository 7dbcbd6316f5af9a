package format

import (
	"io"

	"example.com/recount/internal/check"
	"example.com/recount/internal/report"
)

// codeQualityIssue is an entry of GitLab's Code Quality report.
type codeQualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// gitlabSeverities is indexed by a severity's rank.
var gitlabSeverities = []string{"info", "minor", "major", "critical"}

func writeGitLab(w io.Writer, rep *check.Report, _ bool) error {
	var issues []codeQualityIssue
	for _, f := range diagnostics(rep) {
		issue := codeQualityIssue{
			Description: fullMessage(f),
			CheckName:   f.Rule,
			Fingerprint: f.Fingerprint,
			Severity:    gitlabSeverities[f.Severity.Rank()],
		}
		issue.Location.Path = f.Path
		issue.Location.Lines.Begin = f.Line
		issues = append(issues, issue)
	}
	return report.JSON(w, issues)
}
