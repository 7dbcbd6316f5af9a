package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

const (
	// maxCandidates is how many assets a model picks the offender from.
	maxCandidates = 20
	// MaxNoteLength bounds, in bytes, what a reviewer caught.
	MaxNoteLength = 4000
	none          = "none"
)

// DraftOptions shape a draft.
type DraftOptions struct {
	// Note is the mistake, in the reviewer's words.
	Note  string
	Range git.Range
	// New drafts a rule even if one seems to cover the mistake.
	New   bool
	Tries int
}

// Coverage is how the existing rules stand to a mistake.
type Coverage string

// The kinds of coverage.
const (
	// Covered is a rule that is meant for it and, given the asset, reports it.
	Covered Coverage = "covered"
	// Missed is a rule that is meant for it, and does not report the asset.
	Missed    Coverage = "missed"
	Uncovered Coverage = "uncovered"
)

// Draft is what to do about a mistake that a reviewer caught.
type Draft struct {
	report.Header
	Range string `json:"range"`
	// Coverage is "" if the model never said.
	Coverage Coverage `json:"coverage"`
	// AssetType and Asset name the offender, if one was found.
	AssetType string `json:"asset_type"`
	Asset     string `json:"asset"`
	// Rule is the existing rule, or else the drafted one.
	Rule    string       `json:"rule"`
	Handler rule.Handler `json:"handler"`
	// Reason is the model's, for the coverage or for the handler.
	Reason string `json:"reason"`
	// Findings are the messages that the rule gives the offender.
	Findings []string `json:"findings"`
	// Notes say what else to change or to check.
	Notes   []string   `json:"notes"`
	Diff    string     `json:"diff"`
	Written bool       `json:"written"`
	Model   *llm.Usage `json:"model"`

	edits []project.Edit
}

// Edits are those of Diff, for Write. An incomplete draft has none.
func (d *Draft) Edits() []project.Edit {
	if !d.Complete {
		return nil
	}
	return d.edits
}

// Draft says whether a rule covers a mistake, and drafts one if not.
func (p *Author) Draft(ctx context.Context, options DraftOptions) (*Draft, error) {
	if p.Model == nil {
		return nil, &project.NoModelError{Work: "drafting a rule", Instead: "look for a rule with `recount rules list --packs`, or add an entry to " + config.Dir + "/" + config.RulesFile +
			" and write its script by hand; `recount bundle` prints the offending asset for its example"}
	}
	d := &Draft{Header: report.NewHeader("rules draft"), Range: options.Range.Label}
	err := p.draft(ctx, d, options)
	_, broke := errors.AsType[*modelError](err)
	if _, rejected := errors.AsType[*rejection](err); (broke || rejected) && ctx.Err() == nil {
		d.Fail("the draft", err.Error())
	} else if err != nil {
		return nil, err
	}
	d.Diff, d.Model = project.Patch(d.edits), p.Model.Usage()
	return d, nil
}

func (p *Author) draft(ctx context.Context, d *Draft, options DraftOptions) error {
	candidates, err := p.candidates(ctx, d, options)
	if err != nil {
		return err
	}
	offender, covering, err := p.triage(ctx, d, candidates, options)
	if errors.Is(err, llm.ErrDryRun) && len(candidates) > 0 {
		offender = &candidates[0]
	} else if err != nil && !errors.Is(err, llm.ErrDryRun) {
		return err
	}
	if offender != nil {
		d.AssetType, d.Asset = offender.Type, offender.Name
	}
	if covering != nil && !options.New {
		return p.confirmCoverage(ctx, d, covering, offender, options)
	}
	if covering != nil {
		d.Notes = append(d.Notes, "The rule "+covering.ID+" may overlap with this one.")
	}
	d.Coverage, d.Reason = Uncovered, ""
	return p.draftRule(ctx, d, offender, options)
}

