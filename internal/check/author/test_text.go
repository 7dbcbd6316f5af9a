package author

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/config"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// Text is the report for people.
func (r *TestReport) Text() string {
	var out document.Log
	for _, test := range r.Rules {
		test.log(&out)
	}
	totals := []string{fmt.Sprintf("%d passed", r.Count(TestPassed))}
	for _, status := range []TestStatus{TestFailed, TestSkipped, TestUntested} {
		if count := r.Count(status); count > 0 {
			totals = append(totals, fmt.Sprintf("%d %s", count, status))
		}
	}
	out.Sectionf("%s: %s.", text.Count(len(r.Rules), "rule"), strings.Join(totals, ", "))
	project.LogUsage(&out, r.Model)
	return out.String()
}

func (t RuleTest) log(out *document.Log) {
	switch t.Status {
	case TestUntested:
		out.Linef("warning  %s: %s", t.Rule, t.Reason)
	case TestSkipped:
		out.Linef("skipped  %s: %s", t.Rule, t.Reason)
	case TestFailed:
		out.Linef("FAIL     %s: %s", t.Rule, cmp.Or(t.Reason, t.summary()))
	default:
		out.Linef("ok       %s: %s", t.Rule, t.summary())
	}
	for _, warning := range t.Warnings {
		out.Linef("  warning: %s", warning)
	}
	for _, example := range t.Examples {
		place := fmt.Sprintf("%s/%s:%d", config.Dir, config.RulesFile, example.Line)
		if t.Pack != "" {
			place = "the pack " + t.Pack
		}
		if !example.Passed && t.Runs > 1 {
			place += fmt.Sprintf(" (findings by run: %s)", strings.Trim(fmt.Sprint(example.Found), "[]"))
		}
		if !example.Passed {
			out.Block("  ", fmt.Sprintf("%s: %s: %s", place, text.OneLine(example.Name), example.Problem))
		} else if len(example.Unfilled) > 0 && t.Pack == "" {
			out.Linef("  %s: %s: warning: %s", place, example.Name, unfilledWarning(example.Unfilled))
		}
	}
}

func (t RuleTest) summary() string {
	summary := text.Count(len(t.Examples), "example")
	unconfirmed := 0
	for _, example := range t.Examples {
		if example.ModelLabelled {
			unconfirmed++
		}
	}
	if t.Pack != "" {
		summary += " of its pack"
	}
	if len(t.UntestedParams) > 0 {
		summary += ", which do not test your " + text.List(t.UntestedParams)
	}
	if unconfirmed > 0 {
		summary += fmt.Sprintf(", %d model-labelled and not yet confirmed", unconfirmed)
	}
	if t.Runs > 1 {
		summary += fmt.Sprintf(", %d runs: accuracy %.0f%%, verdict flips %.0f%%",
			t.Runs, 100*t.Accuracy, 100*t.FlipRate)
	}
	return summary
}
