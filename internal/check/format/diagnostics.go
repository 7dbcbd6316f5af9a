package format

import (
	"crypto/sha256"
	"fmt"
	"path"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/text"
)

// level is how prominently another tool should show a finding.
type level int

const (
	levelError level = iota
	levelWarning
	levelNote
)

func levelOf(f check.Finding) level {
	switch {
	case f.Blocking:
		return levelError
	case f.Severity == rule.Minor:
		return levelNote
	}
	return levelWarning
}

// diagnostics returns what a format with only a list of findings should hold:
// the new findings, and one for each rule that failed to run, so that a failure
// does not look like a pass.
func diagnostics(rep *check.Report) []check.Finding {
	var findings []check.Finding
	for _, f := range rep.Findings {
		if f.Status == check.StatusNew {
			findings = append(findings, f)
		}
	}
	ruleLines := map[string]int{}
	for _, info := range rep.Rules {
		ruleLines[info.ID] = info.Line
	}
	rulesFile := path.Join(config.Dir, config.RulesFile)
	for _, skipped := range skippedRules(rep) {
		if !skipped.Failure {
			continue
		}
		message := "not evaluated: " + skipped.label(plain) + ": " + text.OneLine(skipped.Reason)
		findings = append(findings, check.Finding{
			Rule:        skipped.Rule,
			Severity:    rule.Important,
			Asset:       rulesFile,
			Path:        rulesFile,
			Line:        max(1, ruleLines[skipped.Rule]),
			Message:     message,
			Fingerprint: fmt.Sprintf("%.16x", sha256.Sum256([]byte(message))),
		})
	}
	return findings
}
