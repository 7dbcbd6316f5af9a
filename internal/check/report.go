package check

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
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

// Status is how a finding stands to the change.
type Status string

// The statuses. Only a new finding can block.
const (
	StatusNew      Status = "new"
	StatusExisting Status = "existing"
	StatusWaived   Status = "waived"
)

// Report is the result of a check. Its JSON holds all that the renderers need.
type Report struct {
	report.Header
	Base string `json:"base"`
	Head string `json:"head"`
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
	// Rules describes those that have a finding or were not evaluated.
	Rules []RuleInfo `json:"rules"`
	Stats Stats      `json:"stats"`
	Model *llm.Usage `json:"model"`
}

// Finding is one breach of one rule, whatever found it.
type Finding struct {
	Rule      string        `json:"rule"`
	Handler   rule.Handler  `json:"handler"`
	Severity  rule.Severity `json:"severity"`
	AssetType string        `json:"asset_type"`
	Asset     string        `json:"asset"`
	Scope     string        `json:"scope,omitempty"`
	Field     string        `json:"field"`
	Message   string        `json:"message"`
	Path      string        `json:"path"`
	Line      int           `json:"line"`
	// Fingerprint is unique in a report, and holds no line or path.
	Fingerprint string `json:"fingerprint"`
	Status      Status `json:"status"`
	// Blocking is true for a finding that fails the gate.
	Blocking bool `json:"blocking"`
	// Removed is true when the asset is gone, and Path and Line are at the base.
	Removed bool `json:"removed,omitempty"`
	// Waiver is the reason of a waiver that names the finding. It did not clear
	// the finding unless the status says so.
	Waiver string `json:"waiver,omitempty"`
	// Quote is the asset's text that a model pointed to.
	Quote string `json:"quote,omitempty"`

	// essence tells the finding from others of its rule on its asset.
	essence string
	// change is nil for a built-in finding.
	change   *bundle.Change
	unfilled []string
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
	// WaiverSpent was written for another finding of its rule and asset.
	WaiverSpent WaiverState = "spent"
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
	// Watched counts the unchanged assets that a rule's watch reopened.
	Watched int `json:"watched"`
	// Dropped counts a model's findings that did not stand up to the facts.
	Dropped int `json:"dropped"`
}

// Count returns how many findings have this status.
func (r *Report) Count(status Status) int {
	return len(r.withStatus(status))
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

func (r *Report) withStatus(status Status) []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Status != status })
}

// newFinding makes a rule's finding from the values that it gave for its tokens.
func newFinding(r *rule.Rule, change *bundle.Change, values map[string]string) Finding {
	message, field := r.Message(change, values), cmp.Or(values["field"], r.Field)
	at := cmp.Or(change.New, change.Old)
	return Finding{
		Rule: r.ID, Handler: r.Handler, Severity: r.Severity, Status: StatusNew,
		AssetType: change.Type, Asset: change.Name, Scope: change.Scope, Field: field, Message: message.Text,
		Path: change.Path, Line: max(1, cmp.Or(at.Definition.LineOf(field), change.Line)), Removed: change.New == nil,
		essence: withoutIndexes(field) + "\x00" + message.Essence, change: change, unfilled: message.Unfilled,
	}
}

// maskedFinding is newFinding for a report, which must show no secret.
func maskedFinding(r *rule.Rule, mask *masker, values map[string]string) Finding {
	f := newFinding(r, mask.change, values)
	f.Message = r.MaskedMessage(mask.change, values, mask.token).Text
	if f.Field != r.Field {
		f.Field = mask.text(f.Field)
	}
	return f
}

// isAboutNewName reports whether the change chose the very name that is at fault,
// however bad the old one was.
func (f *Finding) isAboutNewName() bool {
	return f.Field == "name" && f.change.Kind == bundle.Renamed
}

// withoutIndexes lets a finding stay the same when an item is put before its own.
func withoutIndexes(field string) string {
	var out strings.Builder
	for field != "" {
		before, rest, _ := strings.Cut(field, "[")
		out.WriteString(before)
		_, field, _ = strings.Cut(rest, "]")
	}
	return out.String()
}

func problemFinding(p bundle.Problem) Finding {
	f := Finding{
		Rule: string(p.Kind), Handler: rule.Deterministic, Severity: rule.Critical, Status: StatusNew,
		AssetType: p.Type, Asset: p.Name, Scope: p.Scope, Field: p.Field, Message: p.Message, Path: p.Path, Line: max(1, p.Line),
		essence: p.Field,
	}
	if p.Existing {
		f.Status = StatusExisting
	}
	return f
}

func builtInDescription(id string) string {
	switch bundle.ProblemKind(id) {
	case bundle.ParseError:
		return "Every file that holds assets or a reference list must parse."
	case bundle.DuplicateKey:
		return "A map must not set the same key twice."
	case bundle.DuplicateName:
		return "Two assets of one type and scope must not share a name."
	case bundle.UnnamedAsset:
		return "Every asset must have the fields that its name is made of."
	case bundle.HiddenAssets:
		return "Assets must be where the config finds them."
	}
	return "The config, rules and waivers in .recount/ must load."
}

func sortFindings(findings []Finding) {
	weight := func(f *Finding) int {
		weight := f.Severity.Rank() - 10*slices.Index([]Status{StatusNew, StatusExisting, StatusWaived}, f.Status)
		if f.Blocking {
			weight += 10
		}
		return weight
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		if order := cmp.Or(weight(&b)-weight(&a), cmp.Compare(a.Path, b.Path), a.Line-b.Line); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.AssetType, b.AssetType), cmp.Compare(a.Asset, b.Asset), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Field, b.Field))
	})
}

// setFingerprints must give the same result in every release, since posted
// comments are matched by it.
func setFingerprints(findings []Finding) {
	seen := make(map[string]int, len(findings))
	for i := range findings {
		f := &findings[i]
		key := strings.Join([]string{f.Rule, f.AssetType, f.Scope, f.Asset, f.essence}, "\x00")
		f.Fingerprint = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", key, seen[key])))
		seen[key]++
	}
}

// RuleSubject is the subject of an omission that is about a rule.
func RuleSubject(id string) string {
	return "rule " + id
}
