package check

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/check/governing"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// Verdict is the gate and its counts in one sentence.
func (r *Report) Verdict() string {
	if r.Empty && r.Gate == Pass {
		return "Nothing to check: the range is empty"
	}
	counts := []string{r.describeNewFindings()}
	for _, status := range []Status{StatusExisting, StatusWaived} {
		if n := r.Count(status); n > 0 {
			counts = append(counts, text.Number(n)+" "+string(status))
		}
	}
	var skipped []string
	for _, entry := range r.NotEvaluated {
		skipped = append(skipped, entry.Rule)
	}
	skipped = slices.Compact(skipped)
	if len(skipped) > 0 {
		counts = append(counts, text.Count(len(skipped), "rule")+" not evaluated")
	}
	outcome := "incomplete"
	switch r.Gate {
	case Pass:
		outcome = "passed"
	case Fail:
		outcome = "failed"
	}
	return fmt.Sprintf("Gate %s: %s", outcome, strings.Join(counts, ", "))
}

func (r *Report) describeNewFindings() string {
	blocking := r.Blocking()
	others := r.Count(StatusNew) - blocking
	switch {
	case blocking > 0 && others > 0:
		return text.Count(blocking, "blocking finding") + ", " + text.Number(others) + " not blocking"
	case blocking > 0:
		return text.Count(blocking, "blocking finding")
	case others > 0:
		return text.Count(others, "finding") + ", none blocking"
	case r.Empty:
		return "nothing to check in this range"
	case r.All:
		return "no findings"
	}
	return "no new findings"
}

// Scope says what was checked, by which rules.
func (r *Report) Scope() string {
	assets := text.Count(r.Stats.Assets, "changed asset") + " in " + r.Range
	if r.All {
		assets = "all " + text.Count(r.Stats.Assets, "asset") + " in " + describeHead(r.Head)
	}
	if r.Merge != nil && r.Merge.Checked {
		assets += " as merged into " + git.Short(r.Merge.Target)
	}
	if r.Stats.Watched > 0 {
		assets += fmt.Sprintf(", and %s unchanged,", text.Number(r.Stats.Watched))
	}
	rules := text.Count(r.Stats.Rules, "rule")
	return fmt.Sprintf("Checked %s against %s from %s", assets, rules, governing.DescribeOrigin(r.RulesFrom))
}

func describeHead(head string) string {
	if head == git.HeadIndex {
		return "the index"
	}
	return governing.DescribeOrigin(head)
}
