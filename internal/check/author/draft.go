package author

import (
	"context"
	"errors"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

const (
	// maxCandidates is how many assets a model picks the offender from.
	maxCandidates = 20
	// MaxNoteLength bounds, in bytes, what a reviewer caught.
	MaxNoteLength = 4000
	none          = "none"
)

// DraftOptions describe the mistake to draft a rule for.
type DraftOptions struct {
	// Note is the mistake, in the reviewer's words.
	Note  string
	Range git.Range
	// New drafts a rule even if one seems to cover the mistake.
	New   bool
	Tries int
}

// Coverage says whether an existing rule catches a mistake.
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

func (d *Draft) addNote(note string) {
	d.Notes = append(d.Notes, note)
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
		return nil, &project.NoModelError{
			Work: "drafting a rule",
			Instead: "look for a rule with `recount rules list --packs`, " +
				"or add an entry to " + config.Dir + "/" + config.RulesFile + " and write its script by hand; " +
				"`recount bundle` prints the offending asset for its example",
		}
	}
	d := &Draft{Header: report.NewHeader("rules draft"), Range: options.Range.Label}
	span := options.Range
	forRange := &Author{Project: p.Project, revisions: []string{span.Base, span.Head, span.Tip}}
	err := forRange.draft(ctx, d, options)
	_, modelFailed := errors.AsType[*modelError](err)
	_, rejected := errors.AsType[*rejectedError](err)
	if (modelFailed || rejected) && ctx.Err() == nil {
		d.Fail("the draft", err.Error())
	} else if err != nil {
		return nil, err
	}
	d.Diff = project.Patch(d.edits)
	d.Model = p.Model.Usage()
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
		d.AssetType = offender.Type
		d.Asset = offender.Name
	}
	if covering != nil && !options.New {
		return p.confirmCoverage(ctx, d, covering, offender, options)
	}
	if covering != nil {
		d.addNote("The rule " + covering.ID + " may overlap with this one.")
	}
	d.Coverage = Uncovered
	d.Reason = ""
	return p.draftRule(ctx, d, offender, options)
}

// Text is the draft for people.
func (d *Draft) Text() string {
	var out document.Log
	out.Linef("Range: %s", d.Range)
	if d.Asset != "" {
		out.Linef("Offending asset: %s %s", d.AssetType, d.Asset)
	}
	switch d.Coverage {
	case Covered:
		out.Linef("The rule %s covers this. %s", d.Rule, d.Reason)
	case Missed:
		out.Linef("The rule %s is meant to cover this, but does not report the asset. %s", d.Rule, d.Reason)
	case Uncovered:
		out.Linef("No existing rule covers this.")
		if d.Rule != "" {
			out.Linef("Drafted %s, with the handler %s: %s", d.Rule, d.Handler, d.Reason)
		}
	}
	for _, message := range d.Findings {
		out.Linef("  It reports: %s", message)
	}
	if d.Diff != "" {
		// Not a Block, which would trim the trailing spaces that a diff needs to apply.
		out.Blank()
		out.Line(document.Raw(text.ForLog(text.Printable(d.Diff))))
	}
	for _, note := range d.Notes {
		out.Linef("%s", note)
	}
	for _, omission := range d.Omissions {
		out.Block("", "Left out: "+omission.Subject+": "+omission.Reason)
	}
	switch {
	case !d.Complete:
		out.Linef("Nothing was written.")
	case d.Written:
		out.Linef("Written. Try it on history with `recount rules backtest %s`.", d.Rule)
	case d.Diff != "":
		out.Linef("Nothing was written; add --write to apply this.")
	}
	if d.Coverage == Covered || d.Coverage == Missed {
		out.Linef("To draft a separate rule anyway, add --new.")
	}
	project.LogUsage(&out, d.Model)
	return out.String()
}
