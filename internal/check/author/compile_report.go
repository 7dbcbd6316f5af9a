package author

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// CompileReport is the result of compiling rules.
type CompileReport struct {
	report.Header
	Files []CompiledFile `json:"files"`
	Model *llm.Usage     `json:"model"`
}

// CompiledFile is a rule's script, or the instructions for an asset type.
type CompiledFile struct {
	Path  string   `json:"path"`
	Rules []string `json:"rules"`
	// State is the file's state before the command.
	State  rule.State `json:"state"`
	Result Result     `json:"result"`
	// Tries counts the model's answers; it is 0 for one from the cache.
	Tries int `json:"tries"`
	// ProposedExamples counts the model-labelled examples added to the rule.
	ProposedExamples int    `json:"proposed_examples"`
	Reason           string `json:"reason"`
	// Warnings are ways in which the rule may see less than its author thinks.
	Warnings []string `json:"warnings"`
}

// Count returns how many files have this result.
func (r *CompileReport) Count(result Result) int {
	count := 0
	for _, file := range r.Files {
		if file.Result == result {
			count++
		}
	}
	return count
}

// markUnwritten corrects the report for edits that are not made.
func (r *CompileReport) markUnwritten() {
	for i, file := range r.Files {
		if file.Result == Written || file.Result == Removed {
			r.Files[i].Result = Pending
			r.Files[i].ProposedExamples = 0
		}
	}
}

// Text is the report for people.
func (r *CompileReport) Text() string {
	var out document.Log
	for _, file := range r.Files {
		file.log(&out)
	}
	project.LogOmissions(&out, r.Omissions)
	out.Linef("%s", r.conclusion())
	project.LogUsage(&out, r.Model)
	return out.String()
}

func (file CompiledFile) log(out *document.Log) {
	switch file.Result {
	case Written:
		if file.Tries > 0 {
			out.Linef("wrote %s (passed in %s)", file.Path, countTries(file.Tries))
		} else {
			out.Linef("wrote %s", file.Path)
		}
		if file.ProposedExamples > 0 {
			out.Linef("  with %s in %s. Read them, and remove `labelled: model` to confirm each.",
				text.Count(file.ProposedExamples, "model-labelled example"), config.RulesFile)
		}
		for _, warning := range file.Warnings {
			out.Linef("  warning: %s", warning)
		}
	case Removed:
		out.Linef("removed %s: %s", file.Path, file.Reason)
	case Pending:
		out.Linef("%s", strings.TrimSuffix(fmt.Sprintf("%s is %s: %s", file.Path, file.State, file.Reason), ": "))
	case Failed:
		out.Linef("FAILED %s, which is left as it was:", file.Path)
		out.Block("  ", file.Reason)
	}
}

func (r *CompileReport) conclusion() string {
	wasRejected := func(file CompiledFile) bool { return file.Result == Failed && file.Tries > 0 }
	isHandWritten := func(file CompiledFile) bool { return file.State == rule.HandWritten }
	switch {
	case slices.ContainsFunc(r.Files, wasRejected):
		return text.Count(r.Count(Failed), "rule") + " did not compile. " +
			"Make the prose or the examples plainer, raise --tries, or write the script by hand."
	case r.Count(Failed) > 0:
		return text.Count(r.Count(Failed), "rule") + " cannot run."
	case r.Count(Pending) > 0:
		return text.Count(r.Count(Pending), "file") + " to compile; run `recount rules compile`."
	case r.Count(Kept) < len(r.Files):
		return fmt.Sprintf("%s written, %d up to date.", text.Count(r.Count(Written), "file"), r.Count(Kept))
	case slices.ContainsFunc(r.Files, isHandWritten):
		return "Everything is up to date. Hand-written files are never stale, and only --force replaces them."
	}
	return "Everything is up to date."
}
