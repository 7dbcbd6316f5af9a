package judge

import (
	"example.com/recount/internal/change"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// Result is what came of a Run. Each rule on each asset is in exactly one of
// Decided, Undecided and Failures.
type Result struct {
	Findings  []Finding
	Decided   []Subject
	Undecided []Undecided
	Failures  []Failure
	// Dropped counts the model's claims that the assets did not support.
	Dropped   int
	Omissions []report.Omission
}

// Subject is one rule on one asset.
type Subject struct {
	Rule   *rule.Rule
	Change *change.Change
}

// Finding is a claim of the model that the asset supports.
type Finding struct {
	Subject
	// Quote is the asset's text that the model pointed to.
	Quote string
	// Values fill the tokens of the rule's message.
	Values map[string]string
	// asset is what the model was shown.
	asset string
}

// Undecided is a subject whose only claim was dropped. The model saw something
// and could not show it, so the asset cannot be called clean.
type Undecided struct {
	Subject
	Reason string
}

// Failure is assets that got no verdict, all for one reason.
type Failure struct {
	Err           error
	ChangesByRule map[*rule.Rule][]*change.Change
}

func (j *Judge) collect(groups []*Group) *Result {
	result := &Result{}
	for _, group := range groups {
		j.collectGroup(group, result)
	}
	if result.Dropped > 0 {
		j.omit(text.Count(result.Dropped, "finding")+" of the model",
			"dropped for naming a rule, asset or list entry that was not in the request, "+
				"or quoting text that is not in the asset")
	}
	return result
}

func (j *Judge) collectGroup(group *Group, result *Result) {
	failedByReason := map[string][]*review{}
	// The verdicts of one batch share these claims, which must count once.
	unmatched := map[string]bool{}
	for _, rev := range group.reviews {
		if rev.verdict == nil {
			reason := rev.failure.Error()
			failedByReason[reason] = append(failedByReason[reason], rev)
			continue
		}
		result.Dropped += len(rev.verdict.Dropped)
		for id := range rev.verdict.Unmatched {
			unmatched[id] = true
		}
		for _, r := range rev.rules {
			j.collectDecision(group, rev, r, result)
		}
		for _, accepted := range rev.verdict.Claims {
			result.Findings = append(result.Findings, newFinding(rev, accepted))
		}
	}
	result.Dropped += len(unmatched)
	for _, failed := range failedByReason {
		result.Failures = append(result.Failures, Failure{Err: failed[0].failure, ChangesByRule: changesByRule(failed)})
	}
}

func (j *Judge) collectDecision(group *Group, rev *review, r *rule.Rule, result *Result) {
	subject := Subject{Rule: r, Change: rev.change}
	dropped := j.droppedClaim(rev, r)
	if dropped == nil {
		result.Decided = append(result.Decided, subject)
		return
	}
	why := "names an asset that was not in the request"
	if dropped.Asset != "" {
		why = group.dropReason(rev, *dropped)
	}
	reason := "the model's finding was dropped, since it " + why + "; --no-cache asks again"
	result.Undecided = append(result.Undecided, Undecided{Subject: subject, Reason: reason})
}

// newFinding keeps only the values that the model was asked for.
func newFinding(rev *review, accepted claim) Finding {
	r := rev.findRule(accepted.Rule)
	values := map[string]string{quoteToken: accepted.Quote}
	for _, token := range ruleTokensToAsk(r, rev.change) {
		if accepted.Values[token] != "" && token != "field" {
			values[token] = accepted.Values[token]
		}
	}
	subject := Subject{Rule: r, Change: rev.change}
	return Finding{Subject: subject, Quote: accepted.Quote, Values: values, asset: rev.prompt}
}
