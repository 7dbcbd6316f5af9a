package author

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/report"
	"example.com/recount/internal/report/document"
)

// ListReport is the rules of a catalog or a pack.
type ListReport struct {
	report.Header
	Rules []ListedRule `json:"rules"`
}

// ListedRule is a rule at a glance.
type ListedRule struct {
	ID         string        `json:"id"`
	Use        string        `json:"use"`
	Handler    rule.Handler  `json:"handler"`
	AssetTypes []string      `json:"asset_types"`
	Severity   rule.Severity `json:"severity"`
	Gate       bool          `json:"gate"`
	// State is that of the script, or the worst of the instruction files.
	State rule.State `json:"state"`
	// Examples counts the rule's own, of which ModelLabelled are not confirmed.
	Examples      int    `json:"examples"`
	ModelLabelled int    `json:"model_labelled"`
	Prose         string `json:"prose"`
}

func listEntry(catalog *rule.Catalog, r *rule.Rule) ListedRule {
	entry := ListedRule{
		ID:         r.ID,
		Use:        r.Use,
		Handler:    r.Handler,
		AssetTypes: r.AssetTypes,
		Severity:   r.Severity,
		Gate:       r.Gate,
		State:      r.State(),
		Examples:   len(r.Examples),
		Prose:      r.Prose(),
	}
	if r.Handler == rule.AI {
		worstFirst := []rule.State{rule.Missing, rule.Stale, rule.HandWritten, rule.Fresh}
		worst := len(worstFirst) - 1
		for _, assetType := range r.AssetTypes {
			worst = min(worst, slices.Index(worstFirst, catalog.InstructionState(assetType)))
		}
		entry.State = worstFirst[worst]
	}
	for _, example := range r.Examples {
		if example.ModelLabelled {
			entry.ModelLabelled++
		}
	}
	return entry
}

// packListEntry is listEntry for a rule under the name by which it can be used.
func packListEntry(pack string, catalog *rule.Catalog, r *rule.Rule) ListedRule {
	entry := listEntry(catalog, r)
	entry.ID = pack + "/" + r.ID
	entry.State = rule.Packed
	return entry
}

// List describes the project's rules.
func (p *Author) List() *ListReport {
	rep := &ListReport{Header: report.NewHeader("rules list")}
	for _, r := range p.Catalog.Rules {
		rep.Rules = append(rep.Rules, listEntry(p.Catalog, r))
	}
	return rep.sorted()
}

// ListPacks describes the rules that ship with recount.
func ListPacks() (*ListReport, error) {
	rep := &ListReport{Header: report.NewHeader("rules list")}
	for _, pack := range rule.Packs() {
		catalog, err := rule.LoadPack(pack)
		if err != nil {
			return nil, err
		}
		for _, r := range catalog.Rules {
			rep.Rules = append(rep.Rules, packListEntry(pack, catalog, r))
		}
	}
	return rep.sorted(), nil
}

func (r *ListReport) sorted() *ListReport {
	slices.SortFunc(r.Rules, func(a, b ListedRule) int { return strings.Compare(a.ID, b.ID) })
	return r
}

// Text is the report for people.
func (r *ListReport) Text() string {
	var out document.Log
	if len(r.Rules) == 0 {
		out.Linef("There are no rules yet. `recount rules list --packs` shows those that ship with recount.")
		return out.String()
	}
	rows := [][]string{{"ID", "HANDLER", "TYPES", "SEVERITY", "STATE", "EXAMPLES"}}
	for _, entry := range r.Rules {
		examples := fmt.Sprint(entry.Examples)
		if entry.ModelLabelled > 0 {
			examples += fmt.Sprintf(" (%d model-labelled)", entry.ModelLabelled)
		} else if entry.Examples == 0 && entry.Use != "" {
			examples = "in its pack"
		}
		rows = append(rows, []string{
			entry.ID, string(entry.Handler), strings.Join(entry.AssetTypes, ", "),
			entry.severityText(), string(entry.State), examples,
		})
	}
	out.Table("", rows)
	return out.String()
}

func (r ListedRule) severityText() string {
	if !r.Gate {
		return string(r.Severity) + " (report only)"
	}
	return string(r.Severity)
}