// candidates returns the assets that the note may be about: the range's changes,
// and any other that it names. The likeliest come first.
func (p *Author) candidates(ctx context.Context, d *Draft, options DraftOptions) ([]bundle.Change, error) {
	cfg := p.Catalog.Config
	changed, err := p.Checker.Reader().Compare(ctx, options.Range, cfg.TypeNames())
	if err != nil {
		return nil, err
	}
	note := " " + wordsOf(options.Note) + " "
	isNamed := func(name string) bool {
		_, symbol, _ := strings.Cut(name, "::")
		words := wordsOf(cmp.Or(symbol, name))
		return words != "" && strings.Contains(note, " "+words+" ")
	}
	private := p.privateFiles(options.Range.Base, options.Range.Head, options.Range.Tip)
	for _, c := range changed.Changes {
		private.Follow(c.OldPath, c.Path)
	}
	candidates := slices.DeleteFunc(changed.Changes, func(c bundle.Change) bool {
		return strings.HasPrefix(c.Path, config.Dir+"/") || isWithheld(private, c.Path) || c.Kind == bundle.Moved
	})
	seen := map[assetKey]bool{}
	for _, c := range candidates {
		seen[assetKey{c.Type, c.Scope, c.Name}] = true
	}
	for _, assetType := range cfg.ConfiguredTypes() {
		set, err := changed.Head.Assets(assetType)
		if err != nil {
			return nil, err
		}
		for _, a := range set.Assets {
			if isNamed(a.Name) && !seen[assetKey{assetType, a.Scope, a.Name}] && !isWithheld(private, a.Path) {
				candidates = append(candidates, bundle.NewChange(assetType, nil, a))
			}
		}
	}
	rank := func(c bundle.Change) int {
		points := 0
		for i, holds := range []bool{!config.IsBuiltIn(c.Type), seen[assetKey{c.Type, c.Scope, c.Name}], isNamed(c.Name)} {
			if holds {
				points += 1 << i
			}
		}
		return points
	}
	slices.SortStableFunc(candidates, func(a, b bundle.Change) int { return rank(b) - rank(a) })
	// Half of a request is left for the rules and the note.
	room, count := p.Model.RequestTokens()/2, 0
	for count < min(len(candidates), maxCandidates) && (count == 0 || room > 0) {
		room -= llm.Tokens(describeChange(candidates[count]))
		count++
	}
	if count < len(candidates) {
		d.Omit(report.Omission{Subject: text.Count(len(candidates)-count, "changed asset"), Reason: "not shown to the model; name the offending asset in the note"})
	}
	return candidates[:count], nil
}

// wordsOf keeps a name's words whole, so that "plan" is not found in "plan_tier".
func wordsOf(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return strings.ContainsRune(" \t\n.,;:!?'\"`()[]", r) }), " ")
}

func labelOf(c bundle.Change) string {
	return text.OneLine(c.Type + ": " + c.Name + " " + c.Scope)
}

func describeChange(c bundle.Change) string {
	c = c.Masked()
	description := fmt.Sprintf("%s\nchange: %s %s", labelOf(c), c.Kind, text.ListSome(c.Fields, 10))
	if c.Before.Exists() {
		description += "\nbefore: " + shown(c.Before)
	}
	if c.After.Exists() {
		description += "\nafter: " + shown(c.After)
	}
	return llm.Data("asset", description) + "\n"
}

func describeNote(note string) string {
	return "# What the reviewer caught\n" + note + "\n"
}

