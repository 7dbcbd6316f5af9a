package format

import (
	"fmt"
	"io"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/text"
)

var githubLevels = map[level]string{levelError: "error", levelWarning: "warning", levelNote: "notice"}

// These are the escapes of a workflow command: of all its text, and of its properties too.
var (
	commandEscapes  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscapes = strings.NewReplacer(":", "%3A", ",", "%2C")
)

func writeGitHub(w io.Writer, rep *check.Report, _ bool) error {
	_, err := io.WriteString(w, Annotations(rep))
	return err
}

// Annotations is the report as GitHub Actions workflow commands.
func Annotations(rep *check.Report) string {
	var out strings.Builder
	for _, f := range diagnostics(rep) {
		// Such a line belongs to some other asset at the head.
		if f.Removed || f.InTarget {
			f.Line = 0
		}
		out.WriteString(annotation(levelOf(f), f.Path, f.Line, string(f.Severity)+" "+f.Rule, fullMessage(f)))
	}
	for _, skipped := range skippedRules(rep) {
		if !skipped.Failure {
			out.WriteString(annotation(levelNote, "", 0, "Not evaluated", skipped.label(plain)+": "+skipped.Reason))
		}
	}
	for _, note := range rep.Waivers {
		out.WriteString(annotation(levelNote, note.Path, note.Line, "Waiver", note.Message))
	}
	if notice := ruleEditsNotice(rep, plain); notice != "" {
		out.WriteString(annotation(levelNote, "", 0, "Rules edited", notice))
	}
	if omissions := otherOmissions(rep); len(omissions) > 0 {
		out.WriteString(annotation(levelNote, "", 0, "Left out", strings.Join(omissions, "; ")))
	}
	if notice := CoverageNotice(rep); notice != "" {
		out.WriteString(annotation(levelNote, "", 0, "Not read", notice))
	}
	return out.String()
}

// annotation is one workflow command. file may be "", and line 0.
func annotation(l level, file string, line int, title, message string) string {
	var properties []string
	if file != "" {
		properties = append(properties, "file="+escapeProperty(file))
	}
	if line > 0 {
		properties = append(properties, fmt.Sprintf("line=%d", line))
	}
	properties = append(properties, "title="+escapeProperty(title))
	message = commandEscapes.Replace(text.Shorten(text.OneLine(message), 4000))
	return "::" + text.ForLog(githubLevels[l]+" "+strings.Join(properties, ",")+"::"+message) + "\n"
}

func escapeProperty(s string) string {
	return propertyEscapes.Replace(commandEscapes.Replace(text.Printable(s)))
}
