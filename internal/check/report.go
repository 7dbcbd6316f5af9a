package check

import (
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
)

// Gate is the verdict on a change.
type Gate string

// The verdicts. A change with a blocking finding fails, complete or not.
const (
	Pass       Gate = "pass"
	Fail       Gate = "fail"
	Incomplete Gate = "incomplete"
)

// Never is the threshold at which no finding blocks.
const Never = "never"

// Report is the result of a check. Its JSON holds all that the formats need.
type Report struct {
	report.Header
	Base string `json:"base"`
	Head string `json:"head"`
	// Merge is nil unless the target has moved on since Base.
	Merge *Merge `json:"merge"`
	// Range describes the change to people.
	Range string `json:"range"`
	// All is true for an audit of the whole catalog.
	All bool `json:"all"`
	// Empty is true when the range changes no file, so nothing was checked.
	Empty  bool   `json:"empty"`
	Gate   Gate   `json:"gate"`
	FailOn string `json:"fail_on"`
	// RulesFrom is a commit's id, or "worktree".
	RulesFrom string `json:"rules_from"`
	// RuleEdits lists the files of .recount/ that the change edits.
	RuleEdits []string `json:"rule_edits"`
	// Findings has the most important first.
	Findings     []Finding      `json:"findings"`
	NotEvaluated []NotEvaluated `json:"not_evaluated"`
	// Waivers lists those that need attention.
	Waivers []WaiverNote `json:"waivers"`
	// WaiverLabel approves the change's own waivers; "" is none. Approval is nil unless a
	// finding depends on that.
	WaiverLabel string    `json:"waiver_label"`
	Approval    *Approval `json:"approval"`
	// Coverage is nil for an audit.
	Coverage *Coverage `json:"coverage"`
	// Rules describes those that have a finding or were not evaluated.
	Rules []RuleInfo `json:"rules"`
	Stats Stats      `json:"stats"`
	Model *llm.Usage `json:"model"`
}

// NotEvaluated is a rule that has no verdict on one asset or, if Asset is "",
// on several.
type NotEvaluated struct {
	Rule      string `json:"rule"`
	AssetType string `json:"asset_type"`
	Asset     string `json:"asset"`
	// Reason has a script's traceback on the lines after its first.
	Reason string `json:"reason"`
	// Failure is true if it makes the gate incomplete.
	Failure bool `json:"failure"`
}

// WaiverState is why a waiver needs attention.
type WaiverState string

// The states of a waiver.
const (
	// WaiverNew arrives with the change.
	WaiverNew     WaiverState = "new"
	WaiverExpired WaiverState = "expired"
	WaiverUnused  WaiverState = "unused"
	// WaiverUsedUp was written for another finding of its rule and asset.
	WaiverUsedUp WaiverState = "spent"
)

// WaiverNote is a waiver that needs attention.
type WaiverNote struct {
	State     WaiverState `json:"state"`
	Rule      string      `json:"rule"`
	AssetType string      `json:"asset_type"`
	Asset     string      `json:"asset"`
	Reason    string      `json:"reason"`
	Expires   string      `json:"expires"`
	Path      string      `json:"path"`
	Line      int         `json:"line"`
	Message   string      `json:"message"`
}

// RuleInfo describes a rule.
type RuleInfo struct {
	ID          string        `json:"id"`
	Handler     rule.Handler  `json:"handler"`
	Severity    rule.Severity `json:"severity"`
	Description string        `json:"description"`
	// Line is in rules.yaml, and 0 for a built-in finding.
	Line int `json:"line"`
}

// Stats says how much was examined.
type Stats struct {
	Rules int `json:"rules"`
	// Assets counts the changed assets of the types that have rules.
	Assets int `json:"assets"`
	// Watched counts the unchanged assets that were checked because a rule watches what changed.
	Watched int `json:"watched"`
	// Dropped counts a model's findings that the assets did not support.
	Dropped int `json:"dropped"`
}

// Count returns how many findings have this status.
func (r *Report) Count(status Status) int {
	count := 0
	for _, f := range r.Findings {
		if f.Status == status {
			count++
		}
	}
	return count
}

// Blocking counts the findings that fail the gate.
func (r *Report) Blocking() int {
	count := 0
	for _, f := range r.Findings {
		if f.Blocking {
			count++
		}
	}
	return count
}

// RuleSubject is the subject of an omission that is about a rule.
func RuleSubject(id string) string {
	return "rule " + id
}
