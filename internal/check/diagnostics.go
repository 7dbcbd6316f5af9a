package check

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/text"
)

// level is how loudly another tool should show a finding.
type level int

const (
	levelError level = iota
	levelWarning
	levelNote
)

func levelOf(f Finding) level {
	switch {
	case f.Blocking:
		return levelError
	case f.Severity == rule.Minor:
		return levelNote
	}
	return levelWarning
}

// diagnostics returns what formats with only a list of findings should hold:
// the new ones, and each rule that failed, lest its silence pass for approval.
func diagnostics(rep *Report) []Finding {
	lines := map[string]int{}
	for _, info := range rep.Rules {
		lines[info.ID] = info.Line
	}
	findings, file := rep.withStatus(StatusNew), path.Join(config.Dir, config.RulesFile)
	for _, group := range rep.skipGroups() {
		if message := "not evaluated: " + group.label(plain) + ": " + text.OneLine(group.Reason); group.Failure {
			findings = append(findings, Finding{
				Rule: group.Rule, Severity: rule.Important, Asset: file, Path: file, Line: max(1, lines[group.Rule]), Message: message,
				Fingerprint: fmt.Sprintf("%.16x", sha256.Sum256([]byte(message))),
			})
		}
	}
	return findings
}

// Annotations is the report as GitHub Actions workflow commands.
func Annotations(rep *Report) string {
	escapeText := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "## [").Replace
	escapeProperty := func(s string) string {
		return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeText(text.Printable(s)))
	}
	var out strings.Builder
	write := func(l level, file string, line int, title, message string) {
		place := ""
		if file != "" {
			place = "file=" + escapeProperty(file) + ","
		}
		if line > 0 {
			place += fmt.Sprintf("line=%d,", line)
		}
		fmt.Fprintf(&out, "::%s %stitle=%s::%s\n", []string{"error", "warning", "notice"}[l], place, escapeProperty(title), escapeText(text.Shorten(text.OneLine(message), 4000)))
	}
	for _, f := range diagnostics(rep) {
		// A removed asset's line is now some other asset's.
		if f.Removed {
			f.Line = 0
		}
		write(levelOf(f), f.Path, f.Line, string(f.Severity)+" "+f.Rule, f.fullMessage())
	}
	for _, group := range rep.skipGroups() {
		if !group.Failure {
			write(levelNote, "", 0, "Not evaluated", group.label(plain)+": "+group.Reason)
		}
	}
	for _, note := range rep.Waivers {
		write(levelNote, note.Path, note.Line, "Waiver", note.Message)
	}
	if notice := rep.editsNotice(plain); notice != "" {
		write(levelNote, "", 0, "Rules edited", notice)
	}
	if omissions := rep.otherOmissions(); len(omissions) > 0 {
		var told []string
		for _, omission := range omissions {
			told = append(told, omission.Subject+": "+omission.Reason)
		}
		write(levelNote, "", 0, "Left out", strings.Join(told, "; "))
	}
	return out.String()
}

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

func toRDJSON(rep *Report) rdjson {
	var out rdjson
	out.Source.Name = "recount"
	for _, f := range diagnostics(rep) {
		d := rdDiagnostic{Message: f.fullMessage(), Severity: []string{"ERROR", "WARNING", "INFO"}[levelOf(f)]}
		d.Code.Value, d.Location.Path, d.Location.Range.Start.Line = f.Rule, f.Path, f.Line
		out.Diagnostics = append(out.Diagnostics, d)
	}
	return out
}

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

func toCodeQuality(rep *Report) []codeQualityIssue {
	var issues []codeQualityIssue
	for _, f := range diagnostics(rep) {
		issue := codeQualityIssue{
			Description: f.fullMessage(), CheckName: f.Rule, Fingerprint: f.Fingerprint,
			Severity: []string{"info", "minor", "major", "critical"}[f.Severity.Rank()],
		}
		issue.Location.Path, issue.Location.Lines.Begin = f.Path, f.Line
		issues = append(issues, issue)
	}
	return issues
}
