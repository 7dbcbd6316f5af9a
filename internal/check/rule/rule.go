// Package rule is the catalog of rules: what each says, the script or the
// instructions that it is compiled to, and the packs that ship with recount.
package rule

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check/script"
	"example.com/recount/internal/config"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Handler is what evaluates a rule.
type Handler string

// The handlers. A rule with the AI handler is a judgement rule.
const (
	Deterministic Handler = "deterministic"
	AI            Handler = "ai"
)

// Severity is how much a finding matters.
type Severity string

// The severities, the highest first.
const (
	Critical  Severity = "CRITICAL"
	Important Severity = "IMPORTANT"
	Minor     Severity = "MINOR"
)

// Severities lists the severities' names, the highest first.
func Severities() []string {
	return []string{string(Critical), string(Important), string(Minor)}
}

// Rank is 3 for Critical, down to 1 for Minor, and 0 for anything else.
func (s Severity) Rank() int {
	return slices.Index([]Severity{Minor, Important, Critical}, s) + 1
}

// Category is what a rule's findings are. It tells init whether to let the rule
// block, and has no effect on a check.
type Category string

// The categories.
const (
	// Break findings harm users, or are errors in any repository. They block.
	Break Category = "break"
	// Convention findings block only where history shows that the team avoids or fixes them.
	Convention Category = "convention"
	// Advice findings are matters of style, size or likelihood. They only report.
	Advice Category = "advice"
)

// Rule is one entry of the catalog.
type Rule struct {
	ID string
	// Use is the pack rule that this one is based on, as "pack/id", or "".
	Use        string
	Handler    Handler
	AssetTypes []string
	Severity   Severity
	Category   Category
	Field      string
	// Implementation is the prose of a deterministic rule, and Trigger that of
	// a judgement rule.
	Implementation string
	Trigger        string
	// Finding is the message's template, on one line.
	Finding string
	On      []change.Kind
	// Paths are globs. If there are any, the rule is only about assets in those files.
	Paths []string
	// Code is true for a judgement rule that is shown the asset's diff.
	Code bool
	// Watch names the lists and types whose change makes the rule check
	// unchanged assets too.
	Watch []string
	// Params is a map, or absent.
	Params asset.Value
	// Reference names the lists that a judgement rule may read.
	Reference []string
	// Gate is false for a rule that only reports.
	Gate     bool
	Examples []Example
	// Line is where the rule starts in rules.yaml.
	Line int
	// Script is a deterministic rule's source, or "" if it is missing.
	Script string
	// Reworded is true when Script is the pack's, but the prose is the entry's own.
	Reworded bool

	// packScript is the script of the pack rule in Use.
	packScript string
}

// Prose is the rule in its owner's words.
func (r *Rule) Prose() string {
	if r.Handler == AI {
		return strings.TrimSpace(r.Trigger)
	}
	return strings.TrimSpace(r.Implementation)
}

// Applies reports whether the rule is about this change.
func (r *Rule) Applies(c *change.Change) bool {
	return slices.Contains(r.AssetTypes, c.Type) && slices.ContainsFunc(r.On, c.Is) && r.CoversChange(c)
}

// Covers reports whether a file is within the rule's paths.
func (r *Rule) Covers(file string) bool {
	matches := func(glob string) bool { return file != "" && config.MatchesPath(glob, file) }
	return len(r.Paths) == 0 || slices.ContainsFunc(r.Paths, matches)
}

// CoversChange reports whether an asset is, or was, within the rule's paths. A
// changeset is if any of its files is.
func (r *Rule) CoversChange(c *change.Change) bool {
	if r.Covers(c.Path) || r.Covers(c.OldPath) {
		return true
	}
	return c.IsChangeset() && slices.ContainsFunc(c.After.Get("files").Strings(), r.Covers)
}

// UnknownFields words a warning for each field that the rule's own script reads, and that
// is not among those which its assets have.
func (r *Rule) UnknownFields(known []string) []string {
	if r.State() == Packed {
		return nil
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	var warnings []string
	for _, field := range script.FieldsRead(r.Script) {
		if !slices.Contains(known, field) {
			warnings = append(warnings, fmt.Sprintf("its script reads the field %q, which no %s has; the fields are %s",
				field, strings.Join(r.AssetTypes, " or "), text.ListSome(known, 12)))
		}
	}
	return warnings
}

// WithParams returns a copy of the rule in which the map's params are set.
func (r *Rule) WithParams(params asset.Value) *Rule {
	changed := *r
	for key, value := range params.Fields() {
		changed.Params = changed.Params.With(key, value)
	}
	return &changed
}
