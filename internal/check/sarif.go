package check

import (
	"net/url"
	"strings"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/text"
)

// These types are the part of SARIF 2.1.0 that a report fills.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifRule struct {
		ID                   string    `json:"id"`
		ShortDescription     sarifText `json:"shortDescription"`
		FullDescription      sarifText `json:"fullDescription"`
		Help                 sarifText `json:"help"`
		DefaultConfiguration struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID              string             `json:"ruleId"`
		Level               string             `json:"level"`
		Message             sarifText          `json:"message"`
		Locations           []sarifLocation    `json:"locations"`
		PartialFingerprints map[string]string  `json:"partialFingerprints"`
		BaselineState       string             `json:"baselineState"`
		Suppressions        []sarifSuppression `json:"suppressions,omitempty"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Justification string `json:"justification"`
	}
)

// sarifMessage keeps square brackets from making a link.
func sarifMessage(s string) sarifText {
	return sarifText{strings.ReplaceAll(s, "](", `\](`)}
}

func toSARIF(rep *Report) sarifLog {
	levels := []string{"error", "warning", "note"}
	var run sarifRun
	run.Tool.Driver.Name = "recount"
	for _, info := range rep.Rules {
		sentence, _, _ := strings.Cut(info.Description, ". ")
		entry := sarifRule{ID: info.ID, ShortDescription: sarifText{text.Shorten(sentence, 200)}, FullDescription: sarifText{text.Shorten(info.Description, 1000)}, Help: sarifText{info.Description}}
		entry.DefaultConfiguration.Level = levels[levelOf(Finding{Severity: info.Severity, Blocking: info.Severity != rule.Minor})]
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, entry)
	}
	for _, f := range rep.Findings {
		var location sarifLocation
		location.Physical.Artifact.URI, location.Physical.Region.StartLine = (&url.URL{Path: f.Path}).String(), f.Line
		result := sarifResult{
			RuleID: f.Rule, Level: levels[levelOf(f)], Message: sarifMessage(f.fullMessage()), Locations: []sarifLocation{location},
			PartialFingerprints: map[string]string{"primaryLocationLineHash": f.Fingerprint}, BaselineState: "new",
		}
		if f.Status != StatusNew {
			result.BaselineState = "unchanged"
		}
		if f.Status == StatusWaived {
			result.Suppressions = []sarifSuppression{{"external", f.Waiver}}
		}
		run.Results = append(run.Results, result)
	}
	invocation := sarifInvocation{ExecutionSuccessful: rep.Complete}
	notify := func(level, message string) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{level, sarifMessage(message)})
	}
	for _, group := range rep.skipGroups() {
		level := "warning"
		if group.Failure {
			level = "error"
		}
		notify(level, "not evaluated: "+group.label(plain)+": "+group.Reason)
	}
	for _, omission := range rep.otherOmissions() {
		notify("note", omission.Subject+": "+omission.Reason)
	}
	for _, note := range rep.Waivers {
		notify("note", note.Message)
	}
	if notice := rep.editsNotice(plain); notice != "" {
		notify("note", notice)
	}
	run.Invocations = []sarifInvocation{invocation}
	return sarifLog{Schema: "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}
