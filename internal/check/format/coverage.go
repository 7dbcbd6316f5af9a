package format

import (
	"fmt"
	"slices"

	"example.com/recount/internal/check"
	"example.com/recount/internal/text"
)

// unreadWords says why no rule read a file, with what most needs a look first.
var unreadWords = []struct {
	reason check.UnreadReason
	words  string
}{
	{check.UnreadUnreadable, "could not be read"},
	{check.UnreadNotEvaluated, "rules not evaluated"},
	{check.UnreadNoRule, "an asset type with no rule"},
	{check.UnreadOutsidePaths, "outside the rules' paths"},
	{check.UnreadExcluded, "excluded in config.yaml"},
	{check.UnreadLink, "a link or a submodule"},
	{check.UnreadNoAssets, "no asset that a rule checks"},
}

// CoverageNotice names a few of the changed files that no rule read, for each reason. It
// is "" if there are none.
func CoverageNotice(rep *check.Report) string {
	return coverageNotice(rep, plain)
}

func coverageNotice(rep *check.Report, escape func(string) string) string {
	if rep.Coverage == nil || len(rep.Coverage.Unread) == 0 {
		return ""
	}
	notice := fmt.Sprintf("No rule read %s of %s",
		text.Number(len(rep.Coverage.Unread)), text.Count(rep.Coverage.Files, "changed file"))
	separator := ": "
	for _, group := range unreadWords {
		var paths []string
		for _, file := range rep.Coverage.Unread {
			if file.Reason == group.reason {
				paths = append(paths, escape(text.Shorten(file.Path, 200)))
			}
		}
		if len(paths) > 0 {
			notice += fmt.Sprintf("%s%s (%s)", separator, text.ListSome(paths, 3), group.words)
			separator = "; "
		}
	}
	return notice + "."
}

// waiveAdvice says how to accept a blocking finding. It is "" if each has a waiver already.
// code marks a command or a name.
func waiveAdvice(rep *check.Report, code func(string) string) string {
	i := slices.IndexFunc(rep.Findings, func(f check.Finding) bool { return f.Blocking && f.Waiver == "" })
	if i < 0 || rep.All {
		return ""
	}
	which := "it"
	if rep.Blocking() > 1 {
		which = "a finding"
	}
	command := code("recount waive " + rep.Findings[i].ShortID() + " --reason WHY")
	if rep.Blocking() > 1 {
		command += " (" + code("recount waive") + " lists the ids)"
	}
	if rep.WaiverLabel == "" {
		return fmt.Sprintf("To accept %s, run %s and merge the waiver first.", which, command)
	}
	return fmt.Sprintf("To accept %s, run %s, commit the waiver, and have a maintainer set the label %s.",
		which, command, code(rep.WaiverLabel))
}

// backticked marks a command in plain text.
func backticked(s string) string {
	return "`" + plain(s) + "`"
}
