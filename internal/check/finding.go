package check

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/mask"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
)

// Status says whether the change introduced a finding.
type Status string

// The statuses. Only a new finding can block.
const (
	StatusNew      Status = "new"
	StatusExisting Status = "existing"
	StatusWaived   Status = "waived"
)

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
	// InTarget is true when only the target branch has the line, so Path and Line are there.
	InTarget bool `json:"in_target,omitempty"`
	// Waiver is the reason of a waiver that names the finding. It did not clear
	// the finding unless the status says so.
	Waiver string `json:"waiver,omitempty"`
	// Quote is the asset's text that a model pointed to.
	Quote string `json:"quote,omitempty"`

	// identity tells the finding from others of its rule on its asset.
	identity string
	// change is nil for a built-in finding.
	change   *change.Change
	unfilled []string
}

// Change is what the finding is about, or nil for a built-in finding and for
// one that was read from JSON.
func (f Finding) Change() *change.Change { return f.change }

// ShortID is the start of the fingerprint, by which people name the finding.
func (f Finding) ShortID() string { return f.Fingerprint[:min(len(f.Fingerprint), 8)] }

// Repeats reports whether two findings of one rule on one asset say the same.
func (f Finding) Repeats(other Finding) bool { return f.identity == other.identity }

// newFinding makes a rule's finding from the values that it gave for its tokens.
func newFinding(r *rule.Rule, c *change.Change, values map[string]string) Finding {
	message := r.Message(c, values)
	field := cmp.Or(values["field"], r.Field)
	file, line := locate(r, c, field, values["line"])
	if path, at, found := c.Locate(values["at"]); found {
		file, line = path, at
	}
	return Finding{
		Rule:      r.ID,
		Handler:   r.Handler,
		Severity:  r.Severity,
		Status:    StatusNew,
		AssetType: c.Type,
		Asset:     c.Name,
		Scope:     c.Scope,
		Field:     field,
		Message:   message.Text,
		Path:      file,
		Line:      max(1, line),
		Removed:   c.New == nil,
		identity:  withoutIndexes(field) + "\x00" + message.Identity,
		change:    c,
		unfilled:  message.Unfilled,
	}
}

// locate says where a finding is. givenLine is a script's own choice, or "".
func locate(r *rule.Rule, c *change.Change, field, givenLine string) (file string, line int) {
	switch {
	case c.IsChangeset():
		// It is in no file, and every format needs one.
		return config.Dir + "/" + config.RulesFile, r.Line
	case c.IsBuiltIn():
		line, _ = strconv.Atoi(givenLine)
	default:
		line = cmp.Or(c.New, c.Old).Definition.LineOf(field)
	}
	return c.Path, cmp.Or(line, c.Line)
}

// maskedFinding is newFinding for a report, which must show no secret.
func maskedFinding(r *rule.Rule, c *change.Change, values map[string]string, masker *mask.Masker) Finding {
	f := newFinding(r, c, values)
	f.Message = r.MaskedMessage(c, values, masker.Token).Text
	if f.Field != r.Field {
		f.Field = masker.Text(f.Field)
	}
	return f
}

// isAboutNewName reports whether the change chose the very name that is at fault,
// however bad the old one was.
func (f *Finding) isAboutNewName() bool {
	return f.Field == "name" && f.change.Kind == change.Renamed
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

// problemFinding makes a built-in finding, which needs no rule.
func problemFinding(p change.Problem) Finding {
	f := Finding{
		Rule:      string(p.Kind),
		Handler:   rule.Deterministic,
		Severity:  rule.Critical,
		Status:    StatusNew,
		AssetType: p.Type,
		Asset:     p.Name,
		Scope:     p.Scope,
		Field:     p.Field,
		Message:   p.Message,
		Path:      p.Path,
		Line:      max(1, p.Line),
		identity:  p.Field,
	}
	if p.Existing {
		f.Status = StatusExisting
	}
	return f
}

func builtInDescription(id string) string {
	switch change.ProblemKind(id) {
	case change.ParseError:
		return "Every file that holds assets or a reference list must parse."
	case change.DuplicateKey:
		return "A map must not set the same key twice."
	case change.DuplicateName:
		return "Two assets of one type and scope must not share a name."
	case change.UnnamedAsset:
		return "Every asset must have the fields that its name is made of."
	case change.HiddenAssets:
		return "Assets must be where the config finds them."
	}
	return "The config, rules and waivers in .recount/ must load."
}

// importance orders findings: blocking, new, existing, waived, and each of those by severity.
func (f *Finding) importance() int {
	// A step is larger than any severity's rank.
	const step = 10
	statusOrder := slices.Index([]Status{StatusNew, StatusExisting, StatusWaived}, f.Status)
	importance := f.Severity.Rank() - step*statusOrder
	if f.Blocking {
		importance += step
	}
	return importance
}

func sortFindings(findings []Finding) {
	slices.SortFunc(findings, func(a, b Finding) int {
		order := cmp.Or(b.importance()-a.importance(), cmp.Compare(a.Path, b.Path), a.Line-b.Line)
		if order != 0 {
			return order
		}
		return cmp.Or(
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.AssetType, b.AssetType),
			cmp.Compare(a.Asset, b.Asset),
			cmp.Compare(a.Message, b.Message),
			cmp.Compare(a.Field, b.Field),
		)
	})
}

// setFingerprints must give the same result in every release, since posted
// comments are matched by it.
func setFingerprints(findings []Finding) {
	seen := make(map[string]int, len(findings))
	for i := range findings {
		f := &findings[i]
		key := strings.Join([]string{f.Rule, f.AssetType, f.Scope, f.Asset, f.identity}, "\x00")
		f.Fingerprint = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", key, seen[key])))
		seen[key]++
	}
}
