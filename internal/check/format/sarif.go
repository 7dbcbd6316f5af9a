package format

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

const sarifSchemaURL = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

var sarifLevels = map[level]string{levelError: "error", levelWarning: "warning", levelNote: "note"}

// writeSARIF leaves out every field that is not set. The library's constructors
// and its own writer would add dozens of defaults to each result.
func writeSARIF(w io.Writer, rep *check.Report, _ bool) error {
	driver := &sarif.ToolComponent{Name: new("recount"), Rules: []*sarif.ReportingDescriptor{}}
	for _, info := range rep.Rules {
		driver.Rules = append(driver.Rules, sarifRule(info))
	}
	run := &sarif.Run{
		Tool:        &sarif.Tool{Driver: driver},
		Invocations: []*sarif.Invocation{sarifInvocation(rep)},
		Results:     []*sarif.Result{},
	}
	for _, f := range rep.Findings {
		// GitHub ignores a result's suppressions, and would open an alert for it.
		if f.Status != check.StatusWaived {
			run.Results = append(run.Results, sarifResult(f))
		}
	}
	log := sarif.Report{Schema: sarifSchemaURL, Version: "2.1.0", Runs: []*sarif.Run{run}}
	data, err := json.Marshal(log, json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return report.JSON(w, jsontext.Value(data))
}

func sarifRule(info check.RuleInfo) *sarif.ReportingDescriptor {
	firstSentence, _, _ := strings.Cut(info.Description, ". ")
	defaultLevel := levelError
	if info.Severity == rule.Minor {
		defaultLevel = levelNote
	}
	return &sarif.ReportingDescriptor{
		ID:                   new(info.ID),
		ShortDescription:     &sarif.MultiformatMessageString{Text: new(text.Shorten(firstSentence, 200))},
		FullDescription:      &sarif.MultiformatMessageString{Text: new(text.Shorten(info.Description, 1000))},
		Help:                 &sarif.MultiformatMessageString{Text: new(info.Description)},
		DefaultConfiguration: &sarif.ReportingConfiguration{Level: sarifLevels[defaultLevel]},
	}
}

func sarifResult(f check.Finding) *sarif.Result {
	uri := url.URL{Path: f.Path}
	place := &sarif.PhysicalLocation{
		ArtifactLocation: &sarif.ArtifactLocation{URI: new(uri.String())},
		Region:           &sarif.Region{StartLine: new(f.Line)},
	}
	result := &sarif.Result{
		RuleID:              new(f.Rule),
		Level:               sarifLevels[levelOf(f)],
		Message:             sarifMessage(fullMessage(f)),
		Locations:           []*sarif.Location{{PhysicalLocation: place}},
		PartialFingerprints: map[string]string{"primaryLocationLineHash": f.Fingerprint},
		BaselineState:       new("new"),
	}
	if f.Status != check.StatusNew {
		result.BaselineState = new("unchanged")
	}
	return result
}

// sarifInvocation holds all that the report says besides its findings.
func sarifInvocation(rep *check.Report) *sarif.Invocation {
	notifications := []*sarif.Notification{}
	notify := func(l level, message string) {
		notifications = append(notifications, &sarif.Notification{Level: sarifLevels[l], Message: sarifMessage(message)})
	}
	for _, skipped := range skippedRules(rep) {
		l := levelWarning
		if skipped.Failure {
			l = levelError
		}
		notify(l, "not evaluated: "+skipped.label(plain)+": "+skipped.Reason)
	}
	for _, omission := range otherOmissions(rep) {
		notify(levelNote, omission)
	}
	for _, f := range groupFindings(rep.Findings).waived {
		notify(levelNote, fmt.Sprintf("waived: %s: %s [%s]: %s", location(f.Path, f.Line), fullMessage(f), f.Rule, f.Waiver))
	}
	if notice := CoverageNotice(rep); notice != "" {
		notify(levelNote, notice)
	}
	for _, note := range rep.Waivers {
		notify(levelNote, note.Message)
	}
	if notice := ruleEditsNotice(rep, plain); notice != "" {
		notify(levelNote, notice)
	}
	return &sarif.Invocation{ExecutionSuccessful: new(rep.Complete), ToolExecutionNotifications: notifications}
}

// sarifMessage keeps square brackets from making a link.
func sarifMessage(s string) *sarif.Message {
	return &sarif.Message{Text: new(strings.ReplaceAll(s, "](", `\](`))}
}