// triage asks which asset has the mistake, and which rule is meant for it.
func (p *Author) triage(ctx context.Context, d *Draft, candidates []bundle.Change, options DraftOptions) (offender *bundle.Change, covering *rule.Rule, err error) {
	type answer struct {
		Asset     string `json:"asset"`
		Reason    string `json:"reason"`
		CoveredBy string `json:"covered_by"`
	}
	var labels []string
	prompt := "# The assets\n"
	for _, candidate := range candidates {
		labels, prompt = append(labels, labelOf(candidate)), prompt+describeChange(candidate)
	}
	prompt += "# The existing rules\n"
	room := max(60, p.Model.RequestTokens()/4*llm.BytesPerToken/max(1, len(p.Catalog.Rules)))
	for _, r := range p.Catalog.Rules {
		prompt += fmt.Sprintf("- %s (%s): %s\n", r.ID, strings.Join(r.AssetTypes, ", "), text.Shorten(text.OneLine(cmp.Or(r.Prose(), r.Finding)), room))
	}
	got, _, err := ask(ctx, p, question[answer]{
		request: llm.Request{Label: "coverage", System: systemPrompt("triage"), MaxTokens: 400, Schema: llm.Object(
			llm.Field{Name: "asset", Schema: llm.Enum(append(slices.Compact(slices.Clone(labels)), none)...)},
			llm.Field{Name: "reason", Schema: llm.String("In one sentence, why a rule does or does not cover the mistake")},
			llm.Field{Name: "covered_by", Schema: llm.Enum(append(p.Catalog.IDs(), none)...)},
		)},
		essential: prompt + describeNote(options.Note), tries: options.Tries,
		verify: func(answer) ([]string, error) { return nil, nil },
	})
	if err != nil {
		return nil, nil, err
	}
	if i := slices.Index(labels, got.Asset); i >= 0 {
		offender = &candidates[i]
	}
	d.Reason = text.OneLine(got.Reason)
	// A rule for other types covers nothing here, whatever the model says.
	if covering = p.Catalog.Find(got.CoveredBy); covering != nil && offender != nil && !slices.Contains(covering.AssetTypes, offender.Type) {
		covering = nil
	}
	return offender, covering, nil
}

// regression is the offender as an example.
func regression(offender *bundle.Change, findings int, note string) rule.Example {
	example := rule.Example{
		Name: offender.Name, OldName: offender.OldName, Type: offender.Type, Change: offender.Kind, Before: offender.Before, After: offender.After,
		Findings: max(1, findings), ModelLabelled: true, Note: "Caught in review: " + text.Shorten(text.OneLine(secret.Mask(note)), 200),
	}
	if config.IsBuiltIn(offender.Type) {
		example.Path = offender.Path
	}
	return example
}

// confirmCoverage runs the rule that the model named on the offender. If it
// finds nothing, the offender becomes its example.
func (p *Author) confirmCoverage(ctx context.Context, d *Draft, covering *rule.Rule, offender *bundle.Change, options DraftOptions) error {
	d.Coverage, d.Rule, d.Handler = Covered, covering.ID, covering.Handler
	if offender == nil {
		d.Notes = append(d.Notes, "No offending asset was found, so the rule was not run. Give the RANGE that has it.")
		return nil
	}
	if problem := project.ScriptProblem(covering); problem != "" {
		d.Notes = append(d.Notes, "The rule was not run: "+problem+".")
		return nil
	}
	findings, failures, err := p.runOn(ctx, covering, offender, options)
	if err != nil {
		return err
	}
	if len(failures) > 0 && covering.Handler == rule.AI {
		return &modelError{errors.New(failures[0].Reason)}
	}
	for _, finding := range findings {
		d.Findings = append(d.Findings, finding.Message)
	}
	if len(findings) > 0 {
		if old, err := p.hadAll(ctx, covering, offender, findings, options); err != nil {
			return err
		} else if old {
			d.Notes = append(d.Notes, "The asset had this before the range, so it may not be what you caught.")
		}
		if !covering.Gate || covering.Severity == rule.Minor {
			d.Notes = append(d.Notes, "It does not block: that takes `gate: true` and a severity of IMPORTANT or CRITICAL.")
		}
		return nil
	}
	d.Coverage = Missed
	if !covering.Applies(offender) {
		d.Notes = append(d.Notes, fmt.Sprintf("The asset was %s, which is not in the rule's `on`; add it.", offender.Kind))
	}
	if len(failures) > 0 {
		d.Notes = append(d.Notes, "Its script fails on the asset: "+text.OneLine(failures[0].Reason))
	}
	d.Notes = append(d.Notes, fmt.Sprintf("The example fails until the rule is mended: sharpen its prose or params, then run `recount rules compile --force %s`.", covering.ID))
	if slices.ContainsFunc(covering.Examples, func(e rule.Example) bool { return e.Name == offender.Name && e.After.Equal(offender.After) }) {
		return nil
	}
	folder := project.CopyFolder(p.Folder)
	err = p.addExamples(folder, covering.ID, []rule.Example{regression(offender, 1, options.Note)})
	d.edits = project.EditsBetween(p.Folder, folder)
	return err
}

