package project

import (
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// LogOmissions adds to a text report the first few things that it left out.
func LogOmissions(out *document.Log, omissions []report.Omission) {
	const limit = 10
	for _, omission := range omissions[:min(len(omissions), limit)] {
		out.Linef("Left out: %s: %s", omission.Subject, omission.Reason)
	}
	if len(omissions) > limit {
		out.Linef("Left out: %d more, which --format json lists", len(omissions)-limit)
	}
}

// LogUsage adds to a text report what the model was used for, if anything.
func LogUsage(out *document.Log, usage *llm.Usage) {
	if usage == nil || usage.Calls+usage.CachedCalls == 0 {
		return
	}
	out.Linef("Model %s: %s, %d cached, %s tokens in and %s out.",
		usage.Name, text.Count(usage.Calls, "call"), usage.CachedCalls,
		text.Number(usage.InputTokens), text.Number(usage.OutputTokens))
}