// hadAll reports whether the offender had each of the findings at the range's base.
func (p *Author) hadAll(ctx context.Context, r *rule.Rule, offender *bundle.Change, findings []check.Finding, options DraftOptions) (bool, error) {
	if r.Handler != rule.Deterministic || offender.Old == nil {
		return false, nil
	}
	old, _, err := p.Checker.Rehearse(ctx, r, check.Rehearsal{
		Changes: []bundle.Change{bundle.NewChange(offender.Type, nil, offender.Old)}, Head: p.Checker.Reader().At(ctx, options.Range.Base), Today: p.Today,
	})
	return !slices.ContainsFunc(findings, func(f check.Finding) bool { return !slices.ContainsFunc(old, f.Repeats) }), err
}

// runOn runs a rule on the offender, among the assets of the range's head.
func (p *Author) runOn(ctx context.Context, r *rule.Rule, offender *bundle.Change, options DraftOptions) ([]check.Finding, []check.NotEvaluated, error) {
	if r.Handler == rule.Deterministic {
		head := p.Checker.Reader().At(ctx, options.Range.Head)
		return p.Checker.Rehearse(ctx, r, check.Rehearsal{Changes: []bundle.Change{*offender}, Head: head, Today: p.Today})
	}
	tried := *r
	tried.Examples = []rule.Example{regression(offender, 1, options.Note)}
	results, err := p.Checker.RunExamples(ctx, &tried, options.Range.Head, p.CheckOptions())
	if err != nil {
		return nil, nil, err
	}
	return results[0].Findings, results[0].NotEvaluated, nil
}

// Text is the draft for people.
func (d *Draft) Text() string {
	var out project.Lines
	out.Add("Range: %s", d.Range)
	if d.Asset != "" {
		out.Add("Offending asset: %s %s", d.AssetType, d.Asset)
	}
	switch d.Coverage {
	case Covered:
		out.Add("The rule %s covers this. %s", d.Rule, d.Reason)
	case Missed:
		out.Add("The rule %s is meant to cover this, but does not report the asset. %s", d.Rule, d.Reason)
	case Uncovered:
		out.Add("No existing rule covers this.")
		if d.Rule != "" {
			out.Add("Drafted %s, with the handler %s: %s", d.Rule, d.Handler, d.Reason)
		}
	}
	for _, message := range d.Findings {
		out.Add("  It reports: %s", message)
	}
	if d.Diff != "" {
		// Each line of a diff starts with a mark, and must keep its spaces to apply.
		out.WriteString("\n" + strings.ReplaceAll(text.Printable(d.Diff), "##[", "## [") + "\n")
	}
	for _, note := range d.Notes {
		out.Add("%s", note)
	}
	for _, omission := range d.Omissions {
		out.Block("", "Left out: "+omission.Subject+": "+omission.Reason)
	}
	switch {
	case !d.Complete:
		out.Add("Nothing was written.")
	case d.Written:
		out.Add("Written. Try it on history with `recount rules backtest %s`.", d.Rule)
	case d.Diff != "":
		out.Add("Nothing was written; add --write to apply this.")
	}
	if d.Coverage == Covered || d.Coverage == Missed {
		out.Add("To draft a separate rule anyway, add --new.")
	}
	out.Usage(d.Model)
	return out.String()
}

type assetKey struct{ assetType, scope, name string }
